package asset

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// JSON decodes the file into the value that v points to. Fields match by their
// `json` tag or their name, ignoring case, dashes and underscores. A
// time.Duration is written as a string, such as "1.5s". An unknown, repeated or
// mistyped field is an error that gives its line, its column and its path.
func (f *File) JSON(v any) error {
	text, err := f.Text()
	if err != nil {
		return err
	}
	if len(bytes.TrimSpace(text)) == 0 {
		return errors.New("the file is empty")
	}
	err = json.Unmarshal(text, v,
		json.RejectUnknownMembers(true),
		json.MatchCaseInsensitiveNames(true),
		json.WithUnmarshalers(json.JoinUnmarshalers(
			json.UnmarshalFromFunc(refuseNull),
			json.UnmarshalFromFunc(readDuration))))
	if e, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return fmt.Errorf("%s: %s", place(text, e.ByteOffset), syntaxCause(text, e))
	}
	if e, ok := errors.AsType[*json.SemanticError](err); ok {
		return fmt.Errorf("%s: %s", place(text, e.ByteOffset), valueCause(e))
	}
	return err
}

var errNull = errors.New("null")

// refuseNull keeps null from turning silently into a zero.
func refuseNull(d *jsontext.Decoder, v any) error {
	if d.PeekKind() == 'n' {
		switch reflect.TypeOf(v).Elem().Kind() {
		case reflect.Pointer, reflect.Slice, reflect.Map, reflect.Interface:
		default:
			return errNull
		}
	}
	return errors.ErrUnsupported
}

func readDuration(d *jsontext.Decoder, v *time.Duration) error {
	token, err := d.ReadToken()
	if err != nil {
		return err
	}
	if *v, err = time.ParseDuration(token.String()); err != nil {
		return fmt.Errorf(`%q is not a duration; give it a unit, as in "1.5s" or "200ms"`, token.String())
	}
	return nil
}
