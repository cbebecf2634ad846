package ecs

// Generic code is compiled in the package that instantiates it, and there the
// compiler can inline only those helpers of other packages that one of its
// direct imports has inlined. These instances see to that for the hot paths.
var (
	_ *Store[int]
	_ *Query2[int, int]
	_ = Get[int]
	_ = Add[int]
	_ = Resource[int]
)
