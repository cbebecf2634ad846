package logic_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/tendon/tendon/components"
	"github.com/tendon/tendon/demo/logic"
	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
	"github.com/tendon/tendon/systems/input"
	"github.com/tendon/tendon/systems/numeric"
)

func TestRaidWaitsForEveryHandlerOfItsWarning(t *testing.T) {
	n := newNight(t, 1, func(m *systems.Module) {
		events.SubscribeAsync(m, func(t *events.Task, _ logic.Warning) error {
			t.Sleep(10 * time.Second)
			return nil
		})
	})
	if ticks := n.until(func() bool { return len(all[logic.Enemy](n)) > 0 }); ticks < 600 || ticks > 605 {
		t.Errorf("the first enemy came after %d ticks, want 600", ticks)
	}
}

func TestRaidEndsWithItsSubscriptions(t *testing.T) {
	for _, end := range []logic.Signal{logic.Win, logic.GameOver} {
		calm, n := calmNight(t), newNight(t, 1)
		logic.Announce(n.World, end)
		n.step(600)
		if len(all[logic.AirRaid](n))+len(all[logic.Enemy](n)) > 0 {
			t.Errorf("the raid went on after signal %d", end)
		}
		if got, want := registered(n), registered(calm); got != want {
			t.Errorf("%d things are registered after signal %d, want %d", got, end, want)
		}
	}
}

func TestEmptyTankStallsThePlaneUntilItRefills(t *testing.T) {
	n := calmNight(t)
	empty := n.count(logic.EnergyEmpty)
	input.Player(n.World, 0).Hold(logic.Fire, 1)
	n.until(func() bool { return n.status().Stalled })
	at := ecs.Get[components.Position](n.World, n.run.Player)
	height := at.Y

	n.step(90)
	if shots := len(all[logic.Shot](n)); shots > 0 || at.Y < height+50 || *empty != 1 {
		t.Errorf("stalled: %d shots, sank by %g, %d signals", shots, at.Y-height, *empty)
	}
	n.until(func() bool { return len(all[logic.Shot](n)) > 0 })
	if s := n.status(); s.Stalled || s.Energy < .35 {
		t.Errorf("the gun fired again at %+v", s)
	}
}

func TestBoostTradesEnergyForSpeed(t *testing.T) {
	fly := func(boost float64) (x, energy float64) {
		n := calmNight(t)
		input.Player(n.World, 0).Hold(logic.Right, 1)
		input.Player(n.World, 0).Hold(logic.Boost, boost)
		n.step(60)
		return ecs.Get[components.Position](n.World, n.run.Player).X, n.status().Energy
	}
	slow, full := fly(0)
	fast, left := fly(1)
	if fast < slow+200 || full != 1 || left > .8 {
		t.Errorf("cruising reached %g with %g energy, and boosting %g with %g", slow, full, fast, left)
	}
}

func TestPlaneFollowsThePointerAndStaysInTheSky(t *testing.T) {
	n := calmNight(t)
	at := ecs.Get[components.Position](n.World, n.run.Player)
	input.MovePointer(n.World, components.V(700, 200))
	input.Player(n.World, 0).Tap(logic.Follow)
	n.step(240)
	if !at.Vec().Near(components.V(700, 200), 2) {
		t.Errorf("the plane is at %v, not at the pointer", at)
	}
	input.Player(n.World, 0).Hold(logic.Left, 1)
	n.step(600)
	if math.Abs(at.X-60) > 1 {
		t.Errorf("the plane is at %v, not at the edge", at)
	}
}

func TestOnlyBombsThatLandHurtTheCity(t *testing.T) {
	n := calmNight(t)
	n.launch(logic.BombKind, 900, 300)
	n.kill(all[logic.Bomb](n)[0])
	n.launch(logic.BombKind, 900, 300)
	n.step(300)
	if got := n.status().City; got != .97 {
		t.Errorf("the city is at %g, want one bomb's damage", got)
	}
}

