package main

import (
	"testing"
	"time"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/engine/enginetest"
)

// The test plays the real game, with no window and as fast as it can.
func TestWalkingOntoACoinScoresIt(t *testing.T) {
	g := enginetest.New(t, config())
	w := g.World()
	coin := w.Spawn(Coin{Value: 100})
	ecs.Add(w, coin, components.Position{X: width/2 + 100, Y: height / 2})

	g.Hold(Right)
	g.Until(10*time.Second, func() bool { return !w.Alive(coin) })

	if got := ecs.Resource[Score](w).Points; got < 100 {
		t.Errorf("the score is %d, want at least 100", got)
	}
}
