package main

import (
	"bytes"
	"encoding/binary"
	"maps"
	"math"
	"math/bits"
	"slices"
)

// trueType packs the letters into a font of the printable ASCII characters. Glyph 0 is blank.
func trueType() ([]byte, error) {
	const first, last, count = ' ', '~', '~' - ' ' + 2
	const weight, unit, em, ascent, descent = 1.45, 62, 1000, 900, -200
	var glyphs, metrics, offsets []byte
	for r := first - 1; r <= last; r++ {
		s, advance := letter(r, weight)
		s = s.through(func(p point) point { return point{math.Round(p.x * unit), math.Round((10 + weight/2 - p.y) * unit)} })
		offsets = binary.BigEndian.AppendUint32(offsets, uint32(len(glyphs)))
		bearing := 0
		if len(s) > 0 {
			lo, _ := s.bounds()
			glyphs, bearing = append(glyphs, glyph(s)...), int(lo.x)
		}
		metrics = append(metrics, words(int(advance*unit), bearing)...)
	}
	return fontFile(map[string][]byte{
		"cmap": words(0, 1, 3, 1, 0, 12, 4, 32, 0, 4, 4, 1, 0, last, 0xffff, 0, first, 0xffff, 1-first, 1, 0, 0),
		"glyf": glyphs,
		"head": words(1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 3, em, 0, 0, 0, 0, 0, 0, 0, 0, 0, descent, em, ascent, 0, 8, 2, 1, 0),
		"hhea": words(1, 0, ascent, descent, 100, em, 0, 0, em, 1, 0, 0, 0, 0, 0, 0, 0, count),
		"hmtx": metrics,
		"loca": binary.BigEndian.AppendUint32(offsets, uint32(len(glyphs))),
		"maxp": words(1, 0, count, 256, 64, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0),
		"name": words(0, 1, 18, 3, 1, 0x409, 1, 8, 0, 'R', 'a', 'i', 'd'),
		"post": words(3, 0, 0, 0, -100, 50, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0),
	}), nil
}

// glyph encodes outlines of straight lines: where each ends, a flag per point, then the steps in x and in y.
func glyph(s shape) []byte {
	lo, hi := s.bounds()
	var ends, xs, ys []int
	var pen point
	for _, outline := range s {
		for _, p := range outline {
			xs, ys, pen = append(xs, int(p.x-pen.x)), append(ys, int(p.y-pen.y)), p
		}
		ends = append(ends, len(xs)-1)
	}
	return padded(slices.Concat(words(len(s), int(lo.x), int(lo.y), int(hi.x), int(hi.y)), words(ends...), words(0),
		bytes.Repeat([]byte{1}, len(xs)), words(xs...), words(ys...)))
}

// fontFile puts a directory in front of the tables.
func fontFile(tables map[string][]byte) []byte {
	n := len(tables)
	log := bits.Len(uint(n)) - 1
	directory := words(1, 0, n, 16<<log, log, 16*n-16<<log)
	var body []byte
	for _, tag := range slices.Sorted(maps.Keys(tables)) {
		table, sum := padded(tables[tag]), uint32(0)
		for word := range slices.Chunk(table, 4) {
			sum += binary.BigEndian.Uint32(word)
		}
		directory = append(directory, tag...)
		for _, v := range []uint32{sum, uint32(12 + 16*n + len(body)), uint32(len(tables[tag]))} {
			directory = binary.BigEndian.AppendUint32(directory, v)
		}
		body = append(body, table...)
	}
	return append(directory, body...)
}

func words(values ...int) (out []byte) {
	for _, v := range values {
		out = binary.BigEndian.AppendUint16(out, uint16(v))
	}
	return out
}

func padded(b []byte) []byte { return append(b, make([]byte, -len(b)&3)...) }
