// Package scaffold writes the game of tendon new.
package scaffold

import (
	"bytes"
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/mod/module"

	"github.com/tendon/tendon/cmd/tendon/internal/process"
)

// The starter is a package of this module, so it is compiled and tested with it.
//
//go:embed starter
var starter embed.FS

const starterTitle = `"Coins"`

// Write makes a game in dir, which must be empty or not exist. An empty module
// path is made up from the folder's name. After an error, dir is as it was.
func Write(ctx context.Context, dir, modulePath string) error {
	abs, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	if err := checkEmpty(dir); err != nil {
		return err
	}
	if strings.ContainsAny(filepath.ToSlash(abs), "\r\n\\") { // a backslash breaks go:embed
		return fmt.Errorf("the go command cannot build a game in %q, which has a line break or a backslash; name another folder", abs)
	}
	if modulePath == "" {
		modulePath = modulePathFor(filepath.Base(abs))
	}
	if err := checkModulePath(modulePath); err != nil {
		return fmt.Errorf("%w; give -module a path such as example.com/you/game", err)
	}

	// All that can fail for want of a network happens away from the user's folder.
	draft, err := os.MkdirTemp("", "tendon-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(draft)
	if err := writeStarter(draft, filepath.Base(abs)); err != nil {
		return err
	}
	if err := writeModule(ctx, draft, modulePath); err != nil {
		return err
	}
	if err := checkEmpty(dir); err != nil {
		return err
	}
	return deliver(draft, dir)
}

func checkEmpty(dir string) error {
	entries, err := os.ReadDir(dir)
	switch {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("%w; name a new or empty folder", err)
	case len(entries) > 0:
		return fmt.Errorf("%s is not empty: it holds %s; name a new or empty folder", dir, entries[0].Name())
	}
	return nil
}

// modulePathFor keeps what a module path may hold of a name. The domain keeps a
// game named "log" or "test" apart from the standard library.
func modulePathFor(name string) string {
	words := regexp.MustCompile(`[a-z0-9_]+`).FindAllString(strings.ToLower(name), -1)
	if path := "example.com/" + strings.Join(words, "-"); checkModulePath(path) == nil {
		return path
	}
	return "example.com/game"
}

func checkModulePath(path string) error {
	if err := module.CheckImportPath(path); err != nil {
		return err
	}
	if _, _, ok := module.SplitPathVersion(path); !ok {
		return fmt.Errorf("the module path %q ends in a version below v2", path)
	}
	if path == tendonModule {
		return fmt.Errorf("the module path %q is Tendon's own", path)
	}
	return nil
}

func writeStarter(dir, title string) error {
	files, err := fs.Sub(starter, "starter")
	if err != nil {
		return err
	}
	if err := os.CopyFS(dir, files); err != nil {
		return err
	}
	main, err := fs.ReadFile(files, "main.go")
	if err != nil {
		return err
	}
	main = bytes.Replace(main, []byte(starterTitle), []byte(strconv.Quote(title)), 1)
	return os.WriteFile(filepath.Join(dir, "main.go"), main, 0o666)
}

// deliver copies the draft. If that fails, it takes back what it has copied.
func deliver(draft, dir string) error {
	_, missing := os.Lstat(dir)
	err := os.CopyFS(dir, os.DirFS(draft))
	if err == nil || errors.Is(err, fs.ErrExist) { // then the files are somebody else's
		return err
	}
	entries, _ := os.ReadDir(draft)
	for _, entry := range entries {
		os.RemoveAll(filepath.Join(dir, entry.Name()))
	}
	if missing != nil {
		os.Remove(dir)
	}
	return err
}

// InWorkspace reports whether a go.work file governs dir. The go command refuses
// to build a module there until the file lists it.
func InWorkspace(ctx context.Context, dir string) bool {
	cmd := process.Command(ctx, "go", "env", "GOWORK")
	cmd.Dir = dir
	out, _ := process.Output(cmd)
	return filepath.IsAbs(out)
}
