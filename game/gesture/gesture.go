// Package gesture tells clicks from drags and pinches. Browser and desktop feed it the same events.
package gesture

import "math"

// Kind is what happened to a pointer or a key.
type Kind uint8

// The kinds of Event. wasm/src/frame-input.ts uses these numbers.
const (
	Down Kind = iota
	Move
	Up
	Cancel // also when a pointer leaves
	Wheel  // Amount is in notches, positive to zoom in
	Key
)

// Event is raw input. Positions are in the screen's pixels.
type Event struct {
	Kind    Kind
	Pointer int
	X, Y    float64
	Amount  float64
	Key     string // as in the DOM: "ArrowLeft", "+", "t"
}

// Handler receives gestures.
type Handler interface {
	Hover(x, y float64, over bool)
	Click(x, y float64)
	// Grab is asked, as a drag begins, whether something at its origin is to be carried.
	Grab(x, y float64) bool
	Carry(x, y float64)
	Swipe(dx, dy float64)
	Zoom(factor, x, y float64)
	Release()
	Key(name string)
}

type contact struct {
	pointer int
	x, y    float64
}

// Recogniser keeps track of up to two pointers.
type Recogniser struct {
	Slack float64 // how far a click may wander

	contacts         [2]contact
	count            int
	origin           contact
	dragging, loaded bool
}

// Feed takes the next event.
func (r *Recogniser) Feed(e Event, h Handler) {
	held := -1
	for i, c := range r.contacts[:r.count] {
		if c.pointer == e.Pointer {
			held = i
		}
	}
	switch {
	case e.Kind == Key:
		h.Key(e.Key)
	case e.Kind == Wheel:
		h.Zoom(math.Pow(1.15, e.Amount), e.X, e.Y)
		h.Release()
	case e.Kind == Down && held < 0 && r.count < len(r.contacts):
		r.origin = contact{e.Pointer, e.X, e.Y}
		r.contacts[r.count] = r.origin
		r.count++
		r.dragging, r.loaded = r.count > 1, false
	case held < 0:
		h.Hover(e.X, e.Y, e.Kind == Move)
	case e.Kind == Move:
		r.move(held, e, h)
	case e.Kind == Up, e.Kind == Cancel:
		if e.Kind == Up {
			r.move(held, e, h)
		}
		r.contacts[held] = r.contacts[r.count-1]
		if r.count--; r.dragging {
			h.Release()
		} else if e.Kind == Up {
			h.Click(r.origin.x, r.origin.y)
		}
	}
}

func (r *Recogniser) move(held int, e Event, h Handler) {
	if !r.dragging {
		if math.Hypot(e.X-r.origin.x, e.Y-r.origin.y) <= r.Slack {
			return
		}
		r.dragging, r.loaded = true, h.Grab(r.origin.x, r.origin.y)
	}
	old := r.contacts[held]
	r.contacts[held] = contact{e.Pointer, e.X, e.Y}
	if r.loaded {
		h.Carry(e.X, e.Y)
		return
	}
	if r.count == 2 {
		other := r.contacts[1-held]
		h.Zoom(max(math.Hypot(e.X-other.x, e.Y-other.y), 1)/max(math.Hypot(old.x-other.x, old.y-other.y), 1), (e.X+other.x)/2, (e.Y+other.y)/2)
	}
	h.Swipe((e.X-old.x)/float64(r.count), (e.Y-old.y)/float64(r.count))
}
