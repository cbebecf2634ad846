package bus

import (
	"math/bits"

	"github.com/tendon/tendon/internal/core"
)

const (
	blockTimers = 16
	allIdle     = 1<<blockTimers - 1
	// keptBlocks is how many blocks a pool holds on to when they stand idle.
	keptBlocks = 256
)

// timerPool reuses timers, so that setting one allocates nothing. It hands them
// out a block at a time, so those set together lie together in memory.
type timerPool[E any] struct {
	// open lists the blocks with an idle timer.
	open   []*timerBlock[E]
	spares core.Spares[*timerBlock[E]]
}

type timerBlock[E any] struct {
	pool *timerPool[E]
	idle uint32
	// at is the block's position in open, while it has an idle timer.
	at     int
	timers [blockTimers]timerOf[E]
}

func (p *timerPool[E]) take(w *core.World) (t *timerOf[E]) {
	core.Inline(func() {
		if len(p.open) == 0 {
			p.list(p.idleBlock(Of(w)))
		}
		block := p.open[len(p.open)-1]
		t = &block.timers[bits.TrailingZeros32(block.idle)%blockTimers]
		if block.idle &= block.idle - 1; block.idle == 0 {
			core.Pop(&p.open)
		}
	})
	return t
}

func (p *timerPool[E]) idleBlock(b *Bus) *timerBlock[E] {
	block := p.spares.Take()
	if block == nil {
		block = &timerBlock[E]{pool: p, idle: allIdle}
		for i := range block.timers {
			t := &block.timers[i]
			t.typed, t.b, t.block, t.bit = t, b, block, 1<<i
		}
	}
	return block
}

func (p *timerPool[E]) list(block *timerBlock[E]) {
	block.at, p.open = len(p.open), append(p.open, block)
}

// giveBack makes a timer that has ended idle.
func (block *timerBlock[E]) giveBack(bit uint32) {
	p := block.pool
	if block.idle == 0 {
		p.list(block)
	}
	if block.idle |= bit; block.idle == allIdle && len(p.open) > keptBlocks {
		if last := core.Pop(&p.open); last != block {
			p.open[block.at], last.at = last, block.at
		}
		p.spares.Put(block)
	}
}
