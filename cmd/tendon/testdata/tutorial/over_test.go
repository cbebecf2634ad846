package main

import (
	"testing"
	"time"

	"github.com/tendon/tendon/engine/enginetest"
)

func TestStandingStillLosesAndStartPlaysAgain(t *testing.T) {
	g := enginetest.New(t, config())
	g.Until(time.Minute, func() bool { return g.Scene() == "over" })

	g.Tap(Start)
	g.Until(time.Second, func() bool { return g.Scene() == "play" })
}
