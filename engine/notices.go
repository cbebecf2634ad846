package engine

import (
	"errors"
	"slices"
)

const (
	// noticeSeconds is how long a fault stays on the screen after it last happened.
	noticeSeconds = 10
	// maxNotices bounds the faults that are kept, of a game that has many.
	maxNotices = 32
)

// notices are the recent faults, each site once.
type notices struct {
	lasts   int // in ticks
	recent  []notice
	untaken []notice
	observe func(site string, err error) // if not nil, hears of every fault
}

type notice struct {
	site string
	err  error
	tick int // when it last happened
}

// repeats reports whether a site has had a fault lately, and if so keeps it showing.
func (n *notices) repeats(site string, tick int) bool {
	i := indexOfSite(n.recent, site)
	if i >= 0 {
		n.recent[i].tick = tick
	}
	return i >= 0
}

func indexOfSite(list []notice, site string) int {
	return slices.IndexFunc(list, func(n notice) bool { return n.site == site })
}

// add records a fault, and reports whether it is news.
func (n *notices) add(site string, err error, tick int) bool {
	if n.observe != nil {
		n.observe(site, err)
	}
	if len(n.untaken) < maxNotices && indexOfSite(n.untaken, site) < 0 {
		n.untaken = append(n.untaken, notice{site: site, err: err})
	}
	if n.repeats(site, tick) || len(n.recent) == maxNotices {
		return false
	}
	n.recent = append(n.recent, notice{site, err, tick})
	return true
}

func (n *notices) expire(tick int) {
	n.recent = slices.DeleteFunc(n.recent, func(old notice) bool { return tick-old.tick > n.lasts })
}

// take returns the faults since it was last called.
func (n *notices) take() error {
	var errs []error
	for _, untaken := range n.untaken {
		errs = append(errs, untaken.err)
	}
	n.untaken = nil
	return errors.Join(errs...)
}
