package profile

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/tendon/tendon/demo/logic"
	"github.com/tendon/tendon/demo/ui"
	"github.com/tendon/tendon/engine/controls"
	"github.com/tendon/tendon/systems/asset"
	"github.com/tendon/tendon/systems/input"
)

// Settings is what the settings file holds, as JSON.
type Settings struct {
	Music   float64                           `json:"music"` // volumes, from 0 to 1
	Effects float64                           `json:"effects"`
	Keys    map[input.Action]controls.Control `json:"keys,omitempty"` // those that the player has chosen
	Best    int                               `json:"best"`
}

func defaults() Settings { return Settings{Music: .6, Effects: .8} }

// Rebindable lists the actions whose key the player may choose.
func Rebindable() []input.Action {
	return []input.Action{logic.Up, logic.Down, logic.Left, logic.Right, logic.Fire, logic.Boost}
}

// Key returns an action's main control.
func (s *Settings) Key(a input.Action) controls.Control {
	if key, chosen := s.Keys[a]; chosen {
		return key
	}
	return ui.Controls()[a][0]
}

// Bind makes a control the action's main one. An action that had it gets this one's old control in exchange.
func (s *Settings) Bind(a input.Action, c controls.Control) {
	if s.Keys == nil {
		s.Keys = map[input.Action]controls.Control{}
	}
	for _, other := range Rebindable() {
		if s.Key(other) == c {
			s.Keys[other] = s.Key(a)
		}
	}
	s.Keys[a] = c
}

// Bindings returns the default controls with the player's choices in place. A chosen control does one thing only.
func (s *Settings) Bindings() controls.Bindings {
	bound, chosen := ui.Controls(), slices.Collect(maps.Values(s.Keys))
	for _, a := range Rebindable() {
		spares := slices.DeleteFunc(bound[a][1:], func(c controls.Control) bool { return slices.Contains(chosen, c) })
		bound[a] = append([]controls.Control{s.Key(a)}, spares...)
	}
	return bound
}

// decode takes all of a file's settings or none.
func (s *Settings) decode(data []byte) error {
	read, file := defaults(), asset.File{Name: settingsSlot, Data: data}
	if err := file.JSON(&read); err != nil {
		return err
	}
	if min(read.Music, read.Effects) < 0 || max(read.Music, read.Effects) > 1 {
		return errors.New("a volume is out of range; give a value from 0 to 1")
	}
	for _, a := range slices.Sorted(maps.Keys(read.Keys)) {
		if !slices.Contains(Rebindable(), a) {
			return fmt.Errorf("there is no action %q; use one of %v", a, Rebindable())
		}
	}
	if _, err := controls.New(read.Bindings()); err != nil {
		return err
	}
	*s = read
	return nil
}
