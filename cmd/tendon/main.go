// Tendon starts a game, and reloads its code while it runs.
//
//	tendon new [-module PATH] DIR          write a small game to start from
//	tendon dev [package] [-- game flags]   play it, and reload it after each edit
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"

	"github.com/tendon/tendon/cmd/tendon/internal/process"
)

const usage = `usage:
  tendon new [-module PATH] DIR          write a small game to start from
  tendon dev [package] [-- game flags]   play it, and reload it after each edit
`

// A misuse is a mistake in the command line.
type misuse string

func (m misuse) Error() string { return string(m) }

var (
	errHelp = errors.New("help was asked for")
	errTold = errors.New("the user has been told")
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), process.EndSignals()...)
	status := run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	os.Exit(status)
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) (status int) {
	var err error
	switch {
	case len(args) == 0:
		err = misuse("no command was given")
	case args[0] == "new":
		err = newGame(ctx, args[1:], stdout)
	case args[0] == "dev":
		err = dev(ctx, args[1:], stdout, stderr)
	case args[0] == "help" || isHelp(args[0]):
		err = errHelp
	default:
		err = misuse(fmt.Sprintf("there is no command %q", args[0]))
	}

	_, misused := errors.AsType[misuse](err)
	switch {
	case err == nil:
		return 0
	case errors.Is(err, errHelp):
		fmt.Fprint(stdout, usage)
		return 0
	case misused:
		fmt.Fprintf(stderr, "tendon: %v\n%s", err, usage)
		return 2
	case ctx.Err() == nil && !errors.Is(err, errTold):
		fmt.Fprintln(stderr, "tendon:", err)
	}
	return 1
}

func isHelp(arg string) bool { return arg == "-h" || arg == "-help" || arg == "--help" }
