package collision

import (
	"cmp"
	"slices"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
)

// publish sends the events of the step. Handlers may change anything, so it
// reads no proxy, and asks before each pair whether both are still there.
func (f *finder) publish() {
	w, list := f.s.w, f.s.contacts.List
	for i := range f.exits {
		c := &f.exits[i]
		events.Publish(w, components.CollisionExit{Entity: c.A, Other: c.B, Layer: c.LayerB})
		events.Publish(w, components.CollisionExit{Entity: c.B, Other: c.A, Layer: c.LayerA})
	}
	if len(f.impacts) > 0 {
		slices.SortFunc(f.enters, func(a, b arrival) int {
			return cmp.Or(cmp.Compare(f.timeOf(a), f.timeOf(b)), cmp.Compare(a.contact, b.contact))
		})
	}
	for _, due := range f.enters {
		c := &list[due.contact]
		if !f.s.present(c.A) || !f.s.present(c.B) {
			continue
		}
		c.Entered = true
		if due.impact != 0 {
			hit, first := &f.impacts[due.impact-1], *c
			first.Point, first.Normal, first.Depth = hit.point, hit.normal, 0
			c = &first
		}
		events.Publish(w, components.CollisionEnter(c.forA()))
		events.Publish(w, components.CollisionEnter(c.forB()))
	}
	if !events.Heard[components.CollisionStay](w) {
		return
	}
	for _, i := range f.stays {
		if c := &list[i]; f.s.present(c.A) && f.s.present(c.B) {
			events.Publish(w, components.CollisionStay(c.forA()))
			events.Publish(w, components.CollisionStay(c.forB()))
		}
	}
}

// timeOf returns the fraction of the tick at which a contact began. One that was
// not swept counts as beginning at the end.
func (f *finder) timeOf(a arrival) float64 {
	if a.impact == 0 {
		return 1
	}
	return f.impacts[a.impact-1].time
}

func (s *Space) present(e ecs.Entity) bool { return s.w.Enabled(e) && s.colliders.Has(e) }

func (c *contact) forA() components.Contact {
	return components.Contact{Entity: c.A, Other: c.B, Layer: c.LayerB, Point: c.Point, Normal: c.Normal, Depth: c.Depth}
}

func (c *contact) forB() components.Contact {
	return components.Contact{Entity: c.B, Other: c.A, Layer: c.LayerA, Point: c.Point, Normal: c.Normal.Neg(), Depth: c.Depth}
}
