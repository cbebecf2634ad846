package bench

import (
	"slices"
	"strconv"
	"testing"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
)

const batch = 1024

type Ping struct{ N int64 }

func (p Ping) Key() int64 { return p.N }

func onPing(_ *ecs.World, p Ping) { sink += p.N }

func barePings(b *testing.B, handlers int) {
	b.Run("bare", func(b *testing.B) {
		all := slices.Repeat([]func(*ecs.World, Ping){onPing}, handlers)
		measure(b, batch, func() {
			for range batch {
				for _, handler := range all {
					handler(nil, Ping{1})
				}
			}
		})
	})
}

func BenchmarkPublish(b *testing.B) {
	for _, handlers := range []int{1, 8} {
		b.Run(strconv.Itoa(handlers), func(b *testing.B) {
			barePings(b, handlers)
			b.Run("tendon", func(b *testing.B) {
				w := ecs.NewWorld()
				for range handlers {
					events.Subscribe(w, onPing)
				}
				measure(b, batch, func() {
					for range batch {
						events.Publish(w, Ping{1})
					}
				})
			})
		})
	}
}

// BenchmarkKeyed publishes to random keys, against a map of functions.
func BenchmarkKeyed(b *testing.B) {
	for _, keys := range []int{10, 100_000} {
		b.Run(strconv.Itoa(keys)+"/bare", func(b *testing.B) {
			handlers, d := map[int64]func(*ecs.World, Ping){}, dice(1)
			for key := range keys {
				handlers[int64(key)] = onPing
			}
			measure(b, batch, func() {
				for range batch {
					ping := Ping{int64(d.roll(keys))}
					handlers[ping.N](nil, ping)
				}
			})
		})
		b.Run(strconv.Itoa(keys)+"/tendon", func(b *testing.B) {
			w, d := ecs.NewWorld(), dice(1)
			for key := range keys {
				events.SubscribeKey(w, int64(key), onPing)
			}
			measure(b, batch, func() {
				for range batch {
					events.Publish(w, Ping{int64(d.roll(keys))})
				}
			})
		})
	}
}

func onDamage(_ *ecs.World, _ ecs.Entity, h *Health, d Damage) { h.Now -= d.Amount }

func timeOn(b *testing.B, targets func(w *ecs.World) []ecs.Entity, opts ...systems.Option) {
	b.Run("bare", func(b *testing.B) {
		health, order := make([]Health, usual), shuffled(indexes(usual))
		handlers := []func(*ecs.World, ecs.Entity, *Health, Damage){onDamage}
		measure(b, usual, func() {
			for _, i := range order {
				handlers[0](nil, ecs.Entity{}, &health[i], Damage{Amount: 1})
			}
		})
	})
	b.Run("tendon", func(b *testing.B) {
		w := ecs.NewWorld()
		systems.On(w, onDamage, opts...)
		entities := shuffled(targets(w))
		measure(b, usual, func() {
			for _, e := range entities {
				events.Publish(w, Damage{e, 1})
			}
		})
	})
}

func BenchmarkOn(b *testing.B) {
	timeOn(b, func(w *ecs.World) []ecs.Entity { return fill(w, usual, Health{}) })
}

// BenchmarkOnBubbling sends each event to a grandchild of its receiver.
func BenchmarkOnBubbling(b *testing.B) {
	timeOn(b, func(w *ecs.World) []ecs.Entity {
		entities := fill(w, usual, Health{})
		for i, e := range entities {
			entities[i] = w.Spawn(ecs.ChildOf(w.Spawn(ecs.ChildOf(e))))
		}
		return entities
	}, systems.Bubble())
}

func BenchmarkOnAll(b *testing.B) {
	barePings(b, 1)
	b.Run("tendon", func(b *testing.B) {
		w := ecs.NewWorld()
		fill(w, usual, Health{})
		systems.OnAll(w, onDamage)
		measure(b, usual, func() { events.Publish(w, Damage{Amount: 1}) })
	})
}

// BenchmarkEnqueue times queueing and delivery, against a slice.
func BenchmarkEnqueue(b *testing.B) {
	b.Run("bare", func(b *testing.B) {
		var queue []Ping
		handlers := []func(*ecs.World, Ping){onPing}
		measure(b, batch, func() {
			for range batch {
				queue = append(queue, Ping{1})
			}
			for _, ping := range queue {
				handlers[0](nil, ping)
			}
			queue = queue[:0]
		})
	})
	b.Run("tendon", func(b *testing.B) {
		w := ecs.NewWorld()
		events.Subscribe(w, onPing)
		measure(b, batch, func() {
			for range batch {
				events.Enqueue(w, Ping{1})
			}
			tick(b, w)
		})
	})
}

// BenchmarkPost times posting and delivery, against a buffered channel.
func BenchmarkPost(b *testing.B) {
	b.Run("bare", func(b *testing.B) {
		queue := make(chan Ping, batch)
		measure(b, batch, func() {
			for range batch {
				queue <- Ping{1}
			}
			for range batch {
				onPing(nil, <-queue)
			}
		})
	})
	b.Run("tendon", func(b *testing.B) {
		w := ecs.NewWorld()
		events.Subscribe(w, onPing)
		measure(b, batch, func() {
			for range batch {
				if err := events.Post(w, Ping{1}); err != nil {
					b.Fatal(err)
				}
			}
			tick(b, w)
		})
	})
}

func BenchmarkInvoke(b *testing.B) {
	barePings(b, 1)
	b.Run("tendon", func(b *testing.B) {
		w := ecs.NewWorld()
		events.Handle(w, func(_ *ecs.World, p Ping) (int64, error) { return p.N, nil })
		measure(b, batch, func() {
			for range batch {
				n, _ := events.Invoke[int64](w, Ping{1})
				sink += n
			}
		})
	})
}
