package sound

import "time"

// A voice is a clip being played.
type voice struct {
	settings
	id    uint64
	clip  *clip
	music bool
	owner *link // of the world that played it; nil for music
	born  time.Time

	level float64 // of the fade, from 0 to 1
	fade  float64 // the level's change per second; negative once stopped
	gain  frame   // as applied at the end of the last block

	begun, drained, ended bool
	samples               []int16    // what is left of the clip, or of the stretch last decoded
	decoder               *oggStream // for a clip that is decoded as it plays
	from, to              frame      // the clip's frames on either side of the position
	between               float64    // the position, from 0 at from to 1 at to
}

func (v *voice) stopping() bool { return v.fade < 0 }

func (v *voice) stop(over time.Duration) { v.fade = -1 / over.Seconds() }

// mix adds the voice's next stretch to block, resampled by linear interpolation.
func (v *voice) mix(block []frame, rate, volume float64) {
	if !v.begun {
		v.begun, v.gain = true, v.target(volume)
		if v.stopping() || !v.rewind() {
			v.ended = true
			return
		}
		v.advance()
		v.advance()
	}
	v.level = min(max(v.level+v.fade*float64(len(block))/rate, 0), 1)
	gain, target, n := v.gain, v.target(volume), float32(len(block))
	left, right := (target[0]-gain[0])/n, (target[1]-gain[1])/n
	step := v.pitch * float64(v.clip.rate) / rate
	for i := 0; i < len(block) && !v.ended; i++ {
		t := float32(v.between)
		block[i][0] += (v.from[0] + (v.to[0]-v.from[0])*t) * (gain[0] + left*float32(i))
		block[i][1] += (v.from[1] + (v.to[1]-v.from[1])*t) * (gain[1] + right*float32(i))
		for v.between += step; v.between >= 1; v.between-- {
			v.advance()
		}
	}
	v.gain = target
	v.ended = v.ended || v.stopping() && v.level == 0
}

func (v *voice) target(volume float64) frame {
	g := volume * v.volume * v.level
	return frame{float32(g * min(1-v.pan, 1)), float32(g * min(1+v.pan, 1))}
}

// advance moves on by one of the clip's frames.
func (v *voice) advance() {
	v.from = v.to
	if len(v.samples) == 0 && !v.refill() {
		v.to, v.ended, v.drained = frame{}, v.drained, true
		return
	}
	channels := v.clip.channels
	v.to = frame{float32(v.samples[0]) / fullScale, float32(v.samples[channels-1]) / fullScale}
	v.samples = v.samples[channels:]
}

func (v *voice) refill() bool {
	if v.drained {
		return false
	}
	if v.decoder != nil {
		// The file's checksums were verified when it loaded, so an error here just ends it.
		v.samples, _ = v.decoder.next()
	}
	return len(v.samples) > 0 || v.loop && v.rewind()
}

func (v *voice) rewind() bool {
	if v.samples = v.clip.samples; v.clip.ogg != nil {
		v.decoder = &oggStream{data: v.clip.ogg}
		v.samples, _ = v.decoder.next()
	}
	return len(v.samples) > 0
}
