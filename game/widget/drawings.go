package widget

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"downhill/core/control"
	"downhill/core/figure"
	"downhill/game/gesture"
)

func (u *UI) landscape(c *control.Control, box figure.Rect) float64 {
	box.Height = max(cmp.Or(box.Height, 0.6*box.Width), 14*u.em)
	box.Width, box.Height = math.Floor(box.Width), math.Floor(box.Height)
	u.add(mark{box: box, isHole: true})
	u.offer(c, box, 0, Scenery, func(e Event) bool {
		// As in the page, the wheel scrolls past the landscape until that is clicked, unless Ctrl is held.
		return (e.Kind != Wheel || e.Command || u.focus == c.ID) && u.steer(e)
	})
	return box.Height
}

var gestures = map[Kind]gesture.Kind{Down: gesture.Down, Move: gesture.Move, Up: gesture.Up, leave: gesture.Cancel, Wheel: gesture.Wheel}

func (u *UI) steer(e Event) bool {
	kind, ok := gestures[e.Kind]
	if ok {
		u.host.Steer(gesture.Event{Kind: kind, X: (e.X - e.box.X) * u.canvas.Scale, Y: (e.Y - e.box.Y) * u.canvas.Scale, Amount: e.Away})
	}
	return ok
}

func (u *UI) figure(c *control.Control, box figure.Rect) float64 {
	s := u.sheets[c.ID]
	if s == nil {
		s = &sheet{x: math.NaN()}
		u.sheets[c.ID] = s
	}
	s.show(c)
	caption := run{c.Text.String(), u.plain(0.86), u.Muted}
	trial := u.begin()
	_, captionHeight := u.flow(box, caption)
	trial.discard()

	top, height := 0.0, c.Figure.Height
	if !styleOf(c).ownHeight {
		top = u.figureBar(c, box)
		if height = 17 * u.em; box.Height > 0 {
			height = max(box.Height-top-captionHeight, 11*u.em)
		}
	}
	area := rect(box.X, box.Y+top, math.Floor(box.Width), math.Floor(height))
	u.add(mark{box: area, sheet: s, edition: s.edition, colour: u.Paper})
	if u.offer(c, area, 0, Cross, func(e Event) bool { return u.onSheet(s, e) }); u.keyed && u.focus == c.ID && !math.IsNaN(s.x) {
		ring := rect(area.X+s.x-7, area.Y+s.y-7, 14, 14)
		u.outline(inset(ring, -2, -2), 9, 5, u.Paper)
		u.outline(ring, 7, 2, u.Ink)
	}
	u.flow(below(box, top+height), caption)
	return top + height + captionHeight
}

// figureBar is the title, with the figure's own switches in smaller type.
func (u *UI) figureBar(c *control.Control, box figure.Rect) float64 {
	height, font, width := 2*u.em, u.bold(0.9), 0.0
	if em := u.em; len(c.Children) > 0 {
		u.em *= 0.86
		switches := &control.Control{Kind: control.Row, Children: c.Children}
		width, _ = u.measure(switches, box.Width)
		height = max(height, u.place(switches, rect(box.X+box.Width-width, box.Y+1, width, 0)))
		u.em = em
	}
	u.write(shortened(c.Label.String(), font, box.Width-width), box.X, box.Y+u.em, font, u.Muted)
	return height
}

// dropUnseenSheets frees the pixels of the figures that are no longer laid out.
func (u *UI) dropUnseenSheets() {
	maps.DeleteFunc(u.sheets, func(_ string, s *sheet) bool {
		return !slices.ContainsFunc(u.marks, func(m mark) bool { return m.sheet == s })
	})
}

// reportSizes tells the lab of each figure that has a new one.
func (u *UI) reportSizes() {
	for _, m := range u.marks {
		if s := m.sheet; s != nil {
			size := [2]float64{m.box.Width, m.box.Height}
			if size != s.reported {
				s.reported = size
				u.act(s.control, control.Input{Phase: control.Resize, X: size[0], Y: size[1]}, true)
			}
		}
	}
}

var phases = map[Kind]control.Phase{Down: control.Press, Move: control.Move, Up: control.Lift, leave: control.Leave}

// onSheet lets keys stand in for the mouse: arrows move, Enter clicks, Space holds and lets go, N jumps to the next thing.
func (u *UI) onSheet(s *sheet, e Event) bool {
	c := s.control
	if phase, ok := phases[e.Kind]; ok {
		u.act(c, control.Input{Phase: phase, X: e.X - e.box.X, Y: e.Y - e.box.Y}, phase == control.Move)
		return true
	}
	tell := func(phase control.Phase) { u.act(c, control.Input{Phase: phase, X: s.x, Y: s.y, Keyed: true}, false) }
	moveTo := func(x, y float64) {
		s.x, s.y = min(max(x, 0), e.box.Width), min(max(y, 0), e.box.Height)
		tell(control.Move)
	}
	stride := map[bool]float64{false: 10, true: 1}[e.Shift]
	switch {
	case !u.keyed || e.Kind == Wheel:
		return false
	case e.Kind == blur:
		s.isHeld = false
		tell(control.Leave)
	case math.IsNaN(s.x):
		moveTo(e.box.Width/2, e.box.Height/2)
	case e.Kind == focus:
		moveTo(s.x, s.y)
	case strings.HasPrefix(e.Text, "Arrow"):
		way := map[string][2]float64{"ArrowLeft": {-1, 0}, "ArrowRight": {1, 0}, "ArrowUp": {0, -1}, "ArrowDown": {0, 1}}[e.Text]
		moveTo(s.x+way[0]*stride, s.y+way[1]*stride)
	case e.isKey("n") && c.Cursor != nil && len(c.Cursor.Stops) > 0:
		s.stop %= len(c.Cursor.Stops)
		moveTo(c.Cursor.Stops[s.stop], c.Cursor.Stops[s.stop+1])
		s.stop += 2
	case e.isKey("Enter", " "):
		if !s.isHeld {
			tell(control.Press)
		}
		if s.isHeld = !s.isHeld && e.Text == " "; !s.isHeld {
			tell(control.Lift)
		}
	default:
		return false
	}
	return true
}
