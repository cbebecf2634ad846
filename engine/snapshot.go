package engine

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/ecs/save"
)

// A saved game is a header, then one world's save per scene from the bottom up.
// The header is the magic, the length of a JSON list of the scenes' names, that
// list, and a CRC-32 of all three. Numbers are 32 bits, little-endian.
const (
	stackMagic = "TNDNGAME"
	maxHeader  = 1 << 20
)

// Save writes every open scene: its name, its arguments and its world. If one
// cannot be saved, nothing is written. Call it between ticks: in
// [Config.OnQuit], or from a system through [Game.Later].
func (g *Game) Save(out io.Writer) error {
	if err := g.idle("Save"); err != nil {
		return err
	}
	if len(g.stack) == 0 {
		return errors.New("engine: Save was called before any scene was open; step the game or call Switch first")
	}
	names, err := json.Marshal(g.Stack())
	if err != nil {
		return err
	}
	header := append(binary.LittleEndian.AppendUint32([]byte(stackMagic), uint32(len(names))), names...)
	file := bytes.NewBuffer(binary.LittleEndian.AppendUint32(header, crc32.ChecksumIEEE(header)))

	g.busy = true
	defer func() { g.busy = false }()
	for _, s := range g.stack {
		if err := save.Write(s.world, file); err != nil {
			return fmt.Errorf("engine: scene %q could not be saved: %w", s.scene.Name, err)
		}
	}
	if _, err := file.WriteTo(out); err != nil {
		return fmt.Errorf("engine: the saved game could not be written: %w", err)
	}
	return nil
}

// Restore replaces the open scenes with those that [Game.Save] wrote. Each gets
// its Install and then its world, which fires Load. Fill does not run. Call it
// before [Game.Run], or from a system through [Game.Later].
//
// After an error the open scenes are as they were. The error is
// [save.ErrDamaged] if the data is cut short, altered or not a saved game.
func (g *Game) Restore(in io.Reader) error {
	if err := g.idle("Restore"); err != nil {
		return err
	}
	names, err := readStackHeader(in)
	if err != nil {
		return err
	}
	var stages []*stage
	asked := len(g.requests)
	for _, name := range names {
		s, err := g.open(name, func(_ *Scene, w *ecs.World) error { return save.Read(w, in) })
		if err != nil {
			g.requests = g.requests[:asked]
			return errors.Join(err, g.closeStages(stages))
		}
		stages = append(stages, s)
	}
	g.splice(0, stages...)
	return nil
}

func readStackHeader(in io.Reader) ([]string, error) {
	const fixed = len(stackMagic) + 4
	damaged := func(how string) error { return fmt.Errorf("engine: the saved game %s: %w", how, save.ErrDamaged) }
	var header bytes.Buffer
	read := func(n int) error {
		_, err := io.CopyN(&header, in, int64(n))
		if errors.Is(err, io.EOF) {
			return damaged("is empty or cut short")
		} else if err != nil {
			return fmt.Errorf("engine: the saved game could not be read: %w", err)
		}
		return nil
	}
	if err := read(fixed); err != nil {
		return nil, err
	}
	if !bytes.HasPrefix(header.Bytes(), []byte(stackMagic)) {
		return nil, damaged("was not written by Game.Save")
	}
	length := binary.LittleEndian.Uint32(header.Bytes()[len(stackMagic):])
	if length > maxHeader {
		return nil, damaged("has a header of an impossible length")
	}
	if err := read(int(length) + 4); err != nil {
		return nil, err
	}
	data, sum := header.Bytes()[:fixed+int(length)], header.Bytes()[fixed+int(length):]
	var names []string
	if crc32.ChecksumIEEE(data) != binary.LittleEndian.Uint32(sum) ||
		json.Unmarshal(data[fixed:], &names) != nil || len(names) == 0 || len(names) > maxDepth {
		return nil, damaged("has a corrupt list of scenes")
	}
	return names, nil
}
