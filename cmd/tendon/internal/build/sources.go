package build

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tendon/tendon/cmd/tendon/internal/process"
)

const enginePackage = "github.com/tendon/tendon/engine"

// Sources says which files a game is built from.
type Sources struct {
	// Roots are the folders of the modules that can be edited: the game's own, and
	// those that a replace directive or a workspace points at.
	Roots []string
	// Workspace is the go.work file, if there is one.
	Workspace string

	embeds []embed
}

// An embed is one pattern of a go:embed directive.
type embed struct{ dir, pattern string }

// listed is the part of go list's output that matters here.
type listed struct {
	ImportPath, Name, Dir string
	DepOnly               bool
	EmbedPatterns         []string
	Error                 *struct{ Err string }
	DepsErrors            []struct{ Err string }
	Module                *struct {
		Main    bool
		Dir     string
		Replace *struct{ Version string }
	}
}

func (p listed) editable() bool {
	m := p.Module
	return m != nil && m.Dir != "" && (m.Main || m.Replace != nil && m.Replace.Version == "")
}

func (b *Builder) list(ctx context.Context, fields string) ([]listed, error) {
	out, err := process.Output(b.command(ctx, "list", "-e", "-deps", "-buildvcs=false", b.flags[0], "-json="+fields, "--", b.pkg))
	if err != nil {
		return nil, err
	}
	var packages []listed
	for in := json.NewDecoder(strings.NewReader(out)); in.More(); {
		var p listed
		if err := in.Decode(&p); err != nil {
			return nil, fmt.Errorf("reading the output of go list: %w", err)
		}
		packages = append(packages, p)
	}
	return packages, nil
}

// Check refuses a package that is not a game. One that only fails to compile
// passes, since the next edit may mend it.
func (b *Builder) Check(ctx context.Context) error {
	packages, err := b.list(ctx, "ImportPath,Name,DepOnly,Error,DepsErrors")
	if err != nil {
		return err
	}
	named := slices.DeleteFunc(slices.Clone(packages), func(p listed) bool { return p.DepOnly })
	if len(named) != 1 {
		return fmt.Errorf("%s matches %d packages; name the game's main package", b.pkg, len(named))
	}
	usesEngine := slices.ContainsFunc(packages, func(p listed) bool { return p.ImportPath == enginePackage })
	switch p := named[0]; {
	case p.Name == "" && p.Error != nil:
		return fmt.Errorf("%s; name the game's main package, as in: tendon dev ./game", p.Error.Err)
	case p.Name != "main":
		return fmt.Errorf("%s is not a main package; name the one that has the game's func main", b.pkg)
	case !usesEngine && p.Error == nil && len(p.DepsErrors) == 0:
		return fmt.Errorf("%s does not use %s, so it has no scenes to carry over; use go run", b.pkg, enginePackage)
	}
	return nil
}

// Sources lists what the game is built from now. It works on code that does not
// compile.
func (b *Builder) Sources(ctx context.Context) (*Sources, error) {
	packages, err := b.list(ctx, "Dir,EmbedPatterns,Module")
	if err != nil {
		return nil, err
	}
	env, err := process.Output(b.command(ctx, "env", "GOMOD", "GOWORK"))
	if err != nil {
		return nil, err
	}
	s := &Sources{}
	gomod, gowork, _ := strings.Cut(strings.TrimSuffix(env, "\n"), "\n")
	if gomod != "" && gomod != os.DevNull {
		s.Roots = append(s.Roots, filepath.Dir(gomod))
	}
	if gowork != "off" {
		s.Workspace = gowork
	}
	for _, p := range packages {
		if !p.editable() {
			continue
		}
		if !slices.Contains(s.Roots, p.Module.Dir) {
			s.Roots = append(s.Roots, p.Module.Dir)
		}
		for _, pattern := range p.EmbedPatterns {
			s.embeds = append(s.embeds, embed{p.Dir, strings.TrimPrefix(pattern, "all:")})
		}
	}
	return s, nil
}

// File reports whether a change to a file calls for a new build. Tests, editors'
// scratch files and whatever the game itself writes do not.
func (s *Sources) File(file string) bool {
	name := filepath.Base(file)
	if strings.HasPrefix(name, ".") || strings.HasPrefix(name, "#") || strings.HasSuffix(name, "~") {
		return false
	}
	if s.embedded(file) || file == s.Workspace {
		return true
	}
	if ignored(name) || strings.HasSuffix(name, "_test.go") || !s.within(file) {
		return false
	}
	return name == "go.mod" || name == "go.sum" ||
		slices.Contains([]string{".go", ".s", ".c", ".cc", ".cpp", ".h", ".m"}, filepath.Ext(name))
}

// Folder reports whether a folder can hold files that call for a new build.
func (s *Sources) Folder(dir string) bool {
	if slices.Contains(s.Roots, dir) {
		return true
	}
	name := filepath.Base(dir)
	return s.within(dir) && (s.embedded(dir) || !ignored(name) && name != "testdata" && name != "node_modules")
}

// ignored reports whether the go command passes over a name.
func ignored(name string) bool { return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_") }

func (s *Sources) within(file string) bool {
	return slices.ContainsFunc(s.Roots, func(root string) bool { return relative(root, file) != "" })
}

// embedded reports whether file, or a folder above it, matches a pattern.
func (s *Sources) embedded(file string) bool {
	for _, e := range s.embeds {
		for name := relative(e.dir, file); name != "" && name != "."; name = path.Dir(name) {
			if ok, _ := path.Match(e.pattern, name); ok {
				return true
			}
		}
	}
	return false
}

// relative returns file's path under dir with slashes, or "" if it is elsewhere.
func relative(dir, file string) string {
	rel, err := filepath.Rel(dir, file)
	if err != nil || !filepath.IsLocal(rel) {
		return ""
	}
	return filepath.ToSlash(rel)
}
