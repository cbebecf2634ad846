// Package build runs the go command for tendon dev.
package build

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/tendon/tendon/cmd/tendon/internal/process"
	"github.com/tendon/tendon/internal/devlink"
)

const hostPackage = "github.com/tendon/tendon/cmd/tendon/internal/host"

// compilerGC lets the compiler and the linker spend memory to save time.
const compilerGC = "400"

// A Builder builds one game, from the working directory.
type Builder struct {
	pkg   string
	dir   string   // private; it takes the programs and the go command's own files
	flags []string // ours, merged with those in GOFLAGS
	count int
}

// New returns a builder of the main package pkg that writes only into dir.
func New(ctx context.Context, pkg, dir string) (*Builder, error) {
	b := &Builder{pkg: pkg, dir: dir}
	tags, err := process.Output(b.command(ctx, "list", "-f", `{{join context.BuildTags ","}}`, "unsafe"))
	if err != nil {
		return nil, err
	}
	goflags, err := process.Output(b.command(ctx, "env", "GOFLAGS"))
	if err != nil {
		return nil, err
	}
	b.flags = []string{"-tags=ebitenginevmguest," + devlink.Tag + "," + strings.TrimSpace(tags)}
	// Like go run, leave out what only a debugger reads. Stack traces are the same.
	if !strings.Contains(goflags, "-ldflags") && !strings.Contains(goflags, "-gcflags") {
		b.flags = append(b.flags, "-ldflags=-s -w", "-gcflags=work=-dwarf=false")
	}
	return b, nil
}

func (b *Builder) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := process.Command(ctx, "go", args...)
	cmd.Env = append(os.Environ(), "GOTMPDIR="+b.dir, "TMPDIR="+b.dir)
	return cmd
}

// Game builds the game into a new file and returns its path. The error of a
// failed build is the compiler's output.
func (b *Builder) Game(ctx context.Context) (string, error) {
	b.count++
	return b.compile(ctx, fmt.Sprintf("game-%d", b.count), b.pkg, b.flags...)
}

// Host builds the program that owns the window. It is built in the game's module,
// so that it has the game's versions of Ebitengine and Tendon.
func (b *Builder) Host(ctx context.Context) (string, error) {
	// A vendor folder need not hold the host, so it comes from the module cache.
	return b.compile(ctx, "host", hostPackage, "-mod=readonly", "-ldflags=-s -w")
}

func (b *Builder) compile(ctx context.Context, name, pkg string, flags ...string) (string, error) {
	// What a cancelled build leaves goes with this folder.
	work, err := os.MkdirTemp(b.dir, "build")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(work)
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	args := append([]string{"build", "-buildvcs=false", "-o", filepath.Join(work, name)}, flags...)
	cmd := b.command(ctx, append(args, "--", pkg)...)
	cmd.Env = append(cmd.Env, "GOTMPDIR="+work, "GOGC="+cmp.Or(os.Getenv("GOGC"), compilerGC))
	if _, err := process.Output(cmd); err != nil {
		return "", err
	}
	program := filepath.Join(b.dir, name)
	return program, os.Rename(filepath.Join(work, name), program)
}
