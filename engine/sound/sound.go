package sound

import (
	"time"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/systems/asset"
)

// link ties a world to the mixer of the program that runs it.
type link struct {
	_     struct{} `save:"-"`
	mixer *Mixer
}

// Attach makes m play the sounds of w, and stops the world's looping effects when
// it closes. The engine does so in every scene.
func (m *Mixer) Attach(w *ecs.World) {
	k := ecs.Resource[link](w)
	k.mixer = m
	ecs.Defer(w, func() { m.stopLoops(k) })
}

// Of returns the mixer of w. A world that was given none has a silent one.
func Of(w *ecs.World) *Mixer {
	k := ecs.Resource[link](w)
	if k.mixer == nil {
		k.mixer = NewMixer()
	}
	return k.mixer
}

// Play starts the named sound as an effect, over whatever else is playing. A file
// that cannot be loaded is reported through the asset library, which the engine
// shows on the screen, and the voice is then not playing.
func Play(w *ecs.World, name string, options ...Option) Voice {
	c, err := asset.Get(w, name, loadClip)
	if err != nil {
		return Voice{}
	}
	return Of(w).play(c, defaults().with(options), ecs.Resource[link](w))
}

// Music loops the named sound until the next call, whatever becomes of the
// scene, and fades from the music before. The empty name fades to silence. Naming
// the music that is playing only applies the options, so Music belongs in a Load
// system. If the file cannot be loaded it is reported as in [Play], and the music
// stays as it was.
func Music(w *ecs.World, name string, options ...Option) {
	var c *clip
	if name != "" {
		var err error
		if c, err = asset.Get(w, name, loadClip); err != nil {
			return
		}
	}
	Of(w).playMusic(c, defaults().with(options))
}

// Preload decodes sounds now, so that their first use costs no time and a bad file
// shows early. It returns the first error, and all are reported as in [Play].
func Preload(w *ecs.World, names ...string) (first error) {
	for _, name := range names {
		if _, err := asset.Get(w, name, loadClip); first == nil {
			first = err
		}
	}
	return first
}

// A Voice is one playing of an effect. The zero Voice is not playing.
type Voice struct {
	mixer *Mixer
	id    uint64
}

// Stop ends the sound, if it has not ended.
func (v Voice) Stop() { v.use(func(p *voice) { p.stop(declickTime) }) }

// Set changes the sound as it plays. What the options do not name stays as it is.
func (v Voice) Set(options ...Option) {
	v.use(func(p *voice) { p.settings = p.with(options) })
}

// Playing reports whether the sound has neither ended nor been stopped.
func (v Voice) Playing() (playing bool) {
	v.use(func(*voice) { playing = true })
	return playing
}

func (v Voice) use(fn func(*voice)) {
	if v.mixer == nil {
		return
	}
	v.mixer.mu.Lock()
	defer v.mixer.mu.Unlock()
	v.mixer.dropUnheard(time.Now())
	for i := range v.mixer.voices {
		if p := &v.mixer.voices[i]; p.id == v.id && !p.stopping() {
			fn(p)
		}
	}
}
