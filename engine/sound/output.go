package sound

import (
	"log/slog"
	"runtime"
	"time"

	"github.com/ebitengine/oto/v3"
	"github.com/hajimehoshi/ebiten/v2/audio"
)

// output is a mixer's connection to the device. The mixer's lock guards it.
type output struct {
	open, connecting, closed bool
	player                   player // held, because a player that is collected stops
}

type player interface {
	Play()
	Pause()
}

// Open lets the mixer be heard. The engine calls it when the game starts to run.
// The device is opened in the background at the first sound. If there is none,
// that is logged once and the game goes on silently. A process can open only one
// mixer, unless it has made an audio.Context of its own: the mixer then plays
// through that.
func (m *Mixer) Open() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.output.open = true; len(m.voices) > 0 {
		m.connect()
	}
}

// Close silences the mixer for good.
func (m *Mixer) Close() {
	m.mu.Lock()
	p := m.output.player
	m.output.closed, m.output.player, m.voices = true, nil, nil
	m.mu.Unlock()
	if p != nil {
		p.Pause()
	}
}

// connect starts opening the device, once. The lock is held.
func (m *Mixer) connect() {
	if o := &m.output; !o.open || o.connecting || o.closed {
		return
	}
	m.output.connecting = true
	// Ebitengine's context ends the game if there is no device, so it is used only
	// where the game has chosen it, or where a host process plays the sound.
	context := audio.CurrentContext()
	if context == nil && guest {
		context = audio.NewContext(sampleRate)
	}
	if context != nil {
		m.rate = context.SampleRate()
	}
	go func() {
		p, err := newPlayer(context, stream{m})
		if err != nil {
			slog.Warn("sound: no audio device; the game goes on silently", "cause", err)
			return
		}
		m.mu.Lock()
		m.output.player = p
		m.mu.Unlock()
		p.Play()
	}()
}

func newPlayer(context *audio.Context, s stream) (player, error) {
	// What is mixed ahead delays every sound, but it must cover the most that the
	// device takes at once. A browser takes more, and on the game's own thread.
	device, ahead := 40*time.Millisecond, 50*time.Millisecond
	if runtime.GOOS == "js" {
		device, ahead = 0, 100*time.Millisecond
	}
	if context != nil {
		p, err := context.NewPlayerF32(s)
		if err != nil {
			return nil, err
		}
		p.SetBufferSize(100 * time.Millisecond) // its device has the default, larger buffer
		return p, nil
	}
	direct, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate: sampleRate, ChannelCount: 2, Format: oto.FormatFloat32LE, BufferSize: device,
	})
	if err != nil {
		return nil, err
	}
	<-ready
	if err := direct.Err(); err != nil {
		return nil, err
	}
	p := direct.NewPlayer(s)
	p.SetBufferSize(int(ahead*sampleRate/time.Second) * frameBytes)
	return p, nil
}
