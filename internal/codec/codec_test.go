package codec

import (
	"bufio"
	"bytes"
	"encoding/hex"
	"encoding/json"
	"errors"
	"math"
	"math/rand/v2"
	"net/netip"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"
	_ "time/tzdata"
	"unique"
	"unsafe"

	"pgregory.net/rapid"

	"github.com/tendon/tendon/internal/property"
)

// encode returns the shape of v followed by v.
func encode[T any](v *T) ([]byte, error) {
	t, err := Compile(reflect.TypeFor[T]())
	if err != nil {
		return nil, err
	}
	return encodeAs(t, unsafe.Pointer(v))
}

func encodeAs(t *Type, p unsafe.Pointer) (data []byte, err error) {
	err = Encode(func(e *Encoder) error {
		err := e.Claim(p, t.size)
		if err == nil {
			_, err = e.Values(t, p, 1)
		}
		data = append(t.Append(nil), bytes.Join(e.Take(), nil)...)
		return At(err, "v")
	})
	return data, err
}

func decode[T any](data []byte, migrations ...Migration) (v T, err error) {
	t, err := Compile(reflect.TypeFor[T]())
	for i := range migrations {
		err = errors.Join(err, migrations[i].Prepare())
	}
	if err != nil {
		return v, err
	}
	r := NewReader(data)
	shape := r.Shape()
	if shape == nil {
		return v, r.Err()
	}
	d := NewDecoder(r.Bytes(r.Len()), shape, t, migrations)
	if _, err := d.Values(unsafe.Pointer(&v), 1); err != nil {
		return v, err
	}
	return v, d.End()
}

// via saves v and reads it as a To.
func via[To, From any](v From, migrations ...Migration) (to To, err error) {
	data, err := encode(&v)
	if err != nil {
		return to, err
	}
	return decode[To](data, migrations...)
}

func becomes[To, From any](t *testing.T, v From, want To, migrations ...Migration) {
	t.Helper()
	if got, err := via[To](v, migrations...); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%+v became %+v, %v; want %+v", v, got, err, want)
	}
}

func fails[To, From any](t *testing.T, v From, words ...string) {
	t.Helper()
	got, err := via[To](v)
	for _, word := range words {
		if err == nil || !strings.Contains(err.Error(), word) {
			t.Errorf("%T became %.100v, with error %v; want %q in it", v, any(got), err, word)
		}
	}
}

func dump(data []byte) (string, error) {
	var text strings.Builder
	r, out := NewReader(data), Printer{bufio.NewWriter(&text)}
	if shape := r.Shape(); shape != nil {
		r.JSON(out, shape)
	}
	out.Flush()
	return text.String(), r.End()
}

type point struct{ X, Y int16 }

type mixed struct {
	Flag   bool
	Count  int
	Small  int8
	Wide   uint64
	Ratio  float32
	Name   string
	Grid   [2][2]uint16
	None   [0]int
	Tags   []struct{}
	Path   []point
	Lines  [][]string
	Lookup map[point][]float64
	Maybe  *point
}

type node struct {
	N    int
	Next *node
}

func TestRandomValuesComeBackEqualAndGiveEqualBytes(t *testing.T) {
	portable, err := compiler{bulk: false}.run(reflect.TypeFor[mixed](), false)
	if err != nil {
		t.Fatal(err)
	}
	property.Check(t, func(t *rapid.T) {
		v := rapid.Make[mixed]().Draw(t, "v")
		data, err := encode(&v)
		if err != nil {
			t.Fatal(err)
		}
		got, err := decode[mixed](data)
		if err != nil || !reflect.DeepEqual(got, v) {
			t.Fatalf("got %+v, %v", got, err)
		}
		// Without bulk copies the bytes do not depend on the layout in memory.
		if again, err := encodeAs(portable, unsafe.Pointer(&got)); err != nil || !bytes.Equal(again, data) {
			t.Fatalf("the copy has other bytes, %v", err)
		}
		if text, err := dump(data); err != nil || !json.Valid([]byte(text)) {
			t.Fatalf("dump %s, %v", text, err)
		}
	})
}

