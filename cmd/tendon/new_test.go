package main

import (
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
)

const tendonModule = "github.com/tendon/tendon"

func checkout(t *testing.T) string {
	root, err := filepath.Abs("../..")
	must(t, err)
	return root
}

// wantReady checks that a game needs no further step, and no display for its test.
func wantReady(t *testing.T, dir string, env ...string) {
	t.Helper()
	env = append(env, "DISPLAY=", "GOPROXY=off")
	wantText(t, sh(t, dir, env, "go", "test", "./..."), "ok")
	sh(t, dir, env, "go", "mod", "tidy", "-diff")
	sh(t, dir, env, "go", "list", "-deps", tendonModule+"/cmd/tendon/internal/host")
}

func TestAGameFromACheckoutPointsAtItWhateverItsName(t *testing.T) {
	runsPrograms(t)
	name := "Mój 'gra' 游戏 `$x` {{.}} %s"
	if runtime.GOOS != "windows" {
		name += ` "); panic("[*`
	}
	dir := newGameIn(t, name)
	wantReady(t, dir)
	wantText(t, read(t, dir, "main.go"), "const title = "+strconv.Quote(name)+"\n")
	if got := sh(t, dir, nil, "go", "list", "-m", "-f", "{{.Dir}}", tendonModule); got != checkout(t) {
		t.Errorf("the game uses Tendon in %s, want %s", got, checkout(t))
	}
}

func TestAGameFromAnInstalledVersionRequiresIt(t *testing.T) {
	runsPrograms(t, "git")
	const version = "v0.7.1"
	temp := t.TempDir()
	fileURL := func(path string) string {
		return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
	}
	repo := filepath.Join(temp, "tendon.git")
	downloads := filepath.Join(sh(t, temp, nil, "go", "env", "GOMODCACHE"), "cache", "download")
	env := []string{
		"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_ALLOW_PROTOCOL=file", "GIT_CONFIG_COUNT=1",
		"GIT_CONFIG_KEY_0=url." + fileURL(repo) + ".insteadOf", "GIT_CONFIG_VALUE_0=https://" + tendonModule,
		// The made-up version stays out of the real module cache, which serves the rest.
		"GOMODCACHE=" + filepath.Join(temp, "modules"), "GOFLAGS=-modcacherw -trimpath", "GOBIN=" + temp,
		"GOPROXY=" + fileURL(downloads) + "," + sh(t, temp, nil, "go", "env", "GOPROXY"),
		"GONOPROXY=" + tendonModule, "GOSUMDB=off",
	}
	sh(t, temp, env, "git", "init", "--bare", repo)
	for _, args := range [][]string{{"add", "--all"}, {"commit", "-m", "Release"}, {"tag", version}} {
		sh(t, checkout(t), env, "git", append([]string{"--git-dir", repo, "--work-tree", ".", "-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
	}
	sh(t, temp, env, "go", "install", tendonModule+"/cmd/tendon@"+version, tendonModule+"/demo@"+version)

	t.Run("and its demo runs in an empty folder", func(t *testing.T) {
		wantText(t, sh(t, t.TempDir(), nil, filepath.Join(temp, "demo"), "-headless", "-ticks", "600"), "hash=")
	})

	sh(t, temp, env, filepath.Join(temp, "tendon"), "new", "-module", "example.org/me/jam", "jam")
	dir := filepath.Join(temp, "jam")
	gomod := read(t, dir, "go.mod")
	wantText(t, gomod, "module example.org/me/jam\n")
	wantText(t, gomod, tendonModule+" "+version+"\n")
	if strings.Contains(gomod, "replace") {
		t.Errorf("go.mod has a replace directive:\n%s", gomod)
	}
	wantReady(t, dir, env...)
}

func TestARefusalTouchesNothing(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "main.go"), "mine")
	fresh := filepath.Join(dir, "fresh")
	for want, args := range map[string][]string{
		"is not empty: it holds main.go": {"new", dir},
		"name a new or empty folder":     {"new", filepath.Join(dir, "main.go")},
		"a line break or a backslash":    {"new", fresh + "\n"},
		"invalid char ' '":               {"new", "-module", "my game", fresh},
		"is Tendon's own":                {"new", fresh, "-module", tendonModule},
	} {
		status, out := tendon(t, args...)
		if status != 1 {
			t.Errorf("%q: status %d, want 1", args, status)
		}
		wantText(t, out, want)
	}
	if entries, _ := os.ReadDir(dir); len(entries) != 1 || read(t, dir, "main.go") != "mine" {
		t.Errorf("the folder has changed: %v", entries)
	}
}

func TestNothingIsWrittenIfTheModulesCannotBeFetched(t *testing.T) {
	t.Setenv("GOMODCACHE", t.TempDir())
	t.Setenv("GOPROXY", "off")
	dir := filepath.Join(t.TempDir(), "game")
	_, out := tendon(t, "new", dir)
	wantText(t, out, "cannot be fetched")
	if _, err := os.Stat(dir); err == nil {
		t.Error("the folder was made")
	}
}

func TestTheTutorialEndsInAGameThatPassesItsTests(t *testing.T) {
	runsPrograms(t)
	dir := newGameIn(t, "coins")
	files, err := os.ReadDir("testdata/tutorial")
	must(t, err)
	for _, f := range files {
		write(t, filepath.Join(dir, f.Name()), read(t, "testdata/tutorial", f.Name()))
	}
	wantText(t, sh(t, dir, nil, "go", "test", "-v", "./..."), "PASS: TestStandingStillLoses")
}

func TestAnOrdinaryBuildHasNoLinkToTendonDev(t *testing.T) {
	const link = tendonModule + "/internal/devlink"
	deps := func(tags string) string {
		return sh(t, ".", nil, "go", "list", "-deps", "-tags="+tags, "./internal/scaffold/starter")
	}
	wantText(t, deps("tendondev"), link)
	if strings.Contains(deps(""), link) {
		t.Errorf("an ordinary build contains %s", link)
	}
}
