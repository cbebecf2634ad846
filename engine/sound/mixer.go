package sound

import (
	"slices"
	"sync"
	"time"
)

// MaxVoices is how many effects play at once. One more takes the place of the
// oldest that does not loop, or is dropped if they all do.
const MaxVoices = 64

const (
	sampleRate  = 48000
	blockFrames = 512 // mixed at a time; changes of volume are spread over a block
	frameBytes  = 8   // two float32 samples

	declickTime   = 5 * time.Millisecond
	crossFadeTime = 500 * time.Millisecond
	recoveryTime  = 250 * time.Millisecond // for the limiter to let go
	staleTime     = 500 * time.Millisecond // after which an effect that no device took is dropped
)

// Volumes are the player's settings, each from 0 to 1. They are plain data, so a
// settings file can hold them as JSON.
type Volumes struct {
	Master  float64 `json:"master"`
	Music   float64 `json:"music"`
	Effects float64 `json:"effects"`
}

// A Mixer sums the sounds of a whole game into one stream for the audio device.
// Where the sum would distort, it turns the stream down. It is safe for
// concurrent use.
type Mixer struct {
	mu       sync.Mutex
	volumes  Volumes
	voices   []voice // oldest first
	lastID   uint64
	rate     int
	limit    float32 // the limiter's gain
	lastRead time.Time
	block    [blockFrames]frame

	output output
}

type frame [2]float32

// NewMixer returns a mixer at full volume that is silent until [Mixer.Open].
func NewMixer() *Mixer { return &Mixer{volumes: Volumes{1, 1, 1}, rate: sampleRate, limit: 1} }

// Volumes returns the current settings.
func (m *Mixer) Volumes() Volumes {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.volumes
}

// SetVolumes changes the settings, also for what is already playing. Each is
// clamped to its range.
func (m *Mixer) SetVolumes(v Volumes) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.volumes = Volumes{clamp(v.Master, 0, 1, 0), clamp(v.Music, 0, 1, 0), clamp(v.Effects, 0, 1, 0)}
}

func (m *Mixer) play(c *clip, s settings, owner *link) Voice {
	m.mu.Lock()
	defer m.mu.Unlock()
	now := time.Now()
	m.dropUnheard(now)
	effects, oldest := 0, -1
	for i := range m.voices {
		if v := &m.voices[i]; !v.music {
			if effects++; oldest < 0 && (!v.loop || v.stopping()) {
				oldest = i
			}
		}
	}
	if effects >= MaxVoices {
		if oldest < 0 {
			return Voice{}
		}
		m.voices = slices.Delete(m.voices, oldest, oldest+1)
	}
	return m.add(voice{clip: c, settings: s, owner: owner, born: now, level: 1})
}

func (m *Mixer) playMusic(c *clip, s settings) {
	m.mu.Lock()
	defer m.mu.Unlock()
	s.loop = true
	level := 1.0
	for i := range m.voices {
		if v := &m.voices[i]; v.music && !v.stopping() {
			if v.clip == c {
				v.settings = s
				return
			}
			v.stop(crossFadeTime)
			level = 0
		}
	}
	// Music that is replaced before it was heard needs no fade.
	m.voices = slices.DeleteFunc(m.voices, func(v voice) bool { return v.music && !v.begun })
	if c != nil {
		m.add(voice{clip: c, settings: s, music: true, level: level, fade: 1 / crossFadeTime.Seconds()})
	}
}

func (m *Mixer) add(v voice) Voice {
	m.lastID++
	v.id = m.lastID
	m.voices = append(m.voices, v)
	m.connect()
	return Voice{m, v.id}
}

func (m *Mixer) stopLoops(owner *link) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for i := range m.voices {
		if v := &m.voices[i]; v.owner == owner && v.loop {
			v.stop(declickTime)
		}
	}
}

// dropUnheard ends effects while no device is reading: there may be none, or a
// browser may be waiting for a click. They would otherwise all burst out late.
func (m *Mixer) dropUnheard(now time.Time) {
	if now.Sub(m.lastRead) > staleTime {
		m.voices = slices.DeleteFunc(m.voices, func(v voice) bool {
			return v.stopping() || !v.loop && now.Sub(v.born) > staleTime
		})
	}
}