func TestTheBytesAreTheSameOnEveryPlatform(t *testing.T) {
	data, err := encode(&struct {
		A bool
		B int
		C []string
	}{true, -2, []string{"hi"}})
	const want = "05" + "1603" + "014101" + "014202" + "014303" + "01" + "05" + "1304" + "0e" + "01" + "feffffffffffffff" + "02026869"
	if got := hex.EncodeToString(data); err != nil || got != want {
		t.Errorf("got %s, %v", got, err)
	}
}

type stamped struct {
	netip.Addr
	Extra int
}

func TestOrdinaryValuesComeBack(t *testing.T) {
	type all struct {
		hidden      map[string]any
		empty, null []int
		inf         float64
		c           complex64
		rng         rand.PCG
		embeds      stamped
		list        *node
		zero, utc   time.Time
	}
	v := all{
		hidden: map[string]any{"a": -1, "b": "x", "c": nil, "d": true, "e": float32(1.5), "f": uint8(200)},
		empty:  []int{}, null: nil, zero: time.Time{}, inf: math.Inf(-1), c: 1 - 2i, rng: *rand.NewPCG(1, 2),
		embeds: stamped{netip.MustParseAddr("192.0.2.1"), 7}, list: &node{1, &node{2, nil}},
		utc: time.Date(1940, 9, 7, 16, 0, 0, 5, time.UTC),
	}
	becomes(t, v, v)
	got, err := via[map[float64]float64](map[float64]float64{math.NaN(): math.NaN(), -math.NaN(): 1, math.NaN(): 2})
	if err != nil || len(got) != 3 {
		t.Errorf("NaN keys: %v, %v", got, err)
	}
}

func TestATimeKeepsItsZone(t *testing.T) {
	london, err := time.LoadLocation("Europe/London")
	if err != nil {
		t.Fatal(err)
	}
	for _, zone := range []*time.Location{
		london, time.Local, time.FixedZone("odd", 61), time.FixedZone("", -3600), time.FixedZone("CET", 3600),
		time.FixedZone("UTC", 0), time.FixedZone("No/Such_Place", 60),
	} {
		v := time.Date(2020, 1, 1, 12, 0, 0, 0, zone)
		got, err := via[time.Time](v)
		if err != nil || got.AddDate(0, 6, 0).String() != v.AddDate(0, 6, 0).String() || zone == time.Local && got != v {
			t.Errorf("%v became %v, %v", v, got, err)
		}
		if !bytes.Equal(appendTime(nil, got), appendTime(nil, v)) {
			t.Errorf("%v is saved differently the second time", v)
		}
	}
	fails[int](t, struct{ Zone *time.Location }{london}, ".Zone: a time.Location cannot be saved")
}

func TestWhatCannotBeSavedIsRefusedWithItsPath(t *testing.T) {
	type button struct{ f func() }
	type menu struct {
		A []button
	}
	type pooled struct{ P []*sync.Pool }
	fails[int](t, menu{A: []button{{f: nil}}}, ".A[].f: a func()", `save:"-"`)
	fails[int](t, pooled{}, ".P: a []*sync.Pool cannot be saved, because of its [].local")
	fails[int](t, struct{ C chan int }{}, ".C", "chan int")
	fails[int](t, struct{ U unique.Handle[int] }{}, ".U")
	fails[int](t, struct{ M map[*int]int }{}, ".M", "key")
	fails[int](t, struct{ M map[string]any }{map[string]any{"k": point{}}}, "v.M[k]", "codec.point")
	fails[int](t, struct {
		N int `save:"n"`
	}{}, ".N", "unknown")
	type key struct {
		N int `save:"-"`
	}
	fails[int](t, map[key]int{{1}: 1, {2}: 2}, "keys differ")
}

