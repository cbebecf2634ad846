package collision_test

import (
	"bytes"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs/save"
	"github.com/tendon/tendon/internal/property"
	"github.com/tendon/tendon/systems"
)

func TestSavedWorldGoesOnWithTheSameEvents(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		m := newMeddler(t, true)
		m.meddleInHandlers()
		m.tick(m.pick(8))
		m.meddle()
		twin := &meddler{newRig(t), m.PCG, slices.Clone(m.all), true}
		twin.meddleInHandlers()
		var file bytes.Buffer
		m.must(save.Write(m.World, &file))
		m.must(save.Read(twin.World, &file))
		for tick := range 8 {
			m.Outlines(nil, v(0, 0), v(100, 100)) // a debug view must change nothing
			if tick == 4 {
				m.must(systems.Reload(twin.World))
			}
			m.tick(1)
			twin.tick(1)
			if !slices.Equal(m.heard, twin.heard) {
				t.Fatalf("tick %d has events\n%v, and read back\n%v", tick, m.heard, twin.heard)
			}
		}
		want, err := save.Hash(m.World)
		m.must(err)
		if got, err := save.Hash(twin.World); err != nil || got != want {
			t.Fatalf("the hash is %x (%v), want %x", got, err, want)
		}
	})
}

func TestBodiesThatTouchedDoNotEnterAgainAfterASave(t *testing.T) {
	r, twin := newRig(t), newRig(t)
	floor := r.Spawn(position{Y: 8}, collider{Size: v(100, 16), Solid: true}, components.StaticCollider{})
	h := r.hero(collider{Size: v(12, 12)}, 0, -6)
	coin, gone := r.ball(7, -6, 2), r.ball(-7, -6, 2)
	r.tick(3)
	r.Destroy(gone)
	var file bytes.Buffer
	r.must(save.Write(r.World, &file))
	r.must(save.Read(twin.World, &file))
	twin.expect(both("exit", h.e, gone), both("stay", floor, h.e), both("stay", h.e, coin))
}
