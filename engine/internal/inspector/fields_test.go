package inspector

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"
	"unsafe"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/systems"
)

func inspect[T any](t *testing.T, component T) (*desk, *T) {
	d := newDesk(t)
	e := d.w.Spawn(component)
	d.click(e.String())
	return d, ecs.Get[T](d.w, e)
}

func TestAnEditFiresChangeOnceAtTheNextTick(t *testing.T) {
	d, _ := inspect(t, Health{3})
	var changes string
	systems.Change(d.w, func(_ *ecs.World, _ ecs.Entity, h *Health, old Health) { changes += fmt.Sprint(old, *h) })
	d.click("Pause")
	d.edit("Points", "12")
	equal(t, changes, "")
	d.click("Step")
	d.click("Step")
	equal(t, changes, "{3} {12}")
}

type Scalars struct {
	Small  int8
	Mask   uint16
	Ratio  float32
	Wait   time.Duration
	Name   string
	On     bool
	At     components.Vec2
	hidden int
}

func TestEveryKindOfScalarIsEditable(t *testing.T) {
	d, c := inspect(t, Scalars{Name: "old"})
	for _, edit := range [][2]string{
		{"Small", " -010 "}, {"Mask", "0xff"}, {"Ratio", "2.5"}, {"Wait", "1m30s"},
		{"Name", ` Zoë "%d" `}, {"Y", "-1e3"}, {"hidden", "7"},
	} {
		d.edit(edit[0], edit[1])
	}
	d.clickAt(d.find("On", 1))
	equal(t, *c, Scalars{-10, 255, 2.5, 90 * time.Second, ` Zoë "%d" `, true, components.V(0, -1000), 7})
}

func TestABadNumberIsRefusedWithTheFix(t *testing.T) {
	d, c := inspect(t, Scalars{})
	for _, edit := range [][3]string{
		{"Small", "128", "a whole number from -128 to 127"}, {"Small", "1.5", "a whole number"},
		{"Mask", "-1", "from 0 to 65535"}, {"Ratio", "NaN", "a finite number"}, {"Ratio", "1e39", "a finite number"},
		{"Ratio", "2,5", "such as 2.5"}, {"Wait", "3", "with its unit"},
	} {
		d.edit(edit[0], edit[1])
		d.want(fmt.Sprintf("%s cannot be %q", edit[0], edit[1]), edit[2])
	}
	equal(t, *c, Scalars{})
	d.edit("Small", "1")
	d.wantNo("cannot")
}

func TestOnlyEnterAfterTypingWrites(t *testing.T) {
	d, c := inspect(t, Health{3})
	for _, end := range []func(){func() { d.press(ebiten.KeyEscape) }, func() { d.click("Entities") }} {
		d.clickAt(d.find("Points", 1))
		d.write("9")
		end()
		equal(t, c.Points, 3)
	}
	d.clickAt(d.find("Points", 1))
	c.Points = 4
	d.press(ebiten.KeyEnter)
	equal(t, c.Points, 4)
}

func TestEditingKeepsWhatWasNotTouched(t *testing.T) {
	long := strings.Repeat("line\n", 500)
	d, c := inspect(t, Scalars{Name: long})
	d.clickAt(d.find("Name", 1))
	d.press(ebiten.KeyHome, ebiten.KeyDelete, ebiten.KeyArrowRight)
	d.write("é")
	d.press(ebiten.KeyEnd, ebiten.KeyArrowLeft, ebiten.KeyBackspace, ebiten.KeyEnter)
	equal(t, c.Name, "iéne\n"+long[5:len(long)-2]+"\n")
}

func TestAnEntityThatDiesMidEditTakesNoWriteAndLeaksNoKeys(t *testing.T) {
	d, _ := inspect(t, Health{3})
	d.clickAt(d.find("Points", 1))
	d.w.Destroy(d.subject.selected)
	d.run(2)
	heir := d.w.Spawn(Health{5})
	d.write("9")
	d.press(ebiten.KeyEnter)
	keyboard, _ := d.Takes()
	equal(t, keyboard, true)
	d.want("destroyed", "Nothing was written")
	keyboard, _ = d.Takes()
	equal(t, keyboard, false)
	equal(t, ecs.Get[Health](d.w, heir).Points, 5)
}

type Nested struct {
	List  []int
	Table map[string]Health
	Boxed any
	Self  *Nested
}

func TestEditsReachThroughSlicesMapsInterfacesAndCycles(t *testing.T) {
	d, c := inspect(t, Nested{List: []int{5, 6}, Table: map[string]Health{"orc": {1}}, Boxed: 2.5})
	c.Self = c
	d.click("Table")
	d.click("orc")
	d.edit("Points", "8")
	d.edit("Boxed", "4")
	d.click("Self")
	d.click("List")
	d.edit("1", "7")
	equal(t, fmt.Sprint(c.List, c.Table, c.Boxed), "[5 7] map[orc:{8}] 4")
}

type moody int

func (moody) String() string { panic("no") }

type Odd struct {
	Fn      func()
	Ch      chan int
	Raw     unsafe.Pointer
	Z       complex128
	Nothing any
	Nil     *int
	Mood    moody
	Keys    map[float64]int
	Huge    []byte
	When    time.Time
	Loop    any
	Friend  ecs.Entity
}

func TestAnyValueCanBeShownAndOtherPackagesKeepTheirInsides(t *testing.T) {
	d, c := inspect(t, Odd{Fn: func() {}, Z: 1i, Keys: map[float64]int{math.NaN(): 1, 10: 2, 9: 3}, Huge: make([]byte, 1e6)})
	c.Loop, c.Friend = &c.Loop, d.w.Spawn(Health{42})
	d.click("When")
	d.click("Keys")
	d.want("Fn func()", "Ch nil", "Z (0+1i)", "Nothing nil", "9 3 10 2", "the first 1000 of 1000000")
	d.edit("ext", "5")
	d.edit("NaN", "5")
	equal(t, c.When.IsZero() && len(c.Keys) == 3, true)
	d.clickAt(d.find("Friend", 1))
	d.want("Points 42")
}
