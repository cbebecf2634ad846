package sound

import (
	"encoding/binary"
	"errors"
	"io"
	"log/slog"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/race"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/asset"
)

func TestMain(m *testing.M) {
	slog.SetDefault(slog.New(slog.DiscardHandler))
	m.Run()
}

// flat returns a tenth of a second at one level.
func flat(level float64) *fstest.MapFile {
	samples := slices.Repeat([]int16{quantize(level)}, sampleRate/10)
	return &fstest.MapFile{Data: wavFile(formatChunk(wavInteger, 1, sampleRate, 16), chunk("data", pack(samples)))}
}

func newWorld(t testing.TB) (*ecs.World, *Mixer) {
	w, m := ecs.NewWorld(), NewMixer()
	m.Attach(w)
	asset.NewLibrary(fstest.MapFS{
		"quarter.wav": flat(0.25), "half.wav": flat(0.5),
		"tone.ogg": {Data: testFile(t, "tone.ogg")}, "long.ogg": {Data: testFile(t, "long.ogg")},
	}).Attach(w)
	return w, m
}

// listen takes the device's part.
func listen(m *Mixer, seconds float64) []frame {
	frames := make([]frame, int(math.Round(seconds*sampleRate)))
	raw := make([]byte, len(frames)*frameBytes)
	if _, err := io.ReadFull(stream{m}, raw); err != nil {
		panic(err)
	}
	for i := range 2 * len(frames) {
		frames[i/2][i%2] = math.Float32frombits(binary.LittleEndian.Uint32(raw[4*i:]))
	}
	return frames
}

func peak(frames []frame, channel int) (p float32) {
	for _, f := range frames {
		p = max(p, f[channel], -f[channel])
	}
	return p
}

func hertz(frames []frame, channel int) float64 {
	crossings := 0
	for i := 1; i < len(frames); i++ {
		if frames[i-1][channel] < 0 && frames[i][channel] >= 0 {
			crossings++
		}
	}
	return float64(crossings) * sampleRate / float64(len(frames))
}

// wantLevel listens for a while, and checks the last frame.
func wantLevel(t *testing.T, m *Mixer, seconds float64, left, right float32) {
	t.Helper()
	frames := listen(m, seconds)
	if got := frames[len(frames)-1]; !(peak([]frame{{got[0] - left}, {got[1] - right}}, 0) < 0.01) {
		t.Errorf("got %v, want [%v %v]", got, left, right)
	}
}

func TestEffectsOverlapAndEndOnTime(t *testing.T) {
	w, m := newWorld(t)
	first := Play(w, "quarter.wav")
	wantLevel(t, m, 0.05, 0.25, 0.25)
	second := Play(w, "quarter.wav")
	wantLevel(t, m, 0.05, 0.5, 0.5)
	wantLevel(t, m, 1.0/sampleRate, 0.25, 0.25)
	if first.Playing() || !second.Playing() {
		t.Errorf("playing: %v and %v", first.Playing(), second.Playing())
	}
	first.Stop()
	wantLevel(t, m, 0.02, 0.25, 0.25)
	second.Stop()
	wantLevel(t, m, 0.02, 0, 0)
}

func TestVolumesApplyToWhatIsPlaying(t *testing.T) {
	w, m := newWorld(t)
	Music(w, "half.wav", Pan(-1))
	v := Play(w, "half.wav", Loop(), Pan(1), Volume(0.5))
	wantLevel(t, m, 0.3, 0.5, 0.25)
	m.SetVolumes(Volumes{Master: 0.5, Music: 0.5, Effects: 7})
	wantLevel(t, m, 0.03, 0.125, 0.125)
	v.Set(Volume(2), Pitch(math.NaN()), Pan(math.Inf(1)))
	wantLevel(t, m, 0.03, 0.125, 0.5)
	m.SetVolumes(Volumes{Master: math.NaN(), Music: 1, Effects: 1})
	wantLevel(t, m, 0.03, 0, 0)
}

func TestOggKeepsItsPitchAtAnyRate(t *testing.T) {
	for pitch, want := range map[float64]float64{1: 440, 2: 880, 0.5: 220} {
		w, m := newWorld(t)
		Play(w, "tone.ogg", Pitch(pitch))
		frames := listen(m, 0.2)
		if got, p := hertz(frames, 1), peak(frames, 1); math.Abs(got-want) > 15 || p < 0.45 || p > 0.6 {
			t.Errorf("pitch %v: %v Hz at %v, want %v Hz at 0.5", pitch, got, p, want)
		}
	}
}

