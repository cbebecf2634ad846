package core

import (
	"fmt"
	"reflect"
)

// deepestCopy is how deeply a stored value's slices and maps may nest.
const deepestCopy = 10_000

// copier replaces the slices and maps within values of one type by copies.
// Pointers stay shared, unless their type has a Clone method.
type copier struct {
	needed bool
	// method calls the type's Clone.
	method func(v reflect.Value)
	elem   *copier
	fields []*copier
	known  map[reflect.Type]*copier
}

// clone returns a copy of the value at src that shares no slice or map with it,
// and whether a plain copy would have differed.
func (s *Store) clone(src Address) (copied Address, deep bool) {
	if s.copier == nil {
		s.copier = copierFor(s.typ, map[reflect.Type]*copier{})
	}
	dst := reflect.New(s.typ)
	s.copy(dst.UnsafePointer(), src)
	return dst.UnsafePointer(), s.copier.unshare(dst.Elem(), 0)
}

// Copy returns a copy of v as a prefab makes them.
func Copy[T any](v T) T {
	copierFor(reflect.TypeFor[T](), map[reflect.Type]*copier{}).unshare(reflect.ValueOf(&v).Elem(), 0)
	return v
}

func copierFor(t reflect.Type, known map[reflect.Type]*copier) *copier {
	if c := known[t]; c != nil {
		return c
	}
	// A type can hold itself only through a slice or a map, so one that is met
	// again while it is being examined does need copying.
	c := &copier{needed: true, method: cloneMethod(t), known: known}
	known[t] = c
	switch kind := t.Kind(); {
	case c.method != nil, kind == reflect.Interface:
	case kind == reflect.Slice, kind == reflect.Map:
		c.elem = copierFor(t.Elem(), known)
	case kind == reflect.Array:
		c.elem = copierFor(t.Elem(), known)
		c.needed = c.elem.needed
	case kind == reflect.Struct:
		needed := false
		for i := range t.NumField() {
			c.fields = append(c.fields, copierFor(t.Field(i).Type, known))
			needed = needed || c.fields[i].needed
		}
		c.needed = needed
	default:
		c.needed = false
	}
	return c
}

// cloneMethod finds a Clone method, on t or its pointer, that returns a t or a
// pointer to one.
func cloneMethod(t reflect.Type) func(reflect.Value) {
	receiver := t
	if t.Kind() != reflect.Pointer {
		receiver = reflect.PointerTo(t)
	}
	m, ok := receiver.MethodByName("Clone")
	if !ok || m.Type.NumIn() != 1 || m.Type.NumOut() != 1 || m.Type.Out(0) != t && m.Type.Out(0) != receiver {
		return nil
	}
	return func(v reflect.Value) {
		arg := v
		if receiver != t {
			arg = v.Addr()
		} else if v.IsNil() {
			return
		}
		result := m.Func.Call([]reflect.Value{arg})[0]
		if result.Type() != t {
			result = result.Elem()
		}
		v.Set(result)
	}
}

// unshare works in place on v, which is addressable. It reports whether it
// found anything to copy.
func (c *copier) unshare(v reflect.Value, depth int) (found bool) {
	if !c.needed {
		return false
	}
	if depth > deepestCopy {
		panic(fmt.Sprintf("ecs: cannot copy a %v that holds itself or nests over %d deep; give the component a Clone method", v.Type(), deepestCopy))
	}
	switch kind := v.Kind(); {
	case c.method != nil:
		c.method(v)
	case kind == reflect.Struct:
		for i, field := range c.fields {
			found = field.unshare(settable(v.Field(i)), depth) || found
		}
		return found
	case kind == reflect.Array:
		return c.unshareElements(v, depth)
	case v.IsNil():
		return false
	case kind == reflect.Slice:
		fresh := reflect.MakeSlice(v.Type(), v.Len(), v.Len())
		reflect.Copy(fresh, v)
		c.unshareElements(fresh, depth+1)
		v.Set(fresh)
	case kind == reflect.Map:
		fresh := reflect.MakeMapWithSize(v.Type(), v.Len())
		for key, value := range v.Seq2() {
			fresh.SetMapIndex(key, c.elem.copyOf(value, depth+1))
		}
		v.Set(fresh)
	default:
		v.Set(copierFor(v.Elem().Type(), c.known).copyOf(v.Elem(), depth+1))
	}
	return true
}

func (c *copier) unshareElements(v reflect.Value, depth int) (found bool) {
	for i := 0; c.elem.needed && i < v.Len(); i++ {
		found = c.elem.unshare(v.Index(i), depth) || found
	}
	return found
}

func (c *copier) copyOf(v reflect.Value, depth int) reflect.Value {
	if !c.needed {
		return v
	}
	fresh := reflect.New(v.Type()).Elem()
	fresh.Set(v)
	c.unshare(fresh, depth)
	return fresh
}
