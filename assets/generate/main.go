// Generate draws Night Raid's pictures and font and synthesises its sounds. Every run writes the same files.
//
// Run it with go generate ./assets.
package main

import (
	"bytes"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
)

func main() {
	for name, content := range files() {
		if err := write(name, content); err != nil {
			fmt.Fprintf(os.Stderr, "generate: %s: %v\n", name, err)
			os.Exit(1)
		}
	}
}

// A file makes the bytes of one asset.
type file func() ([]byte, error)

func files() map[string]file {
	all := map[string]file{"fonts/raid.ttf": trueType}
	for name, draw := range pictures() {
		all["images/"+name+".png"] = func() ([]byte, error) {
			var out bytes.Buffer
			encoder := png.Encoder{CompressionLevel: png.BestCompression}
			err := encoder.Encode(&out, draw().image())
			return out.Bytes(), err
		}
	}
	for name, play := range sounds() {
		all["sounds/"+name+".wav"] = func() ([]byte, error) { return play().wav() }
	}
	return all
}

func pictures() map[string]func() *canvas {
	return map[string]func() *canvas{
		"sky": sky, "clouds-far": farClouds, "clouds-near": nearClouds,
		"city-far": farCity, "city-mid": midCity, "city-near": nearCity,
		"player": player, "bomber": bomber, "hornet": hornet, "diver": diver, "rocket": rocket,
		"airship": airship, "turret": turret, "bomb": bomb,
		"tracer": tracer, "flak": flak, "glow": glow, "mote": mote, "smoke": smoke, "beam": beam, "explosion": explosion,
		"icons": icons, "logo": logo,
	}
}

func sounds() map[string]func() track {
	return map[string]func() track{
		"shot": shot, "flak": flakShot, "hit": hit, "hurt": hurt, "blast": blast, "rumble": rumble,
		"whistle": whistle, "siren": siren, "stall": stall, "pickup": pickup, "click": click,
		"win": win, "lose": lose, "title": titleMusic, "battle": battleMusic,
	}
}

func write(name string, content file) error {
	data, err := content()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	return os.WriteFile(name, data, 0o644)
}
