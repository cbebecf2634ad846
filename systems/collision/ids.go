package collision

import "github.com/tendon/tendon/ecs"

// takeID returns a vacant proxy for e. A slot gets the one that it had before if
// it can, so that however entities come and go, a scan in the order of slots
// reads the proxies in order too. Others' are taken only while most are vacant,
// which keeps their number within twice the most colliders that there were.
func (s *Space) takeID(e ecs.Entity) int32 {
	if missing := int(e.Index()) + 1 - len(s.lastID); missing > 0 {
		s.lastID = append(s.lastID, make([]int32, missing)...)
	}
	id := s.lastID[e.Index()] - 1
	switch {
	case id >= 0 && s.sources[id].entity.IsZero():
		s.vacant--
	case s.vacant > len(s.sources)/2:
		for !s.sources[s.hand].entity.IsZero() {
			s.hand = (s.hand + 1) % int32(len(s.sources))
		}
		id = s.hand
		s.vacant--
	default:
		id = int32(len(s.sources))
		s.proxies, s.sources = append(s.proxies, proxy{}), append(s.sources, source{})
	}
	s.lastID[e.Index()] = id + 1
	return id
}
