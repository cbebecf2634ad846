package sound

import (
	"encoding/binary"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/tendon/tendon/systems/asset"
)

// The files in testdata are sine waves at half of full scale:
//
//	sox -n -r 22050 -c 1 -b 16 tone.wav synth 0.5 sine 440 vol 0.5 && oggenc -q 0 tone.wav
//	sox -n -r 48000 -c 2 -b 16 long.wav synth 12 sine 500 sine 250 vol 0.5 && oggenc -q -1 long.wav
func testFile(t testing.TB, name string) []byte {
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func pack(values ...any) (b []byte) {
	for _, v := range values {
		if s, ok := v.(string); ok {
			v = []byte(s)
		}
		b, _ = binary.Append(b, binary.LittleEndian, v)
	}
	return b
}

func chunk(id string, body []byte) []byte {
	return pack(id, uint32(len(body)), body, make([]byte, len(body)%2))
}

func formatChunk(encoding, channels uint16, rate uint32, bits uint16, extra ...any) []byte {
	size := channels * bits / 8
	return chunk("fmt ", append(pack(encoding, channels, rate, rate*uint32(size), size, bits), pack(extra...)...))
}

func wavFile(chunks ...[]byte) []byte { return chunk("RIFF", pack("WAVE", slices.Concat(chunks...))) }

func TestWAVReadsTheSameInEveryEncoding(t *testing.T) {
	pcm, plain := pack([]int16{16384, -32768}), formatChunk(wavInteger, 1, 8000, 16)
	in24 := chunk("data", []byte{0, 0, 0x40, 0, 0, 0x80})
	for name, file := range map[string][]byte{
		"8 bits":      wavFile(formatChunk(wavInteger, 1, 8000, 8), chunk("data", []byte{192, 0})),
		"16 bits":     wavFile(plain, chunk("data", pcm)),
		"24 bits":     wavFile(formatChunk(wavInteger, 1, 8000, 24), in24),
		"32 bits":     wavFile(formatChunk(wavInteger, 1, 8000, 32), chunk("data", pack([]int32{1 << 30, math.MinInt32}))),
		"float":       wavFile(formatChunk(wavFloat, 1, 8000, 32), chunk("data", pack([]float32{0.5, -7}))),
		"double":      wavFile(formatChunk(wavFloat, 1, 8000, 64), chunk("data", pack([]float64{0.5, -1}))),
		"extensible":  wavFile(formatChunk(wavExtensible, 1, 8000, 24, []uint16{22, 24, 4, 0, wavInteger}, [14]byte{}), in24),
		"with tags":   wavFile(chunk("JUNK", []byte("odd")), plain, chunk("data", pcm), []byte("ID3 and more")),
		"from a pipe": wavFile(plain, pack("data", uint32(math.MaxUint32), pcm)),
	} {
		if c, err := loadClip(&asset.File{Data: file}); err != nil || c.rate != 8000 || !slices.Equal(c.samples, []int16{16384, -32768}) {
			t.Errorf("%s: got %+v, %v", name, c, err)
		}
	}
}

func TestABadSoundNamesItsCause(t *testing.T) {
	data, long := chunk("data", make([]byte, 100)), testFile(t, "long.ogg")
	flipped := slices.Clone(long)
	flipped[len(flipped)-100] ^= 1
	for _, c := range []struct {
		file  []byte
		cause string
	}{
		{nil, "empty"},
		{[]byte("ID3\x04"), "not a WAV or Ogg Vorbis file"},
		{chunk("RIFF", []byte("WEBPVP8 ")), "not a WAV sound"},
		{wavFile(data), "no format or no samples"},
		{wavFile(formatChunk(wavInteger, 1, 8000, 16), data[:50]), "cut short"},
		{wavFile(formatChunk(wavInteger, 6, 8000, 16), data), "6 channels"},
		{wavFile(formatChunk(wavInteger, 1, 0, 16), data), "0 Hz"},
		{wavFile(formatChunk(2, 1, 8000, 4), data), "compressed"},
		{wavFile(formatChunk(wavInteger, 2, 8000, 16), chunk("data", []byte{1, 2})), "no samples"},
		{long[:len(long)-1], "cut short"},
		{flipped, "damaged in the page"},
	} {
		if _, err := loadClip(&asset.File{Data: c.file}); err == nil || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("got %v, want %q", err, c.cause)
		}
	}
}

func FuzzLoadClip(f *testing.F) {
	f.Add(testFile(f, "tone.ogg"))
	f.Add(wavFile(formatChunk(wavFloat, 2, 8000, 32), chunk("data", make([]byte, 16))))
	f.Fuzz(func(t *testing.T, file []byte) {
		c, err := loadClip(&asset.File{Data: file})
		if err != nil {
			return
		}
		m := NewMixer()
		m.play(c, defaults().with([]Option{Loop()}), nil)
		if p := peak(listen(m, 0.02), 0); !(p <= 1) {
			t.Errorf("peak %v", p)
		}
	})
}
