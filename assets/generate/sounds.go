package main

import "math"

// thump is a falling tone under a burst of noise: every gun and every explosion is one.
func thump(length, volume, pitch, cutoff float64) track {
	return silence(length).
		play(0, length, volume, tone(glide(pitch, pitch/4, length/5), steady(.3)).dying(length/4)).
		play(0, length, volume, hiss(1, glide(cutoff, cutoff/12, length/4)).dying(length/3))
}

func shot() track     { return thump(.11, .2, 520, 6000) }
func flakShot() track { return thump(.2, .2, 900, 1500) }
func hit() track      { return thump(.06, .14, 1900, 9000) }
func blast() track    { return thump(.8, .55, 170, 3800) }
func rumble() track   { return thump(1.6, .85, 110, 1300) }

func hurt() track {
	return thump(.4, .5, 240, 7000).play(0, .35, .35, tone(glide(330, 90, .15), steady(.85)).dying(.15))
}

func whistle() track {
	return silence(.9).play(0, .9, .06, tone(glide(2100, 700, 1.1), steady(0)).times(glide(0, 1, .1)).dying(.6))
}

// siren is two rotors a minor third apart, which wind up and run down.
func siren() track {
	const length = 3.2
	tr := silence(length)
	for _, top := range []float64{587, 698} {
		wail := func(t float64) float64 { return top * (.35 + .65*math.Sin(math.Pi*math.Pow(t/length, .75)*.93)) }
		tr.play(0, length, .15, tone(wail, steady(.5)).times(glide(0, 1, .4)))
	}
	return tr
}

func stall() track {
	cough := func(t float64) float64 { return step(-.2, .4, math.Sin(70*math.Sqrt(t))) }
	return silence(.9).play(0, .9, .45, tone(glide(190, 45, .4), steady(.85)).times(cough).dying(.6))
}

func click() track { return silence(.07).play(0, .07, .22, bellNote(81).dying(.03)) }

func pickup() track { return phrase(.06, .3, .22, bellNote, 74, 81, 86) }
func win() track    { return phrase(.14, 1.1, .2, horn, 62, 66, 69, 74, 78) }
func lose() track   { return phrase(.3, 1.1, .2, horn, 62, 57, 53, 50) }

// phrase plays notes one after another, and lets each ring on.
func phrase(gap, ring, volume float64, instrument func(note int) voice, notes ...int) track {
	tr := silence(gap*float64(len(notes)) + ring)
	for i, note := range notes {
		tr.play(gap*float64(i), ring, volume, instrument(note).dying(ring/2))
	}
	return tr
}
