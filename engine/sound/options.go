package sound

import (
	"math"
)

// An Option changes how a sound is played. A value outside its range is taken as
// the nearest within it, and NaN is ignored.
type Option struct {
	setting setting
	value   float64
}

type setting uint8

const (
	volumeSetting setting = iota + 1
	pitchSetting
	panSetting
	loopSetting
)

// Volume scales the sound, from 0 to 4. The default is 1.
func Volume(v float64) Option { return Option{volumeSetting, v} }

// Pitch scales the speed, and with it the pitch, from 1/8 to 8. 2 is an octave up.
func Pitch(p float64) Option { return Option{pitchSetting, p} }

// Pan moves the sound from -1, the left, to 1, the right.
func Pan(p float64) Option { return Option{panSetting, p} }

// Loop repeats an effect until it is stopped or its world closes.
func Loop() Option { return Option{setting: loopSetting} }

type settings struct {
	volume, pitch, pan float64
	loop               bool
}

func defaults() settings { return settings{volume: 1, pitch: 1} }

func (s settings) with(options []Option) settings {
	for _, o := range options {
		switch o.setting {
		case volumeSetting:
			s.volume = clamp(o.value, 0, 4, s.volume)
		case pitchSetting:
			s.pitch = clamp(o.value, 1.0/8, 8, s.pitch)
		case panSetting:
			s.pan = clamp(o.value, -1, 1, s.pan)
		case loopSetting:
			s.loop = true
		}
	}
	return s
}

func clamp(v, low, high, ifNaN float64) float64 {
	if math.IsNaN(v) {
		return ifNaN
	}
	return min(max(v, low), high)
}
