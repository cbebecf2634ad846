package reload

import (
	"fmt"
	"strings"
	"testing"
)

func TestLastWordsAreTheTopOfACrashOrElseTheLastLines(t *testing.T) {
	var w lastWords
	for i := range 1000 {
		fmt.Fprintln(&w, "line", i)
	}
	if got := w.String(); !strings.HasPrefix(got, "line 990\n") || !strings.HasSuffix(got, "line 999") {
		t.Errorf("got %q", got)
	}
	fmt.Fprint(&w, "fatal er")
	fmt.Fprint(&w, "ror: stack overflow\n", strings.Repeat("x", 1<<20), strings.Repeat("\nframe", 1000), "\n")
	if got := w.String(); !strings.HasPrefix(got, "fatal error: stack overflow\n") || len(got) > 2000 {
		t.Errorf("got %d bytes: %.50q", len(got), got)
	}
}
