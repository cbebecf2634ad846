package bench

import (
	"testing"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/systems"
)

// timeGet times look-ups in shuffled order.
func timeGet(b *testing.B, get func(w *ecs.World, entities []ecs.Entity)) {
	sizes(b, func(b *testing.B, n int) {
		b.Run("bare", func(b *testing.B) {
			pos, order := make([]Position, n), shuffled(indexes(n))
			measure(b, n, func() {
				for _, i := range order {
					pos[i].X++
				}
			})
		})
		b.Run("tendon", func(b *testing.B) {
			w := ecs.NewWorld()
			entities := shuffled(fill(w, n, two...))
			measure(b, n, func() { get(w, entities) })
		})
	})
}

func storeGets(w *ecs.World, entities []ecs.Entity) {
	s := ecs.StoreOf[Position](w)
	for _, e := range entities {
		s.Get(e).X++
	}
}

func BenchmarkStoreGet(b *testing.B) { timeGet(b, storeGets) }

func BenchmarkGet(b *testing.B) {
	timeGet(b, func(w *ecs.World, entities []ecs.Entity) {
		for _, e := range entities {
			ecs.Get[Position](w, e).X++
		}
	})
}

var lifeCalls = [2]func(*Burn){func(*Burn) { sink++ }, func(*Burn) { sink-- }}

// bareLives writes and clears one value per item, with two indirect calls.
func bareLives(b *testing.B, n int) {
	b.Run("bare", func(b *testing.B) {
		values := make([]Burn, n)
		measure(b, n, func() {
			for i := range values {
				values[i] = Burn{Left: 3}
				lifeCalls[0](&values[i])
			}
			for i := range values {
				lifeCalls[1](&values[i])
				values[i] = Burn{}
			}
		})
	})
}

func timeAddRemove(b *testing.B, n int, hooks bool, components []any) {
	bareLives(b, n)
	b.Run("tendon", func(b *testing.B) {
		w := ecs.NewWorld()
		entities, burns := fill(w, n, components...), ecs.StoreOf[Burn](w)
		if hooks {
			countLives[Burn](w)
		}
		measure(b, n, func() {
			for _, e := range entities {
				burns.Add(e, Burn{Left: 3})
			}
			for _, e := range entities {
				burns.Remove(e)
			}
		})
	})
}

// BenchmarkAddRemove times an Add and a Remove, with Awake and Destroy systems.
func BenchmarkAddRemove(b *testing.B) {
	sizes(b, func(b *testing.B, n int) { timeAddRemove(b, n, true, two) })
}
func BenchmarkAddRemoveTen(b *testing.B)   { timeAddRemove(b, usual, true, ten) }
func BenchmarkAddRemovePlain(b *testing.B) { timeAddRemove(b, usual, false, two) }

// timeSpawn times a spawn and a Destroy. prepare returns the spawn.
func timeSpawn(b *testing.B, n int, prepare func(w *ecs.World) func(i int) ecs.Entity) {
	bareLives(b, n)
	b.Run("tendon", func(b *testing.B) {
		w := ecs.NewWorld()
		entities, spawn := make([]ecs.Entity, n), prepare(w)
		measure(b, n, func() {
			for i := range entities {
				entities[i] = spawn(i)
			}
			for _, e := range entities {
				w.Destroy(e)
			}
		})
	})
}

func fromPrefab(p *ecs.Prefab) func(int) ecs.Entity { return func(int) ecs.Entity { return p.Spawn() } }

// BenchmarkPrefab spawns two components, one with Awake and Destroy systems.
func BenchmarkPrefab(b *testing.B) {
	sizes(b, func(b *testing.B, n int) {
		timeSpawn(b, n, func(w *ecs.World) func(int) ecs.Entity {
			countLives[Position](w)
			return fromPrefab(w.Prefab(two...))
		})
	})
}

func BenchmarkPrefabTen(b *testing.B) {
	timeSpawn(b, usual, func(w *ecs.World) func(int) ecs.Entity { return fromPrefab(w.Prefab(ten...)) })
}

func BenchmarkPrefabLarge(b *testing.B) {
	timeSpawn(b, usual, func(w *ecs.World) func(int) ecs.Entity { return fromPrefab(w.Prefab(Large{})) })
}

