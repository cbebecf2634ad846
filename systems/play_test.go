package systems_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tendon/tendon/internal/property"
	wt "github.com/tendon/tendon/internal/worldtest"
	"pgregory.net/rapid"
)

// A play is a random script that a real world and a plain model both perform.
// Every system, handler, loop body and task calls the player, which writes the
// call down and may change the world from right there.

// id names an entity by the order of spawning. Zero is none.
type id int

// kind is one of the component types.
type kind int

const (
	smallKind kind = iota
	tagKind
	largeKind
	// heldKind holds pointers, and its Load registers things and spawns a child.
	heldKind
	// bareKind has no lifecycle system.
	bareKind
	kinds
)

// stage is what the real world and the model both offer.
type stage interface {
	spawn(e id, parts []kind, value int, parent id)
	add(e id, k kind, value int)
	remove(e id, k kind)
	write(e id, k kind, value int)
	destroy(e id)
	destroyLater(e id)
	clear()
	setParent(child, parent id) bool
	enable(e id, enabled bool)
	loop(form int, with, without kind, body func(id) bool)
	publish(ev note)
	enqueue(ev note)
	subscribe(owner id, name string, priority, key int, once bool) (cancel func())
	timer(owner id, d time.Duration, repeat bool, ev note) (cancel func())
	task(owner id, name string, over kind, wait time.Duration) (cancel func())
	cleanUp(owner id, name string)
	reload()
	tick(dt time.Duration, paused bool) (faults int)
	close() (faults int)
	describe(e id) string
	counts() []int
}

// note is an event.
type note struct {
	to  id
	key int
}

// noKey subscribes to every key.
const noKey = 3

// move is one operation. After is how many calls pass before it is made.
type move struct {
	Op             string
	After, A, B, C int
}

// step is a move made from outside, with the moves that the calls it causes make.
type step struct {
	Move      move
	Reactions []move
}

type player struct {
	stage     stage
	log       []string
	reactions []move
	last      id
	cancels   []func()
	// loading counts the Load calls under way. They own all that they set off,
	// which the model follows only for the Load of heldKind itself.
	loading int
}

// call is the body of all user code. If guarded is set, it may panic.
func (p *player) call(name string, e id, value int, guarded bool) (panics bool) {
	p.log = append(p.log, name+" #"+strconv.Itoa(int(e))+" ="+strconv.Itoa(value))
	for len(p.reactions) > 0 {
		m := &p.reactions[0]
		if m.After > 0 {
			m.After--
			break
		}
		if p.reactions = p.reactions[1:]; m.Op == "panic" {
			return guarded
		}
		p.make(*m, e)
	}
	return false
}

func (p *player) newID() id {
	p.last++
	return p.last
}

// pick favours the entity of the call under way and those near it.
func (p *player) pick(n int, self id) id {
	if self == 0 {
		self = p.last
	}
	switch n % 4 {
	case 0:
		return self
	case 1:
		return min(p.last, max(0, self+id(n/4%7-3)))
	}
	return id(n / 4 % int(p.last+1))
}

func (p *player) spawn(n int, parent id) {
	var parts []kind
	for i := range kinds {
		if k := (i + kind(n>>kinds)) % kinds; n>>k&1 != 0 {
			parts = append(parts, k)
		}
	}
	e := p.newID()
	p.stage.spawn(e, parts, int(e), parent)
}

func (p *player) make(m move, self id) {
	s, e, other, k := p.stage, p.pick(m.A, self), p.pick(m.B, self), kind(m.C)%kinds
	p.log = append(p.log, fmt.Sprint("  ", m.Op, " #", e, " #", other, " kind ", k))
	switch m.Op {
	case "add":
		s.add(e, k, m.B%3)
	case "remove":
		s.remove(e, k)
	case "write":
		s.write(e, k, m.B%3)
	case "destroy":
		s.destroy(e)
	case "cull":
		for victim := e; victim <= min(p.last, e+id(m.C%300)); victim += id(m.B%2 + 1) {
			s.destroy(victim)
		}
	case "later":
		s.destroyLater(e)
	case "clear":
		s.clear()
	case "parent":
		p.log = append(p.log, strconv.FormatBool(s.setParent(e, other)))
	case "disable", "enable":
		s.enable(e, m.Op == "enable")
	case "loop":
		left := m.A%400 + 1
		s.loop(m.B%4, k, kind(m.C)/kinds%(kinds+1), func(e id) bool {
			p.call("visit", e, 0, false)
			left--
			return left > 0 || m.B%4 == 0
		})
	case "publish":
		s.publish(note{e, m.C % noKey})
	case "enqueue":
		s.enqueue(note{e, m.C % noKey})
	case "cancel":
		if n := len(p.cancels); n > 0 {
			p.cancels[n-1-m.C%n]()
		}
	case "reload":
		s.reload()
	case "look":
		p.log = append(p.log, s.describe(e), fmt.Sprint(s.counts()))
	default:
		if p.loading == 0 {
			p.create(m, e, k)
		}
	}
}

