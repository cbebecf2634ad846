package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// A workbench is a game under tendon dev, seen and steered as a user would.
type workbench struct {
	*desktop
	dir, temp string
	cmd       *exec.Cmd
	out       terminal
}

func newWorkbench(t testing.TB, dir string, args ...string) *workbench {
	b := &workbench{desktop: newDesktop(t), dir: dir}
	program := filepath.Join(t.TempDir(), "tendon")
	sh(t, ".", nil, "go", "build", "-o", program, ".")
	var err error
	b.temp, err = os.MkdirTemp("", "a b") // t.TempDir can be too long for a socket
	must(t, err)

	b.cmd = exec.Command(program, append([]string{"dev"}, args...)...)
	b.cmd.Dir, b.cmd.Stdout, b.cmd.Stderr = b.dir, &b.out, &b.out
	b.cmd.Env = append(b.cmd.Environ(), b.display, "TMPDIR="+b.temp)
	b.cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGTERM}
	must(t, b.cmd.Start())
	t.Cleanup(func() {
		_ = b.cmd.Process.Signal(syscall.SIGTERM)
		_ = b.cmd.Wait()
		os.RemoveAll(b.temp)
		if t.Failed() {
			t.Log(b.out.String())
		}
	})
	eventuallyWithin(t, coldBuild, "the first build", func() bool { return b.out.next("running") })
	b.xdotool("windowfocus", "--sync", b.window())
	return b
}

func (b *workbench) window() string { return b.xdotool("search", "--onlyvisible", "--class", ".") }

func (b *workbench) await(texts ...string) {
	b.t.Helper()
	for _, text := range texts {
		eventually(b.t, text, func() bool { return b.out.next(text) })
	}
}

func (b *workbench) edit(file, from, to string) {
	b.t.Helper()
	source := read(b.t, b.dir, file)
	if !strings.Contains(source, from) {
		b.t.Fatalf("%s has no %q", file, from)
	}
	write(b.t, filepath.Join(b.dir, file), strings.Replace(source, from, to, 1))
}
