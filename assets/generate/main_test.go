package main

import (
	"bytes"
	"image"
	"image/png"
	"io/fs"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/tendon/tendon/assets"
)

// The scenery takes seconds to paint, so one file of each sort stands for the rest.
func TestFilesComeOutAsCommitted(t *testing.T) {
	if runtime.GOARCH != "amd64" {
		t.Skip("other processors may round the last bit differently")
	}
	for _, name := range []string{"fonts/raid.ttf", "images/bomb.png", "sounds/blast.wav"} {
		got, err := files()[name]()
		if err != nil {
			t.Fatal(err)
		}
		want, err := fs.ReadFile(assets.Embedded(), name)
		if err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(content(t, name, got), content(t, name, want)) {
			t.Errorf("%s differs; run go generate ./assets", name)
		}
	}
}

// content looks past a PNG's compression, which varies with the version of Go.
func content(t *testing.T, name string, data []byte) []byte {
	if filepath.Ext(name) != ".png" {
		return data
	}
	img, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return img.(*image.NRGBA).Pix
}
