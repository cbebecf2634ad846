package events_test

import (
	"fmt"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
)

func ExampleCancelType() {
	type Knock struct{}
	w := ecs.NewWorld()
	events.Subscribe(w, func(*ecs.World, Knock) { fmt.Println("who is there?") })
	events.Publish(w, Knock{})

	events.CancelType[Knock](w)
	events.Publish(w, Knock{})
	fmt.Println(events.Heard[Knock](w))
	// Output:
	// who is there?
	// false
}
