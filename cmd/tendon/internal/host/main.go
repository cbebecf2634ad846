// Host owns the window of tendon dev, and shows one build of the game after
// another in it through Ebitengine's exp/vmhost. tendon dev builds it in the
// game's module and runs it as
//
//	host FOLDER PACKAGE [game arguments]
//
// It ends when its standard input does. It may import only from modules that
// package engine needs too, since the game's go.sum lists no others.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/exp/vmhost"

	"github.com/tendon/tendon/cmd/tendon/internal/build"
	"github.com/tendon/tendon/cmd/tendon/internal/process"
	"github.com/tendon/tendon/cmd/tendon/internal/reload"
	"github.com/tendon/tendon/cmd/tendon/internal/watch"
)

func main() {
	if len(os.Args) < 3 {
		warn(errors.New("the host is started by tendon dev; run that"))
		os.Exit(2)
	}
	if err := run(os.Args[1], os.Args[2], os.Args[3:]); err != nil {
		warn(err)
		os.Exit(1)
	}
}

func warn(err error) { fmt.Fprintln(os.Stderr, "tendon:", err) }

func run(dir, pkg string, args []string) error {
	ctx, stop := signal.NotifyContext(context.Background(), process.EndSignals()...)
	defer stop()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		cancel()
	}()
	defer os.RemoveAll(dir) // in case tendon dev was killed

	builder, err := build.New(ctx, pkg, dir)
	if err != nil {
		return err
	}
	watcher, err := watch.New(warn)
	if err != nil {
		return err
	}
	defer watcher.Close()
	if err := watchSources(ctx, builder, watcher); err != nil {
		return err
	}

	var background sync.WaitGroup
	rested := make(chan struct{}, 1)
	background.Go(func() {
		for range rested {
			// If the listing fails, so has the build, and the last one still holds.
			_ = watchSources(ctx, builder, watcher)
		}
	})
	w := newWindow(cancel)
	background.Go(func() {
		defer close(rested)
		defer w.finish()
		defer cancel()
		reload.Run(ctx, reload.Config{
			Dir: dir, Args: args, Build: builder.Game, Edits: watcher.Edits(),
			Rested: func() { nudge(rested) },
			Afresh: w.afresh, Endpoint: vmhost.EndpointURLFromAddr, Screen: w, Stdout: os.Stdout, Stderr: os.Stderr,
		})
	})
	err = ebiten.RunGame(w)
	cancel()
	background.Wait()
	// Ebitengine has no error value for this.
	if err != nil && strings.Contains(err.Error(), "no window system is available") {
		return errors.New("there is no display to open a window on; run tendon dev on a desktop")
	}
	return err
}

func watchSources(ctx context.Context, builder *build.Builder, watcher *watch.Watcher) error {
	sources, err := builder.Sources(ctx)
	if err != nil {
		return err
	}
	watcher.Watch(sources, sources.Roots...)
	if sources.Workspace != "" {
		watcher.Watch(sources, filepath.Dir(sources.Workspace))
	}
	return nil
}

// nudge signals on a channel with room for one, unless a signal is waiting there.
func nudge(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}
