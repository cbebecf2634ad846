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
	find(ev E) *handlerList[E]
	any() bool
	cancelAll()
}

type keyMap[K comparable, E Keyed[K]] struct {
	w     *core.World
	lists map[K]*keyedList[K, E]
}

type keyedList[K comparable, E Keyed[K]] struct {
	handlerList[E]
	index *keyMap[K, E]
	key   K
}

func keysOf[K comparable, E Keyed[K]](w *core.World) *keyMap[K, E] {
	c := channelOf[E](w)
	if c.keys == nil {
		c.keys, c.special = &keyMap[K, E]{w, map[K]*keyedList[K, E]{}}, true
	}
	return c.keys.(*keyMap[K, E])
}

// join returns the key's list, which is this one unless the key has one.
func (l *keyedList[K, E]) join() *handlerList[E] {
	if l.index.lists[l.key] == nil {
		l.index.lists[l.key] = l
	}
	return &l.index.lists[l.key].handlerList
}

func (l *keyedList[K, E]) leave() { delete(l.index.lists, l.key) }

func (m *keyMap[K, E]) find(ev E) *handlerList[E] {
	returned := false
	defer func() {
		if !returned {
			m.w.Recovered(&core.Site{Kind: "Key", Event: typeOf(ev)}, core.Entity{}, recover())
		}
	}()
	l := m.lists[ev.Key()]
	if returned = true; l == nil {
		return nil
	}
	return &l.handlerList
}

func (m *keyMap[K, E]) any() bool { return len(m.lists) > 0 }

// cancelAll runs no user code, so the map's order cannot show.
func (m *keyMap[K, E]) cancelAll() {
	for _, l := range m.lists {
		l.cancelAll()
	}
}

// SubscribeKey registers fn for every E with the given key.
func SubscribeKey[K comparable, E Keyed[K]](s core.Scope, key K, site core.Site, options core.Options, fn func(*ecs.World, E)) *Subscription {
	if same := key; same != key {
		panic(fmt.Sprintf("events: SubscribeKey got the key %v, which equals nothing; use a key without NaN", key))
	}
	m := keysOf[K, E](core.WorldOf(s))
	l := m.lists[key]
	if l == nil {
		l = &keyedList[K, E]{index: m, key: key}
	}
	return subscribe(s, l, site, options, fn)
}

// CancelKey cancels every handler of one key.
func CancelKey[K comparable, E Keyed[K]](w *core.World, key K) {
	if l := keysOf[K, E](w).lists[key]; l != nil {
		l.cancelAll()
	}
}
