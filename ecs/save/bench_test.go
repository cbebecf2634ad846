package save_test

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/ecs/save"
	"github.com/tendon/tendon/internal/kittest"
	"github.com/tendon/tendon/internal/race"
)

type (
	velocity struct{ X, Y float64 }
	health   struct{ Now, Max int }
	tint     struct{ R, G, B, A float32 }
	faction  struct {
		ID      uint32
		Hostile bool
	}
	cooldown  struct{ Left, Period int64 }
	nameplate struct{ Name, Title string }
	waypoints struct{ Stops []int32 }
	terrain   struct{ Heights [256]float32 }
)

// table is a world's data held as plain slices.
type table[A, B any] struct {
	Pos      []pos
	Velocity []velocity
	Health   []health
	Faction  []faction
	A        []A
	B        []B
}

func populate[A, B any](tb testing.TB, p kittest.Population, rest func(*rand.Rand) (A, B)) (*ecs.World, *table[A, B]) {
	w, t, r := ecs.NewWorld(), new(table[A, B]), rand.New(rand.NewPCG(1, 2))
	for range p.N {
		a, b := rest(r)
		t.Pos = append(t.Pos, pos{r.Float64() * 1000, r.Float64() * 1000})
		t.Velocity = append(t.Velocity, velocity{r.NormFloat64(), r.NormFloat64()})
		t.Health = append(t.Health, health{r.IntN(100), 100})
		t.Faction = append(t.Faction, faction{r.Uint32N(8), r.IntN(2) == 0})
		t.A, t.B = append(t.A, a), append(t.B, b)
	}
	p.Spawn(tb, w, func(i int) []any { return []any{t.Pos[i], t.Velocity[i], t.Health[i], t.Faction[i], t.A[i], t.B[i]} })
	return w, t
}

func numbers(r *rand.Rand) (tint, cooldown) {
	return tint{r.Float32(), r.Float32(), r.Float32(), 1}, cooldown{r.Int64N(1e9), 1e9}
}

func stringsAndSlices(r *rand.Rand) (nameplate, waypoints) {
	stops := make([]int32, r.IntN(8))
	for i := range stops {
		stops[i] = r.Int32N(5000)
	}
	return nameplate{fmt.Sprint("unit ", r.IntN(1e6)), "of the night watch"}, waypoints{stops}
}

func kilobytes(r *rand.Rand) (_ tint, t terrain) {
	for i := range t.Heights {
		t.Heights[i] = r.Float32()
	}
	return tint{A: 1}, t
}

// emptyWorld knows the types, so that Read decodes them all.
func emptyWorld[A, B any](p kittest.Population) *ecs.World {
	w := ecs.NewWorld()
	p.Introduce(w)
	ecs.NewQuery6[pos, velocity, health, faction, A, B](w)
	return w
}

// codecs times Write or Read beside encoding/gob, as "bare", and encoding/json.
func codecs[A, B any](b *testing.B, reading bool, name string, rest func(*rand.Rand) (A, B), sizes ...int) {
	for _, p := range kittest.Populations(sizes...) {
		b.Run(fmt.Sprint(name, "/", p), func(b *testing.B) {
			w, t := populate(b, p, rest)
			run := func(name string, write func(io.Writer) error, read func(io.Reader) error) {
				b.Run(name, func(b *testing.B) {
					var file bytes.Buffer
					must(b, write(&file))
					b.ReportAllocs()
					for b.Loop() {
						if reading {
							must(b, read(bytes.NewReader(file.Bytes())))
						} else {
							must(b, write(io.Discard))
						}
					}
					b.ReportMetric(float64(file.Len()), "file-B")
				})
			}
			run("bare", func(out io.Writer) error { return gob.NewEncoder(out).Encode(t) },
				func(in io.Reader) error { return gob.NewDecoder(in).Decode(new(table[A, B])) })
			run("tendon", func(out io.Writer) error { return save.Write(w, out) },
				func(in io.Reader) error { return save.Read(emptyWorld[A, B](p), in) })
			if p.N <= 100_000 && p.Kinds == 1 && !p.Churned {
				run("json", func(out io.Writer) error { return json.NewEncoder(out).Encode(t) },
					func(in io.Reader) error { return json.NewDecoder(in).Decode(new(table[A, B])) })
			}
		})
	}
}

func BenchmarkSaveWrite(b *testing.B) { allCodecs(b, false) }
func BenchmarkSaveRead(b *testing.B)  { allCodecs(b, true) }

func allCodecs(b *testing.B, reading bool) {
	codecs(b, reading, "numbers", numbers, 16, 1000, 100_000, 1_000_000)
	codecs(b, reading, "strings", stringsAndSlices, 16, 1000, 100_000, 1_000_000)
	codecs(b, reading, "1KB", kilobytes, 16, 1000, 20_000)
}

func TestExtraMemoryStaysUnderTwiceTheFile(t *testing.T) {
	if race.Enabled {
		t.Skip("the race detector allocates too")
	}
	checkMemory(t, numbers)
	checkMemory(t, stringsAndSlices)
}

func checkMemory[A, B any](t *testing.T, rest func(*rand.Rand) (A, B)) {
	p := kittest.Population{N: 100_000, Kinds: 1}
	w, _ := populate(t, p, rest)
	data, again := written(t, w), emptyWorld[A, B](p)
	writing := allocated(func() { must(t, save.Write(w, io.Discard)) })
	before := liveHeap()
	reading := allocated(func() { must(t, save.Read(again, bytes.NewReader(data))) })
	reading -= liveHeap() - before
	equal(t, again.Len(), w.Len())
	runtime.KeepAlive(data)
	t.Logf("the file has %d bytes; Write takes %d, and Read %d besides the world", len(data), writing, reading)
	if limit := 2 * uint64(len(data)); writing > limit || reading > limit {
		t.Fail()
	}
}

func liveHeap() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}
