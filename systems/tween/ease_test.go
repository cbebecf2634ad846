package tween_test

import (
	"math"
	"testing"

	"github.com/tendon/tendon/internal/kittest"
	"github.com/tendon/tendon/systems/tween"
)

func TestEveryEaseRunsFromZeroToOneWithoutAJump(t *testing.T) {
	const steps = 10_000
	for e := tween.Linear; e <= tween.InOutBounce; e++ {
		kittest.Equal(t, [4]float64{e.At(-1), e.At(0), e.At(1), e.At(2)}, [4]float64{0, 0, 1, 1})
		for i := 0.0; i < steps; i++ {
			if jump := math.Abs(e.At((i+1)/steps) - e.At(i/steps)); !(jump < 0.02) {
				t.Fatalf("ease %d jumps by %v at %v", e, jump, i/steps)
			}
		}
	}
}

func TestEasesMatchHandWorkedValues(t *testing.T) {
	for _, c := range []struct {
		ease    tween.Ease
		t, want float64
	}{
		{tween.Linear, 0.3, 0.3},
		{tween.InQuad, 0.5, 0.25},
		{tween.OutQuad, 0.5, 0.75},
		{tween.InOutQuad, 0.25, 0.125},
		{tween.InOutCubic, 0.75, 0.9375},
		{tween.OutSine, 1.0 / 3, 0.5},
		{tween.InExpo, 0.5, 31.0 / 1023},
		{tween.InCirc, 0.6, 0.2},
		{tween.OutBack, 0.58, 1.1},
		{tween.OutElastic, 1.0 / 13, 1},
		{tween.OutBounce, 4.0 / 11, 1},
		{tween.OutBounce, 6.0 / 11, 0.75},
	} {
		if got := c.ease.At(c.t); math.Abs(got-c.want) > 1e-4 {
			t.Errorf("ease %d at %v: got %v, want %v", c.ease, c.t, got, c.want)
		}
	}
}
