package asset

import (
	"fmt"
	"reflect"

	"github.com/tendon/tendon/ecs"
)

// A Loader turns a file into a value. Its error needs to give only the cause:
// the library adds the file's name. It is called again when the file changes,
// or any other that it read through [File.Open].
type Loader[T any] func(f *File) (T, error)

// link ties a world to the library of the program that runs it.
type link struct {
	_       struct{} `save:"-"`
	library *Library
}

// Attach makes l the library of w. Call it before installing the modules that
// ask for assets. Any number of worlds can share a library.
func (l *Library) Attach(w *ecs.World) { ecs.Resource[link](w).library = l }

// Of returns the library of w. A world that was given none has one without files.
func Of(w *ecs.World) *Library {
	k := ecs.Resource[link](w)
	if k.library == nil {
		k.library = NewLibrary(nil)
	}
	return k.library
}

// Get returns the named file as load decodes it. Names are slash-separated paths
// from the library's root, and their letter case counts on every system.
//
// The result is cached by name and type, and shared by every caller, so treat
// its slices and maps as read-only. Get fails only if the file has never loaded:
// after a broken edit it returns the last good version, and the error is in
// [Library.Errors].
func Get[T any](w *ecs.World, name string, load Loader[T]) (T, error) {
	l, k := Of(w), key{name, reflect.TypeFor[T]()}
	value, known, err := l.cached(k)
	if !known {
		value, err = l.fetch(k, func(f *File) (any, error) { return load(f) })
	}
	v, _ := value.(T)
	return v, err
}

// JSON returns the named JSON file as a T, under the rules of [Get] and [File.JSON].
func JSON[T any](w *ecs.World, name string) (T, error) {
	l, k := Of(w), key{name, reflect.TypeFor[T]()}
	if value, known, err := l.cached(k); known {
		// Making the loader below allocates, so a cached asset does not get that far.
		v, _ := value.(T)
		return v, err
	}
	return Get(w, name, func(f *File) (v T, err error) {
		err = f.JSON(&v)
		return v, err
	})
}

// Put names a value that the game made, so that [Get] returns it for that name
// and type in place of any file. A save does not hold it: call Put in a module's
// setup or in a Load system.
func Put[T any](w *ecs.World, name string, value T) {
	Of(w).put(key{name, reflect.TypeFor[T]()}, value)
}

// Once is like [Put] for a value that is costly to make: it calls build only if
// the library has nothing under that name and type, and returns what it has then.
func Once[T any](w *ecs.World, name string, build func() (T, error)) (T, error) {
	l, k := Of(w), key{name, reflect.TypeFor[T]()}
	if value, known, err := l.cached(k); known && err == nil {
		v, _ := value.(T)
		return v, nil
	}
	v, err := build()
	if err != nil {
		return v, &Error{name, err}
	}
	l.put(k, v)
	return v, nil
}

// Must returns value, or panics with err. In a system that makes a missing
// asset a fault, and the game goes on.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// An Error says why an asset could not be loaded.
type Error struct {
	Name string // the name that was asked for
	Err  error  // the cause; it matches fs.ErrNotExist for a missing file
}

// Error returns the name and the cause.
func (e *Error) Error() string { return fmt.Sprintf("asset: %s: %v", e.Name, e.Err) }

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }
