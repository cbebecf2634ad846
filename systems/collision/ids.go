package collision

import "github.com/tendon/tendon/ecs"

// fewProxies is how many stay in the processor's cache, so that their order does not matter.
const fewProxies = 1024

// takeID returns a vacant proxy for e. Among many, a slot gets the one that it
// had before if it can, so that however entities come and go, a scan in the order
// of slots reads the proxies in order too. Others' are taken only while most are
// vacant, which keeps their number within twice the most colliders that there were.
func (s *Space) takeID(e ecs.Entity) int32 {
	if len(s.sources) < fewProxies {
		return s.anyID(0)
	}
	if missing := int(e.Index()) + 1 - len(s.lastID); missing > 0 {
		s.lastID = append(s.lastID, make([]int32, missing)...)
	}
	last := &s.lastID[e.Index()]
	if *last > 0 && s.sources[*last-1].entity.IsZero() {
		s.vacant--
	} else {
		*last = s.anyID(len(s.sources)/2) + 1
	}
	return *last - 1
}

// anyID returns a vacant proxy if there are more than reserved, or else a new one.
func (s *Space) anyID(reserved int) int32 {
	if s.vacant <= reserved {
		s.proxies, s.sources = append(s.proxies, proxy{}), append(s.sources, source{})
		return int32(len(s.sources) - 1)
	}
	for !s.sources[s.hand].entity.IsZero() {
		if s.hand++; int(s.hand) == len(s.sources) {
			s.hand = 0
		}
	}
	s.vacant--
	return s.hand
}
