package sound

import (
	"bytes"
	"errors"
	"fmt"
	"math"

	"github.com/tendon/tendon/systems/asset"
)

// A clip is a loaded sound. It never changes, so voices share it.
type clip struct {
	rate, channels int
	samples        []int16 // interleaved
	ogg            []byte  // in place of samples, for a long sound that is decoded as it plays
}

const fullScale = 1 << 15

func loadClip(f *asset.File) (*clip, error) {
	switch {
	case len(f.Data) == 0:
		return nil, errors.New("the file is empty")
	case bytes.HasPrefix(f.Data, []byte("RIFF")):
		return loadWAV(f.Data)
	case bytes.HasPrefix(f.Data, []byte("OggS")):
		return loadOgg(f.Data)
	}
	return nil, errors.New("it is not a WAV or Ogg Vorbis file; export it as one of those")
}

func newClip(rate, channels int) (*clip, error) {
	if channels < 1 || channels > 2 {
		return nil, fmt.Errorf("the sound has %d channels; export it as mono or stereo", channels)
	}
	if rate < 1000 || rate > 384000 {
		return nil, fmt.Errorf("the sample rate is %d Hz; export it at between 1,000 and 384,000 Hz", rate)
	}
	return &clip{rate: rate, channels: channels}, nil
}

func quantize(v float64) int16 {
	return int16(clamp(math.Round(v*fullScale), -fullScale, fullScale-1, 0))
}
