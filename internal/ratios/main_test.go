package main

import (
	"strings"
	"testing"
)

func TestReportPairsTheBestRunWithItsBaseline(t *testing.T) {
	var out strings.Builder
	err := report(strings.NewReader(`goos: linux
BenchmarkEach/16/bare-2   	100	 2.000 ns/op	0 B/op
BenchmarkEach/16/tendon-2 	100	 5.000 ns/op	0 B/op
BenchmarkEach/16/tendon-2 	100	 3.000 ns/op	0 B/op
BenchmarkAlone 	100	 7 ns/op
`), &out)
	want := "benchmark ns bare ns ratio Each/16/tendon 3.00 2.00 1.50× Alone 7.00"
	if got := strings.Join(strings.Fields(out.String()), " "); err != nil || got != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}
