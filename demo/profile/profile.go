// Package profile keeps what lasts from one start of the game to the next: the settings, the best score and the
// saved run. A file that cannot be read is reported and set aside, and never stops the game.
package profile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/engine"
	"github.com/tendon/tendon/engine/controls"
	"github.com/tendon/tendon/engine/slots"
	"github.com/tendon/tendon/engine/sound"
)

const settingsSlot, runSlot = "settings", "run"

// Profile is one player's files.
type Profile struct {
	Settings

	store   *slots.Slots // nil if there is nowhere to keep them
	hasRun  bool
	stuck   []string // damaged slots that could not be moved, and so must not be written
	notices []string
	log     io.Writer
}

// Open reads the settings from the store, which may be nil. Notices also go to log.
func Open(store *slots.Slots, log io.Writer) *Profile {
	p := &Profile{Settings: defaults(), store: store, log: log}
	p.read(settingsSlot, p.decode)
	return p
}

// Notices lists what has gone wrong with the files.
func (p *Profile) Notices() []string { return p.notices }

// Report tells the player, once, of something that has gone wrong.
func (p *Profile) Report(what string, cause error) {
	if !slices.Contains(p.notices, what) {
		p.notices = append(p.notices, what)
		fmt.Fprintf(p.log, "night-raid: %s: %v\n", what, cause)
	}
}

// Apply puts the settings into effect.
func (p *Profile) Apply(w *ecs.World) error {
	sound.Of(w).SetVolumes(sound.Volumes{Master: 1, Music: p.Music, Effects: p.Effects})
	return controls.Of(w).SetBindings(0, p.Bindings())
}

// Commit applies the settings and stores them.
func (p *Profile) Commit(w *ecs.World) {
	if err := errors.Join(p.Apply(w), p.storeSettings()); err != nil {
		p.Report("The settings could not be saved", err)
	}
}

// Finish ends the saved run with a score, and reports whether that is a new best.
func (p *Profile) Finish(score int) (record bool) {
	if p.hasRun {
		p.hasRun = false
		if err := p.store.Delete(runSlot); err != nil {
			p.Report("The finished run could not be removed", err)
		}
	}
	if score <= p.Best {
		return false
	}
	p.Best = score
	if err := p.storeSettings(); err != nil {
		p.Report("The best score could not be saved", err)
	}
	return true
}

// HasRun reports whether there is a run to continue. It is known once LoadRun has been tried.
func (p *Profile) HasRun() bool { return p.hasRun }

// SaveRun stores the game's scenes.
func (p *Profile) SaveRun(g *engine.Game) error {
	var data bytes.Buffer
	if err := g.Save(&data); err != nil {
		return err
	}
	if err := p.write(runSlot, data.Bytes()); err != nil {
		return err
	}
	p.hasRun = true
	return nil
}

// LoadRun replaces the game's scenes with the saved ones, and reports whether there were any.
func (p *Profile) LoadRun(g *engine.Game) bool {
	p.hasRun = p.read(runSlot, func(data []byte) error { return g.Restore(bytes.NewReader(data)) })
	return p.hasRun
}

func (p *Profile) storeSettings() error {
	data, err := json.MarshalIndent(p.Settings, "", "  ")
	if err != nil {
		return err
	}
	return p.write(settingsSlot, append(data, '\n'))
}

// read hands a slot's bytes to use. If either fails, it moves the slot out of harm's way.
func (p *Profile) read(slot string, use func([]byte) error) bool {
	if p.store == nil {
		return false
	}
	data, err := p.store.Read(slot)
	if errors.Is(err, fs.ErrNotExist) {
		return false
	}
	if err == nil {
		err = use(data)
	}
	if err == nil {
		return true
	}
	if kept, moveErr := p.store.SetAside(slot); moveErr == nil {
		p.Report(fmt.Sprintf("The %s file could not be read, and was set aside as %s", slot, kept), err)
	} else {
		p.stuck = append(p.stuck, slot)
		p.Report(fmt.Sprintf("The %s file could not be read, and is left as it is", slot), err)
	}
	return false
}

func (p *Profile) write(slot string, data []byte) error {
	switch {
	case p.store == nil:
		return errors.New("there is no data folder; set HOME")
	case slices.Contains(p.stuck, slot):
		return fmt.Errorf("an unreadable %s file is in the way; move it", slot)
	}
	return p.store.Write(slot, data)
}
