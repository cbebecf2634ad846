package bench

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// The loops are only fast while the compiler inlines them, the caller's literal
// and every helper. The program in testdata uses them as a game would.
func TestHotPathsAreInlinedInAGamesPackage(t *testing.T) {
	listing, err := exec.Command("go", "build", "-gcflags=-S", "./testdata/game").CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, listing)
	}
	const loop = `\(\*Query\)\.Begin|\(\*Cursor\)\.Next`
	allowed := map[string]string{
		"Each": loop, "Range": loop, "Nested": loop, "Widest": loop, "WidestRange": loop,
		"Get":     `^$`,
		"Add":     `core\.Add\[`,
		"Publish": `bus\.publishTo(One|All)\[`,
	}
	for name, pattern := range allowed {
		_, body, found := strings.Cut(string(listing), "/game."+name+" STEXT")
		if !found {
			t.Fatalf("the listing has no function %s", name)
		}
		body, _, _ = strings.Cut(body, " STEXT")
		for _, call := range regexp.MustCompile(`\tCALL\t(.*)`).FindAllStringSubmatch(body, -1) {
			if !strings.HasPrefix(call[1], "runtime.") && !regexp.MustCompile(pattern).MatchString(call[1]) {
				t.Errorf("%s calls %s", name, call[1])
			}
		}
	}
}
