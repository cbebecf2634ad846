package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"

	"github.com/tendon/tendon/cmd/tendon/internal/scaffold"
)

func newGame(ctx context.Context, args []string, stdout io.Writer) error {
	dir, module, err := parseNew(args)
	if err != nil {
		return err
	}
	if err := scaffold.Write(ctx, dir, module); err != nil {
		return err
	}
	fmt.Fprintf(stdout, "A new game is in %s. In that folder:\n\n", dir)
	if scaffold.InWorkspace(ctx, dir) {
		fmt.Fprintln(stdout, "  go work use .        add it to the workspace that it lies in, first")
	}
	fmt.Fprintln(stdout, "  go tool tendon dev   play it, and reload it after each edit")
	fmt.Fprintln(stdout, "  go test ./...        test it")
	return nil
}

// parseNew takes the flag before or after the folder.
func parseNew(args []string) (dir, module string, err error) {
	flags := flag.NewFlagSet("new", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.StringVar(&module, "module", "", "")
	var dirs []string
	for len(args) > 0 {
		if err := flags.Parse(args); errors.Is(err, flag.ErrHelp) {
			return "", "", errHelp
		} else if err != nil {
			return "", "", misuse(err.Error())
		}
		if args = flags.Args(); len(args) > 0 {
			dirs, args = append(dirs, args[0]), args[1:]
		}
	}
	if len(dirs) != 1 || dirs[0] == "" {
		return "", "", misuse("new takes one folder; put a name with spaces in quotes")
	}
	return dirs[0], module, nil
}
