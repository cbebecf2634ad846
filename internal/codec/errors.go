package codec

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// ErrDamaged is wrapped by every error that comes of bytes that no encoder wrote.
var ErrDamaged = errors.New("the save is damaged")

// Damaged returns an [ErrDamaged] with its cause.
func Damaged(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrDamaged, fmt.Sprintf(format, args...))
}

// pathError is a problem with one place inside a value.
type pathError struct {
	steps []string // innermost first
	err   error
}

func (e *pathError) Unwrap() error { return e.err }

func (e *pathError) Error() string { return e.path() + ": " + e.err.Error() }

func (e *pathError) path() string {
	const shown = 8
	steps := slices.Clone(e.steps)
	slices.Reverse(steps)
	if len(steps) > 2*shown {
		steps = slices.Replace(steps, shown, len(steps)-shown, "…")
	}
	return strings.Join(steps, "")
}

// At puts step in front of the path of err. It returns nil if err is nil.
func At(err error, step string) error {
	if err == nil {
		return nil
	}
	if p, ok := err.(*pathError); ok { //nolint:errorlint // A wrapped path is already part of a message.
		p.steps = append(p.steps, step)
		return p
	}
	return &pathError{[]string{step}, err}
}

func atIndex(err error, i int) error { return At(err, fmt.Sprintf("[%d]", i)) }

const skipFix = "tag the field `save:\"-\"` and rebuild it in Load"

// unsavableError is a type that no save can hold.
type unsavableError struct {
	typ reflect.Type
	// within is the path to the cause, if that is inside typ.
	within string
	// privateTo is the package of the outermost unexported field on the path.
	privateTo string
}

func (e *unsavableError) Error() string {
	if e.within != "" {
		return fmt.Sprintf("a %v cannot be saved, because of its %s; %s", e.typ, e.within, skipFix)
	}
	return fmt.Sprintf("a %v cannot be saved; %s", e.typ, skipFix)
}

// atField is At for a field of holder. A path that would lead into the private
// fields of another package, as into an image, ends at the field that can be tagged.
func atField(err error, holder reflect.Type, f reflect.StructField) error {
	if cause, ok := errors.AsType[*unsavableError](err); ok {
		if inner, ok := errors.AsType[*pathError](err); ok && cause.privateTo != "" && cause.privateTo != holder.PkgPath() {
			cause = &unsavableError{typ: f.Type, within: inner.path()}
			err = cause
		}
		if !f.IsExported() {
			cause.privateTo = f.PkgPath
		}
	}
	return At(err, "."+f.Name)
}

// guard turns a panic in a game's marshaller or migration into an error.
func guard(what string, fn func() error) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("%s panicked: %v", what, r)
		}
	}()
	if err := fn(); err != nil {
		return fmt.Errorf("%s: %w", what, err)
	}
	return nil
}
