package main

import (
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ebitengine/oto/v3"
	"github.com/hajimehoshi/ebiten/v2/exp/vmhost"
)

const (
	deviceBuffer = 40 * time.Millisecond
	// readAhead covers the time that a game is busy with a tick or a frame.
	readAhead  = 100 * time.Millisecond
	frameBytes = 8
)

// speaker is the sound device, which a process can open only once. It is opened
// directly, because Ebitengine's audio package ends the program if there is none.
type speaker struct {
	opening, warning sync.Once
	rate             int
	context          atomic.Pointer[oto.Context]
}

// at returns the device if it is ready to play at a sample rate.
func (s *speaker) at(rate int) *oto.Context {
	s.opening.Do(func() {
		s.rate = rate
		go s.open()
	})
	if rate != s.rate {
		s.warning.Do(func() { warn(fmt.Errorf("the sample rate is now %d; start tendon dev again to hear the game", rate)) })
		return nil
	}
	return s.context.Load()
}

func (s *speaker) open() {
	context, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate: s.rate, ChannelCount: 2, Format: oto.FormatFloat32LE, BufferSize: deviceBuffer,
	})
	if err == nil {
		<-ready
		err = context.Err()
	}
	if err != nil {
		warn(fmt.Errorf("there is no audio device, so the game is silent: %w", err))
		return
	}
	s.context.Store(context)
}

// sound plays one guest's streams.
type sound struct {
	speaker *speaker
	players map[*vmhost.GuestAudioStream]*oto.Player // nil until the stream plays
}

func (s *sound) add(stream *vmhost.GuestAudioStream) {
	if s.players == nil {
		s.players = map[*vmhost.GuestAudioStream]*oto.Player{}
	}
	s.players[stream] = nil
}

func (s *sound) update(rate int) {
	for stream, player := range s.players {
		switch device := s.speaker.at(rate); {
		case player != nil && player.IsPlaying():
			player.SetVolume(stream.Volume())
		case stream.IsClosed():
			delete(s.players, stream)
		case stream.IsPlaying() && device != nil: // for the first time, or again after its end
			player = device.NewPlayer(stream)
			player.SetBufferSize(rate * int(readAhead) / int(time.Second) * frameBytes)
			player.SetVolume(stream.Volume())
			player.Play()
			s.players[stream] = player
		}
	}
}

func (s *sound) stop() {
	for _, player := range s.players {
		if player != nil {
			player.Pause()
		}
	}
}
