package enginetest_test

import (
	"fmt"
	"log"
	"testing"
	"time"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/engine/enginetest"
)

// standIn takes the place of a test's *testing.T, which an example is not given.
type standIn struct{ testing.TB }

func (standIn) Helper()           {}
func (standIn) Cleanup(func())    {}
func (standIn) Fatal(args ...any) { log.Panic(args...) }

func Example() {
	var t standIn

	// config returns the game's engine.Config. Right walks 100 units a second.
	g := enginetest.New(t, config())
	defer g.Close() // a real test does this by itself
	player := ecs.Get[components.Position](g.World(), g.World().Spawn(components.Position{}))

	g.Hold(Right)
	g.Run(time.Second)
	g.Release(Right)
	g.Step(10)
	fmt.Println(g.Scene(), player.X)

	g.Tap(Pause)
	g.Until(time.Second, func() bool { return g.Scene() == "pause" })
	fmt.Println(g.Stack())
	// Output:
	// walk 100
	// [walk pause]
}
