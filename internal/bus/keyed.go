package bus

import (
	"fmt"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/core"
)

// Keyed is an event that is routed by a key.
type Keyed[K comparable] interface{ Key() K }

// keyIndex is a keyMap without its key type.
type keyIndex[E any] interface {
	Find(ev E) keyEntry[E]
	Any() bool
	CancelAll()
}

type keyMap[K comparable, E Keyed[K]] struct {
	w     *core.World
	lists map[K]keyEntry[E]
}

// keyEntry leads to a key's list through one of its handlers. If that is the
// only one, its function is here too, so that a dispatch reads nothing else.
type keyEntry[E any] struct {
	member *handler[E]
	sole   func(*ecs.World, E)
}

func (k keyEntry[E]) list() *handlerList[E] {
	if k.member == nil {
		return nil
	}
	return k.member.list
}

// keySource finds the list of one key.
type keySource[K comparable, E Keyed[K]] struct {
	index *keyMap[K, E]
	key   K
}

func keysOf[K comparable, E Keyed[K]](w *core.World) *keyMap[K, E] {
	c := channelOf[E](w)
	if c.keys == nil {
		c.keys = &keyMap[K, E]{w, map[K]keyEntry[E]{}}
		c.Changed(&c.handlers)
	}
	return c.keys.(*keyMap[K, E])
}

func (s keySource[K, E]) Join() *handlerList[E] {
	if l := s.index.lists[s.key].list(); l != nil {
		return l
	}
	return new(handlerList[E])
}

func (s keySource[K, E]) Changed(l *handlerList[E]) {
	switch len(l.all) {
	case 0:
		delete(s.index.lists, s.key)
	case 1:
		s.index.lists[s.key] = keyEntry[E]{l.all[0], l.all[0].fn}
	default:
		s.index.lists[s.key] = keyEntry[E]{member: l.all[0]}
	}
}

func (m *keyMap[K, E]) Find(ev E) (entry keyEntry[E]) {
	returned := false
	defer func() {
		if !returned {
			m.w.Recovered(&core.Site{Kind: "Key", Event: typeOf(ev)}, core.Entity{}, recover())
		}
	}()
	entry, returned = m.lists[ev.Key()], true
	return entry
}

func (m *keyMap[K, E]) Any() bool { return len(m.lists) > 0 }

// CancelAll runs no user code, so the map's order cannot show.
func (m *keyMap[K, E]) CancelAll() {
	for _, entry := range m.lists {
		entry.list().CancelAll()
	}
}

// SubscribeKey registers fn for every E with the given key.
func SubscribeKey[K comparable, E Keyed[K]](s core.Scope, key K, site core.Site, options core.Options, fn func(*ecs.World, E)) *Subscription {
	if same := key; same != key {
		panic(fmt.Sprintf("events: SubscribeKey got the key %v, which equals nothing; use a key without NaN", key))
	}
	return subscribe(s, keySource[K, E]{keysOf[K, E](core.WorldOf(s)), key}, site, options, fn)
}

// CancelKey cancels every handler of one key.
func CancelKey[K comparable, E Keyed[K]](w *core.World, key K) {
	keysOf[K, E](w).lists[key].list().CancelAll()
}
