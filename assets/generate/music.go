package main

import "math"

// Both pieces are in D minor. A tune is pairs of a MIDI note and its length in quavers, and note 0 is a rest.

func bellNote(note int) voice { return tone(steady(hertz(note)), glide(.55, .05, .12)).dying(.45) }

func horn(note int) voice {
	vibrato := func(t float64) float64 { return hertz(note) * (1 + .006*step(.15, .5, t)*math.Sin(34*t)) }
	return tone(vibrato, glide(.2, .62, .05)).times(glide(0, 1, .02))
}

// pad holds a chord on pairs of slightly detuned strings.
func (tr track) pad(at, length, volume float64, chord [3]int) {
	for _, note := range chord {
		for _, detune := range []float64{.997, 1.003} {
			tr.play(at, length*1.15, volume, tone(steady(hertz(note)*detune), steady(.5)).times(glide(0, 1, length/5)))
		}
	}
}

func (tr track) tune(at, quaver, volume float64, instrument func(int) voice, notes ...int) {
	for i := 0; i < len(notes); i += 2 {
		length := float64(notes[i+1]) * quaver
		if notes[i] != 0 {
			tr.play(at, length*1.05, volume, instrument(notes[i]))
		}
		at += length
	}
}

func chords() [8][3]int {
	dm, bb, f, c, gm, a := [3]int{50, 57, 65}, [3]int{46, 53, 62}, [3]int{53, 60, 69}, [3]int{48, 55, 64}, [3]int{43, 50, 58}, [3]int{45, 52, 61}
	return [8][3]int{dm, bb, f, c, dm, bb, gm, a}
}

// theme is eight bars long.
func theme() []int {
	return []int{
		69, 3, 74, 1, 74, 2, 76, 2, 77, 4, 74, 4, 72, 3, 77, 1, 77, 2, 79, 2, 76, 6, 0, 2,
		69, 3, 74, 1, 77, 2, 81, 2, 82, 3, 81, 1, 77, 4, 79, 3, 77, 1, 74, 2, 70, 2, 73, 4, 76, 3, 0, 1,
	}
}

func titleMusic() track {
	const quaver = .31
	tr := silence(64 * quaver)
	for bar, chord := range chords() {
		at := float64(bar) * 8 * quaver
		tr.pad(at, 8*quaver, .035, chord)
		for i, k := range []int{0, 1, 2, 1, 0, 1, 2, 1} {
			tr.play(at+float64(i)*quaver, 3*quaver, .05, bellNote(chord[k]+12))
		}
	}
	tr.tune(0, quaver, .17, bellNote, theme()...)
	return tr.echo(1.5*quaver, .38)
}

// battleMusic goes through the chords twice: first with a running figure, then with the theme over it.
func battleMusic() track {
	const quaver = .22
	tr := silence(128 * quaver)
	for bar := range 16 {
		at, chord := float64(bar)*8*quaver, chords()[bar%8]
		tr.pad(at, 8*quaver, .022, chord)
		for i := range 16 {
			tr.play(at+float64(i)*quaver/2, quaver, .05, bellNote(chord[[]int{0, 1, 2, 1}[i%4]]+12+i/12*12).dying(.12))
		}
	}
	tr.tune(64*quaver, quaver, .13, horn, theme()...)
	tr = tr.echo(1.5*quaver, .3)
	for i := range 128 {
		at, root := float64(i)*quaver, chords()[i/8%8][0]-12
		tr.play(at, quaver*.9, .17, tone(steady(hertz(root+i%4/3*12)), glide(.9, .5, .07)))
		tr.play(at, .05, .03+.03*float64(i%2), hiss(uint64(i), steady(10000)).dying(.02))
		switch {
		case i%4 == 0 || i%8 == 5:
			tr.play(at, .25, .42, tone(glide(160, 46, .025), steady(0)).dying(.1))
		case i%4 == 2 || i%32 > 28:
			tr.play(at, .2, .3, hiss(uint64(i), steady(4500)).dying(.06))
			tr.play(at, .1, .14, tone(glide(260, 170, .02), steady(0)).dying(.05))
		}
	}
	return tr
}
