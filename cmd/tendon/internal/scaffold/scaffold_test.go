package scaffold

import "testing"

func TestEveryFolderNameGivesAUsableModulePath(t *testing.T) {
	for name, want := range map[string]string{
		"Night Raid 2": "night-raid-2", `it's "mine"`: "it-s-mine", "log": "log", "-x.": "x",
		"игра": "game", "v1": "game", "CON": "game", "/": "game",
	} {
		if got := modulePathFor(name); got != "example.com/"+want {
			t.Errorf("%q gives %q, want example.com/%s", name, got, want)
		}
	}
}
