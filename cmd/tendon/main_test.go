package main

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestAMistakeInTheCommandLineGetsItsCauseAndTheUsage(t *testing.T) {
	for want, args := range map[string][]string{
		"no command was given":          {},
		`no command "run"`:              {"run"},
		"new takes one folder":          {"new"},
		"name with spaces in quotes":    {"new", "my", "game"},
		"not defined: -force":           {"new", "-force", "game"},
		"put the game's flags after --": {"dev", "-seed", "1"},
		"dev takes one package":         {"dev", "a", "b"},
		"main.go is a file":             {"dev", "main.go"},
	} {
		status, out := tendon(t, args...)
		if status != 2 {
			t.Errorf("%q: status %d, want 2", args, status)
		}
		wantText(t, out, want)
		wantText(t, out, usage)
	}
}

func TestHelpIsNoMistake(t *testing.T) {
	for _, args := range [][]string{{"help"}, {"--help"}, {"new", "-h"}, {"dev", "-help"}} {
		if status, out := tendon(t, args...); status != 0 || out != usage {
			t.Errorf("%q: status %d, output %q", args, status, out)
		}
	}
}

func TestDevPassesOnAllThatFollowsTheDashes(t *testing.T) {
	pkg, args, err := parseDev([]string{"internal", "--", "-h", "a b", "--"})
	if err != nil || pkg != "./internal" || !slices.Equal(args, []string{"-h", "a b", "--"}) {
		t.Errorf("got %q, %q, %v", pkg, args, err)
	}
}

func TestDevRefusesWhatIsNotAGameAndLeavesNothing(t *testing.T) {
	dir, temp := t.TempDir(), t.TempDir()
	write(t, filepath.Join(dir, "go.mod"), "module example.com/plain\n")
	write(t, filepath.Join(dir, "tool", "main.go"), "package main\nfunc main() {}\n")
	write(t, filepath.Join(dir, "lib", "lib.go"), "package lib\n")
	t.Chdir(dir)
	t.Setenv("TMPDIR", temp)
	for pkg, want := range map[string]string{
		".":         "no Go files",
		"./missing": "name the game's main package",
		"./lib":     "not a main package",
		"./tool":    "does not use",
		"./...":     "matches 2 packages",
	} {
		status, out := tendon(t, "dev", pkg)
		if status != 1 {
			t.Errorf("%s: status %d, want 1", pkg, status)
		}
		wantText(t, out, want)
	}
	if left, _ := os.ReadDir(temp); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}
