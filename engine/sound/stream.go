package sound

import (
	"encoding/binary"
	"io"
	"math"
	"slices"
	"time"
)

// stream is the mixer's output, as little-endian float32 stereo.
type stream struct{ *Mixer }

func (s stream) Read(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.output.closed {
		return 0, io.EOF
	}
	now := time.Now()
	s.dropUnheard(now)
	s.lastRead = now
	block := s.block[:min(len(p)/frameBytes, blockFrames)]
	if len(block) > 0 {
		s.mix(block)
	}
	for i, f := range block {
		binary.LittleEndian.PutUint32(p[i*frameBytes:], math.Float32bits(f[0]))
		binary.LittleEndian.PutUint32(p[i*frameBytes+4:], math.Float32bits(f[1]))
	}
	return len(block) * frameBytes, nil
}

func (m *Mixer) mix(block []frame) {
	clear(block)
	for i := range m.voices {
		v, volume := &m.voices[i], m.volumes.Effects
		if v.music {
			volume = m.volumes.Music
		}
		v.mix(block, float64(m.rate), volume*m.volumes.Master)
	}
	m.voices = slices.DeleteFunc(m.voices, func(v voice) bool { return v.ended })

	recovery := float32(1 / (recoveryTime.Seconds() * float64(m.rate)))
	for i, f := range block {
		m.limit = min(m.limit+recovery, 1)
		if peak := max(f[0], -f[0], f[1], -f[1]); peak*m.limit > 1 {
			m.limit = 1 / peak
		}
		block[i] = frame{f[0] * m.limit, f[1] * m.limit}
	}
}
