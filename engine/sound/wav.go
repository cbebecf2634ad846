package sound

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

const (
	wavInteger    = 1
	wavFloat      = 3
	wavExtensible = 0xfffe
)

// loadWAV reads the encodings that sound editors export. Ebitengine's own reader
// takes only 8 and 16 bits.
func loadWAV(file []byte) (*clip, error) {
	format, data, err := wavChunks(file)
	if err != nil {
		return nil, err
	}
	le := binary.LittleEndian
	c, err := newClip(int(le.Uint32(format[4:])), int(le.Uint16(format[2:])))
	if err != nil {
		return nil, err
	}
	encoding, bits := le.Uint16(format), int(le.Uint16(format[14:]))
	if encoding == wavExtensible && len(format) >= 26 {
		encoding = le.Uint16(format[24:])
	}
	var sample func(b []byte) int16
	switch size := bits / 8; {
	case encoding == wavInteger && bits == 8:
		sample = func(b []byte) int16 { return (int16(b[0]) - 128) << 8 }
	case encoding == wavInteger && (bits == 16 || bits == 24 || bits == 32):
		sample = func(b []byte) int16 { return int16(le.Uint16(b[size-2:])) }
	case encoding == wavFloat && bits == 32:
		sample = func(b []byte) int16 { return quantize(float64(math.Float32frombits(le.Uint32(b)))) }
	case encoding == wavFloat && bits == 64:
		sample = func(b []byte) int16 { return quantize(math.Float64frombits(le.Uint64(b))) }
	default:
		return nil, fmt.Errorf("the WAV file is compressed or unusual (encoding %d, %d bits); export it as 16-bit PCM", encoding, bits)
	}
	c.samples = make([]int16, len(data)/(bits/8*c.channels)*c.channels)
	if len(c.samples) == 0 {
		return nil, errors.New("the WAV file has no samples; export it again")
	}
	for i := range c.samples {
		c.samples[i] = sample(data[i*(bits/8):])
	}
	return c, nil
}

// wavChunks returns the format chunk, of at least 16 bytes, and the samples.
func wavChunks(file []byte) (format, data []byte, err error) {
	if len(file) < 12 || string(file[8:12]) != "WAVE" {
		return nil, nil, errors.New("it is a RIFF file but not a WAV sound; export it as WAV or Ogg Vorbis")
	}
	for rest := file[12:]; len(rest) >= 8 && (format == nil || data == nil); {
		id, size := string(rest[:4]), uint64(binary.LittleEndian.Uint32(rest[4:]))
		rest = rest[8:]
		// A program that writes to a pipe cannot go back to fill in the size, and leaves a huge one.
		if id == "data" && size >= 1<<30 {
			size = uint64(len(rest))
		}
		if size > uint64(len(rest)) {
			return nil, nil, fmt.Errorf("the WAV file is cut short: its %q chunk has %d of %d bytes; export it again", id, len(rest), size)
		}
		switch id {
		case "fmt ":
			format = rest[:size]
		case "data":
			data = rest[:size]
		}
		rest = rest[min(size+size%2, uint64(len(rest))):]
	}
	if len(format) < 16 || data == nil {
		return nil, nil, errors.New("the WAV file has no format or no samples; export it again")
	}
	return format, data, nil
}
