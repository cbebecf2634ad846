package collision

import (
	"errors"
	"fmt"
)

// maxFaults is how many bad colliders and bodies one step names.
const maxFaults = 8

func (s *Space) note(err error) {
	if len(s.faults) < maxFaults {
		s.faults = append(s.faults, err)
	}
}

// report notes what is wrong with a collider, once until it is mended.
func (s *Space) report(src *source, err error) {
	if !src.reported {
		s.note(fmt.Errorf("collision: the Collider of %v has %w", src.entity, err))
	}
	src.reported = true
}

// raise turns what was reported into a fault. It comes last, so that the step is whole.
func (s *Space) raise() {
	if err := errors.Join(s.faults...); err != nil {
		s.faults = nil
		panic(err)
	}
}
