package core

import "slices"

// System is what all systems have: a place, and options that may move them.
type System struct {
	Ordered
	Options Options
}

// Base returns s, for code that handles systems of several types.
func (s *System) Base() *System { return s }

// Answers reports whether name is the system's own or its module's.
func (s *System) Answers(name string) bool {
	return name != "" && (name == s.Site.Name || name == s.Site.Module)
}

type orderable interface{ Base() *System }

// Order sorts list into the order of running, and returns it.
func Order[S orderable](list []S) []S {
	list, _ = OrderOrCycle(list)
	return list
}

// OrderOrCycle sorts list by place, with Last systems after the others, and
// then moves those that ask for it: Before moves a system forward, and After
// moves it back. If the wishes form a cycle, it breaks one and returns the cycle.
func OrderOrCycle[S orderable](list []S) (sorted []S, cycle []*System) {
	slices.SortFunc(list, func(a, b S) int {
		x, y := a.Base(), b.Base()
		switch {
		case x.Options.Last == y.Options.Last:
			return x.Place.Compare(y.Place)
		case x.Options.Last:
			return +1
		}
		return -1
	})
	if !slices.ContainsFunc(list, func(s S) bool { return len(s.Base().Options.Before)+len(s.Base().Options.After) > 0 }) {
		return list, nil
	}
	o := ordering[S]{list: list, nodes: make([]orderNode, len(list))}
	o.connect()
	var waiting []int
	for i := range list {
		waiting = append(waiting, i)
		for at := 0; at < len(waiting); at++ {
			if next := waiting[at]; o.ready(next) {
				o.emit(next)
				waiting, at = slices.Delete(waiting, at, at+1), -1
			}
		}
	}
	for _, i := range waiting {
		o.emit(i)
	}
	return o.sorted, o.cycle
}

type ordering[S orderable] struct {
	list, sorted []S
	nodes        []orderNode
	path         []int
	cycle        []*System
}

type orderNode struct {
	// awaits lists the systems that this one runs after by its own wish, and
	// follows those that wish to run before it.
	awaits, follows []int
	emitted         bool
}

func (o *ordering[S]) connect() {
	for i, s := range o.list {
		options := &s.Base().Options
		for j := 0; j < len(o.list) && len(options.Before)+len(options.After) > 0; j++ {
			other := o.list[j].Base()
			if j != i && slices.ContainsFunc(options.After, other.Answers) {
				o.nodes[i].awaits = append(o.nodes[i].awaits, j)
			}
			if j != i && slices.ContainsFunc(options.Before, other.Answers) {
				o.nodes[j].follows = append(o.nodes[j].follows, i)
			}
		}
		if name := s.Base().Site.Name; name != "" && (slices.Contains(options.After, name) || slices.Contains(options.Before, name)) {
			o.cycle = []*System{s.Base()}
		}
	}
}

func (o *ordering[S]) ready(i int) bool {
	return !slices.ContainsFunc(o.nodes[i].awaits, func(j int) bool { return !o.nodes[j].emitted })
}

// emit appends a system after all that must precede it.
func (o *ordering[S]) emit(i int) {
	if o.nodes[i].emitted {
		return
	}
	if at := slices.Index(o.path, i); at >= 0 {
		o.cycle = nil
		for _, j := range o.path[at:] {
			o.cycle = append(o.cycle, o.list[j].Base())
		}
		return
	}
	o.path = append(o.path, i)
	for _, j := range slices.Concat(o.nodes[i].awaits, o.nodes[i].follows) {
		o.emit(j)
	}
	Pop(&o.path)
	o.nodes[i].emitted = true
	o.sorted = append(o.sorted, o.list[i])
}
