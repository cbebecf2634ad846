package core

import (
	"fmt"
	"slices"
)

// Option adjusts a system, handler or task. The zero value changes nothing.
type Option struct {
	name  string
	apply func(*Options)
}

// NewOption returns the option that the public function of that name makes.
func NewOption(name string, apply func(*Options)) Option { return Option{name, apply} }

// Options is what a list of options asks for.
type Options struct {
	Name          string
	Before, After []string
	Filters       []Filter
	Conditions    []func(*World) bool
	Priority      int

	Last, Late, WhilePaused, Parallel, Bubble, Once, Transient bool
}

// Collect applies the options given to the function op, which takes those named.
func Collect(op string, options []Option, takes ...string) Options {
	if len(options) == 0 {
		return Options{}
	}
	var o Options
	for _, option := range options {
		if option.apply == nil {
			continue
		}
		if !slices.Contains(takes, option.name) {
			panic(fmt.Sprintf("tendon: %s got the option %s, which means nothing to it; it takes %v", op, option.name, takes))
		}
		option.apply(&o)
	}
	return o
}

// Allow reports whether all conditions hold.
func (o *Options) Allow(w *World) bool {
	for _, condition := range o.Conditions {
		if !condition(w) {
			return false
		}
	}
	return true
}
