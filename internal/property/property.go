// Package property runs property tests from a fixed seed.
package property

import (
	"flag"
	"testing"

	"pgregory.net/rapid"
)

// Check is rapid.Check with a fixed seed, so that a run can be repeated.
// Pass -rapid.seed and -rapid.checks to explore further.
func Check(t *testing.T, prop func(*rapid.T)) {
	t.Helper()
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		if err := seed.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, prop)
}
