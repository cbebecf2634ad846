// Package named keeps values that scopes register by name, such as animation
// clips, so that saved data can refer to code.
package named

import (
	"maps"
	"slices"

	"github.com/tendon/tendon/ecs"
)

// Table maps names to registered values. The zero value is empty.
type Table[V any] struct{ slots map[string]*Slot[V] }

// Slot holds the registrations of one name. A caller may keep it, to skip the
// look-up: it stays the name's slot for as long as the table lives.
type Slot[V any] struct {
	// During a Reload the old and the new setup are both registered, and
	// either may be the one that ends, so each is kept until its scope does.
	values []*V
}

// Add registers v under name until s ends. The latest registration wins.
func (t *Table[V]) Add(s ecs.Scope, name string, v V) {
	slot := t.slots[name]
	if slot == nil {
		if t.slots == nil {
			t.slots = map[string]*Slot[V]{}
		}
		slot = &Slot[V]{}
		t.slots[name] = slot
	}
	slot.values = append(slot.values, &v)
	ecs.Defer(s, func() {
		slot.values = slices.DeleteFunc(slot.values, func(p *V) bool { return p == &v })
	})
}

// Slot returns the slot of name, or nil if it was never registered.
func (t *Table[V]) Slot(name string) *Slot[V] { return t.slots[name] }

// Names returns the names that are registered now, in order.
func (t *Table[V]) Names() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(t.slots)), func(name string) bool {
		return t.slots[name].Value() == nil
	})
}

// Value returns what is registered now, or nil. The slot may be nil.
func (s *Slot[V]) Value() *V {
	if s == nil || len(s.values) == 0 {
		return nil
	}
	return s.values[len(s.values)-1]
}
