package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tendon/tendon/internal/race"
)

// runsPrograms skips a test that spends its time in other processes, where the
// race detector sees nothing.
func runsPrograms(t testing.TB, tools ...string) {
	t.Helper()
	if race.Enabled || testing.Short() {
		t.Skip("it builds and runs programs, which -race and -short leave out")
	}
	for _, tool := range tools {
		if _, err := exec.LookPath(tool); err != nil && os.Getenv("CI") != "" {
			t.Fatal(err)
		} else if err != nil {
			t.Skip(err)
		}
	}
}

// sh runs a program in dir that must succeed, and returns its output.
func sh(t testing.TB, dir string, env []string, name string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), env...)
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s %q: %v\n%s", name, args, err, out)
	}
	return strings.TrimSpace(string(out))
}

// tendon runs a command line in this process.
func tendon(t testing.TB, args ...string) (status int, output string) {
	var out strings.Builder
	status = run(t.Context(), args, &out, &out)
	return status, out.String()
}

// newGameIn makes a game in a new folder of the given name.
func newGameIn(t testing.TB, name string, flags ...string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), name)
	if status, out := tendon(t, append([]string{"new", dir}, flags...)...); status != 0 {
		t.Fatalf("tendon new: status %d\n%s", status, out)
	}
	return dir
}

func read(t testing.TB, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	must(t, err)
	return string(data)
}

func write(t testing.TB, path, content string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o777))
	must(t, os.WriteFile(path, []byte(content), 0o666))
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantText(t testing.TB, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("want %q in:\n%s", want, got)
	}
}
