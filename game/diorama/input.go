package diorama

import (
	"math"

	"downhill/core/picture"
	"downhill/game/gesture"
)

// pointer is what the hand is doing.
type pointer struct {
	hovering       bool
	hoverU, hoverV float64
	touched        int            // the start under the pointer, or -1
	reported       picture.Camera // as the lab last heard
}

// hand gives gestures their meaning.
type hand struct{ *View }

// Feed takes raw input.
func (v *View) Feed(e gesture.Event) {
	if v.land != nil && v.size.X > 0 {
		if v.stale == staleShape {
			v.fitLens()
		}
		v.gestures.Feed(e, hand{v})
	}
}

// Pointing reports whether the pointer is over a ball's start, or over the land.
func (v *View) Pointing() (atStart, atLand bool) { return v.touched >= 0, v.hovering }

func (h hand) pick(x, y float64) (u, v float64, ok bool) {
	if u, v, ok = h.lens.Pick(&h.land.Field, x, y); h.land.IsCurve {
		// A ribbon is too thin to aim at, so anywhere above or below it will do.
		if !ok {
			u, _, _ = h.lens.Unproject(x, y, 0)
		}
		return u, 0.5, !math.IsNaN(h.land.Field.Height(u, 0.5))
	}
	return u, v, ok
}

// startAt returns the start whose handle shows at a pixel, or -1.
func (h hand) startAt(x, y, reach float64) int {
	start, nearest := -1, reach*h.unit
	for i := range h.cast.Balls {
		p := place(&h.land.Field, &h.cast.Balls[i], 0)
		at := h.spot(p[0], p[1], p[2])
		if away := math.Hypot(at.x-x, at.y-y); away <= nearest && h.lens.Sees(&h.land.Field, p[0], p[1], p[2]+0.02) {
			start, nearest = h.cast.Balls[i].Start, away
		}
	}
	return start
}

const (
	clickReach = 7 // CSS pixels
	dragReach  = 16
)

func (h hand) Hover(x, y float64, over bool) {
	before := h.pointer
	h.touched, h.hovering, h.hoverU, h.hoverV = -1, false, 0, 0
	if over {
		if h.touched = h.startAt(x, y, clickReach); h.touched < 0 {
			h.hoverU, h.hoverV, h.hovering = h.pick(x, y)
		}
	}
	if h.pointer != before {
		h.invalidate(staleActors)
	}
}

func (h hand) Click(x, y float64) {
	h.Hover(x, y, false)
	if start := h.startAt(x, y, clickReach); start >= 0 {
		h.report(picture.Event{Kind: picture.Select, Start: start})
	} else if u, v, ok := h.pick(x, y); ok {
		h.report(picture.Event{Kind: picture.Drop, U: u, V: v})
	}
}

func (h hand) Grab(x, y float64) bool {
	h.touched, h.hovering = h.startAt(x, y, dragReach), false
	if h.touched >= 0 { // which also tells one drag from the next, for undo
		h.report(picture.Event{Kind: picture.Select, Start: h.touched})
	}
	return h.touched >= 0
}

func (h hand) Carry(x, y float64) {
	if u, v, ok := h.pick(x, y); ok {
		h.report(picture.Event{Kind: picture.Drag, Start: h.touched, U: u, V: v})
	}
}

func (h hand) Swipe(dx, dy float64) {
	h.rig.Orbit(0.35*dx/h.unit, 0.3*dy/h.unit)
	h.rig.Jump()
	h.invalidate(staleShape)
}

func (h hand) Zoom(factor, x, y float64) {
	scale := h.lens.Scale * h.rig.Goal.Zoom / h.rig.Now.Zoom
	h.rig.Zoom(factor, (x-float64(h.size.X)/2)/scale, (y-float64(h.size.Y)/2)/scale)
	h.hovering = false
}

func (h hand) Release() {
	if h.touched = -1; h.cue.Still {
		h.rig.Jump()
		h.invalidate(staleShape)
	}
	h.invalidate(staleActors)
	if h.rig.Goal != h.reported {
		h.reported = h.rig.Goal
		h.report(picture.Event{Kind: picture.Look, Camera: h.reported})
	}
}

func (h hand) Key(name string) {
	switch name {
	case "ArrowLeft":
		h.rig.Orbit(-10, 0)
	case "ArrowRight":
		h.rig.Orbit(10, 0)
	case "ArrowUp":
		h.rig.Orbit(0, -8)
	case "ArrowDown":
		h.rig.Orbit(0, 8)
	case "+", "=":
		h.rig.Zoom(1.25, 0, 0)
	case "-":
		h.rig.Zoom(0.8, 0, 0)
	case "0":
		h.rig.Aim(h.land.Home)
	case "m":
		if h.rig.Goal.Pitch < 90 {
			h.rig.Aim(picture.Above)
		} else {
			h.rig.Aim(h.land.Home)
		}
	case " ":
		h.report(picture.Event{Kind: picture.Toggle})
	case "Enter": // drops a ball in the middle of what is in view
		h.Click(float64(h.size.X)/2, float64(h.size.Y)/2)
	}
	h.Release()
}
