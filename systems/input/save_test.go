package input_test

import (
	"bytes"
	"errors"
	"testing"

	"pgregory.net/rapid"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/ecs/save"
	"github.com/tendon/tendon/internal/property"
	"github.com/tendon/tendon/systems/input"
)

func savedAndRead(t *rapid.T, w *ecs.World) *ecs.World {
	var file bytes.Buffer
	restored := newWorld(t)
	if err := errors.Join(save.Write(w, &file), save.Read(restored, &file)); err != nil {
		t.Fatal(err)
	}
	return restored
}

func TestAReplayReachesTheSameHashThroughASave(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		w := newWorld(t)
		for range 5 { // the recording starts with actions held and presses waiting
			tick(t, w)
			feedAtRandom(t, w)
		}
		again := savedAndRead(t, w)
		recording := input.Record(w)
		for range 10 {
			feedAtRandom(t, w)
			tick(t, w)
		}

		if err := input.Replay(again, recording); err != nil {
			t.Fatal(err)
		}
		for i := 0; input.Replaying(again); i++ {
			if i == 4 {
				again = savedAndRead(t, again)
			}
			tick(t, again)
		}
		want, err := save.Hash(w)
		got, err2 := save.Hash(again)
		if err := errors.Join(err, err2); err != nil || got != want {
			t.Fatalf("got %x (%s), want %x (%s), error %v", got, describe(again), want, describe(w), err)
		}
	})
}
