package main

import (
	"bytes"
	"encoding/binary"
	"math"
)

const sampleRate = 22050

// A track is mono sound. What runs past its end comes back at its start, so music loops without a seam.
type track []float64

// A voice gives the next sample of a sound, t seconds in.
type voice func(t float64) float64

func silence(seconds float64) track { return make(track, int(seconds*sampleRate)) }

// play mixes a voice in, with a short fade at either end against clicks.
func (tr track) play(at, length, volume float64, v voice) track {
	for i := range int(length * sampleRate) {
		t := float64(i) / sampleRate
		tr[(int(at*sampleRate)+i)%len(tr)] += volume * v(t) * step(0, .002, t) * step(length, length*.85, t)
	}
	return tr
}

// echo adds fading repeats, and wraps them round as play does.
func (tr track) echo(delay, feedback float64) track {
	out := make(track, len(tr))
	for repeat := range 5 {
		shift, volume := int(delay*sampleRate)*repeat, math.Pow(feedback, float64(repeat))
		for i, s := range tr {
			out[(i+shift)%len(tr)] += s * volume
		}
	}
	return out
}

// tone is a wave whose pitch in hertz, and whose brightness from 0 (a sine) towards 1 (a saw), follow the time.
func tone(pitch, brightness voice) voice {
	phase := 0.0
	return func(t float64) float64 {
		phase += 2 * math.Pi * pitch(t) / sampleRate
		sin, cos := math.Sincos(phase)
		b := max(brightness(t), .01)
		return math.Atan2(b*sin, 1-b*cos) / math.Asin(b)
	}
}

// hiss is noise with what lies above a cutoff in hertz filtered out.
func hiss(seed uint64, cutoff voice) voice {
	d, once, twice := seeded(seed), 0.0, 0.0
	return func(t float64) float64 {
		k := 1 - math.Exp(-2*math.Pi*cutoff(t)/sampleRate)
		once += k * (d.between(-1, 1) - once)
		twice += k * (once - twice)
		return twice / math.Sqrt(k)
	}
}

func steady(v float64) voice { return func(float64) float64 { return v } }

// glide goes from one value towards another, most of the way in the given time.
func glide(from, to, seconds float64) voice {
	return func(t float64) float64 { return to + (from-to)*math.Exp(-t/seconds) }
}

func (v voice) times(w voice) voice { return func(t float64) float64 { return v(t) * w(t) } }

func (v voice) dying(seconds float64) voice { return v.times(glide(1, 0, seconds)) }

// hertz is the pitch of a MIDI note.
func hertz(note int) float64 { return 440 * math.Exp2(float64(note-69)/12) }

// wav encodes the track as 16-bit PCM, rounding off peaks instead of clipping them.
func (tr track) wav() ([]byte, error) {
	samples := make([]int16, len(tr))
	for i, s := range tr {
		samples[i] = int16(math.Tanh(s) * 30000)
	}
	size := uint32(2 * len(samples))
	var out bytes.Buffer
	for _, part := range []any{
		[]byte("RIFF"), 36 + size, []byte("WAVEfmt "), uint32(16), []uint16{1, 1},
		[]uint32{sampleRate, 2 * sampleRate}, []uint16{2, 16}, []byte("data"), size, samples,
	} {
		if err := binary.Write(&out, binary.LittleEndian, part); err != nil {
			return nil, err
		}
	}
	return out.Bytes(), nil
}
