package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/tendon/tendon/demo/logic"
	"github.com/tendon/tendon/demo/screens"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/ecs/save"
	"github.com/tendon/tendon/engine"
	"github.com/tendon/tendon/systems"
)

// runPilot lets the pilot fly the battle scene. With no window, the view is left out.
func runPilot(o options, out io.Writer) error {
	battle := screens.Fight(logic.Pilot, o.nextSeed)
	if o.headless {
		battle.Install = func(w *ecs.World) error {
			return errors.Join(logic.Install(w), systems.Install(w, "pilot", logic.Pilot))
		}
	}
	if o.load != "" {
		battle.Fill = func(w *ecs.World) error { return blame("-load", save.ReadFile(w, o.load)) }
	}
	cfg := config(o, battle)
	cfg.OnQuit = func(g *engine.Game) error {
		w := g.World()
		if o.save != "" {
			if err := save.WriteFile(w, o.save); err != nil {
				return blame("-save", err)
			}
		}
		s := logic.StatusOf(w)
		return printHash(out, w, fmt.Sprintf("ticks=%d raid=%d score=%d", systems.Ticks(w), s.Battle, s.Score))
	}
	return engine.Run(cfg)
}

// blame names the flag that an error is about.
func blame(flag string, err error) error {
	if err != nil {
		return fmt.Errorf("%s: %w", flag, err)
	}
	return nil
}

func printHash(out io.Writer, w *ecs.World, summary string) error {
	hash, err := save.Hash(w)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(out, "%s hash=%016x\n", summary, hash)
	return err
}
