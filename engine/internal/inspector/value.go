package inspector

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tendon/tendon/ecs"
)

// maxElements is how many of a slice are listed, and the largest map that is.
const maxElements = 1000

// value is a component, or something that can be reached from one.
type value struct {
	reflect.Value
	name, path string
	// own is the package whose unexported fields may be edited: the component's,
	// if the game declares it. Those of other packages keep their invariants.
	own    string
	locked bool
	// store, if the value is part of a copy out of a map or an interface, puts
	// the copy back.
	store func()
}

func componentValue(v reflect.Value) value {
	t := v.Type()
	c := value{Value: v, name: typeName(t), path: t.PkgPath() + " " + t.String()}
	if originOf(t) == ofGame {
		c.own = t.PkgPath()
	}
	return c
}

func (v value) part(name string, inner reflect.Value) value {
	v.Value, v.name, v.path = inner, name, v.path+"\x00"+name
	return v
}

// copied makes v a copy that can be written to, which put then stores.
func (v value) copied(put func(reflect.Value)) value {
	held, outer := reflect.New(v.Type()).Elem(), v.store
	held.Set(v.Value)
	v.Value, v.store = held, func() {
		if put(held); outer != nil {
			outer()
		}
	}
	return v
}

// followed goes through an interface and a pointer, once each since they may loop.
func (v value) followed() value {
	if outer := v.Value; v.Kind() == reflect.Interface && !v.IsNil() {
		v.Value = v.Elem()
		v = v.copied(outer.Set)
	}
	if v.Kind() == reflect.Pointer && !v.IsNil() {
		v.Value, v.store = v.Elem(), nil
	}
	return v
}

func (v value) entity() (ecs.Entity, bool) {
	if v.Type() != reflect.TypeFor[ecs.Entity]() {
		return ecs.Entity{}, false
	}
	return reflect.TypeAssert[ecs.Entity](v.Value)
}

// size returns the number of fields or elements.
func (v value) size() int {
	switch v.Kind() {
	case reflect.Struct:
		if _, ok := v.entity(); !ok {
			return v.NumField()
		}
	case reflect.Slice, reflect.Array, reflect.Map:
		return v.Len()
	}
	return 0
}

// parts returns the fields or the elements, within [maxElements].
func (v value) parts() (parts []value) {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.size() {
			if field := v.Type().Field(i); field.Name != "_" {
				p := v.part(field.Name, reflect.NewAt(field.Type, v.Field(i).Addr().UnsafePointer()).Elem())
				p.locked = p.locked || !field.IsExported() && field.PkgPath != v.own
				parts = append(parts, p)
			}
		}
	case reflect.Slice, reflect.Array:
		for i := range min(v.Len(), maxElements) {
			parts = append(parts, v.part(strconv.Itoa(i), v.Index(i)))
		}
	case reflect.Map:
		for entry := v.MapRange(); v.Len() <= maxElements && entry.Next(); {
			key := entry.Key()
			p := v.part(fmt.Sprint(key), entry.Value())
			p.path += fmt.Sprintf("%#v", key) // two keys may print alike
			p.locked = p.locked || !key.Equal(key)
			parts = append(parts, p.copied(func(held reflect.Value) { v.SetMapIndex(key, held) }))
		}
		slices.SortFunc(parts, func(a, b value) int { return compareKeys(a.name, b.name, a.path, b.path) })
	}
	return parts
}

func compareKeys(a, b, tieA, tieB string) int {
	number := func(s string) float64 {
		if n, err := strconv.ParseFloat(s, 64); err == nil {
			return n
		}
		return math.Inf(1)
	}
	return cmp.Or(cmp.Compare(number(a), number(b)), cmp.Compare(tieA, tieB))
}

func (v value) number() bool { return v.CanInt() || v.CanUint() || v.CanFloat() }

func (v value) duration() bool { return v.Type() == reflect.TypeFor[time.Duration]() }

// exact returns a number or a string in the form that set takes.
func (v value) exact() string {
	switch {
	case v.duration():
		return time.Duration(v.Int()).String()
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10)
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10)
	case v.CanFloat():
		return strconv.FormatFloat(v.Float(), 'g', -1, v.Type().Bits())
	}
	return v.String()
}

// brief is exact with no more digits than the eye can follow.
func (v value) brief() string {
	switch {
	case v.duration() && time.Duration(v.Int()).Abs() > time.Millisecond:
		return time.Duration(v.Int()).Round(time.Millisecond).String()
	case !v.CanFloat():
		return v.exact()
	}
	if size := math.Abs(v.Float()); size >= 0.01 && size < 1e9 {
		return strconv.FormatFloat(math.Round(v.Float()*1e3)/1e3, 'f', -1, 64)
	}
	return strconv.FormatFloat(v.Float(), 'g', 3, 64)
}

// set parses text into a number or a string. After an error v is as it was.
func (v value) set(text string) error {
	if v.Kind() == reflect.String {
		v.SetString(text)
	} else if err := v.setNumber(strings.TrimSpace(text)); err != nil {
		return fmt.Errorf("%s cannot be %q; give %w", v.name, text, err)
	}
	v.written()
	return nil
}

func (v value) written() {
	if v.store != nil {
		v.store()
	}
}

func (v value) setNumber(text string) error {
	bits, base := v.Type().Bits(), 10 // a leading zero does not mean octal
	if strings.ContainsAny(text, "xXbB") {
		base = 0
	}
	switch {
	case v.duration():
		d, err := time.ParseDuration(text)
		if err != nil {
			return errors.New("a time with its unit, such as 1.5s or 200ms")
		}
		v.SetInt(int64(d))
	case v.CanInt():
		n, err := strconv.ParseInt(text, base, bits)
		if err != nil {
			return fmt.Errorf("a whole number from %d to %d", int64(-1)<<(bits-1), int64(math.MaxInt64)>>(64-bits))
		}
		v.SetInt(n)
	case v.CanUint():
		n, err := strconv.ParseUint(text, base, bits)
		if err != nil {
			return fmt.Errorf("a whole number from 0 to %d", uint64(math.MaxUint64)>>(64-bits))
		}
		v.SetUint(n)
	default:
		x, err := strconv.ParseFloat(text, bits)
		if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
			return errors.New("a finite number, such as 2.5")
		}
		v.SetFloat(x)
	}
	return nil
}
