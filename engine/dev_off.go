//go:build !tendondev

package engine

const devBuild = false

// devLink is the game's end of tendon dev. An ordinary build has none.
type devLink struct{}

func (devLink) open(*Game) error                   { return nil }
func (devLink) serve(*Game) (play bool, err error) { return true, nil }
