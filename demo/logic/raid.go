package logic

import (
	"time"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
)

// WarningTime is how long the sirens sound before a raid.
const WarningTime = 4 * time.Second

// AirRaid is a battle in progress. A save cannot hold a task, so the script keeps its place here.
type AirRaid struct {
	Battle     int
	Warned     bool
	Wave, Sent int           // the wave that is coming in, and how many of it have come
	Due        time.Duration // the game time at which the script goes on
}

// Warning opens a raid, which waits until every handler has finished.
type Warning struct {
	Battle int
	Name   string
	Left   time.Duration
}

// AllClear says that a raid has been beaten off.
type AllClear struct{}

func raid(m *systems.Module) {
	battles, raiders := Battles(m.World()), ecs.NewQuery[Enemy](m.World())

	events.SubscribeKey(m, NextBattle, func(w *ecs.World, ev Flow) {
		w.Spawn(AirRaid{Battle: ev.Status.Battle, Due: systems.Now(w) + WarningTime})
	})
	events.SubscribeAsync(m, func(t *events.Task, ev Warning) error {
		t.Sleep(ev.Left)
		return nil
	})

	// Load runs for a new raid, after a save is read and after Reload. What it registers ends with the entity.
	systems.Load(m, func(w *ecs.World, e ecs.Entity, r *AirRaid) {
		stop := func(w *ecs.World, _ Flow) { w.Destroy(e) }
		events.SubscribeKey(w.Owner(e), Win, stop)
		events.SubscribeKey(w.Owner(e), GameOver, stop)
		events.Go(w.Owner(e), func(t *events.Task) error {
			if err := r.script(t, battles[min(r.Battle, len(battles))-1], raiders); err != nil {
				return err
			}
			events.Enqueue(w, AllClear{})
			w.DestroyLater(e)
			return nil
		})
	})
}

// script plays the battle from wherever it has got to.
func (r *AirRaid) script(t *events.Task, battle Battle, raiders *ecs.Query[Enemy]) error {
	w := t.World()
	if !r.Warned {
		warning := Warning{r.Battle, battle.Name, r.Due - systems.Now(w)}
		if err := t.Wait(events.PublishAsync(w, warning)); err != nil {
			return err
		}
		r.Warned = true
		r.Due += seconds(battle.Waves[0].Wait)
	}
	for r.wait(t); r.Wave < len(battle.Waves); r.wait(t) {
		wave := battle.Waves[r.Wave]
		events.Publish(w, Launch{wave.Enemy, components.V(Width+100, wave.Y+wave.Stagger*float64(r.Sent))})
		if r.Sent++; r.Sent < wave.Count {
			r.Due += seconds(wave.Gap)
		} else if r.Wave, r.Sent = r.Wave+1, 0; r.Wave < len(battle.Waves) {
			r.Due += seconds(battle.Waves[r.Wave].Wait)
		}
	}
	for raiders.Count() > 0 {
		r.Due += 2 * time.Second
		r.wait(t)
	}
	return nil
}

func (r *AirRaid) wait(t *events.Task) {
	if left := r.Due - systems.Now(t.World()); left > 0 {
		t.Sleep(left)
	}
}
