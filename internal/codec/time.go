package codec

import (
	"bytes"
	"encoding/binary"
	"strings"
	"time"
)

// yearOne is the zero time in Unix seconds. Counting from it makes the zero
// time all zero bytes, like every other zero value.
const yearOne = -62135596800

// maxZones bounds the look-ups in the zone database that one column can cause.
const maxZones = 1000

// instant is a saved time. Unlike time's own marshalling it keeps the zone's
// name, so that date arithmetic still follows daylight saving.
type instant struct {
	seconds, nanos, offset int64
	zone                   []byte
}

func appendTime(b []byte, t time.Time) []byte {
	_, offset := t.Zone()
	b = binary.AppendVarint(b, t.Unix()-yearOne)
	b = binary.AppendVarint(b, int64(t.Nanosecond()))
	b = binary.AppendVarint(b, int64(offset))
	return AppendString(b, zoneName(t))
}

// fixedMark starts the name of a fixed zone, which must not be looked up: the
// database's "CET" has summer time, and a time.FixedZone of that name has none.
const fixedMark = "="

func zoneName(t time.Time) string {
	switch t.Location() {
	case time.UTC:
		return ""
	case time.Local: //nolint:gosmopolitan // It is told apart since its name differs by machine.
		return "Local"
	}
	// A fixed zone with a place's name stands in for one that this machine lacks.
	name := t.Location().String()
	if start, end := t.ZoneBounds(); start.IsZero() && end.IsZero() && name != "Local" && !strings.Contains(name, "/") {
		return fixedMark + name
	}
	return name
}

func (r *Reader) instant() instant {
	return instant{r.varint(), r.varint(), r.varint(), r.Text()}
}

// fixed returns the time at its saved offset.
func (i instant) fixed() time.Time {
	t := time.Unix(i.seconds+yearOne, i.nanos).UTC()
	if i.offset == 0 && len(i.zone) == 0 {
		return t
	}
	return t.In(time.FixedZone(strings.TrimPrefix(string(i.zone), fixedMark), int(i.offset)))
}

// zones remembers look-ups by name. Nil stands for a zone that is not installed.
type zones map[string]*time.Location

// time returns the time in its named zone, if this machine agrees on its offset.
func (z zones) time(i instant) time.Time {
	t := i.fixed()
	zone, known := z[string(i.zone)]
	if !known && len(i.zone) > 0 && !bytes.HasPrefix(i.zone, []byte(fixedMark)) && len(z) < maxZones {
		zone, _ = time.LoadLocation(string(i.zone))
		z[string(i.zone)] = zone
	}
	if zone != nil {
		if _, offset := t.In(zone).Zone(); int64(offset) == i.offset {
			return t.In(zone)
		}
	}
	return t
}
