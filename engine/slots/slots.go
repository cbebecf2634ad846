// Package slots keeps a game's saves and settings under names: as files in the
// user's data folder, or in the browser's local storage on the web.
//
// A slot holds any bytes, and is replaced whole or not at all.
package slots

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxName is the longest name in bytes. It leaves room, within the 255 that file
// systems allow, for what SetAside and a temporary file add.
const maxName = 200

// Slots is one game's set of named slots.
type Slots struct{ medium medium }

// medium is where slots are kept. A missing slot is an [fs.ErrNotExist].
type medium interface {
	read(name string) ([]byte, error)
	write(name string, data []byte) error
	rename(from, to string) error
	remove(name string) error
	names() ([]string, error)
}

// Open returns the slots of the named game. They are in a folder of that name
// under %AppData% on Windows, ~/Library/Application Support on macOS, and
// $XDG_DATA_HOME or ~/.local/share elsewhere. The first Write creates it.
func Open(game string) (*Slots, error) {
	err := checkName(game)
	if err != nil {
		return nil, fmt.Errorf("slots: game %q: %w", game, err)
	}
	m, err := userMedium(game)
	if err != nil {
		return nil, fmt.Errorf("slots: no place for the saves of %q: %w", game, err)
	}
	return &Slots{m}, nil
}

// OpenDir returns the slots in a folder of the caller's choice, as tests,
// portable installs and mobile apps need. The first Write creates it.
func OpenDir(dir string) *Slots { return &Slots{folder(dir)} }

// Write replaces what the slot holds. If it fails, the old bytes are still there.
//
// A name is up to 200 bytes of text that is a file name on every system: it has
// none of / \ : * ? " < > | and neither starts nor ends with a dot or a space.
// Some systems take names that differ only in case for the same.
func (s *Slots) Write(name string, data []byte) error {
	return use("write", name, func() error { return s.medium.write(name, data) })
}

// Read returns what the slot holds. For a slot that was never written, the
// error is an [fs.ErrNotExist].
func (s *Slots) Read(name string) (data []byte, err error) {
	err = use("read", name, func() error { data, err = s.medium.read(name); return err })
	return data, err
}

// Delete removes the slot, if it exists.
func (s *Slots) Delete(name string) error {
	err := use("delete", name, func() error { return s.medium.remove(name) })
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// List returns the names of the slots, sorted, with those that were set aside.
func (s *Slots) List() ([]string, error) {
	names, err := s.medium.names()
	if err != nil {
		return nil, fmt.Errorf("slots: list: %w", err)
	}
	names = slices.DeleteFunc(names, func(name string) bool { return checkName(name) != nil })
	slices.Sort(names)
	return names, nil
}

// SetAside moves a slot that cannot be read to a name that is not in use, such
// as "auto.damaged-1", and returns that name. The next Write then destroys nothing.
func (s *Slots) SetAside(name string) (string, error) {
	taken, err := s.List()
	if err != nil {
		return "", err
	}
	stem := strings.ToValidUTF8(name[:min(len(name), maxName-20)], "")
	for n := 1; ; n++ {
		aside := fmt.Sprintf("%s.damaged-%d", stem, n)
		if slices.ContainsFunc(taken, func(t string) bool { return strings.EqualFold(t, aside) }) {
			continue
		}
		if err := use("set aside", name, func() error { return s.medium.rename(name, aside) }); err != nil {
			return "", err
		}
		return aside, nil
	}
}

// use runs fn if the name is good, and names the slot in any error.
func use(verb, name string, fn func() error) error {
	err := checkName(name)
	if err == nil {
		err = fn()
	}
	if err != nil {
		return fmt.Errorf("slots: %s %q: %w", verb, name, err)
	}
	return nil
}

// checkName applies the rules of every system on each, so that a name that works
// for the developer works for every player, and never leaves its folder.
func checkName(name string) error {
	const forbidden = `/\:*?"<>|`
	stem, _, _ := strings.Cut(strings.ToUpper(name), ".")
	stem = strings.TrimRight(stem, " ")
	switch {
	case name == "" || len(name) > maxName:
		return fmt.Errorf("the name has %d bytes; use 1 to %d", len(name), maxName)
	case !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl):
		return errors.New("the name is not printable text; remove its control characters")
	case strings.ContainsAny(name, forbidden):
		return errors.New("the name is not a plain file name; use none of " + forbidden)
	case strings.Trim(name, ". ") != name:
		return errors.New("the name starts or ends with a dot or a space; remove it")
	case isDevice(stem):
		return errors.New("the name is that of a device on Windows; choose another")
	}
	return nil
}

func isDevice(stem string) bool {
	if strings.HasPrefix(stem, "COM") || strings.HasPrefix(stem, "LPT") {
		return utf8.RuneCountInString(stem) == 4 && strings.ContainsAny(stem[3:], "0123456789¹²³")
	}
	return slices.Contains([]string{"CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"}, stem)
}