func TestLongMusicIsStreamedAndLoopsWithNoGap(t *testing.T) {
	w, m := newWorld(t)
	Music(w, "long.ogg")
	if c := m.voices[0].clip; c.samples != nil {
		t.Error("the whole file was decoded")
	}
	frames := listen(m, 12.5)
	if left, right := hertz(frames, 0), hertz(frames, 1); math.Abs(left-500) > 2 || math.Abs(right-250) > 2 {
		t.Errorf("%v and %v Hz, want 500 and 250", left, right)
	}
	if !slices.Equal(frames[:sampleRate/2], frames[12*sampleRate:]) {
		t.Error("the second round does not start exactly where the first ends")
	}
}

func TestMusicFadesOverAndOutlivesItsScene(t *testing.T) {
	w, m := newWorld(t)
	Music(w, "tone.ogg") // replaced before it is heard
	Music(w, "half.wav")
	wantLevel(t, m, 0.6, 0.5, 0.5)
	Music(w, "half.wav")
	Music(w, "missing.ogg")
	if len(m.voices) != 1 || !m.voices[0].begun {
		t.Error("the music started again")
	}
	Music(w, "quarter.wav")
	wantLevel(t, m, 0.25, 0.375, 0.375)
	wantLevel(t, m, 0.3, 0.25, 0.25)

	next := ecs.NewWorld()
	m.Attach(next)
	hum := Play(w, "half.wav", Loop())
	if err := w.Close(); err != nil || hum.Playing() {
		t.Errorf("a loop outlived its world: %v", err)
	}
	wantLevel(t, m, 0.2, 0.25, 0.25)
	Music(next, "")
	if wantLevel(t, m, 0.6, 0, 0); len(m.voices) != 0 {
		t.Errorf("%d voices are left", len(m.voices))
	}
}

func TestAFloodOfEffectsIsBoundedAndDoesNotClip(t *testing.T) {
	w, m := newWorld(t)
	hum := Play(w, "half.wav", Loop())
	var last Voice
	for range 10 * MaxVoices {
		last = Play(w, "tone.ogg")
	}
	frames := listen(m, 0.1)
	if p := peak(frames, 0); len(m.voices) != MaxVoices || !hum.Playing() || !last.Playing() || p > 1.0001 || p < 0.9 {
		t.Errorf("%d voices, peak %v, loop playing %v, newest playing %v", len(m.voices), p, hum.Playing(), last.Playing())
	}
}

func TestWithNoDeviceEffectsEndAndDoNotBurstOutLater(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, m := newWorld(t)
		Music(w, "quarter.wav")
		v := Play(w, "half.wav")
		if time.Sleep(time.Second); v.Playing() {
			t.Error("an effect plays for ever")
		}
		Play(w, "half.wav")
		time.Sleep(time.Second)
		wantLevel(t, m, 0.01, 0.25, 0.25)
	})
}

func TestABadFileIsReportedAndPlaysNothing(t *testing.T) {
	w, _ := newWorld(t)
	v := Play(w, "Half.wav")
	v.Set(Volume(1))
	v.Stop()
	errs := asset.Of(w).Errors()
	if v.Playing() || len(errs) != 1 || !strings.Contains(errs[0].Error(), `did you mean "half.wav"`) {
		t.Errorf("playing %v, errors %v", v.Playing(), errs)
	}
	if Preload(w, "half.wav") != nil || Preload(w, "gone.wav", "half.wav") == nil {
		t.Error("Preload does not return the first error")
	}
}

func TestPlayingAndMixingAllocateNothing(t *testing.T) {
	if race.Enabled {
		t.Skip("the race detector allocates")
	}
	w, m := newWorld(t)
	raw := make([]byte, 4096)
	step := func() {
		Music(w, "half.wav")
		Play(w, "quarter.wav", Volume(0.5), Pitch(2)).Set(Pan(1))
		_, _ = stream{m}.Read(raw)
	}
	for range 20 {
		step()
	}
	if n := testing.AllocsPerRun(100, step); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestALoopTiedToItsComponentIsNotDoubledByReload(t *testing.T) {
	type motor struct{}
	w, m := newWorld(t)
	err := systems.Install(w, "motors", func(module *systems.Module) {
		systems.Load(module, func(w *ecs.World, e ecs.Entity, _ *motor) {
			ecs.Defer(w.Owner(e), Play(w, "quarter.wav", Loop()).Stop)
		})
	})
	w.Spawn(motor{})
	wantLevel(t, m, 0.05, 0.25, 0.25)
	if err := errors.Join(err, systems.Reload(w), systems.Reload(w)); err != nil {
		t.Fatal(err)
	}
	wantLevel(t, m, 0.2, 0.25, 0.25)
}

// BenchmarkMix mixes one second with every voice busy and streamed music.
func BenchmarkMix(b *testing.B) {
	w, m := newWorld(b)
	Music(w, "long.ogg")
	for range MaxVoices {
		Play(w, "tone.ogg", Loop())
	}
	raw := make([]byte, sampleRate*frameBytes)
	for b.Loop() {
		if _, err := io.ReadFull(stream{m}, raw); err != nil {
			b.Fatal(err)
		}
	}
}
