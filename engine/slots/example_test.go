package slots_test

import (
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/ecs/save"
	"github.com/tendon/tendon/engine/slots"
)

type Score struct{ Points int }

func Example() {
	dir, err := os.MkdirTemp("", "slots")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	s := slots.OpenDir(dir) // A game calls slots.Open("its name").

	w := ecs.NewWorld()
	switch err := s.Load("auto", w); {
	case errors.Is(err, fs.ErrNotExist):
		fmt.Println("a new game")
	case errors.Is(err, save.ErrDamaged):
		fmt.Println(s.SetAside("auto"))
	case err != nil:
		log.Fatal(err)
	}
	ecs.Resource[Score](w).Points += 10
	if err := s.Save("auto", w); err != nil {
		log.Fatal(err)
	}
	fmt.Println(s.List())
	// Output:
	// a new game
	// [auto] <nil>
}

func ExampleSlots_Write() {
	dir, err := os.MkdirTemp("", "slots")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	s := slots.OpenDir(dir)

	fmt.Println(s.Write("settings", []byte("volume 7")))
	data, err := s.Read("settings")
	fmt.Println(string(data), err)
	fmt.Println(s.Delete("settings"))
	// Output:
	// <nil>
	// volume 7 <nil>
	// <nil>
}
