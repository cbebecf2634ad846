package slots

import (
	"bytes"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/ecs/save"
)

// Save writes w to the slot. Called from a system, handler or task, it happens
// when the tick ends, and its error is that tick's.
func (s *Slots) Save(name string, w *ecs.World) error {
	return save.WhenIdle(w, func() error {
		var data bytes.Buffer
		if err := use("save", name, func() error { return save.Write(w, &data) }); err != nil {
			return err
		}
		return s.Write(name, data.Bytes())
	})
}

// Load reads the slot into w, as [save.Read] does. If the error is a
// [save.ErrDamaged], call [Slots.SetAside] before saving there again.
func (s *Slots) Load(name string, w *ecs.World) error {
	data, err := s.Read(name)
	if err != nil {
		return err
	}
	return use("load", name, func() error { return save.Read(w, bytes.NewReader(data)) })
}
