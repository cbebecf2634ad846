package save_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/ecs/save"
	"github.com/tendon/tendon/internal/snapshot"
)

const headerSize = 28

// sample returns a small save with something of everything.
func sample(t tester) []byte {
	g := startGame()
	for _, s := range []step{{0, 0, 1}, {0, 2, 3}, {0, 4, 5}, {7, 1, 0}, {7, 2, 0}, {8, 2, 1}, {18, 0, 110}, {10, 0, 0}, {11, 1, 2}, {12, 0, 3}, {14, 0, 1}, {6, 2, 0}} {
		g.do(t, s)
	}
	return written(t, g.w)
}

// refused checks that data is an error that leaves a world as it was.
func refused(t *testing.T, data []byte, kind error, words ...string) {
	t.Helper()
	w := startGame().w
	before := hash(t, w)
	err := save.Read(w, bytes.NewReader(data))
	mentions(t, err, words...)
	equal(t, errors.Is(err, kind), true)
	equal(t, hash(t, w), before)
}

// resealed returns data with a changed header that has the right checksum.
func resealed(data []byte, change func(header []byte)) []byte {
	data = slices.Clone(data)
	change(data)
	binary.LittleEndian.PutUint32(data[24:], crc32.Checksum(data[:24], crc32.MakeTable(crc32.Castagnoli)))
	return data
}

func TestBadFilesAreErrorsThatNameTheCause(t *testing.T) {
	data := sample(t)
	refused(t, nil, save.ErrDamaged, "empty")
	refused(t, []byte(`{"level": 3, "name": "some other program's file"}`), save.ErrDamaged, "not a Tendon save")
	refused(t, resealed(data, func(h []byte) { h[8] = 2 }), save.ErrNewer, "version 2", "update")
	refused(t, resealed(data, func(h []byte) { h[18] = 1 }), save.ErrDamaged, "limit")
	for at := 1; at < len(data); at += 1 + at/64 {
		refused(t, data[:at], save.ErrDamaged, "truncated")
		flipped := slices.Clone(data)
		flipped[at-1] ^= 1 << (at % 8)
		refused(t, flipped, save.ErrDamaged, "checksum")
	}
	broken := errors.New("broken cable")
	equal(t, errors.Is(save.Read(ecs.NewWorld(), io.MultiReader(bytes.NewReader(data[:99]), iotest.ErrReader(broken))), broken), true)
	equal(t, errors.Is(save.ReadFile(ecs.NewWorld(), t.TempDir()+"/none"), os.ErrNotExist), true)
	must(t, save.Read(ecs.NewWorld(), iotest.OneByteReader(bytes.NewReader(data))))
}

func TestReadNeedsAWorldWithNoEntities(t *testing.T) {
	w := ecs.NewWorld()
	w.Spawn()
	mentions(t, save.Read(w, bytes.NewReader(sample(t))), "1 entities", "Clear")
}

// edited returns the sample with a change that a checksum cannot reveal.
func edited(t tester, change func(*snapshot.File)) []byte {
	f, err := snapshot.Read(bytes.NewReader(sample(t)))
	must(t, err)
	change(f)
	pieces, err := f.Encode()
	must(t, err)
	return bytes.Join(pieces, nil)
}

func TestASaveThatContradictsItselfIsRefused(t *testing.T) {
	for want, change := range map[string]func(*snapshot.World){
		"cycle": func(w *snapshot.World) {
			w.Tree = append(w.Tree, snapshot.Link{Child: w.Tree[0].Parent, Parent: w.Tree[0].Child})
		},
		"two parents": func(w *snapshot.World) { w.Tree = append(w.Tree, w.Tree[0]) },
		"no entity":   func(w *snapshot.World) { w.Components[0][0].Slots <<= 9 },
		"extent":      func(w *snapshot.World) { w.Extents[0].Class = 5 },
		"timers":      func(w *snapshot.World) { w.Timers[0].ID |= 1 << 23 },
		"clock":       func(w *snapshot.World) { w.Clock.Scale = -1 },
	} {
		refused(t, edited(t, func(f *snapshot.File) { change(&f.World) }), save.ErrDamaged, want)
	}
}

func allocated(fn func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	fn()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestASmallFileNeverCausesALargeAllocation(t *testing.T) {
	for want, data := range map[string][]byte{
		"truncated": resealed(sample(t), func(h []byte) { h[15] = 0x3f }),
		"more values": edited(t, func(f *snapshot.File) {
			f.Sections[snapshot.Components][0].Count = 1 << 29
		}),
		"too many unknown types": edited(t, func(f *snapshot.File) {
			w := &f.World
			w.Extents = append(append(w.Extents, slices.Repeat([]snapshot.Extent{{Class: 6}}, 500)...), snapshot.Extent{Pages: make([]snapshot.Page, 1)})
			for i := range 100 {
				w.Kinds[0] = append(w.Kinds[0], strings.Repeat("x", i))
			}
		}),
	} {
		w := startGame().w
		if n := allocated(func() { mentions(t, save.Read(w, struct{ io.Reader }{bytes.NewReader(data)}), want) }); n > 2<<20 {
			t.Errorf("%s: %d bytes for a file of %d", want, n, len(data))
		}
	}
}
