// Command gen writes the per-arity wrappers from a template.
//
//	go run ../internal/gen NAME.go.tmpl WIDEST
//
// writes NAME_gen.go beside the template.
package main

import (
	"bytes"
	"fmt"
	"go/format"
	"log"
	"os"
	"strconv"
	"strings"
	"text/template"
)

// arity is the template's view of one width.
type arity struct{ N int }

// Suffix is what the width adds to a name.
func (a arity) Suffix() string {
	if a.N == 1 {
		return ""
	}
	return strconv.Itoa(a.N)
}

// Terms returns the names of the type parameters.
func (a arity) Terms() []string { return strings.Split("ABCDEF"[:a.N], "") }

// Types lists the type parameters.
func (a arity) Types() string { return a.List("$T") }

// List repeats pattern for each term, with $T as its type, $v as its variable
// and $i as its position.
func (a arity) List(pattern string) string {
	var items []string
	for i, t := range a.Terms() {
		items = append(items, strings.NewReplacer("$T", t, "$v", []string{"a", "b", "c", "d", "f", "g"}[i], "$i", strconv.Itoa(i)).Replace(pattern))
	}
	return strings.Join(items, ", ")
}

// walk is the loop over one stretch of a cursor; see core.Cursor. It is pasted
// into each loop, because the compiler would not inline a shared function into
// itself, as nested loops need. Whole pages get a counted loop, which is faster.
// The other finds each slot one turn ahead, so that the body need not wait for it.
const walk = `es, $names := stretch.Handles(), $data
if mask := stretch.Mask; mask == 0 {
	for i := 0; i < cursor.End; i++ {
		cursor.At = i
		$body
	}
} else {
	for next := core.Lowest(mask); mask != 0 && cursor.End != 0; {
		i := next
		mask &= mask - 1
		cursor.At, next = i, core.Lowest(mask)
		$body
	}
}`

// Walk returns the loop that runs body for each slot of a stretch, with $e as
// its entity and $values as the pointers to its components.
func (a arity) Walk(body string) string {
	body = strings.NewReplacer("$e", "*es.At(i)", "$values", a.List("$v.At(i)")).Replace(body)
	return strings.NewReplacer("$names", a.List("$v"), "$data", a.List("core.Term[$T](stretch, $i)"), "$body", body).Replace(walk)
}

// WalkBatch is Walk for every stretch of a batch. The inner literal has an
// inlining budget of its own, which the widest loops need.
func (a arity) WalkBatch(body string) string {
	return `for nth, batch := 0, cursor.Batch; nth < len(batch) && cursor.End != 0; nth++ {
	stretch := cursor.Take(batch, nth)
	func() {
	` + a.Walk(body) + "\n}()\n}"
}

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: gen NAME.go.tmpl WIDEST")
	}
	if err := generate(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func generate(path, widest string) error {
	n, err := strconv.Atoi(widest)
	if err != nil {
		return err
	}
	var arities []arity
	for i := range n {
		arities = append(arities, arity{i + 1})
	}
	t, err := template.ParseFiles(path)
	if err != nil {
		return err
	}
	var out bytes.Buffer
	fmt.Fprintf(&out, "// Code generated from %s. DO NOT EDIT.\n\n", path)
	if err := t.Execute(&out, arities); err != nil {
		return err
	}
	source, err := format.Source(out.Bytes())
	if err != nil {
		return err
	}
	return os.WriteFile(strings.TrimSuffix(path, ".go.tmpl")+"_gen.go", source, 0o644)
}
