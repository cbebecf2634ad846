package inspector

import (
	"reflect"
	"slices"
	"strings"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/core"
)

// test is one way in which an entity can match a word.
type test func(e ecs.Entity) bool

// search returns a test for the entities that match every word of a query. A word
// matches a handle, the name of a component's type, or a string field of one.
func search(w *ecs.World, query string) test {
	var all [][]test
	for _, word := range words(query) {
		var ways []test
		if h, ok := parseHandle(word); ok {
			ways = append(ways, h.names)
		} else {
			for _, t := range w.Stats().Types {
				if t.Count > 0 {
					ways = appendTests(ways, (*core.World)(w).Store(t.Type), word)
				}
			}
		}
		all = append(all, ways)
	}
	return func(e ecs.Entity) bool {
		for _, ways := range all {
			if !slices.ContainsFunc(ways, func(way test) bool { return way(e) }) {
				return false
			}
		}
		return true
	}
}

func appendTests(tests []test, store *core.Store, word string) []test {
	t := store.Type()
	switch {
	case mentions(typeName(t), word), strings.Contains(word, ".") && mentions(t.String(), word):
		return append(tests, store.Has)
	case t.Kind() == reflect.String:
		return append(tests, stringTest(store, nil, word))
	case t.Kind() == reflect.Struct:
		for field := range t.Fields() {
			if field.Type.Kind() == reflect.String {
				tests = append(tests, stringTest(store, field.Index, word))
			}
		}
	}
	return tests
}

// stringTest looks in the string that is a field of each of a store's values or,
// with no index, all of it.
func stringTest(store *core.Store, index []int, word string) test {
	var last string // crowds share their strings
	var found bool
	return func(e ecs.Entity) bool {
		value := store.Find(e)
		if value == nil {
			return false
		}
		v := reflect.NewAt(store.Type(), value).Elem()
		if index != nil {
			v = v.Field(index[0])
		}
		if s := v.String(); s != last {
			last, found = s, mentions(s, word)
		}
		return found
	}
}
