package engine

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/internal/core"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/camera"
	"github.com/tendon/tendon/systems/scene"
)

const (
	// maxDepth stops a scene that is pushed on every tick from filling the memory.
	maxDepth = 256
	// maxRounds stops scenes that open one another for ever without a tick.
	maxRounds = 100
)

// World returns the world of the top scene, or nil if the game has not started
// or is closed.
func (g *Game) World() *ecs.World {
	if len(g.stack) == 0 {
		return nil
	}
	return g.top().world
}

// Stack returns the names of the open scenes, from the bottom up.
func (g *Game) Stack() []string {
	names := make([]string, len(g.stack))
	for i, s := range g.stack {
		names[i] = s.scene.Name
	}
	return names
}

// Switch opens a scene at once, in place of any that are open. Call it before
// [Game.Run] to choose where the game starts. Scenes publish [scene.Switch]
// instead. After an error the stack is as it was.
func (g *Game) Switch(name string, args any) error {
	if err := g.idle("Switch"); err != nil {
		return err
	}
	return g.replace(0, name, args)
}

func (g *Game) top() *stage { return g.stack[len(g.stack)-1] }

func (g *Game) lowestRunning() int { return g.lowest(func(s *Scene) bool { return s.RunBelow }) }
func (g *Game) lowestVisible() int { return g.lowest(func(s *Scene) bool { return s.Overlay }) }

// lowest walks down from the top for as long as the scenes let it through.
func (g *Game) lowest(through func(*Scene) bool) int {
	i := len(g.stack) - 1
	for i > 0 && through(g.stack[i].scene) {
		i--
	}
	return max(i, 0)
}

// onRequest keeps each E for the end of the tick. What a scene publishes while
// it closes is no request: its Destroy systems run then as they do in play.
func onRequest[E any](m *systems.Module, g *Game, s *stage, do func(E) error) {
	events.Subscribe(m, func(_ *ecs.World, ev E) {
		if !s.closed {
			g.Later(func() error { return do(ev) })
		}
	})
}

// settle acts on the requests, and on those that acting on them brings.
func (g *Game) settle() {
	for round := 0; len(g.requests) > 0; round++ {
		pending := g.requests
		g.requests = nil
		if round == maxRounds || round > 0 && len(pending) > maxDepth {
			g.report(errors.New("engine: scene requests keep causing more without a tick in between; look for scenes that open each other in Fill"))
			return
		}
		for _, do := range pending {
			if !g.closed {
				g.report(guard("Game.Later", do))
			}
		}
	}
}

func (g *Game) openFresh(name string, args any) (*stage, error) {
	return g.open(name, func(s *Scene, w *ecs.World) error {
		if err := s.fill(w, args); err != nil {
			return err
		}
		events.Publish(w, camera.Cut{}) // the first frame comes before the first tick
		return nil
	})
}

func (g *Game) push(name string, args any) error {
	if len(g.stack) == maxDepth {
		return fmt.Errorf("engine: pushing %q would make the stack deeper than %d scenes; pop or replace scenes that are over", name, maxDepth)
	}
	s, err := g.openFresh(name, args)
	if err != nil {
		return err
	}
	beneath := g.top()
	g.stack = append(g.stack, s)
	notify(g, beneath, scene.Covered{By: name})
	return nil
}

// replace opens the new scene before it closes any, so that a failure loses none.
func (g *Game) replace(from int, name string, args any) error {
	s, err := g.openFresh(name, args)
	if err == nil {
		g.splice(from, s)
	}
	return err
}

func (g *Game) pop(s *stage, result any) error {
	switch i := slices.Index(g.stack, s); {
	case i == 0:
		g.done = true // it stays open for the screenshot and OnQuit
	case i > 0:
		g.splice(i)
		notify(g, g.top(), scene.Resumed{From: s.scene.Name, Result: result})
	}
	return nil
}

// splice closes the scenes from an index up, and puts others in their place.
func (g *Game) splice(from int, stages ...*stage) {
	g.reportFaults(g.closeStages(g.stack[from:]))
	g.stack = slices.Replace(g.stack, from, len(g.stack), stages...)
}

func (g *Game) closeStages(stages []*stage) error {
	var err error
	g.busy = true
	for _, s := range slices.Backward(stages) {
		s.closed = true
		err = errors.Join(err, s.world.Close())
	}
	g.busy = false
	return err
}

func notify[E any](g *Game, s *stage, ev E) {
	g.busy = true
	events.Publish(s.world, ev)
	g.busy = false
	g.reportFaults((*core.World)(s.world).TakeFaults()) // it may not tick again for long
}
