package components_test

import (
	"fmt"

	"github.com/tendon/tendon/components"
)

func ExampleTransform() {
	tripled := components.NewTransform(components.V(100, 50), 0, components.V(3, 3))
	back, _ := tripled.Invert()

	p := tripled.Apply(components.V(2, 1))
	fmt.Println(p, back.Apply(p).Near(components.V(2, 1), 1e-9))
	// Output: (106, 53) true
}

func ExampleColor() {
	red, blue := components.Color{R: 1, A: 1}, components.Color{B: 1, A: 1}
	fmt.Printf("%+v\n", red.Lerp(blue, 0.25).WithAlpha(0.5))
	// Output: {R:0.75 G:0 B:0.25 A:0.5}
}
