package core

import "reflect"

// Resource returns the world's one T.
func Resource[T any](w *World) *T {
	if value := w.resources.Get(KeyFor[T]()); value != nil {
		return (*T)(value)
	}
	return (*T)(w.newResource(reflect.TypeFor[T]()))
}

func (w *World) newResource(t reflect.Type) Address {
	w.MustBeSerial("the first use of a resource")
	value := reflect.New(t)
	w.resources.Put(keyFor(t), value.UnsafePointer())
	w.allResources = append(w.allResources, value)
	w.resourceMade(value)
	return value.UnsafePointer()
}
