package inspector

import (
	"image"
	"testing"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/engine/internal/inspector/widget"
)

func TestChildrenShowInOrderOnceUnfolded(t *testing.T) {
	d := newDesk(t)
	ship := d.w.Spawn(Health{}, components.Position{})
	first, second := d.w.Spawn(ecs.ChildOf(ship), Alarm{}), d.w.Spawn(ecs.ChildOf(ship))
	d.w.Disable(second)
	d.wantNo("Alarm")
	d.clickAt(d.find("Health", 0).Sub(image.Pt(widget.ArrowWidth/2, 0)))
	d.want("Health Position " + ship.String() + " Alarm " + first.String() + " disabled no components " + second.String())
}

func TestSearchFindsByTypeTextAndHandle(t *testing.T) {
	d := newDesk(t)
	orc := d.w.Spawn(Health{}, components.Sprite{Image: "Orc.png"})
	elf := d.w.Spawn(ecs.ChildOf(orc), Health{}, components.Sprite{Image: "elf.png"})
	d.w.Spawn(components.Sprite{Image: "orc camp.png"})
	d.w.Disable(elf)
	d.update()
	for query, want := range map[string]string{
		"HEAL": "2 found", "orc": "2 found", " orc  health": "1 found Health Sprite " + orc.String(), "components.sprite": "3 found",
		elf.String(): "1 found disabled", elf.String() + "0": "No entity", "dragon": "No entity",
	} {
		d.search(query)
		d.want(want)
	}
}

func TestAHugeWorldShowsOnlyWhatFitsAndScrollsToItsEnd(t *testing.T) {
	d := newDesk(t)
	var last ecs.Entity
	d.w.Prefab(Health{}).SpawnMany(100_000, func(_ int, e ecs.Entity) { last = e })
	d.wantNo(last.String())
	d.next.Pointer, d.next.Wheel = image.Pt(1000, 300), -1e6
	d.want(last.String())
	if n := len(d.ui.Marks); n > 200 {
		t.Fatalf("the panel has %d marks", n)
	}
	d.clickAt(image.Pt(1277, 2*barHeight+32))
	d.wantNo(last.String())
}

func TestPickingFindsTheSmallestThingUnderThePointer(t *testing.T) {
	d := newDesk(t)
	d.scene.view = components.Transform{A: 2, D: 2, X: 100}
	at := func(x, y float64) components.Position { return components.Position{X: x, Y: y} }
	backdrop := d.w.Spawn(components.Shape{Size: components.V(2000, 2000), Layer: 5})
	ship := d.w.Spawn(at(100, 100), components.Sprite{}, components.Rotation{Angle: components.Radians(90)})
	gun := d.w.Spawn(ecs.ChildOf(ship), at(50, 0), components.Collider{Radius: 8})
	score := d.w.Spawn(at(10, 10), components.Text{Layer: 9, Origin: components.V(-0.5, -0.5)})
	spot := d.w.Spawn(at(200, 200))
	for p, want := range map[image.Point]ecs.Entity{
		{300, 218}: ship, {318, 200}: backdrop, {310, 310}: gun, {45, 22}: score, {503, 397}: spot,
	} {
		d.click("Pick")
		d.clickAt(p)
		equal(t, d.subject.selected, want)
		_, pointer := d.Takes()
		equal(t, pointer, true)
		d.want(want.String() + " ")
		_, pointer = d.Takes()
		equal(t, pointer, false)
	}
	equal(t, d.subject.tree.open[ship], true)
}