func TestAirshipIsExposedOnceItsTurretsAreShotOffOneByOne(t *testing.T) {
	n := calmNight(t)
	n.launch(logic.AirshipKind, 800, 320)
	boss, exposed := n.run.Boss, 0
	events.Subscribe(n.World, func(*ecs.World, logic.Exposed) { exposed++ })
	input.Player(n.World, 0).Hold(logic.Fire, 1)
	n.step(120)

	turrets := slices.Collect(n.Children(boss))
	for i, turret := range turrets {
		if exposed > 0 || ecs.Get[logic.Health](n.World, boss).Now < ecs.Get[logic.Health](n.World, boss).Max {
			t.Fatalf("the hull was open with %d turrets left", len(turrets)-i)
		}
		n.kill(turret)
		if left := len(all[logic.Turret](n)); left != len(turrets)-i-1 {
			t.Fatalf("%d turrets are left after shooting %d", left, i+1)
		}
	}
	before := n.status().Boss
	n.step(120)
	if len(turrets) != 5 || exposed != 1 || n.status().Boss >= before {
		t.Errorf("%d turrets, exposed %d times, at %+v", len(turrets), exposed, n.status())
	}
}

func TestOverdriveNeverStacksAndComesOffExactly(t *testing.T) {
	n := calmNight(t)
	rate := func() float64 { return numeric.Get(n.World, n.run.Player, logic.FireRate) }
	usual := rate()
	ecs.Add(n.World, n.run.Player, logic.Overdrive{})
	once := rate()
	n.step(300)
	ecs.Add(n.World, n.run.Player, logic.Overdrive{})
	n.step(300)
	if once <= usual || rate() != once {
		t.Errorf("the rate went from %g to %g to %g", usual, once, rate())
	}
	n.step(130)
	if rate() != usual {
		t.Errorf("the rate is %g afterwards, want %g", rate(), usual)
	}
}

func TestEveryUpgradeRaisesItsStatAndStartsTheNextBattle(t *testing.T) {
	for i, upgrade := range logic.Upgrades() {
		n := calmNight(t)
		next, before := n.count(logic.NextBattle), numeric.Get(n.World, n.run.Player, upgrade.Stat)
		events.Publish(n.World, logic.AllClear{})
		ecs.Get[logic.Offer](n.World, all[logic.Offer](n)[0]).Choices[1] = i
		events.Publish(n.World, logic.Choose{Choice: 1})
		after := numeric.Get(n.World, n.run.Player, upgrade.Stat)
		if after < before*1.2 || *next != 1 || n.run.Battle != 2 || n.status().Hull != 1 {
			t.Errorf("%s: %g became %g, at %+v", upgrade.Name, before, after, n.status())
		}
	}
}

func TestGameDataIsAnnouncedOnlyOnChange(t *testing.T) {
	n := calmNight(t)
	n.step(1)
	heard := n.count(logic.GameData)
	n.step(30)
	events.Publish(n.World, logic.Damage{To: n.run.City, Amount: 1})
	n.step(30)
	if *heard != 1 {
		t.Errorf("heard %d times, want once", *heard)
	}
}

func TestGameDataIsAnnouncedByReloadWithNoTick(t *testing.T) {
	n := calmNight(t)
	heard := n.count(logic.GameData)
	n.check(systems.Reload(n.World))
	if *heard != 1 {
		t.Errorf("heard %d times, want once", *heard)
	}
}

func TestRunThatIsLostAsTheSkyClearsStaysLost(t *testing.T) {
	n := calmNight(t)
	events.Enqueue(n.World, logic.AllClear{})
	n.kill(n.run.Player)
	n.step(2)
	if s := n.status(); s.Phase != logic.Lost || s.Score != 0 || len(all[logic.Offer](n)) > 0 {
		t.Errorf("the run is at %+v", s)
	}
}
