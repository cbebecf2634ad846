//go:build tendondev

package engine

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"time"

	"github.com/tendon/tendon/internal/devlink"
)

const devBuild = true

// orphanGrace is how long a game that has lost its host has to end by itself.
const orphanGrace = 3 * time.Second

// devLink is the game's end of tendon dev.
type devLink struct {
	snapshot string
	resumed  bool // from a snapshot, and not yet updated
	reports  *json.Encoder
	commands chan devlink.Command
}

// open connects to the host, and takes over from the previous build if that left
// a snapshot. Only a process's first call does anything.
func (d *devLink) open(g *Game) error {
	socket := os.Getenv(devlink.SocketEnv)
	if socket == "" || g.config.Headless {
		return nil
	}
	os.Unsetenv(devlink.SocketEnv) // nor may the game's own children connect
	conn, err := net.Dial("unix", socket)
	if err != nil {
		return fmt.Errorf("engine: tendon dev cannot be reached: %w", err)
	}
	d.snapshot = os.Getenv(devlink.SnapshotEnv)
	d.reports, d.commands = json.NewEncoder(conn), make(chan devlink.Command, 2)
	go d.listen(conn)

	if err := d.restore(g); err != nil {
		d.report(devlink.Report{Kind: devlink.NotRestored, Cause: err.Error()})
		return err
	}
	window := devlink.Window{
		Title: g.config.Title, Fullscreen: g.config.Fullscreen,
		LogicalWidth: g.config.Width, LogicalHeight: g.config.Height,
	}
	window.Width, window.Height = windowSize(g.config.size())
	d.report(devlink.Report{Kind: devlink.Opened, Window: window})
	return nil
}

func (d *devLink) listen(conn net.Conn) {
	for in := json.NewDecoder(conn); ; {
		var command devlink.Command
		if in.Decode(&command) != nil {
			break
		}
		d.commands <- command
	}
	// A game that is stuck in a loop would outlive a host that was killed.
	time.Sleep(orphanGrace)
	os.Exit(1)
}

// report drops its error, because listen notices a host that is gone.
func (d *devLink) report(r devlink.Report) { _ = d.reports.Encode(r) }

// serve obeys the host's command, if there is one. It is called between ticks,
// and reports whether the next is to be played.
func (d *devLink) serve(g *Game) (play bool, err error) {
	if err := d.open(g); err != nil {
		return false, err
	}
	// To a new process, a key that is held through the reload has just been pressed.
	if d.resumed {
		d.resumed = false
		return false, nil
	}
	select {
	case command := <-d.commands:
		if command == devlink.Quit {
			g.done = true
		} else {
			d.handOver(g)
		}
	default:
	}
	return true, nil
}

func (d *devLink) handOver(g *Game) {
	d.report(devlink.Report{Kind: devlink.Saving})
	if err := guard("taking a snapshot", func() error { return d.save(g) }); err != nil {
		d.report(devlink.Report{Kind: devlink.NotSaved, Cause: err.Error()})
		return
	}
	g.done, g.ended = true, true
	d.report(devlink.Report{Kind: devlink.Saved})
}

// save replaces the snapshot whole or not at all. It does not wait for the disk,
// since the file is of no use after a power cut.
func (d *devLink) save(g *Game) error {
	var data bytes.Buffer
	if err := g.Save(&data); err != nil {
		return err
	}
	if err := os.WriteFile(d.snapshot+".new", data.Bytes(), 0o600); err != nil {
		return err
	}
	return os.Rename(d.snapshot+".new", d.snapshot)
}

func (d *devLink) restore(g *Game) error {
	f, err := os.Open(d.snapshot)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer f.Close()
	d.resumed = true
	g.requests = nil // main's opening moves were made by the first build
	return g.Restore(bufio.NewReader(f))
}