// create makes the moves that spawn or register.
func (p *player) create(m move, e id, k kind) {
	s, name, d := p.stage, m.Op+strconv.Itoa(len(p.log)), time.Duration(m.B%4)*time.Second
	var cancel func()
	switch m.Op {
	case "spawn":
		p.spawn(m.C, 0)
	case "child":
		p.spawn(m.C, e)
	case "crowd":
		// Up to four extents of one kind.
		for range []int{3, 63, 65, 130, 200, 460}[m.B%6] {
			p.spawn([]int{0b10001, 0b10011, 0b00101, 0b10000}[m.C%4], 0)
		}
	case "defer":
		s.cleanUp(e, name)
	case "subscribe":
		cancel = s.subscribe(e, name, m.B%3-1, m.C%(noKey+1), m.B%5 == 4)
	case "after":
		cancel = s.timer(e, d, false, note{e, m.C % noKey})
	case "every":
		cancel = s.timer(e, d+time.Second, true, note{e, m.C % noKey})
	case "task":
		cancel = s.task(e, name, k, d)
	}
	if cancel != nil {
		p.cancels = append(p.cancels, cancel)
	}
}

func (p *player) play(steps []step) {
	for _, step := range steps {
		p.reactions = slices.Clone(step.Reactions)
		if m := step.Move; m.Op == "tick" {
			p.log = append(p.log, fmt.Sprint("faults ", p.stage.tick(time.Duration(m.A%3)*time.Second, m.B%8 == 7)))
			// Paused ticks are cheap, and bring on what a world does now and then.
			for i := 0; i < 64 && m.C%40 == 0; i++ {
				p.log = append(p.log, fmt.Sprint("faults ", p.stage.tick(0, true)))
			}
		} else {
			p.make(m, 0)
		}
		p.log = append(p.log, fmt.Sprint(p.stage.counts()))
	}
	for e := range p.last + 1 {
		p.log = append(p.log, p.stage.describe(e))
	}
	p.reactions = nil
	p.log = append(p.log, fmt.Sprint("faults ", p.stage.close()))
}

// drawSteps expands drawn seeds into moves, since rapid's own numbers favour
// small values, and the rare meetings of moves matter most here.
func drawSteps(t *rapid.T) []step {
	const anywhere = "spawn spawn child child child add add add remove remove write write destroy destroy later parent parent " +
		"disable enable loop publish enqueue subscribe after every task task defer cancel reload look look "
	outside, inside := strings.Fields(anywhere+strings.Repeat("tick ", 8)+"loop reload reload"), strings.Fields(anywhere+anywhere+"panic panic clear")
	delays := []int{0, 0, 0, 1, 1, 2}
	if rapid.Bool().Draw(t, "crowded") {
		outside, inside = append(outside, "crowd", "crowd", "crowd", "cull", "cull", "cull"), append(inside, "crowd", "cull", "cull")
		delays = append(delays, 7, 62, 64, 130)
	}
	salt := rapid.Uint64().Draw(t, "salt")
	return rapid.SliceOfN(rapid.Custom(func(t *rapid.T) step {
		r := rand.New(rand.NewPCG(salt, rapid.Uint64().Draw(t, "seed")))
		next := func(ops []string) move {
			return move{ops[r.IntN(len(ops))], delays[r.IntN(len(delays))], r.IntN(1 << 16), r.IntN(1 << 16), r.IntN(1 << 16)}
		}
		s := step{Move: next(outside)}
		for range rapid.IntRange(0, 6).Draw(t, "reactions") * 5 {
			s.Reactions = append(s.Reactions, next(inside))
		}
		return s
	}), 25, 50).Draw(t, "steps")
}

func expectSameLog(t *rapid.T, what string, got, want []string) {
	for i := range max(len(got), len(want)) {
		if i >= min(len(got), len(want)) || got[i] != want[i] {
			t.Fatalf("after\n%s\nthe world has %q\nand %s has %q",
				strings.Join(got[max(0, i-40):i], "\n"), got[i:min(i+4, len(got))], what, want[i:min(i+4, len(want))])
		}
	}
}

func TestRandomPlayMatchesAPlainModelCallForCall(t *testing.T) {
	wt.Log(t)
	property.Check(t, func(t *rapid.T) {
		steps := drawSteps(t)
		actual := playWorld(steps, false)
		expected := new(player)
		// The order of a loop is the world's to choose, and is that of the handles.
		expected.stage = newModel(expected, func(a, b id) int { return actual.handles[a].Compare(actual.handles[b]) })
		expected.play(steps)
		expectSameLog(t, "the model", actual.p.log, expected.log)
	})
}

func TestTheSameCallsGiveTheSameHandlesAndOrderTracedOrNot(t *testing.T) {
	wt.Log(t)
	property.Check(t, func(t *rapid.T) {
		steps := drawSteps(t)[:15]
		first, second := playWorld(steps, false), playWorld(steps, true)
		expectSameLog(t, "a second", first.p.log, second.p.log)
		if !maps.Equal(first.handles, second.handles) {
			t.Fatal("the handles differ")
		}
	})
}
