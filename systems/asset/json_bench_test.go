package asset_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/tendon/tendon/systems/asset"
)

func BenchmarkJSON(b *testing.B) {
	for _, n := range []int{100, 10_000} {
		data := []byte("[" + strings.Repeat(`{"speed": 40.5, "armor": 3},`, n-1) + "{}]")
		for _, side := range []struct {
			name   string
			decode func(v any) error
		}{
			{"bare", func(v any) error { return json.Unmarshal(data, v) }},
			{"tendon", (&asset.File{Data: data}).JSON},
		} {
			b.Run(fmt.Sprintf("%d/%s", n, side.name), func(b *testing.B) {
				for b.Loop() {
					var all []Stats
					if err := side.decode(&all); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
