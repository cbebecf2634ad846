// Package process starts programs so that they can be ended with their children.
package process

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"
)

// Command is like [exec.CommandContext], but the end of ctx also kills whatever
// the program has started, and Ctrl-C in the terminal does not reach it.
func Command(ctx context.Context, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.SysProcAttr = ownGroup()
	cmd.Cancel = func() error { return KillGroup(cmd.Process) }
	cmd.WaitDelay = 200 * time.Millisecond // for children that hold its output open
	return cmd
}

// Output runs cmd and returns what it printed. If it fails, the error is what it
// printed as errors.
func Output(cmd *exec.Cmd) (string, error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	switch message := strings.TrimSpace(stderr.String()); {
	case err == nil || errors.Is(err, exec.ErrWaitDelay):
		return string(out), nil
	case message != "":
		return "", errors.New(message)
	}
	return "", fmt.Errorf("running %s: %w", cmd.Args[0], err)
}
