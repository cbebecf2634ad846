// Command ratios runs the benchmarks and prints each as a ratio to its baseline.
// A benchmark's baseline is its sibling named "bare".
//
//	go run ./internal/ratios [-bench REGEXP] [-count N] [-benchtime D] [packages]
package main

import (
	"bufio"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path"
	"regexp"
	"strconv"
	"text/tabwriter"
)

func main() {
	bench := flag.String("bench", ".", "run the benchmarks that match this")
	count := flag.String("count", "3", "run each this often, and keep the best")
	benchtime := flag.String("benchtime", "100ms", "run each for this long")
	flag.Parse()
	packages := flag.Args()
	if len(packages) == 0 {
		packages = []string{"./..."}
	}
	args := []string{"test", "-p", "1", "-timeout", "0", "-run", "^$", "-bench", *bench, "-count", *count, "-benchtime", *benchtime}
	cmd := exec.Command("go", append(args, packages...)...)
	cmd.Stderr = os.Stderr
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err == nil {
		err = report(io.TeeReader(out, os.Stderr), os.Stdout)
	}
	if err == nil {
		err = cmd.Wait()
	}
	if err != nil {
		log.Fatal(err)
	}
}

var resultLine = regexp.MustCompile(`^Benchmark(\S+?)(?:-\d+)?\s+\d+\s+([\d.]+) ns/op`)

// report reads the output of go test and writes the table.
func report(in io.Reader, out io.Writer) error {
	var names []string
	best := map[string]float64{}
	lines := bufio.NewScanner(in)
	for lines.Scan() {
		if m := resultLine.FindStringSubmatch(lines.Text()); m != nil {
			ns, err := strconv.ParseFloat(m[2], 64)
			if err != nil {
				return err
			}
			if old, ok := best[m[1]]; !ok {
				names, best[m[1]] = append(names, m[1]), ns
			} else {
				best[m[1]] = min(old, ns)
			}
		}
	}
	if err := lines.Err(); err != nil {
		return err
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "benchmark\tns\tbare ns\tratio")
	for _, name := range names {
		switch bare, ok := best[path.Dir(name)+"/bare"]; {
		case path.Base(name) == "bare":
		case ok:
			fmt.Fprintf(table, "%s\t%.2f\t%.2f\t%.2f×\n", name, best[name], bare, best[name]/bare)
		default:
			fmt.Fprintf(table, "%s\t%.2f\t\t\n", name, best[name])
		}
	}
	return table.Flush()
}
