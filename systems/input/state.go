package input

import (
	"cmp"
	"slices"
)

// state is a world's input. Both lists hold only the actions in use, sorted by
// player and name, so equal input gives an equal save in whatever order it was fed.
type state struct {
	now  []status
	x, y float64
	next Frame // what has been fed for the coming tick

	replay    playback
	recording *Recording `save:"-"`
}

// status is what the game sees of an action during one tick.
type status struct {
	player                  int
	action                  Action
	value                   float64
	down, pressed, released bool
	owed                    bool // a Pressed was published and its Released was not
}

func order(p int, a Action, q int, b Action) int {
	return cmp.Or(cmp.Compare(p, q), cmp.Compare(a, b))
}

// signal returns the coming tick's signal for an action, adding it if need be.
func (s *state) signal(player int, a Action) *Signal {
	i := 0
	for ; i < len(s.next.Signals); i++ {
		g := &s.next.Signals[i]
		if o := order(g.Player, g.Action, player, a); o == 0 {
			return g
		} else if o > 0 {
			break
		}
	}
	s.next.Signals = slices.Insert(s.next.Signals, i, Signal{Player: player, Action: a})
	return &s.next.Signals[i]
}

// advance turns what was fed into this tick's state.
func (s *state) advance() {
	s.x, s.y = s.next.X, s.next.Y
	for _, a := range s.now {
		s.signal(a.player, a.action)
	}
	// Every status now has a signal, so the lists line up once the new ones are in.
	for i := range s.next.Signals {
		g := &s.next.Signals[i]
		if i == len(s.now) || s.now[i].player != g.Player || s.now[i].action != g.Action {
			s.now = slices.Insert(s.now, i, status{player: g.Player, action: g.Action})
		}
		s.now[i].take(g)
	}
	s.now = slices.DeleteFunc(s.now, func(a status) bool { return a.value == 0 && !a.released })
	s.next.Signals = slices.DeleteFunc(s.next.Signals, Signal.idle)
}

// take consumes one tick's worth of a signal.
func (a *status) take(g *Signal) {
	a.value, g.Sensed = max(g.Held, g.Sensed), 0
	if a.pressed = g.Presses > 0; a.pressed {
		g.Presses--
		if !Pushed(a.value, true) {
			a.value = 1 // the press was over before the tick began
		}
	}
	a.down = a.pressed || Pushed(a.value, a.down)
	a.released = a.owed && (a.pressed || !a.down)
	a.owed = a.pressed || a.owed && a.down
}
