package engine

import "time"

// pace works out how far each frame is between two ticks. Ebitengine decides
// when to tick and does not tell how much time is left over, so pace keeps its
// own account: real time adds to it and each tick takes a step from it. Holding
// it between none and one step shifts it until it agrees with Ebitengine's.
type pace struct {
	step  time.Duration
	share float64
	last  time.Time // when the previous frame began
	began time.Time // when this frame's first tick did, if it had one
	ticks int
}

func (p *pace) tick(now time.Time) {
	if p.ticks == 0 {
		p.began = now
	}
	p.ticks++
}

// frame returns the share for a frame that is drawn now. Frames are timed from
// their start, so that the time that ticks take does not make motion uneven.
func (p *pace) frame(now time.Time) float64 {
	if p.ticks > 0 {
		now = p.began
	}
	elapsed := float64(now.Sub(p.last)) / float64(p.step)
	p.share = min(max(p.share+elapsed-float64(p.ticks), 0), 1)
	p.last, p.ticks = now, 0
	return p.share
}
