package main

import (
	"iter"
	"reflect"
	"testing"

	"github.com/tendon/tendon/internal/codec"
)

type (
	ship       struct{}
	box[T any] struct{ items []T }
)

// Under go test, package main has an import path that the real program lacks.
func TestPackageMainHasTheSameNamesUnderTest(t *testing.T) {
	for want, v := range map[string]any{
		"iter.Seq[main.ship]":            iter.Seq[ship](nil),
		"main.ship":                      ship{},
		"[]main.ship":                    []ship{},
		"main.box[map[string]main.ship]": box[map[string]ship]{items: nil},
	} {
		if got := codec.Name(reflect.TypeOf(v)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
