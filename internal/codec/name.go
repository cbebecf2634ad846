package codec

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Name returns the name under which t is saved: Go syntax with full import
// paths. Package main is "main", also under go test, which gives it a path.
func Name(t reflect.Type) string {
	name := t.Name()
	switch {
	case name == "":
		return literalName(t)
	case inMain(t):
		name = "main." + name
	case t.PkgPath() != "":
		name = t.PkgPath() + "." + name
	}
	if !strings.Contains(name, "[") {
		return name
	}
	if path := mainPath(t, map[reflect.Type]bool{}); path != "" && path != "main" {
		for _, before := range "[]*, " {
			name = strings.ReplaceAll(name, string(before)+path+".", string(before)+"main.")
		}
	}
	// The compiler numbers a function's local types, and the numbers shift as
	// the code is edited.
	parts := strings.Split(name, "·")
	for i := 1; i < len(parts); i++ {
		parts[i] = strings.TrimLeft(parts[i], "0123456789")
	}
	return strings.Join(parts, "")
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
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Chan:
		parts = append(parts, t.Elem())
	case reflect.Func:
		parts = slices.AppendSeq(slices.Collect(t.Ins()), t.Outs())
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
