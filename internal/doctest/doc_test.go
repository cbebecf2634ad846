// Package doctest holds the manual to the code.
package doctest

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"
)

var repository = os.DirFS("../..")

// read returns the text of every file whose name has one of the endings.
func read(t *testing.T, endings ...string) map[string]string {
	t.Helper()
	texts := map[string]string{}
	err := fs.WalkDir(repository, ".", func(name string, _ fs.DirEntry, err error) error {
		if name == ".git" {
			return fs.SkipDir
		}
		for _, ending := range endings {
			if err == nil && strings.HasSuffix(name, ending) {
				var text []byte
				text, err = fs.ReadFile(repository, name)
				texts[name] = string(text)
			}
		}
		return err
	})
	if err != nil || len(texts) == 0 {
		t.Fatalf("found %d files ending in %v: %v", len(texts), endings, err)
	}
	return texts
}

func squeezed(code string) string { return strings.Join(strings.Fields(code), " ") }

func TestEveryGoBlockIsAnExcerptOfCompiledCode(t *testing.T) {
	var sources strings.Builder
	for _, source := range read(t, ".go", ".go.tmpl") {
		sources.WriteString(squeezed(source) + "\n")
	}
	for page, text := range read(t, ".md") {
		for _, block := range regexp.MustCompile("(?s)```go\r?\n(.*?)```").FindAllStringSubmatch(text, -1) {
			if !strings.Contains(sources.String(), squeezed(block[1])) {
				t.Errorf("%s has a block that is in no Go file:\n%s", page, block[1])
			}
		}
	}
}

func TestEveryLinkLeadsToAFileAndEveryPageIsListed(t *testing.T) {
	pages := read(t, ".md")
	for page, text := range pages {
		text = regexp.MustCompile("(?s)```.*?```|`[^`\n]*`").ReplaceAllString(text, "")
		for _, link := range regexp.MustCompile(`\]\(([^)#:]+)(#[^)]*)?\)`).FindAllStringSubmatch(text, -1) {
			if _, err := fs.Stat(repository, path.Join(path.Dir(page), link[1])); err != nil {
				t.Errorf("%s links to %s: %v", page, link[1], err)
			}
		}
		if path.Dir(page) == "docs" && !strings.Contains(pages["README.md"], "("+page+")") {
			t.Errorf("README.md does not list %s", page)
		}
	}
}
