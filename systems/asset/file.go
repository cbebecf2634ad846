package asset

import (
	"crypto/sha256"
	"fmt"
	"path"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A File is what a [Loader] is given.
type File struct {
	Name string // the path from the library's root
	Data []byte // the content, which the loader may keep

	attempt *attempt
}

// Text returns the content as UTF-8 with no byte-order mark. A file that starts
// with the mark of UTF-16 is converted.
func (f *File) Text() ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), f.Data)
	return text, err
}

// Open reads another file, named relative to this one's folder. The asset is
// then loaded again when either changes.
func (f *File) Open(name string) (*File, error) {
	name = path.Join(path.Dir(f.Name), name)
	other, err := f.attempt.open(name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return other, nil
}

// An attempt notes the files that one call of a loader reads.
type attempt struct {
	library *Library
	sources []source
}

// A source is a file that an asset was made from, or would be if it existed.
type source struct {
	triggers []string // the watcher's paths whose change may change the file
	sum      [sha256.Size]byte
}

func (s source) sameContent(other source) bool { return s.sum == other.sum }

func (s source) touchedBy(paths map[string]bool) bool {
	return slices.ContainsFunc(s.triggers, func(p string) bool { return paths[p] })
}

func (a *attempt) open(name string) (*File, error) {
	name, err := cleanName(name)
	if err != nil {
		return nil, err
	}
	// Watching starts before reading, so that no edit falls between the two.
	s := source{triggers: a.library.watcher.watch(name)}
	data, err := a.library.files.read(name)
	if s.triggers != nil {
		s.sum = sha256.Sum256(data)
		a.sources = append(a.sources, s)
	}
	if err != nil {
		return nil, err
	}
	return &File{Name: name, Data: data, attempt: a}, nil
}
