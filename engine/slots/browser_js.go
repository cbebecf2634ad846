package slots

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"syscall/js"

	"github.com/tendon/tendon/ecs/save"
)

// browser keeps each slot under a key of local storage. That holds only text,
// and about 5 MB of it for a site, so slots are compressed and in base64.
type browser struct {
	storage js.Value
	prefix  string
}

func userMedium(game string) (medium, error) {
	// A browser that blocks storage throws, and only a call turns that into a panic.
	storage, err := call(js.Global().Get("Reflect"), "get", js.Global(), "localStorage")
	if err == nil && !storage.Truthy() {
		err = errors.New("there is no local storage")
	}
	return browser{storage, "tendon/" + game + "/"}, err
}

// call returns what a JavaScript method throws as an error.
func call(on js.Value, method string, args ...any) (v js.Value, err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case js.Error:
			err = r
		default:
			panic(r)
		}
	}()
	return on.Call(method, args...), nil
}

func (b browser) get(name string) (string, error) {
	v, err := call(b.storage, "getItem", b.prefix+name)
	if err == nil && v.IsNull() {
		err = fs.ErrNotExist
	}
	return v.String(), err
}

func (b browser) set(name, text string) error {
	_, err := call(b.storage, "setItem", b.prefix+name, text)
	return err
}

func (b browser) read(name string) ([]byte, error) {
	text, err := b.get(name)
	if err != nil {
		return nil, err
	}
	unpacked, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(text)))
	var data []byte
	if err == nil {
		data, err = io.ReadAll(unpacked)
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", save.ErrDamaged, err)
	}
	return data, nil
}

func (b browser) write(name string, data []byte) error {
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, err := packer.Write(data)
	if err := errors.Join(err, packer.Close()); err != nil {
		return err
	}
	return b.set(name, base64.StdEncoding.EncodeToString(packed.Bytes()))
}

func (b browser) rename(from, to string) error {
	text, err := b.get(from)
	if err == nil {
		err = b.set(to, text)
	}
	if err != nil {
		return err
	}
	return b.remove(from)
}

func (b browser) remove(name string) error {
	_, err := call(b.storage, "removeItem", b.prefix+name)
	return err
}

func (b browser) names() (names []string, err error) {
	for i := range b.storage.Length() {
		if name, ok := strings.CutPrefix(b.storage.Call("key", i).String(), b.prefix); ok {
			names = append(names, name)
		}
	}
	return names, nil
}
