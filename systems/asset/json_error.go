package asset

import (
	"bytes"
	"encoding"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/tendon/tendon/internal/near"
)

func place(text []byte, offset int64) string {
	before := text[:min(max(int(offset), 0), len(text))]
	line := before[bytes.LastIndexByte(before, '\n')+1:]
	return fmt.Sprintf("line %d, column %d", bytes.Count(before, []byte("\n"))+1, utf8.RuneCount(line)+1)
}

func syntaxCause(text []byte, e *jsontext.SyntacticError) string {
	rest := text[min(max(int(e.ByteOffset), 0), len(text)):]
	next, size := utf8.DecodeRune(rest)
	after := bytes.TrimSpace(rest[size:])
	switch {
	case errors.Is(e.Err, jsontext.ErrDuplicateName):
		return fmt.Sprintf("field %s is given twice; remove one", fieldPath(e.JSONPointer))
	case errors.Is(e.Err, io.ErrUnexpectedEOF):
		return "the file ends too early; a closing bracket or quote is missing"
	case next == 0 || next == utf8.RuneError && size == 1:
		return "the text is not UTF-8; save the file as UTF-8"
	case next == '/' || next == '#':
		return "JSON has no comments; remove it"
	case next == ',' && len(after) > 0 && (after[0] == '}' || after[0] == ']'):
		return "JSON allows no comma after the last item; remove it"
	case strings.ContainsRune("'‘’“”", next):
		return fmt.Sprintf(`JSON has no %c quotes; use "`, next)
	}
	return e.Err.Error()
}

func valueCause(e *json.SemanticError) string {
	field := "field " + fieldPath(e.JSONPointer)
	if e.JSONPointer == "" {
		field = "the file"
	}
	t := e.GoType
	for t != nil && t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch {
	case t == nil:
		return e.Error()
	case errors.Is(e.Err, json.ErrUnknownName):
		names := fieldNames(t)
		if match := near.Match(e.JSONPointer.LastToken(), names); match != "" {
			return fmt.Sprintf("unknown %s; did you mean %q?", field, match)
		}
		return fmt.Sprintf("unknown %s; the fields here are %s", field, strings.Join(names, ", "))
	case errors.Is(e.Err, errNull):
		return field + " is null; give it a value or leave it out"
	case errors.Is(e.Err, strconv.ErrRange):
		return fmt.Sprintf("%s is %s, which does not fit in %s", field, e.JSONValue, t.Kind())
	case errors.Is(e.Err, strconv.ErrSyntax) && len(e.JSONValue) > 0:
		return fmt.Sprintf("%s must be %s, not %s", field, expected(t), e.JSONValue)
	case e.Err == nil:
		return fmt.Sprintf("%s must be %s, not %s", field, expected(t), found(e.JSONKind))
	}
	return fmt.Sprintf("%s: %v", field, e.Err)
}

// fieldPath spells a JSON pointer the way code would: waves[2].count.
func fieldPath(p jsontext.Pointer) string {
	var b strings.Builder
	for token := range p.Tokens() {
		if _, err := strconv.Atoi(token); err == nil {
			token = "[" + token + "]"
		} else if b.Len() > 0 {
			b.WriteByte('.')
		}
		b.WriteString(token)
	}
	return strconv.Quote(b.String())
}

func fieldNames(t reflect.Type) (names []string) {
	if t.Kind() != reflect.Struct {
		return nil
	}
	for _, f := range reflect.VisibleFields(t) {
		switch tag, _, _ := strings.Cut(f.Tag.Get("json"), ","); {
		case !f.IsExported() || tag == "-":
		case tag != "":
			names = append(names, tag)
		case !f.Anonymous:
			names = append(names, f.Name)
		}
	}
	return names
}

func expected(t reflect.Type) string {
	switch k := t.Kind(); {
	case k == reflect.String || reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]()):
		return "a string"
	case k == reflect.Bool:
		return "true or false"
	case k >= reflect.Int && k <= reflect.Int64:
		return "a whole number"
	case k >= reflect.Uint && k <= reflect.Uintptr:
		return "a whole number from 0 up"
	case k == reflect.Float32 || k == reflect.Float64:
		return "a number"
	case k == reflect.Slice || k == reflect.Array:
		return "a list"
	case k == reflect.Struct || k == reflect.Map:
		return "an object"
	}
	return "a " + t.String()
}

func found(k jsontext.Kind) string {
	switch k {
	case '"':
		return "a string"
	case '0':
		return "a number"
	case '[':
		return "a list"
	case '{':
		return "an object"
	}
	return k.String()
}
