package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/tendon/tendon/cmd/tendon/internal/build"
)

const (
	// maxTempPath leaves room for the folder's and a socket's names in the 104
	// bytes that the path of a socket may have.
	maxTempPath = 70
	// hostGrace is how long the host has to end the game and itself.
	hostGrace = 10 * time.Second
)

// dev builds the host and leaves the rest to it. It stays only to clean up, so
// that nothing is left however the host ends.
func dev(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	pkg, gameArgs, err := parseDev(args)
	if err != nil {
		return err
	}
	dir, err := privateFolder()
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)

	builder, err := build.New(ctx, pkg, dir)
	if err != nil {
		return err
	}
	if err := builder.Check(ctx); err != nil {
		return err
	}
	fmt.Fprintln(stderr, "tendon: building; the first time takes a while")
	program, err := builder.Host(ctx)
	if err != nil {
		return fmt.Errorf("the window cannot be built in this module; check that it requires Tendon, and run go mod tidy\n%w", err)
	}

	host := exec.CommandContext(ctx, program, append([]string{dir, pkg}, gameArgs...)...)
	host.Stdout, host.Stderr, host.WaitDelay = stdout, stderr, hostGrace
	lifeline, err := host.StdinPipe()
	if err != nil {
		return err
	}
	host.Cancel = lifeline.Close
	err = host.Run()
	switch {
	case ctx.Err() != nil:
		return nil
	case host.ProcessState != nil && host.ProcessState.ExitCode() == 1:
		return errors.Join(err, errTold)
	}
	return err
}

func parseDev(args []string) (pkg string, gameArgs []string, err error) {
	if i := slices.Index(args, "--"); i >= 0 {
		args, gameArgs = args[:i], args[i+1:]
	}
	flag := slices.IndexFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "-") })
	switch {
	case flag >= 0 && isHelp(args[flag]):
		return "", nil, errHelp
	case flag >= 0:
		return "", nil, misuse(fmt.Sprintf("dev has no flag %s; put the game's flags after --", args[flag]))
	case len(args) > 1:
		return "", nil, misuse("dev takes one package; put the game's arguments after --")
	case len(args) == 0:
		return ".", gameArgs, nil
	}
	pkg = args[0]
	// To the go command, a folder's bare name would be an import path.
	if info, err := os.Stat(pkg); err == nil && !info.IsDir() {
		return "", nil, misuse(fmt.Sprintf("%s is a file; name its folder", pkg))
	} else if err == nil && filepath.IsLocal(pkg) {
		pkg = "./" + filepath.ToSlash(filepath.Clean(pkg))
	}
	return pkg, gameArgs, nil
}

// privateFolder makes a temporary folder that only this user can enter.
func privateFolder() (string, error) {
	parent, err := filepath.Abs(os.TempDir())
	if err != nil {
		return "", err
	}
	if len(parent) > maxTempPath && runtime.GOOS != "windows" {
		parent = "/tmp"
	}
	return os.MkdirTemp(parent, "tendon-")
}
