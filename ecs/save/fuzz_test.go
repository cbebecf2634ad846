package save_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"os"
	"reflect"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/ecs/save"
	"github.com/tendon/tendon/internal/property"
	"github.com/tendon/tendon/internal/snapshot"
	"github.com/tendon/tendon/systems"
)

// survives checks that data is either refused with the world as it was, or gives
// a world that works and can be saved again.
func survives(t tester, data []byte) {
	var text bytes.Buffer
	if save.DumpSave(bytes.NewReader(data), &text) == nil && !json.Valid(text.Bytes()) {
		t.Fatalf("the dump is not JSON: %s", &text)
	}
	g := new(game)
	g.w = newGame(func(m *systems.Module) { g.setup(m); version1Module(&g.log)(m) })
	before := hash(t, g.w)
	if save.Read(g.w, bytes.NewReader(data)) != nil {
		equal(t, hash(t, g.w), before)
		return
	}
	g.w.Spawn(stray{}, bag{})
	must(t, save.Read(ecs.NewWorld(), bytes.NewReader(written(t, g.w))))
	for _, fault := range ecs.Faults(errors.Join(systems.Tick(g.w, time.Nanosecond), g.w.Close())) {
		if fault.Stack != "" {
			t.Fatalf("%v\n%s", fault, fault.Stack)
		}
	}
	equal(t, g.w.Len(), 0)
}

func seeds(t tester) [][]byte {
	version1, err := os.ReadFile("testdata/version1.save")
	must(t, err)
	return [][]byte{sample(t), version1}
}

// FuzzRead gives each body a true header, so that changes reach the parser.
func FuzzRead(f *testing.F) {
	for _, data := range seeds(f) {
		f.Add(data[headerSize:])
	}
	f.Fuzz(func(t *testing.T, body []byte) { survives(t, append(snapshot.Header(body), body...)) })
}

// disturb changes one number or list somewhere in v, to something plausible.
func disturb(r *rand.Rand, v reflect.Value) {
	switch {
	case v.Kind() == reflect.Struct:
		disturb(r, v.Field(r.IntN(v.NumField())))
	case v.Kind() == reflect.Slice && v.Len() > 0 && r.IntN(4) == 0:
		at := r.IntN(v.Len())
		v.Set(reflect.AppendSlice(v.Slice3(0, at+r.IntN(2), at+1), v.Slice(at+r.IntN(2), v.Len())))
	case (v.Kind() == reflect.Slice || v.Kind() == reflect.Array) && v.Len() > 0:
		disturb(r, v.Index(r.IntN(min(v.Len(), 5))))
	case v.CanUint():
		v.SetUint([]uint64{0, v.Uint() + 1, v.Uint() - 1, v.Uint() ^ 1<<r.IntN(8), ^uint64(0), 64 * r.Uint64N(5)}[r.IntN(6)])
	case v.CanInt():
		v.SetInt([]int64{0, -1, 1<<63 - 1}[r.IntN(3)])
	case v.Kind() == reflect.String:
		v.SetString([]string{"", "module 0", here + "pos", here + "bag", here + "stray"}[r.IntN(5)])
	}
}

// Changing bytes at random seldom gets past the parser, so this changes records.
func TestAnAlteredRecordIsRefusedOrWorks(t *testing.T) {
	files := seeds(t)
	property.Check(t, func(t *rapid.T) {
		r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		for _, data := range files {
			f, err := snapshot.Read(bytes.NewReader(data))
			must(t, err)
			for range 1 + r.IntN(3) {
				disturb(r, reflect.ValueOf(&f.World).Elem())
			}
			pieces, err := f.Encode()
			must(t, err)
			survives(t, bytes.Join(pieces, nil))
		}
	})
}
