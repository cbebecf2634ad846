package ecs_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"

	wt "github.com/tendon/tendon/internal/worldtest"
)

const module = "github.com/tendon/tendon/"

// layer returns a package's place in the order of imports.
func layer(pkg string) int {
	top, _, nested := strings.Cut(pkg, "/")
	switch {
	case pkg == "ecs":
		return 1
	case pkg == "internal/bus":
		return 2
	case pkg == "events":
		return 3
	case pkg == "systems":
		return 4
	case pkg == "internal/core":
		return 0
	case top == "systems" && nested, top == "ecs", top == "components", top == "assets":
		return 5
	case top == "engine":
		return 6
	case top == "internal":
		return anyLayer
	}
	return 7
}

// anyLayer is that of plumbing, which belongs to whatever imports it.
const anyLayer = -1

// imports returns what each package of the repository imports, on any platform,
// without its tests.
func imports(t *testing.T) map[string][]string {
	all := map[string][]string{}
	wt.OK(t, fs.WalkDir(os.DirFS(".."), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && name != "." && (entry.Name() == "testdata" || entry.Name()[0] == '.') {
			return fs.SkipDir
		}
		if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path.Join("..", name), nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			all[path.Dir(name)] = append(all[path.Dir(name)], strings.Trim(spec.Path.Value, `"`))
		}
		return nil
	}))
	return all
}

// reach adds all that pkg imports, directly or not, to found.
func reach(all map[string][]string, pkg string, found map[string]bool) map[string]bool {
	for _, imported := range all[pkg] {
		if !found[imported] {
			found[imported] = true
			if own, ok := strings.CutPrefix(imported, module); ok {
				reach(all, own, found)
			}
		}
	}
	return found
}

func TestImportsGoOneWay(t *testing.T) {
	all := imports(t)
	if !reach(all, "systems", map[string]bool{})[module+"ecs"] {
		t.Fatal("the walk did not find that systems imports ecs")
	}
	for pkg := range all {
		if layer(pkg) == anyLayer {
			continue
		}
		for imported := range reach(all, pkg, map[string]bool{}) {
			own, isOwn := strings.CutPrefix(imported, module)
			host, _, _ := strings.Cut(imported, "/")
			switch {
			case isOwn && layer(own) > layer(pkg):
				t.Errorf("%s imports %s, which lies above it", pkg, own)
			case strings.Contains(imported, "ebiten") && layer(pkg) < layer("engine"):
				t.Errorf("%s imports %s, so it needs a display", pkg, imported)
			case !isOwn && strings.Contains(host, ".") && layer(pkg) <= layer("systems"):
				t.Errorf("%s imports %s, which is not in the standard library", pkg, imported)
			}
		}
	}
}

func TestTheDemoUsesOnlyThePublicAPI(t *testing.T) {
	for pkg, list := range imports(t) {
		for _, imported := range list {
			if strings.HasPrefix(pkg, "demo") && strings.HasPrefix(imported, module+"internal/") {
				t.Errorf("%s imports %s", pkg, imported)
			}
		}
	}
}
