package events

// These instances keep the hot paths inlined in other packages. The file of the
// same name in package ecs says how.
var (
	_ = Publish[int]
	_ = Enqueue[int]
	_ = Post[int]
	_ = After[int]
	_ = Invoke[int, int]
	_ = SubscribeKey[int, interface{ Key() int }]
)

// inline is core.Inline, for bodies that use that too.
func inline(fn func()) { fn() }
