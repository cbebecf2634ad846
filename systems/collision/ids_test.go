package collision

import (
	"testing"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/internal/kittest"
)

func TestProxiesStayInTheOrderOfSlotsThroughChurn(t *testing.T) {
	w := kittest.World(t, Module)
	dots := w.Prefab(components.Collider{Layer: 1, Mask: 2})
	var all []ecs.Entity
	dots.SpawnMany(fewProxies+40, func(_ int, e ecs.Entity) { all = append(all, e) })
	kittest.Run(t, w, 1)
	for _, i := range []int{7, 31, 2, 19, 11} {
		w.Destroy(all[fewProxies+i])
	}
	kittest.Run(t, w, 1)
	dots.SpawnMany(5, nil)
	kittest.Run(t, w, 1)

	next := int32(0)
	Of(w).all.Each(func(_ ecs.Entity, tr *track) {
		kittest.Equal(t, tr.id, next)
		next++
	})
	kittest.Equal(t, next, fewProxies+40)
}

func TestCollidersThatWanderOverManySlotsReuseProxies(t *testing.T) {
	w := kittest.World(t, Module)
	all := kittest.Population{N: 4 * fewProxies, Kinds: 1}.Spawn(t, w, func(int) []any { return nil })
	const live = fewProxies
	for i, e := range all {
		ecs.Add(w, e, components.Collider{Radius: 1})
		if i >= live {
			ecs.Remove[components.Collider](w, all[i-live])
		}
		if i%64 == 63 {
			kittest.Equal(t, len(Of(w).AtPoint(nil, vec{}, Filter{})), min(i+1, live))
		}
	}
	if n := len(Of(w).proxies); n > 2*live {
		t.Errorf("%d colliders have %d proxies", live, n)
	}
}
