package inspector

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/tendon/tendon/engine/internal/inspector/widget"
	"github.com/tendon/tendon/internal/core"
)

const (
	meanTicks  = 60  // what a system's mean and peak cover
	graphTicks = 240 // the most that the graph shows
	sortTicks  = 20  // how long the order holds still
)

// profile is the time that recent ticks took, as a whole and by system.
type profile struct {
	ticks  int
	graph  [graphTicks]struct{ tick, draw time.Duration }
	bySite map[core.Site]*cost
	costs  []*cost
	lost   uint64
	list   widget.List
}

type cost struct {
	site       core.Site
	name, sort string
	times      [meanTicks]time.Duration
	total      time.Duration
	ran        int // the latest tick in which it did
}

func (p *profile) add(tick spans, took, draw time.Duration) {
	p.ticks++
	bar := &p.graph[p.ticks%graphTicks]
	bar.tick, bar.draw, p.lost = took, draw, tick.lost()
	now := p.ticks % meanTicks
	for _, c := range p.costs {
		c.total, c.times[now] = c.total-c.times[now], 0
	}
	var c *cost
	for span := range tick.all() {
		if isEvent(span) || isTimer(&span.Site) {
			continue // their time is their handlers'
		}
		if outer := tick.find(span.Cause); outer != nil && isPassOf(outer, span) {
			continue // the pass is counted whole
		}
		if c == nil || c.site != span.Site {
			c = p.costOf(&span.Site)
		}
		c.times[now], c.total, c.ran = c.times[now]+span.Duration, c.total+span.Duration, p.ticks
	}
	if p.ticks < sortTicks || p.ticks%sortTicks == 0 {
		p.tidy()
	}
}

func (p *profile) costOf(site *core.Site) *cost {
	c := p.bySite[*site]
	if c == nil {
		if p.bySite == nil {
			p.bySite = map[core.Site]*cost{}
		}
		c = &cost{site: *site}
		c.name, c.sort = describe(site)
		p.bySite[*site], p.costs = c, append(p.costs, c)
	}
	return c
}

// tidy drops what has not run lately, and puts the dearest first.
func (p *profile) tidy() {
	p.costs = slices.DeleteFunc(p.costs, func(c *cost) bool {
		idle := p.ticks-c.ran >= meanTicks
		if idle {
			delete(p.bySite, c.site)
		}
		return idle
	})
	slices.SortStableFunc(p.costs, func(a, b *cost) int { return cmp.Compare(b.total, a.total) })
}

func (p *profile) layout(u *widget.UI, r widget.Rect, step time.Duration) {
	p.drawGraph(u, r.Top(min(r.H/3, 120)).Inset(widget.Pad, 2), step)
	if p.lost > 0 {
		note := r.Top(widget.Row).Inset(widget.Pad, 0)
		u.Text(&note, fmt.Sprintf("The first %d calls of this tick are left out.", p.lost), widget.Amber)
	}
	const column = 50
	wide := r.W > narrowest
	figures := func(r *widget.Rect, latest, mean, peak string, c widget.Color) {
		if wide {
			u.Column(r, column, peak, widget.Faint)
		}
		u.Column(r, column, mean, c)
		u.Column(r, column, latest, widget.Faint)
	}
	head := r.Top(widget.Row).Inset(widget.Pad, 0)
	if len(p.costs) > r.H/widget.Row {
		head.Right(widget.ScrollBarWidth)
	}
	figures(&head, "latest", "mean", "peak", widget.Faint)
	u.Text(&head, "ms per tick", widget.Faint)
	if len(p.costs) == 0 {
		u.Note(r, "No system of this scene has run since it was inspected.")
	}
	var dearest time.Duration
	for _, c := range p.costs {
		dearest = max(dearest, c.total)
	}
	for i, row := range u.Rows(&p.list, r, len(p.costs)) {
		c, bar := p.costs[i], row.Inset(4, 1)
		u.Fill(bar.Left(int(float64(bar.W)*float64(c.total)/float64(dearest+1))), widget.Blue.Alpha(0x28))
		row = row.Inset(widget.Pad, 0)
		mean := c.total / time.Duration(min(p.ticks, meanTicks))
		figures(&row, milliseconds(c.times[p.ticks%meanTicks]), milliseconds(mean), milliseconds(slices.Max(c.times[:])), widget.Ink)
		u.Label(&row, c.name, widget.Ink)
		u.Text(&row, c.sort, widget.Faint)
	}
}

// drawGraph stacks each tick's time and its frame's, under a line at one step
// or, if they are all far below that, at a part of one.
func (p *profile) drawGraph(u *widget.UI, r widget.Rect, step time.Duration) {
	const barWidth = 3
	bars, mark := min(r.W/barWidth, p.ticks, graphTicks), step/16
	var highest time.Duration
	for i := range bars {
		sample := p.graph[(p.ticks-i)%graphTicks]
		highest = max(highest, sample.tick+sample.draw)
	}
	colour := widget.Faint
	if highest > step/4 {
		mark, colour = step, widget.Amber
	} else if highest > mark {
		mark = step / 4
	}
	top := max(highest, mark*5/4)

	legend, latest := r.Top(widget.Row), p.graph[p.ticks%graphTicks]
	u.TextRight(&legend, fmt.Sprintf("line %.1f ms", mark.Seconds()*1e3), colour)
	tick := legend.Left(legend.W / 2)
	u.Text(&tick, fmt.Sprintf("tick %.2f ms", latest.tick.Seconds()*1e3), widget.Blue)
	u.Text(&legend, fmt.Sprintf("draw %.2f ms", latest.draw.Seconds()*1e3), widget.Green)

	u.Fill(r, widget.Well)
	height := func(d time.Duration) int { return int(float64(r.H)*float64(d)/float64(top) + 0.5) }
	line := widget.Rect{X: r.X, Y: r.Y + r.H - height(mark), W: r.W, H: min(r.H, 1)}
	for i := range bars {
		sample, bar := p.graph[(p.ticks-i)%graphTicks], r.Right(barWidth)
		bar.Left(1)
		u.Fill(bar.Bottom(max(height(sample.tick), 1)), widget.Blue)
		u.Fill(bar.Bottom(height(sample.draw)), widget.Green)
	}
	u.Fill(line, colour.Alpha(0xa0))
}
