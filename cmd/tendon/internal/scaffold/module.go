package scaffold

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/tendon/tendon/cmd/tendon/internal/process"
)

const tendonModule = "github.com/tendon/tendon"

// origin is the Tendon that this program was built from.
type origin struct {
	Dir     string // its source
	Version string // empty for a checkout
}

// writeModule gives the game in dir a go.mod and a go.sum that need no more work.
func writeModule(ctx context.Context, dir, path string) error {
	from, err := findOrigin(ctx, dir)
	if err != nil {
		return err
	}
	gomod, err := from.gomod(path)
	if err != nil {
		return err
	}
	// Tendon's own checksums spare asking the checksum database for each module.
	sums, err := os.ReadFile(filepath.Join(from.Dir, "go.sum"))
	if err != nil {
		return err
	}
	err = errors.Join(os.WriteFile(filepath.Join(dir, "go.mod"), gomod, 0o666), os.WriteFile(filepath.Join(dir, "go.sum"), sums, 0o666))
	if err != nil {
		return err
	}
	if _, err := process.Output(goIn(ctx, dir, "mod", "tidy")); err != nil {
		return fmt.Errorf("the game's modules cannot be fetched, so nothing was written\n%w", err)
	}
	return nil
}

func goIn(ctx context.Context, dir string, args ...string) *exec.Cmd {
	cmd := process.Command(ctx, "go", args...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "GOWORK=off")
	return cmd
}

func (o origin) gomod(path string) ([]byte, error) {
	data, err := os.ReadFile(filepath.Join(o.Dir, "go.mod"))
	if err != nil {
		return nil, err
	}
	own, err := modfile.ParseLax("go.mod", data, nil)
	if err != nil {
		return nil, err
	}
	var f modfile.File
	err = errors.Join(f.AddModuleStmt(path), f.AddGoStmt(own.Go.Version), f.AddTool(tendonModule+"/cmd/tendon"))
	if o.Version != "" {
		err = errors.Join(err, f.AddRequire(tendonModule, o.Version))
	} else {
		err = errors.Join(err, f.AddRequire(tendonModule, "v0.0.0"), f.AddReplace(tendonModule, "", o.Dir, ""))
	}
	if err != nil {
		return nil, err
	}
	return f.Format()
}

// findOrigin goes by the checksum, which only a module that was downloaded has.
// A checkout has a version too, if the go command found one in Git.
func findOrigin(ctx context.Context, scratch string) (origin, error) {
	var o origin
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Sum != "" && info.Main.Replace == nil {
		cmd := goIn(ctx, scratch, "mod", "download", "-json", tendonModule+"@"+info.Main.Version)
		out, err := cmd.Output()
		var answer struct {
			origin
			Error string
		}
		if json.Unmarshal(out, &answer) != nil || err != nil {
			return o, fmt.Errorf("version %s of Tendon cannot be fetched (%w); use the Go settings that it was installed with\n%s", info.Main.Version, err, answer.Error)
		}
		return answer.origin, nil
	}

	if _, file, _, ok := runtime.Caller(0); ok && filepath.IsAbs(file) {
		o.Dir = filepath.Join(file, "../../../../..")
	} else { // built with -trimpath
		out, _ := process.Output(process.Command(ctx, "go", "list", "-m", "-f", "{{.Dir}}", tendonModule))
		o.Dir = strings.TrimSpace(out)
	}
	if data, _ := os.ReadFile(filepath.Join(o.Dir, "go.mod")); o.Dir == "" || modfile.ModulePath(data) != tendonModule {
		return o, errors.New("the checkout that this program was built from cannot be found; run go run ./cmd/tendon new in a checkout")
	}
	return o, nil
}
