package play

import (
	"slices"
	"strings"

	"downhill/game/gesture"
	"downhill/game/golf/sound"
)

// Feed takes raw input, in screen pixels. Keys have the DOM's names, such as "Escape", " " and "r".
func (g *Game) Feed(e gesture.Event) {
	if g.canvas.size.X == 0 {
		return
	}
	if g.stale {
		g.compose() // several events may come in one frame
	}
	g.heard = g.heard || e.Kind == gesture.Down || e.Kind == gesture.Key
	g.quiet, g.stale = 0, true
	if e.Kind == gesture.Cancel { // as when the page scrolls instead
		g.canvas.held = ""
	}
	g.gestures.Feed(e, hand{g})
}

// hand gives gestures their meaning.
type hand struct{ *Game }

// toucher is a screen whose land can be touched. Positions are in points.
type toucher interface {
	// grab reports whether the ball can be moved from there.
	grab(x, y float64) bool
	carry(x, y float64)
}

func (h hand) points(x, y float64) (float64, float64) { return x / h.canvas.unit, y / h.canvas.unit }

func (h hand) Hover(x, y float64, over bool) {
	h.canvas.hovered = ""
	if k := h.canvas.at(h.points(x, y)); k != nil && over {
		h.canvas.hovered = k.id
	}
}

func (h hand) Click(x, y float64) {
	h.canvas.showsFocus = false
	if k := h.canvas.at(h.points(x, y)); k != nil && k.press != nil {
		h.play(sound.Tick)
		k.press()
	} else if h.Grab(x, y) {
		h.Carry(x, y)
		h.Release()
	}
}

func (h hand) Grab(x, y float64) bool {
	c := &h.canvas
	x, y = h.points(x, y)
	if k := c.at(x, y); k != nil {
		c.held, c.showsFocus = k.id, false
		return true
	}
	if slices.ContainsFunc(c.panels, func(r rect) bool { return r.holds(x, y) }) {
		c.held = "panel"
		return true
	}
	t, ok := h.screen.(toucher)
	return ok && t.grab(x, y)
}

func (h hand) Carry(x, y float64) {
	x, y = h.points(x, y)
	if k := h.canvas.find(h.canvas.held); k != nil && k.slide != nil {
		k.slide((x - k.x) / k.w)
	} else if t, ok := h.screen.(toucher); ok && h.canvas.held == "" {
		t.carry(x, y)
	}
	h.pointer = xy{X: x, Y: y}
}

// Release presses a button on which a finger has slid a little.
func (h hand) Release() {
	k := h.canvas.find(h.canvas.held)
	if h.canvas.held = ""; k != nil && k.press != nil && k.holds(h.pointer.X, h.pointer.Y) {
		k.press()
	}
}

func (h hand) Swipe(dx, dy float64) {
	if s := h.canvas.stage; s != nil {
		s.orbit(0.35*dx/h.canvas.unit, 0.25*dy/h.canvas.unit)
	}
}

func (h hand) Zoom(factor, _, _ float64) {
	if s := h.canvas.stage; s != nil {
		s.magnify = clamp(s.magnify*factor, 0.6, 3)
	}
}

var directions = map[string][2]float64{"ArrowLeft": {-1, 0}, "ArrowRight": {1, 0}, "ArrowUp": {0, -1}, "ArrowDown": {0, 1}}

func (h hand) Key(name string) {
	c := &h.canvas
	if len(name) == 1 {
		name = strings.ToLower(name)
	}
	focused := c.find(c.focus)
	switch d, isArrow := directions[name]; {
	case isArrow:
		c.showsFocus, c.hovered = true, ""
		if focused != nil && focused.turn != nil && d[0] != 0 {
			focused.turn(int(d[0]))
			h.compose()
		} else if next := c.neighbour(d[0], d[1]); next != nil {
			c.focus = next.id
			h.play(sound.Tick)
		}
		if focused = c.find(c.focus); focused != nil {
			h.report(focused.label)
		}
	case (name == "Enter" || name == " ") && focused != nil && focused.press != nil:
		focused.press()
	case name == "m":
		h.toggleSound()
	case name == "q":
		h.Swipe(-30*c.unit, 0)
	case name == "e":
		h.Swipe(30*c.unit, 0)
	case name == "+" || name == "=":
		h.Zoom(1.25, 0, 0)
	case name == "-":
		h.Zoom(0.8, 0, 0)
	default:
		h.screen.key(name)
	}
}
