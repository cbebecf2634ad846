// Package near finds the name that somebody probably meant.
package near

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// Match returns the first of the candidates that is closest to name, ignoring
// letter case, or "" if none is close enough to be a slip of the hand.
func Match(name string, candidates []string) string {
	name = strings.ToLower(name)
	best, limit := "", min((len(name)+1)/3, 3)+1
	for _, c := range candidates {
		if max(len(c)-len(name), len(name)-len(c)) > 4*limit {
			continue
		}
		if d := levenshtein.ComputeDistance(name, strings.ToLower(c)); d < limit {
			best, limit = c, d
		}
	}
	return best
}
