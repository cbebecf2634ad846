package collision

import (
	"testing"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/kittest"
)

func TestProxiesStayInTheOrderOfSlotsThroughChurn(t *testing.T) {
	w := kittest.World(t, Module)
	dots := w.Prefab(components.Collider{})
	var all []ecs.Entity
	dots.SpawnMany(40, func(_ int, e ecs.Entity) { all = append(all, e) })
	kittest.Run(t, w, 1)
	for _, i := range []int{7, 31, 2, 19, 11} {
		w.Destroy(all[i])
	}
	kittest.Run(t, w, 1)
	dots.SpawnMany(5, nil)
	kittest.Run(t, w, 1)

	next := int32(0)
	Of(w).all.Each(func(_ ecs.Entity, tr *track) {
		kittest.Equal(t, tr.id, next)
		next++
	})
	kittest.Equal(t, next, 40)
}

func TestAColliderThatWandersOverManySlotsReusesProxies(t *testing.T) {
	w := kittest.World(t, Module)
	all := kittest.Population{N: 500, Kinds: 1}.Spawn(t, w, func(int) []any { return nil })
	for i, e := range all {
		if ecs.Add(w, e, components.Collider{Radius: 1}); i >= 10 {
			ecs.Remove[components.Collider](w, all[i-10])
		}
		kittest.Run(t, w, 1)
		kittest.Equal(t, len(Of(w).AtPoint(nil, vec{}, Filter{})), min(i+1, 10))
	}
	if n := len(Of(w).proxies); n > 22 {
		t.Errorf("10 colliders have %d proxies", n)
	}
}
