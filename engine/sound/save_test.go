package sound

import (
	"bytes"
	"errors"
	"testing"

	"github.com/tendon/tendon/ecs/save"
)

func TestAWorldThatIsReadKeepsItsOwnMixerAndAssets(t *testing.T) {
	w, _ := newWorld(t)
	Play(w, "half.wav", Loop())
	restored, m := newWorld(t)
	var file bytes.Buffer
	if err := errors.Join(save.Write(w, &file), save.Read(restored, &file)); err != nil {
		t.Fatal(err)
	}
	hum := Play(restored, "quarter.wav", Loop())
	wantLevel(t, m, 0.05, 0.25, 0.25)
	if err := restored.Close(); err != nil || hum.Playing() {
		t.Errorf("a loop outlived its world: %v", err)
	}
}
