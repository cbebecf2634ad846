package controls

import (
	"fmt"
	"maps"
	"slices"

	"github.com/tendon/tendon/systems/input"
)

// Bindings gives the controls for each of one player's actions. It is plain
// data, so a settings file can hold it as JSON.
type Bindings map[input.Action][]Control

func (b Bindings) clone() Bindings {
	c := make(Bindings, len(b))
	for a, controls := range b {
		c[a] = append([]Control{}, controls...)
	}
	return c
}

// A player holds one set of bindings and the state of its actions.
type player struct {
	defaults, current Bindings
	actions           []action // sorted by name
}

type action struct {
	name    input.Action
	bound   []bound
	value   float64
	presses int // those not yet fed to a world
}

type bound struct {
	source
	muted bool // held since it was withheld, captured or bound: ignored until let go
}

// Bindings returns a copy of a player's bindings, or nil if there is no such player.
func (c *Controls) Bindings(player int) Bindings {
	if c.checkPlayer(player) != nil {
		return nil
	}
	return c.players[player].current.clone()
}

// SetBindings gives a player the game's default bindings with b laid over them.
// Settings stored by an older release therefore leave new actions their
// defaults, and a nil b restores all of them. An empty list unbinds an action.
// On an error nothing changes.
func (c *Controls) SetBindings(player int, b Bindings) error {
	if err := c.checkPlayer(player); err != nil {
		return err
	}
	p := &c.players[player]
	all := p.defaults.clone()
	maps.Copy(all, b.clone())
	actions := make([]action, 0, len(all))
	for _, name := range slices.Sorted(maps.Keys(all)) {
		a := action{name: name}
		for _, control := range all[name] {
			s, err := control.parse()
			if err != nil {
				return fmt.Errorf("controls: action %q of player %d: %w", name, player, err)
			}
			a.bound = append(a.bound, bound{source: s, muted: true})
		}
		if i := slices.IndexFunc(p.actions, func(old action) bool { return old.name == name }); i >= 0 && slices.Equal(p.current[name], all[name]) {
			a = p.actions[i] // a key held for another action stays held
		}
		actions = append(actions, a)
	}
	p.current, p.actions = all, actions
	return nil
}

// Rebind makes control the action's only one on its device, and keeps those on
// other devices. Other actions that use the control keep it too.
func (c *Controls) Rebind(player int, a input.Action, control Control) error {
	if err := c.checkPlayer(player); err != nil {
		return err
	}
	b := c.Bindings(player)
	sameDevice := func(old Control) bool { return old.Device() == control.Device() }
	at := slices.IndexFunc(b[a], sameDevice)
	if at < 0 {
		at = len(b[a])
	}
	b[a] = slices.Insert(slices.DeleteFunc(b[a], sameDevice), at, control)
	return c.SetBindings(player, b)
}

func (c *Controls) checkPlayer(n int) error {
	if n < 0 || n >= len(c.players) {
		return fmt.Errorf("controls: there is no player %d among %d, counting from 0; give the engine one Bindings for each", n, len(c.players))
	}
	return nil
}
