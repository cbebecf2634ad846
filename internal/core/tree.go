package core

import "fmt"

// node is an entity's place in the tree, as slots. Slot zero is never used, and
// stands for none. Siblings form a ring, so the first's prev is the last.
type node struct{ parent, first, prev, next uint32 }

// Parentage is the result of ChildOf.
type Parentage struct{ parent Entity }

// ChildOf returns the value that gives a spawn its parent.
func ChildOf(parent Entity) Parentage { return Parentage{parent} }

// node returns the node of a slot whose page has nodes.
func (w *World) node(slot uint32) *node { return &w.pages[slot>>pageBits].nodes[slot%pageSize] }

func (w *World) makeNode(slot uint32) *node {
	if p := w.pages[slot>>pageBits]; p.nodes == nil {
		p.sideTable()
		p.nodes = new([pageSize]node)
	}
	return w.node(slot)
}

// peek returns e's node for reading. It is zero if e is gone or in no tree.
func (w *World) peek(e Entity) *node {
	if i := uint(uint32(e.bits) >> pageBits); i < uint(len(w.pages)) {
		if p := w.pages[i]; p.nodes != nil && *p.entities.at(e.bits) == e {
			return &p.nodes[e.bits%pageSize]
		}
	}
	return &w.noNode
}

// Parent returns e's parent, or the zero handle.
func (w *World) Parent(e Entity) Entity { return w.entityAt(w.peek(e).parent) }

// HasChildren reports whether e has a child.
func (w *World) HasChildren(e Entity) bool { return w.peek(e).first != 0 }

// Nearest returns the first entity in s on the way up from e, which is alive,
// or the zero handle.
func (s *Store) Nearest(e Entity) Entity {
	w, slot := s.w, e.slot()
	for s.bits(slot>>pageBits)>>(slot%pageSize)&1 == 0 {
		if w.pages[slot>>pageBits].nodes == nil {
			return Entity{}
		}
		slot = w.node(slot).parent
	}
	return w.entityAt(slot)
}

// sibling returns the child after the given one, or zero.
func (w *World) sibling(child uint32) uint32 {
	n := w.node(child)
	if n.next == w.node(n.parent).first {
		return 0
	}
	return n.next
}

func (w *World) firstLiveChild(e Entity) Entity {
	child := w.peek(e).first
	for child != 0 && w.pages[child>>pageBits].alive>>(child%pageSize)&1 == 0 {
		child = w.sibling(child)
	}
	return w.entityAt(child)
}

// EachChild yields the children that e has now and still has when each is reached.
func (w *World) EachChild(e Entity, yield func(Entity) bool) {
	list := w.listChildren(e)
	if list == nil {
		return
	}
	hold := w.Hold()
	for _, child := range list {
		// A save that was read during a wait may have the handle in no tree.
		p := w.pageOf(child)
		if p != nil && p.nodes != nil && w.entityAt(p.nodes[child.index()].parent) == e && !yield(child) {
			break
		}
	}
	w.recycleChildren(list)
	hold.Release()
}

func (w *World) listChildren(e Entity) (list []Entity) {
	child := w.peek(e).first
	if child != 0 && len(w.childLists) > 0 && w.parallel == 0 {
		list = Pop(&w.childLists)
	}
	for first := child; child != 0; {
		list = append(list, w.entityAt(child))
		if child = w.node(child).next; child == first {
			break
		}
	}
	return list
}

func (w *World) recycleChildren(list []Entity) {
	if list != nil && len(w.childLists) < 64 && w.parallel == 0 {
		w.childLists = append(w.childLists, Emptied(list))
	}
}

// SetParent makes child the last child of parent, or a root if parent is zero.
func (w *World) SetParent(child, parent Entity) error {
	w.MustBeSerial("SetParent")
	var cause string
	switch {
	case !w.Alive(child):
		cause = "the child is dead; check Alive first"
	case !parent.IsZero() && !w.Alive(parent):
		cause = "the parent is dead; check Alive first"
	case parent == w.Parent(child):
		return nil
	case parent == child || w.HasChildren(child) && w.inSubtree(parent, child):
		cause = "that would make a cycle; detach the parent from the child's tree first"
	default:
		if w.peek(child).parent != 0 {
			w.unlink(child.slot())
		}
		if !parent.IsZero() {
			w.link(child.slot(), parent.slot())
		}
		if w.disabled > 0 {
			w.refreshActive(child)
		}
		return nil
	}
	return fmt.Errorf("ecs: SetParent cannot put %v under %v: %s", child, parent, cause)
}

// inSubtree reports whether e is root or below it. The way up from e cannot be
// longer than root's subtree is large, so the cheaper of the two walks decides.
func (w *World) inSubtree(e, root Entity) bool {
	for counter := root.slot(); counter != 0 && !e.IsZero(); counter = w.nextInSubtree(counter, root.slot(), true) {
		if e == root {
			return true
		}
		e = w.Parent(e)
	}
	return false
}

// nextInSubtree steps through root's subtree, parents first, and returns zero
// at its end. Unless descend is set, it skips what is below slot.
func (w *World) nextInSubtree(slot, root uint32, descend bool) uint32 {
	if first := w.peek(w.entityAt(slot)).first; descend && first != 0 {
		return first
	}
	for ; slot != root; slot = w.node(slot).parent {
		if next := w.sibling(slot); next != 0 {
			return next
		}
	}
	return 0
}

func (w *World) link(child, parent uint32) {
	c, p := w.makeNode(child), w.makeNode(parent)
	c.parent = parent
	if p.first == 0 {
		p.first, c.prev, c.next = child, child, child
		return
	}
	first := w.node(p.first)
	c.prev, c.next = first.prev, p.first
	w.node(first.prev).next, first.prev = child, child
}

func (w *World) unlink(child uint32) {
	c := w.node(child)
	if p := w.node(c.parent); p.first == child {
		p.first = w.sibling(child)
	}
	w.node(c.prev).next, w.node(c.next).prev = c.next, c.prev
	c.parent, c.prev, c.next = 0, 0, 0
}
