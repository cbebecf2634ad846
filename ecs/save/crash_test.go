//go:build unix

package save_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/ecs/save"
	"github.com/tendon/tendon/internal/race"
)

const jobVariable, pathVariable = "SAVE_TEST_JOB", "SAVE_TEST_PATH"

// child returns a command that does one job of TestChildProcess.
func child(job, path string) *exec.Cmd {
	cmd := exec.Command(os.Args[0], "-test.run=^TestChildProcess$")
	cmd.Env = append(os.Environ(), jobVariable+"="+job, pathVariable+"="+path)
	return cmd
}

func numbered(n int) *ecs.World {
	w := ecs.NewWorld()
	w.Prefab(tally{n}).SpawnMany(10_000, nil)
	ecs.Resource[tally](w).N = n
	return w
}

// number opens a save of numbered, and checks that all of it is from one write.
func number(t *testing.T, path string) int {
	w := ecs.NewWorld()
	q := ecs.NewQuery[tally](w)
	must(t, save.ReadFile(w, path))
	n, sum := ecs.Resource[tally](w).N, 0
	q.Each(func(_ ecs.Entity, c *tally) { sum += c.N })
	equal(t, [2]int{w.Len(), sum}, [2]int{10_000, 10_000 * n})
	return n
}

func play(t *testing.T, g *game, from, to int) {
	for i := from; i < to; i++ {
		random := rand.New(rand.NewPCG(1, uint64(i)))
		g.handles = nil
		for e := range g.w.Entities(ecs.IncludeDisabled()) {
			g.handles = append(g.handles, e)
		}
		g.do(t, step{random.IntN(23), random.IntN(1000), random.IntN(100)})
	}
}

func TestChildProcess(t *testing.T) {
	switch path := os.Getenv(pathVariable); os.Getenv(jobVariable) {
	case "write for ever":
		worlds := []*ecs.World{numbered(1), numbered(2)}
		fmt.Println()
		for i := 0; ; i++ {
			must(t, save.WriteFile(worlds[i%2], path))
		}
	case "run out of space":
		var limit syscall.Rlimit
		must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
		room := limit.Cur
		for limit.Cur = 0; limit.Cur < 100_000; limit.Cur += 9999 {
			must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))
			equal(t, errors.Is(save.WriteFile(numbered(1), path), syscall.EFBIG), true)
			equal(t, number(t, path), 0)
		}
		limit.Cur = room
		must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))
	case "play on":
		g := startGame()
		must(t, save.ReadFile(g.w, path))
		play(t, g, 200, 400)
		fmt.Println(hash(t, g.w))
	default:
		t.Skip("runs only as the child of another test")
	}
}

func TestAKilledWriterLeavesTheOldSaveOrTheNew(t *testing.T) {
	path, kills := filepath.Join(t.TempDir(), "game"), 200
	if race.Enabled {
		kills = 30
	}
	must(t, save.WriteFile(numbered(0), path))
	random := rand.New(rand.NewPCG(1, 2))
	for range kills {
		cmd := child("write for ever", path)
		out, err := cmd.StdoutPipe()
		must(t, errors.Join(err, cmd.Start()))
		_, err = io.ReadFull(out, make([]byte, 1))
		time.Sleep(time.Duration(random.IntN(3000)) * time.Microsecond)
		must(t, errors.Join(err, cmd.Process.Kill()))
		mentions(t, cmd.Wait(), "killed")
		number(t, path)
	}
	left, _ := filepath.Glob(filepath.Dir(path) + "/.*")
	if len(left) == 0 {
		t.Error("no kill came in the middle of a write")
	}
	t.Logf("%d of %d kills came in the middle of a write", len(left), kills)
}

func TestAFullDiskLeavesTheOldSave(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game")
	must(t, save.WriteFile(numbered(0), path))
	if out, err := child("run out of space", path).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	files, err := os.ReadDir(filepath.Dir(path))
	must(t, err)
	equal(t, len(files), 1)
}

func TestANewProcessPlaysOnToTheSameHash(t *testing.T) {
	g, path := startGame(), filepath.Join(t.TempDir(), "game")
	play(t, g, 0, 200)
	must(t, save.WriteFile(g.w, path))
	play(t, g, 200, 400)
	out, err := child("play on", path).CombinedOutput()
	if err != nil || !bytes.HasPrefix(out, fmt.Appendln(nil, hash(t, g.w))) {
		t.Errorf("%v: %s; want %d", err, strings.TrimSpace(string(out)), hash(t, g.w))
	}
}
