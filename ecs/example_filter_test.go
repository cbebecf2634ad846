package ecs_test

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/tendon/tendon/ecs"
)

type (
	Flying  struct{}
	Armored struct{}
)

func ExampleFilter() {
	w := ecs.NewWorld()
	w.Spawn(Name("rat"))
	w.Spawn(Name("bat"), Flying{})
	w.Spawn(Name("crab"), Armored{})
	w.Spawn(Name("dragon"), Flying{}, Armored{})
	list := func(filters ...ecs.Filter) {
		var names []Name
		for _, name := range ecs.NewQuery[Name](w, filters...).All() {
			names = append(names, *name)
		}
		fmt.Println(names)
	}

	flying, armored := ecs.With[Flying](), ecs.With[Armored]()
	list(flying, ecs.Without[Armored]())
	list(ecs.AnyOf(flying, armored))
	list(ecs.Not(ecs.AllOf(flying, armored)))
	list(ecs.AnyOf(ecs.Exact(), ecs.AllOf(armored, ecs.Exact())))
	// Output:
	// [bat]
	// [bat crab dragon]
	// [rat bat crab]
	// [rat crab]
}

type Poisoned struct{}

func (Poisoned) Cure() string { return "antidote" }

func ExampleWithLayout() {
	w := ecs.NewWorld()
	w.Spawn(Name("knight"), Armored{})
	w.Spawn(Name("thief"), Poisoned{})

	ailment := reflect.TypeFor[interface{ Cure() string }]()
	ailing := ecs.NewQuery[Name](w, ecs.WithLayout(func(types []reflect.Type) bool {
		return slices.ContainsFunc(types, func(t reflect.Type) bool { return t.Implements(ailment) })
	}))
	for _, name := range ailing.All() {
		fmt.Println(*name)
	}
	// Output: thief
}

func ExampleWorld_Layouts() {
	w := ecs.NewWorld()
	w.Prefab(Flying{}).SpawnMany(3, nil)
	ecs.Add(w, w.Spawn(Flying{}), Armored{})

	for _, layout := range w.Layouts() {
		fmt.Println(layout)
	}
	// Output:
	// 3 × [ecs_test.Flying]
	// 1 × [ecs_test.Armored ecs_test.Flying]
}

func ExampleWorld_Entities() {
	w := ecs.NewWorld()
	w.Spawn(Name("bat"), Flying{})
	w.Spawn(Name("rat"))

	for e := range w.Entities(ecs.With[Flying]()) {
		for _, component := range w.Components(e) {
			fmt.Printf("%T\n", component)
		}
	}
	// Output:
	// *ecs_test.Flying
	// *ecs_test.Name
}

func ExampleQuery_DestroyAll() {
	w := ecs.NewWorld()
	w.Prefab(Flying{}).SpawnMany(1000, nil)
	w.Spawn(Flying{}, Armored{})

	ecs.NewQuery[Flying](w, ecs.Without[Armored]()).DestroyAll()
	fmt.Println(w.Len())
	// Output: 1
}

func ExampleQuery_EachParallel() {
	w := ecs.NewWorld()
	w.Prefab(Health{Now: 30}).SpawnMany(10_000, nil)

	wounded := ecs.NewQuery[Health](w)
	wounded.EachParallel(func(_ ecs.Entity, h *Health) { h.Now-- })
	_, first := wounded.First()
	fmt.Println(first.Now)
	// Output: 29
}
