package asset_test

import (
	"fmt"
	"log"
	"strings"
	"testing/fstest"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/asset"
)

type Stats struct {
	Speed float64
	Armor int
}

type Enemy struct {
	Kind  string
	Stats Stats `save:"-"`
}

func Enemies(m *systems.Module) {
	systems.Load(m, func(w *ecs.World, e ecs.Entity, enemy *Enemy) {
		table := asset.Must(asset.JSON[map[string]Stats](w, "enemies.json"))
		enemy.Stats = table[enemy.Kind]
	})
}

func Example() {
	files := fstest.MapFS{"enemies.json": {Data: []byte(`{"bomber": {"speed": 40, "armor": 3}}`)}}

	library := asset.NewLibrary(files)
	defer library.Close()
	w := ecs.NewWorld()
	library.Attach(w)
	if err := systems.Install(w, "enemies", Enemies); err != nil {
		log.Fatal(err)
	}

	fmt.Println(ecs.Get[Enemy](w, w.Spawn(Enemy{Kind: "bomber"})).Stats)
	// Output: {40 3}
}

type Level struct{ Rows []string }

func LoadLevel(f *asset.File) (Level, error) {
	text, err := f.Text()
	return Level{Rows: strings.Fields(string(text))}, err
}

func ExampleGet() {
	w := ecs.NewWorld()
	asset.NewLibrary(fstest.MapFS{"levels/1.txt": {Data: []byte("#..#\r\n####\r\n")}}).Attach(w)

	level, err := asset.Get(w, "levels/1.txt", LoadLevel)
	fmt.Println(level.Rows, err)

	_, err = asset.Get(w, "Levels/1.txt", LoadLevel)
	fmt.Println(err)
	// Output:
	// [#..# ####] <nil>
	// asset: Levels/1.txt: file does not exist; letter case counts, did you mean "levels/1.txt"?
}

func ExamplePut() {
	w := ecs.NewWorld()
	asset.Put(w, "random level", Level{Rows: []string{"#.#"}})
	fmt.Println(asset.Get(w, "random level", LoadLevel))
	// Output: {[#.#]} <nil>
}
