// Package codec turns columns of Go values into bytes and back.
//
// A column is a [Shape], which describes its values without reference to Go
// types, and the values one after another. A reader can therefore skip a
// column, print it as JSON, or decode it into a type that has since changed.
// docs/saves.md specifies the bytes.
//
// Values are reached through unsafe pointers, so that unexported fields are
// included and plain memory is copied in bulk. The invariant throughout is that
// a pointer passed along with a *Type points at a value of exactly that Go
// type, and that memory which holds pointers is written only through its type.
package codec

const (
	// MaxSize is the most bytes that one save may take.
	MaxSize = 1 << 30
	// MaxDepth is how deep structs, lists, maps and pointers may nest in a value.
	MaxDepth = 25_000
	// maxInline is how deep structs and arrays may nest with no reference between.
	maxInline = 100
	// maxGrowth is how many times its size a save's values may take once they are
	// read into today's types, beyond spareRoom.
	maxGrowth = 256
	spareRoom = 16 << 20
	// maxShapes is how many distinct types one column's type may be made of.
	maxShapes = 4096
)
