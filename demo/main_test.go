package main

import (
	"bytes"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/demo/logic"
)

// TestMain lets the tests start this binary as the game, in a process of its own.
func TestMain(m *testing.M) {
	if os.Getenv("NIGHT_RAID_TEST") != "" {
		main()
	}
	os.Exit(m.Run())
}

// command runs the game in a folder that is also the player's home.
func command(t *testing.T, home string, args ...string) *exec.Cmd {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), self, args...)
	cmd.Dir = home
	cmd.Env = append(os.Environ(), "NIGHT_RAID_TEST=1", "HOME="+home, "XDG_DATA_HOME="+home, "AppData="+home)
	return cmd
}

// hash plays in a new process, and returns the end of its last line.
func hash(t *testing.T, home string, args ...string) string {
	t.Helper()
	out, err := command(t, home, args...).Output()
	found := regexp.MustCompile(`hash=([0-9a-f]{16})\n$`).FindSubmatch(out)
	if err != nil || found == nil {
		t.Fatalf("%v: %v, with the output %q", args, err, out)
	}
	return string(found[1])
}

func TestHashFollowsTheSeedAndThePilotLeavesNoFiles(t *testing.T) {
	for _, mode := range []string{"-headless", "-swarm=50"} {
		home := t.TempDir()
		play := func(seed string) string { return hash(t, home, "-headless", mode, "-ticks", "600", "-seed", seed) }
		if a, again, b := play("1"), play("1"), play("2"); a != again || a == b {
			t.Errorf("%s: seed 1 gave %s and %s, and seed 2 gave %s", mode, a, again, b)
		}
		if files, err := os.ReadDir(home); err != nil || len(files) > 0 {
			t.Errorf("%s: the home folder holds %v, %v", mode, files, err)
		}
	}
}

func TestNewProcessGoesOnFromASaveToTheSameHash(t *testing.T) {
	home := t.TempDir()
	straight := hash(t, home, "-headless", "-seed", "7", "-ticks", "4000")
	hash(t, home, "-headless", "-seed", "7", "-ticks", "2000", "-save", "half.bin")
	if resumed := hash(t, home, "-headless", "-ticks", "2000", "-load", "half.bin"); resumed != straight {
		t.Errorf("2,000 and 2,000 ticks gave %s, and 4,000 gave %s", resumed, straight)
	}
}

func TestMistakeGetsOneLineThatNamesTheFlag(t *testing.T) {
	for args, want := range map[string]string{
		"-seed abc":                    "-seed",
		"-ticks -5":                    "-ticks",
		"-ticks":                       "-ticks",
		"-swarm 1.5":                   "-swarm",
		"-swarm 99999999999":           "-swarm",
		"-speed 3":                     "-speed",
		"fast":                         "fast",
		"-headless -screenshot a.png":  "-screenshot",
		"-save a":                      "-save",
		"-headless -load no/such/file": "-load",
		"-headless -load main_test.go": "-load",
		"-headless -save main.go/x":    "-save",
	} {
		var out, complaint strings.Builder
		status := run(strings.Fields(args), &out, &complaint)
		if line := complaint.String(); status == 0 || out.Len() > 0 || strings.Count(line, "\n") != 1 || !strings.Contains(line, want) {
			t.Errorf("%s: status %d, with %q and %q", args, status, &out, line)
		}
	}
}

func TestNoDisplayGetsOneLineThatNamesHeadless(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux can be without a display")
	}
	cmd := command(t, t.TempDir())
	cmd.Env = append(cmd.Env, "DISPLAY=", "WAYLAND_DISPLAY=")
	out, err := cmd.CombinedOutput()
	if err == nil || bytes.Count(out, []byte("\n")) != 1 || !bytes.Contains(out, []byte("-headless")) {
		t.Errorf("got %v, with %q", err, out)
	}
}

func TestScreenshotShowsTheNight(t *testing.T) {
	if runtime.GOOS == "linux" && os.Getenv("DISPLAY") == "" && os.Getenv("CI") == "" {
		t.Skip("there is no display; run under xvfb-run")
	}
	home := t.TempDir()
	hash(t, home, "-ticks", "5", "-screenshot", "shot.png")
	data, err := os.ReadFile(filepath.Join(home, "shot.png"))
	if err != nil {
		t.Fatal(err)
	}
	shot, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	sky, plane := components.ColorOf(shot.At(900, 80)), components.ColorOf(shot.At(215, 316))
	if shot.Bounds().Dx() != logic.Width || sky.B < 2*sky.R || sky.B > .5 || plane.G < .4 {
		t.Errorf("the picture is %v, with the sky %v and the plane %v", shot.Bounds(), sky, plane)
	}
}
