package sound

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math/bits"

	"github.com/jfreymuth/oggvorbis"
)

// maxDecodedSamples is the length past which an Ogg file stays compressed and is
// decoded as it plays: about ten seconds of stereo.
const maxDecodedSamples = 1 << 20

func loadOgg(file []byte) (*clip, error) {
	frames, err := checkOggPages(file)
	if err != nil {
		return nil, err
	}
	if !bytes.Contains(file[:min(len(file), 64)], []byte("\x01vorbis")) {
		return nil, errors.New("the Ogg file holds another codec, such as Opus; export it as Ogg Vorbis")
	}
	s := &oggStream{data: file}
	samples, err := s.next()
	if err != nil {
		return nil, err
	}
	c, err := newClip(s.reader.SampleRate(), s.reader.Channels())
	if err != nil {
		return nil, err
	}
	for len(samples) > 0 {
		if frames > uint64(maxDecodedSamples/c.channels) || len(c.samples) > maxDecodedSamples {
			c.samples, c.ogg = nil, file
			break
		}
		c.samples = append(c.samples, samples...)
		if samples, err = s.next(); err != nil {
			return nil, err
		}
	}
	return c, nil
}

// checkOggPages verifies the checksums up to the end of the stream, and returns
// its length in frames. That finds damage at a small part of the cost of decoding.
func checkOggPages(file []byte) (frames uint64, err error) {
	const headerSize, lastPage = 27, 4
	var mirror []byte
	for at := 0; ; {
		page, size := file[at:], headerSize
		if len(page) >= size {
			size += int(page[26])
		}
		if len(page) >= size {
			for _, segment := range page[headerSize:size] {
				size += int(segment)
			}
		}
		if len(page) < size {
			return 0, errors.New("the Ogg file is cut short; export it again")
		}
		// Ogg's checksum is the IEEE one with its bits in the other order, and no inversion.
		mirror = append(mirror[:0], page[:size]...)
		for i, b := range mirror {
			mirror[i] = bits.Reverse8(b)
		}
		clear(mirror[22:26])
		if bits.Reverse32(^crc32.Update(^uint32(0), crc32.IEEETable, mirror)) != binary.LittleEndian.Uint32(page[22:]) {
			return 0, fmt.Errorf("the Ogg file is damaged in the page at byte %d; export it again", at)
		}
		if page[5]&lastPage != 0 {
			return binary.LittleEndian.Uint64(page[6:]), nil
		}
		at += size
	}
}

// An oggStream decodes a file a stretch at a time.
type oggStream struct {
	data    []byte
	reader  *oggvorbis.Reader
	floats  [2048]float32
	samples [2048]int16
}

// next returns the next samples, which are good until the call after, or none at the end.
func (s *oggStream) next() (samples []int16, err error) {
	defer func() {
		// It also runs on the device's goroutine, where a panic would end the game.
		if p := recover(); p != nil {
			err = fmt.Errorf("%v", p)
		}
		if err != nil {
			samples, err = nil, fmt.Errorf("the Ogg file is damaged (%w); export it again", err)
		}
	}()
	if s.reader == nil {
		// A reader that cannot seek spares the decoder its search for the length.
		if s.reader, err = oggvorbis.NewReader(bytes.NewBuffer(s.data)); err != nil {
			return nil, err
		}
	}
	n := 0
	for n == 0 && err == nil {
		n, err = s.reader.Read(s.floats[:])
	}
	for i, v := range s.floats[:n] {
		s.samples[i] = quantize(float64(v))
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return s.samples[:n], err
}
