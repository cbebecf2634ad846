package near

import "testing"

func TestOnlyASlipOfTheHandMatches(t *testing.T) {
	names := []string{"ship.png", "Shop.png", "x", "width"}
	for name, want := range map[string]string{
		"SHIP.PNG": "ship.png", "shop.png": "Shop.png", "shiip.png": "ship.png",
		"widht": "width", "X": "x", "y": "", "boss.png": "", "": "",
	} {
		if got := Match(name, names); got != want {
			t.Errorf("Match(%q) = %q, want %q", name, got, want)
		}
	}
}
