package widget

import (
	"slices"

	"downhill/core/figure"
)

// pane is a box whose content scrolls one way.
type pane struct {
	sideways bool
	most     float64 // offset
	targets  int     // so many after its own are within it
}

// along returns the start and the length of a box in the way that the pane scrolls.
func (p *pane) along(box figure.Rect) (start, length float64) {
	if p.sideways {
		return box.X, box.Width
	}
	return box.Y, box.Height
}

// scroll shows content that has been laid out from the box's corner, and is so long.
func (u *UI) scroll(id string, content span, box figure.Rect, length float64, sideways bool) {
	p := &pane{sideways: sideways, targets: len(u.targets) - content.targets}
	start, seen := p.along(box)
	p.most = max(length-seen, 0)
	offset := min(max(u.offsets[id], 0), p.most)
	if u.offsets[id] = offset; sideways {
		content.move(-offset, 0)
	} else {
		content.move(0, -offset)
	}
	if p.most < 1 {
		return
	}
	content.clip(box)
	u.targets = slices.Insert(u.targets, content.targets, target{id: id, box: box, clip: everywhere, pane: p, handle: func(e Event) bool {
		notches := e.Away
		if sideways && !e.Shift {
			notches = e.Across
		}
		u.offsets[id] -= 4 * u.em * notches
		return notches != 0
	}})

	const thickness = 9
	size := max(seen*seen/length, min(2*u.em, seen/2))
	at := start + (seen-size)*offset/p.most
	thumb, track := rect(box.X+box.Width-thickness, at, thickness, size), rect(box.X+box.Width-thickness, box.Y, thickness, box.Height)
	if sideways {
		thumb, track = rect(at, box.Y+box.Height-thickness, size, thickness), rect(box.X, box.Y+box.Height-thickness, box.Width, thickness)
	}
	colour := u.edge.Fade(0.55)
	if u.hover == id+" bar" {
		colour = u.edge
	}
	u.fill(inset(thumb, 2, 2), thickness, colour)
	u.catch(id+" bar", track, Arrow, func(e Event) bool {
		from, _ := p.along(e.box)
		place, _ := p.along(rect(e.X, e.Y, 0, 0))
		if e.Kind == Down {
			if u.grip = place - from - (at - start); u.grip < 0 || u.grip > size {
				u.grip = size / 2
			}
		}
		if u.held == id+" bar" && e.Kind != Wheel {
			u.offsets[id] = (place - from - u.grip) / (seen - size) * p.most
		}
		return false
	})
}

// Reveal scrolls a control into view.
func (u *UI) Reveal(id string) {
	u.layOut()
	at := slices.IndexFunc(u.targets, func(t target) bool { return t.id == id })
	for i, t := range u.targets[:max(at, 0)] {
		if t.pane != nil && at <= i+t.pane.targets {
			start, seen := t.pane.along(t.box)
			from, length := t.pane.along(inset(u.targets[at].box, -u.em/2, -u.em/2))
			u.offsets[t.id] += min(from-start, max(from+length-start-seen, 0))
		}
	}
	u.stale = true
}

// pageKey scrolls the outermost pane under the mouse, or else the first.
func (u *UI) pageKey(e Event) bool {
	if !e.isKey("PageUp", "PageDown") {
		return false
	}
	panes := slices.DeleteFunc(slices.Clone(u.targets), func(t target) bool { return t.pane == nil || t.pane.sideways })
	if len(panes) == 0 {
		return false
	}
	t := panes[max(slices.IndexFunc(panes, func(t target) bool { return t.contains(u.x, u.y) }), 0)]
	if e.Text == "PageUp" {
		t.box.Height *= -1
	}
	u.offsets[t.id] += 0.8 * t.box.Height
	return true
}
