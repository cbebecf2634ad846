package inspector

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/core"
)

// origin orders types by how much they say about an entity.
type origin int

const (
	ofGame origin = iota
	ofComponents
	ofModule // a ready-made one
)

func originOf(t reflect.Type) origin {
	module := strings.TrimSuffix(reflect.TypeFor[ecs.World]().PkgPath(), "ecs")
	inside, ok := strings.CutPrefix(t.PkgPath(), module)
	top, _, _ := strings.Cut(inside, "/")
	switch {
	case ok && top == "components":
		return ofComponents
	case ok && top == "systems":
		return ofModule
	}
	return ofGame
}

// componentsOf returns e's components, the game's own first.
func componentsOf(w *ecs.World, e ecs.Entity) (values []reflect.Value) {
	for _, pointer := range w.Components(e) {
		values = append(values, reflect.ValueOf(pointer).Elem())
	}
	slices.SortStableFunc(values, func(a, b reflect.Value) int { return cmp.Compare(originOf(a.Type()), originOf(b.Type())) })
	return values
}

// typeName leaves out the package, and those of type arguments.
func typeName(t reflect.Type) string {
	name, arguments, generic := strings.Cut(t.Name(), "[")
	if generic {
		name += "[" + arguments[strings.LastIndex(arguments, ".")+1:]
	}
	return cmp.Or(name, t.String())
}

// describe returns what a site is called, and what sort of thing it is.
func describe(s *core.Site) (name, sort string) {
	var types []string
	for _, t := range [...]reflect.Type{s.Component, s.Event} {
		if t != nil {
			types = append(types, typeName(t))
		}
	}
	if name = s.Label(); name == "" {
		return strings.Join(types, ", "), s.Kind
	}
	// A function literal is better known by where it is than by its number.
	if s.Name == "" && strings.Contains(name, ".func") {
		name = s.Source()
	}
	return name, strings.TrimSpace(s.Kind + " " + strings.Join(types, ", "))
}

func milliseconds(d time.Duration) string { return fmt.Sprintf("%.3f", d.Seconds()*1e3) }

// words splits a search into its terms.
func words(query string) []string { return strings.Fields(strings.ToLower(query)) }

func mentions(s, word string) bool { return strings.Contains(strings.ToLower(s), word) }

// handle is a term that names an entity, as "e64" or "e64v1".
type handle struct {
	index uint32
	exact string
}

func parseHandle(word string) (h handle, ok bool) {
	var generation uint32
	n, _ := fmt.Sscanf(word, "e%dv%d", &h.index, &generation)
	if n == 2 {
		h.exact = word
	}
	return h, n == 2 || n == 1 && strings.TrimSuffix(word, "v") == fmt.Sprint("e", h.index)
}

func (h handle) names(e ecs.Entity) bool {
	return e.Index() == h.index && !e.IsZero() && (h.exact == "" || h.exact == e.String())
}