// BenchmarkSpawn passes values that vary, which Go has to box.
func BenchmarkSpawn(b *testing.B) {
	timeSpawn(b, usual, func(w *ecs.World) func(int) ecs.Entity {
		return func(i int) ecs.Entity { return w.Spawn(Position{X: float64(i)}, Velocity{Y: float64(i)}) }
	})
}

func BenchmarkSpawnConstant(b *testing.B) {
	timeSpawn(b, usual, func(w *ecs.World) func(int) ecs.Entity {
		return func(int) ecs.Entity { return w.Spawn(Position{1, 2}, Velocity{3, 4}) }
	})
}

// BenchmarkBulk times SpawnMany and DestroyAll.
func BenchmarkBulk(b *testing.B) {
	sizes(b, func(b *testing.B, n int) {
		bareLives(b, n)
		b.Run("tendon", func(b *testing.B) {
			w := ecs.NewWorld()
			prefab, q := w.Prefab(two...), ecs.NewQuery[Position](w)
			measure(b, n, func() {
				prefab.SpawnMany(n, nil)
				q.DestroyAll()
			})
		})
	})
}

// BenchmarkTree builds a tree with eight children per entity, walks it and destroys it.
func BenchmarkTree(b *testing.B) {
	sizes(b, func(b *testing.B, n int) {
		b.Run("bare", func(b *testing.B) {
			children := make([][]int, n)
			measure(b, n, func() {
				for i := 1; i < n; i++ {
					children[(i-1)/8] = append(children[(i-1)/8], i)
				}
				for i := range children {
					for _, child := range children[i] {
						sink += int64(child)
					}
					children[i] = nil
				}
			})
		})
		b.Run("tendon", func(b *testing.B) {
			w := ecs.NewWorld()
			entities, prefab := make([]ecs.Entity, n), w.Prefab(two...)
			measure(b, n, func() {
				for i := range entities {
					if entities[i] = prefab.Spawn(); i > 0 && w.SetParent(entities[i], entities[(i-1)/8]) != nil {
						b.Fatal("SetParent failed")
					}
				}
				for _, e := range entities {
					for range w.Children(e) {
						sink++
					}
				}
				w.Destroy(entities[0])
			})
		})
	})
}

func BenchmarkNewWorld(b *testing.B) {
	b.Run("tendon", func(b *testing.B) {
		measure(b, 1, func() { ecs.NewWorld().Spawn(two...) })
	})
}

// BenchmarkReload reloads a module with one Load system.
func BenchmarkReload(b *testing.B) {
	sizes(b, func(b *testing.B, n int) {
		bareLives(b, n)
		b.Run("tendon", func(b *testing.B) {
			w := ecs.NewWorld()
			fill(w, n, two...)
			err := systems.Install(w, "loader", func(m *systems.Module) {
				systems.Load(m, func(*ecs.World, ecs.Entity, *Position) { sink++ })
			})
			measure(b, n, func() {
				if err != nil {
					b.Fatal(err)
				}
				err = systems.Reload(w)
			})
		})
	})
}

type (
	Team   int32
	Place  struct{ X, Y, Z float32 }
	Stats  struct{ Values [5]int64 }
	Named  struct{ Name string }
	Player struct{}
)

// BenchmarkPrefabMixed has no short path: odd sizes, a pointer, a tag, and five systems.
func BenchmarkPrefabMixed(b *testing.B) {
	timeSpawn(b, usual, func(w *ecs.World) func(int) ecs.Entity {
		countLives[Place](w)
		countLives[Stats](w)
		systems.Load(w, func(*ecs.World, ecs.Entity, *Named) { sink++ })
		return fromPrefab(w.Prefab(Team(1), Place{}, Stats{}, Named{"orc"}, Player{}))
	})
}

// BenchmarkSpawnInit gives each entity values of its own without boxing them.
func BenchmarkSpawnInit(b *testing.B) {
	timeSpawn(b, usual, func(w *ecs.World) func(int) ecs.Entity {
		prefab, pos, vel := w.Prefab(two...), ecs.StoreOf[Position](w), ecs.StoreOf[Velocity](w)
		return func(i int) (spawned ecs.Entity) {
			prefab.SpawnMany(1, func(_ int, e ecs.Entity) { pos.Get(e).X, vel.Get(e).Y, spawned = float64(i), float64(i), e })
			return spawned
		}
	})
}