func TestSharingNeverBecomesACopySilently(t *testing.T) {
	p, s, m := &point{}, []int{1, 2, 3}, map[int]int{}
	fails[int](t, struct{ A, B *point }{p, p}, "v.B: it shares memory with v.A,")
	fails[int](t, struct{ A, B []int }{s, s[2:]}, "v.B", "v.A")
	fails[int](t, []map[int]int{nil, m, m}, "v[2]", "v[1]")
	fails[int](t, struct {
		A []int
		B *int
	}{s, &s[1]}, "v.B", "v.A")
	ring := &node{}
	ring.Next = &node{Next: ring}
	fails[int](t, ring, "v.Next.Next: it shares memory with v,")
	becomes(t, [][]int{s[:1], s[1:]}, [][]int{{1}, {2, 3}})

	type copied struct {
		A, B []int `save:"copy"`
		Ring *node `save:"copy"`
	}
	becomes(t, copied{A: s, B: s}, copied{A: s, B: s})
	fails[int](t, copied{Ring: ring}, "cycle", "…")
}

func TestWhateverIsWrittenCanBeRead(t *testing.T) {
	var list *node
	for range MaxDepth / 2 {
		list = &node{Next: list}
	}
	if _, err := via[*node](list); err != nil {
		t.Error(err)
	}
	fails[*node](t, &node{Next: list}, "link them by index")
}

func TestLargeValuesInsideMapsComeBack(t *testing.T) {
	v := map[int][][]byte{}
	for i := range 5 {
		v[i] = [][]byte{bytes.Repeat([]byte{byte(i)}, 20*chunkSize), {1}}
	}
	if got, err := via[map[int][][]byte](v); err != nil || !reflect.DeepEqual(got, v) {
		t.Error("the value differs", err)
	}
}

func TestAppendingToAReadSliceLeavesItsNeighbours(t *testing.T) {
	got, err := via[[][]int]([][]int{{1}, {2}})
	if err != nil {
		t.Fatal(err)
	}
	if got[0] = append(got[0], 9); got[1][0] != 2 {
		t.Error(got)
	}
}

func TestClaimedCountsCauseNoLargeAllocation(t *testing.T) {
	type tree []tree
	shape, _ := encode(new(tree))
	data := shape[:len(shape)-1]
	for range 5000 {
		data = append(data, 0x80, 0x20) // 4,095 elements, at every level
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := decode[tree](data)
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; !errors.Is(err, ErrDamaged) || used > 1<<20 {
		t.Errorf("%d bytes allocated, %v", used, err)
	}
}

type box1[T any] struct{ V T }

func TestNamesCarryImportPathsAndNoCompilerNumbers(t *testing.T) {
	type local struct{}
	const path = "github.com/tendon/tendon/internal/codec."
	for want, typ := range map[string]reflect.Type{
		"int":                                reflect.TypeFor[int](),
		"map[string][]" + path + "point":     reflect.TypeFor[map[string][]point](),
		path + "box1[" + path + "local]":     reflect.TypeFor[box1[local]](),
		path + "box1[map[int]time.Duration]": reflect.TypeFor[box1[map[int]time.Duration]](),
	} {
		if got := Name(typ); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

type fuzzed struct {
	mixed
	List *node
	Any  any
	When time.Time
	Rng  rand.PCG
}

func FuzzDecode(f *testing.F) {
	for _, v := range []fuzzed{{}, {
		mixed: mixed{Name: "n", Path: []point{{1, 2}}, Lines: [][]string{{"a"}}, Lookup: map[point][]float64{{}: {1}}, Maybe: &point{}},
		List:  &node{1, &node{}}, Any: 3, When: time.Unix(1, 2).UTC(),
	}} {
		data, _ := encode(&v)
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		text, dumpErr := dump(data)
		if dumpErr == nil && !json.Valid([]byte(text)) {
			t.Fatalf("not JSON: %s", text)
		}
		v, err := decode[fuzzed](data)
		if err != nil {
			return
		}
		if _, err := via[fuzzed](v); err != nil {
			t.Fatalf("what was read cannot be saved again: %v", err)
		}
	})
}
