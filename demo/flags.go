package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"strconv"

	"github.com/tendon/tendon/demo/swarm"
)

// options are the command's flags.
type options struct {
	seed                   uint64
	ticks, swarm           int
	headless, inspector    bool
	screenshot, load, save string

	seeded bool // whether -seed was given
}

// parse reads the flags. It prints the usage only when that is asked for, so that a mistake gets one line.
func parse(args []string, usage io.Writer) (options, error) {
	var o options
	flags := flag.NewFlagSet("night-raid", flag.ContinueOnError)
	flags.Func("seed", "fix the randomness with the number `N`", func(s string) error {
		n, err := strconv.ParseInt(s, 10, 64)
		if err != nil {
			return errors.New("give a whole number of up to 18 digits")
		}
		o.seed, o.seeded = uint64(n), true
		return nil
	})
	flags.Func("ticks", "let the pilot play `N` ticks, then exit; your saves and settings are left alone", count(&o.ticks, math.MaxInt32))
	flags.Func("swarm", "run a stress scene of `N` moving, colliding sprites", count(&o.swarm, swarm.Max))
	flags.BoolVar(&o.headless, "headless", false, "let the pilot play with no window, as fast as it can, and print the state's hash")
	flags.BoolVar(&o.inspector, "inspector", false, "let F12 open the inspector")
	flags.StringVar(&o.screenshot, "screenshot", "", "write the last frame to `FILE`, as a PNG")
	flags.StringVar(&o.save, "save", "", "write the pilot's game to `FILE` at the end")
	flags.StringVar(&o.load, "load", "", "let the pilot go on from `FILE`")

	flags.SetOutput(io.Discard)
	err := flags.Parse(args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		flags.SetOutput(usage)
		flags.Usage()
	case err != nil:
	case flags.NArg() > 0:
		err = fmt.Errorf("unexpected argument %q; -help lists the flags", flags.Arg(0))
	case o.headless && o.screenshot != "":
		err = errors.New("-screenshot needs a window; leave out -headless")
	case o.headless && o.inspector:
		err = errors.New("-inspector needs a window; leave out -headless")
	case (o.save != "" || o.load != "") && (!o.piloted() || o.swarm > 0):
		err = errors.New("-save and -load are for the pilot's game; add -ticks N, and leave out -swarm")
	}
	if o.headless && o.ticks == 0 {
		o.ticks = 3600
	}
	return o, err
}

func count(n *int, most int) func(string) error {
	return func(s string) (err error) {
		if *n, err = strconv.Atoi(s); err != nil || *n < 1 || *n > most {
			return fmt.Errorf("give a whole number from 1 to %d", most)
		}
		return nil
	}
}

func (o options) piloted() bool { return o.headless || o.ticks > 0 }

// nextSeed seeds a run.
func (o options) nextSeed() uint64 {
	if o.seeded {
		return o.seed
	}
	return rand.Uint64()
}
