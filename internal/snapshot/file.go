package snapshot

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"reflect"
	"strings"
	"sync"
	"unsafe"

	"github.com/tendon/tendon/internal/codec"
)

// Version is the newest format that this release reads, and the one it writes.
const Version = 1

// The header is the same in every version: the magic, the version, the body's
// length, the body's checksum, and a checksum of those.
const (
	magic      = "\x89TENDON\n"
	headerSize = len(magic) + 4 + 8 + 4 + 4
)

// ErrNewer is wrapped by the error for a save of a later version.
var ErrNewer = errors.New("the save is in a newer format")

// Role says what a section's values are.
type Role byte

// The roles, in the order of their sections. The numbers are part of the format.
const (
	roleWorld Role = iota
	Components
	SeenValues
	Resources
	Events
	roles
)

// Section is the values of one type.
type Section struct {
	Name  string
	Shape *codec.Shape
	Count int
	// Data is the values, in pieces. A section that was read has one.
	Data [][]byte
}

// File is a save.
type File struct {
	World    World
	Sections [roles][]Section
	// Size is the length of the body, if the file was read.
	Size int
}

func checksum(sum uint32, b []byte) uint32 {
	return crc32.Update(sum, crc32.MakeTable(crc32.Castagnoli), b)
}

// Length returns the number of bytes in all pieces.
func Length(pieces [][]byte) (n int) {
	for _, p := range pieces {
		n += len(p)
	}
	return n
}

// worldType never changes once made. Making it takes as long as the rest of a small save.
var worldType = sync.OnceValues(func() (*codec.Type, error) { return codec.Compile(reflect.TypeFor[World]()) })

func (w *World) section() (s Section, err error) {
	t, err := worldType()
	if err != nil {
		return s, err
	}
	err = codec.Encode(func(e *codec.Encoder) error {
		_, err := e.Copies(t, unsafe.Pointer(w), 1)
		s = Section{Name: "world", Shape: &t.Shape, Count: 1, Data: e.Take()}
		return err
	})
	return s, err
}

// Encode returns the bytes of the file, in pieces.
func (f *File) Encode() ([][]byte, error) {
	world, err := f.World.section()
	if err != nil {
		return nil, err
	}
	all, pieces := f.Sections, [][]byte{nil}
	all[roleWorld] = []Section{world}
	for role, sections := range all {
		for _, s := range sections {
			head := s.Shape.Append(codec.AppendString([]byte{byte(role)}, s.Name))
			head = binary.AppendUvarint(binary.AppendUvarint(head, uint64(s.Count)), uint64(Length(s.Data)))
			pieces = append(append(pieces, head), s.Data...)
		}
	}
	if Length(pieces) > codec.MaxSize {
		return nil, fmt.Errorf("the save would be over the limit of %d MiB; save less", codec.MaxSize>>20)
	}
	pieces[0] = Header(pieces[1:]...)
	return pieces, nil
}

// Header returns the header for a body.
func Header(body ...[]byte) []byte {
	var sum uint32
	for _, piece := range body {
		sum = checksum(sum, piece)
	}
	le := binary.LittleEndian
	header := le.AppendUint32(le.AppendUint64(le.AppendUint32([]byte(magic), Version), uint64(Length(body))), sum)
	return le.AppendUint32(header, checksum(0, header))
}

// Read reads one save, and no byte past it. What it returns is consistent:
// every slot, page and section that it names exists.
func Read(in io.Reader) (*File, error) {
	size, sum, err := readHeader(in)
	if err != nil {
		return nil, err
	}
	body, err := readUpTo(in, size)
	switch {
	case err != nil:
		return nil, err
	case len(body) < size:
		return nil, codec.Damaged("it is truncated, with %d of its %d bytes", headerSize+len(body), headerSize+size)
	case checksum(0, body) != sum:
		return nil, codec.Damaged("its checksum does not match, so it has changed since it was written")
	}
	f := &File{Size: size}
	if err := f.parse(body); err != nil {
		return nil, err
	}
	return f, f.check()
}

func readHeader(in io.Reader) (size int, sum uint32, err error) {
	header, err := readUpTo(in, headerSize)
	if err != nil {
		return 0, 0, err
	}
	le, start := binary.LittleEndian, string(header[:min(len(header), len(magic))])
	whole := len(header) == headerSize
	sound := whole && checksum(checksum(0, []byte(magic)), header[len(magic):24]) == le.Uint32(header[24:])
	switch {
	case len(header) == 0:
		return 0, 0, codec.Damaged("it is empty")
	case !strings.HasPrefix(magic, start) && !sound:
		return 0, 0, foreignError(start)
	case !whole:
		return 0, 0, codec.Damaged("it is truncated, with only %d bytes", len(header))
	case start != magic || !sound || le.Uint32(header[8:]) == 0:
		return 0, 0, codec.Damaged("its header's checksum does not match, so it has changed since it was written")
	case le.Uint32(header[8:]) > Version:
		return 0, 0, fmt.Errorf("%w: it has version %d, and this program reads up to %d; update the program", ErrNewer, le.Uint32(header[8:]), Version)
	case le.Uint64(header[12:]) > codec.MaxSize:
		return 0, 0, codec.Damaged("it claims %d bytes, over the limit of %d MiB", le.Uint64(header[12:]), codec.MaxSize>>20)
	}
	return int(le.Uint64(header[12:])), le.Uint32(header[20:]), nil
}

// foreignError is how a file starts that is no save at all.
type foreignError string

func (e foreignError) Unwrap() error { return codec.ErrDamaged }

func (e foreignError) Error() string {
	return fmt.Sprintf("this is not a Tendon save: it starts with %q", string(e))
}

// readUpTo reads size bytes, or as many as there are. It allocates for bytes
// that are known to exist, never for a size that is merely claimed.
func readUpTo(in io.Reader, size int) ([]byte, error) {
	var known int64
	switch in := in.(type) {
	case interface{ Len() int }:
		known = int64(in.Len())
	case fs.File:
		if info, err := in.Stat(); err == nil {
			known = info.Size()
		}
	}
	if known < int64(size) {
		return io.ReadAll(io.LimitReader(in, int64(size)))
	}
	data := make([]byte, size)
	n, err := io.ReadFull(in, data)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = nil
	}
	return data[:n], err
}

func (f *File) parse(body []byte) error {
	r := codec.NewReader(body)
	for r.Len() > 0 {
		role := r.Number(int(roles) - 1)
		s := Section{Name: string(r.Text()), Shape: r.Shape(), Count: r.Number(codec.MaxSize)}
		if s.Data = [][]byte{r.Text()}; s.Count > len(s.Data[0]) {
			r.Fail("%s claims more values than it has bytes", s.Name)
		}
		f.Sections[role] = append(f.Sections[role], s)
	}
	if r.Err() != nil {
		return r.Err()
	}
	if len(f.Sections[roleWorld]) != 1 {
		return codec.Damaged("it does not hold one world")
	}
	t, err := worldType()
	if err != nil {
		return err
	}
	s := f.Sections[roleWorld][0]
	// A world that lacked fields could claim many large records with few bytes.
	if !s.Shape.Equal(&t.Shape) {
		return codec.Damaged("its world is not laid out as in version %d", Version)
	}
	d := codec.NewDecoder(s.Data[0], &t.Shape, t, nil)
	if _, err := d.Values(unsafe.Pointer(&f.World), 1); err != nil {
		return err
	}
	return d.End()
}
