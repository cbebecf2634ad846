package codec

import (
	"reflect"
	"regexp"
	"strconv"
	"strings"
)

// localMark matches the number that the compiler gives a function's local type
// when it is a type argument. It shifts as code is edited.
var localMark = regexp.MustCompile(`·\d+`)

// Name returns the name under which t is saved: Go syntax with full import
// paths. Package main is "main", also under go test, which gives it a path.
func Name(t reflect.Type) string {
	if t.Name() == "" {
		return literalName(t)
	}
	name := t.Name()
	if t.PkgPath() != "" {
		name = t.PkgPath() + "." + name
	}
	if !strings.Contains(name, "[") && !inMain(t) {
		return name
	}
	if path := mainPath(t, map[reflect.Type]bool{}); path != "" {
		name = regexp.MustCompile(`(^|[][*,( ])`+regexp.QuoteMeta(path)+`\.`).ReplaceAllString(name, "${1}main.")
	}
	return localMark.ReplaceAllString(name, "")
}

func literalName(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Pointer:
		return "*" + Name(t.Elem())
	case reflect.Slice:
		return "[]" + Name(t.Elem())
	case reflect.Array:
		return "[" + strconv.Itoa(t.Len()) + "]" + Name(t.Elem())
	case reflect.Map:
		return "map[" + Name(t.Key()) + "]" + Name(t.Elem())
	}
	return t.String()
}

func inMain(t reflect.Type) bool { return t.Name() != "" && strings.HasPrefix(t.String(), "main.") }

// mainPath returns the import path of package main, if t is made of one of its
// types. Reflection does not give type arguments, but they show in the fields.
func mainPath(t reflect.Type, seen map[reflect.Type]bool) string {
	if inMain(t) {
		return t.PkgPath()
	}
	if seen[t] {
		return ""
	}
	seen[t] = true
	var parts []reflect.Type
	switch t.Kind() {
	case reflect.Map:
		parts = append(parts, t.Key(), t.Elem())
	case reflect.Pointer, reflect.Slice, reflect.Array:
		parts = append(parts, t.Elem())
	case reflect.Struct:
		for f := range t.Fields() {
			parts = append(parts, f.Type)
		}
	}
	for _, p := range parts {
		if path := mainPath(p, seen); path != "" {
			return path
		}
	}
	return ""
}
