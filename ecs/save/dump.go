package save

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"strings"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/codec"
	"github.com/tendon/tendon/internal/core"
	"github.com/tendon/tendon/internal/snapshot"
)

// Dump writes the state of w as JSON, with one component to a line, for reading
// and for diffs. It cannot be read back. Like [Write], it is put off in a system.
func Dump(w *ecs.World, out io.Writer) error {
	return WhenIdle(w, func() error {
		pieces, err := encode((*core.World)(w), forDump)
		if err == nil {
			err = dump(bytes.NewReader(bytes.Join(pieces, nil)), out)
		}
		return failure("dump", "the world", err)
	})
}

// DumpSave is [Dump] for a save. It needs none of the game's types.
func DumpSave(in io.Reader, out io.Writer) error { return failure("dump", "the save", dump(in, out)) }

type dumper struct {
	codec.Printer
	file  *snapshot.File
	pages snapshot.Pages
	// values has a reader for each section.
	values map[*snapshot.Section]*codec.Reader
	// depth is the number of open brackets, and empty is set just after one.
	depth int
	empty bool
}

func dump(in io.Reader, out io.Writer) error {
	file, err := snapshot.Read(in)
	if err != nil {
		return err
	}
	d := dumper{Printer: codec.Printer{Writer: bufio.NewWriter(out)}, file: file, pages: file.World.Pages(), values: map[*snapshot.Section]*codec.Reader{}}
	record, clock := &file.World, file.World.Clock
	d.open("{}", func() {
		d.key("clock")
		fmt.Fprintf(d, `{"now": "%v", "ticks": %d, "scale": %v, "paused": %v}`, clock.Now, clock.Ticks, clock.Scale, clock.Pause)
		d.key("resources")
		d.open("{}", func() {
			for i := range file.Sections[snapshot.Resources] {
				d.member(snapshot.Resources, i)
			}
		})
		d.key("entities")
		d.open("{}", d.entities)
		d.key("timers")
		d.open("[]", d.timers)
		for i, queue := range [][]uint32{record.Posted, record.Queued} {
			d.key([]string{"posted", "queued"}[i])
			d.open("[]", func() {
				for _, section := range queue {
					d.line()
					d.event(section)
				}
			})
		}
	})
	d.Print("\n")
	for role := range file.Sections {
		for i := range file.Sections[role] {
			if r := d.values[&file.Sections[role][i]]; r != nil && r.End() != nil {
				return r.Err()
			}
		}
	}
	return d.Flush()
}

func (d *dumper) open(brackets string, content func()) {
	d.Print(brackets[:1])
	d.depth, d.empty = d.depth+1, true
	content()
	if d.depth--; !d.empty {
		d.Print("\n" + strings.Repeat("  ", d.depth))
	}
	d.Print(brackets[1:])
	d.empty = false
}

func (d *dumper) line() {
	if !d.empty {
		d.Print(",")
	}
	d.Print("\n" + strings.Repeat("  ", d.depth))
	d.empty = false
}

func (d *dumper) key(name string) {
	d.line()
	d.Quote(name)
	d.Print(": ")
}

// value prints the next value of a section.
func (d *dumper) value(s *snapshot.Section) {
	if d.values[s] == nil {
		d.values[s] = codec.NewReader(s.Data[0])
	}
	d.values[s].JSON(d.Printer, s.Shape)
}

func (d *dumper) member(role snapshot.Role, i int) {
	d.key(d.file.Sections[role][i].Name)
	d.value(&d.file.Sections[role][i])
}

func (d *dumper) entity(slot uint32) string { return codec.EntityName(d.pages.Handle(slot)) }

// notes returns what there is to say of each entity, besides its components.
func (d *dumper) notes() (children map[uint32][]string, parents map[uint32]uint32, doomed map[uint32]bool) {
	children, parents, doomed = map[uint32][]string{}, map[uint32]uint32{}, map[uint32]bool{}
	for _, l := range d.file.World.Tree {
		if d.pages.Alive(l.Child) {
			children[l.Parent], parents[l.Child] = append(children[l.Parent], d.entity(l.Child)), l.Parent
		}
	}
	for _, slot := range d.file.World.Doomed {
		doomed[slot] = true
	}
	return children, parents, doomed
}

func (d *dumper) entities() {
	type share struct {
		snapshot.Presence
		section int
	}
	shares := map[uint32][]share{}
	for section, pages := range d.file.World.Components {
		for _, p := range pages {
			shares[p.Page] = append(shares[p.Page], share{p, section})
		}
	}
	children, parents, doomed := d.notes()
	entity := func(slot uint32) {
		bit := uint64(1) << (slot % snapshot.PageSize)
		var waiting []string
		for _, s := range shares[slot/snapshot.PageSize] {
			if s.Slots&bit != 0 {
				d.member(snapshot.Components, s.section)
			}
			if s.Waiting&bit != 0 {
				waiting = append(waiting, d.file.Sections[snapshot.Components][s.section].Name)
			}
		}
		if parents[slot] != 0 {
			d.key("parent")
			d.Quote(d.entity(parents[slot]))
		}
		d.names("children", children[slot])
		d.names("not started", waiting)
		d.flag("disabled", d.pages[slot/snapshot.PageSize].Disabled&bit != 0)
		d.flag("destroy later", doomed[slot])
	}
	for i, p := range d.pages {
		if p != nil {
			for slot := range snapshot.Slots(uint32(i), p.Alive) {
				d.key(d.entity(slot))
				d.open("{}", func() { entity(slot) })
			}
		}
	}
}

func (d *dumper) flag(key string, set bool) {
	if set {
		d.key(key)
		d.Print("true")
	}
}

func (d *dumper) names(key string, names []string) {
	if len(names) > 0 {
		d.key(key)
		d.open("[]", func() {
			for _, name := range names {
				d.line()
				d.Quote(name)
			}
		})
	}
}

func (d *dumper) timers() {
	for _, t := range d.file.World.Timers {
		scope := "world"
		if t.Scope.Entity != 0 {
			scope = d.entity(t.Scope.Entity)
		} else if t.Scope.Module != "" {
			scope = "module " + t.Scope.Module
		}
		d.line()
		fmt.Fprintf(d, `{"id": %d, "due": "%v", "period": "%v", "scope": `, t.ID, t.Due, t.Period)
		d.Quote(scope)
		d.Print(`, "event": `)
		d.event(t.Event)
		d.Print("}")
	}
}

func (d *dumper) event(section uint32) {
	s := &d.file.Sections[snapshot.Events][section]
	d.Print("{")
	d.Quote(s.Name)
	d.Print(": ")
	d.value(s)
	d.Print("}")
}
