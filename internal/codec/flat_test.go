package codec

import (
	"errors"
	"slices"
	"testing"
)

type (
	padded struct {
		On    bool
		Wide  float64
		Inner paddedInner
		Short int16
		Cache int `save:"-"`
		Last  int32
	}
	paddedInner struct {
		Tiny   uint8
		A, B   int64
		Hidden bool
	}
	paddedReordered struct {
		Last  int32
		Added int
		Inner paddedInner
		Short int16
		Wide  float64
		On    bool
	}
)

func TestManyPaddedStructsComeBackAsEachWouldAlone(t *testing.T) {
	all := make([]padded, 2*spreadBatch+3)
	for i := range all {
		all[i] = padded{i%2 == 0, float64(i) / 3, paddedInner{uint8(i), int64(-i), int64(i) << 40, i%3 == 0}, int16(-i), 0, int32(i) << 20}
	}
	if got, err := via[[]padded](all); err != nil || !slices.Equal(got, all) {
		t.Errorf("they differ, with the error %v", err)
	}
	got, err := via[[]paddedReordered](all)
	if err != nil || len(got) != len(all) {
		t.Fatalf("got %d values and the error %v", len(got), err)
	}
	for i, p := range all {
		if want := (paddedReordered{p.Last, 0, p.Inner, p.Short, p.Wide, p.On}); got[i] != want {
			t.Fatalf("value %d is %+v, want %+v", i, got[i], want)
		}
	}
}

func TestADamagedFlagOrEndAmongManyIsFound(t *testing.T) {
	data, err := encode(new([spreadBatch + 2]paddedInner))
	if err != nil {
		t.Fatal(err)
	}
	for _, damaged := range [][]byte{data[:len(data)-1], append(slices.Clone(data[:len(data)-1]), 2)} {
		if _, err := decode[[spreadBatch + 2]paddedInner](damaged); !errors.Is(err, ErrDamaged) {
			t.Errorf("got %v, want damage", err)
		}
	}
}
