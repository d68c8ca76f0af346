package play

import (
	"math"
	"slices"

	"downhill/core/palette"
	"downhill/core/words"
)

// control is a part of the screen that takes input.
type control struct {
	id string
	rect
	label  words.Phrase        // what it is, and what it is set to
	press  func()              // nil on a dial
	turn   func(notches int)   // nil on a button
	slide  func(share float64) // of its width
	hidden bool                // from the keyboard, because another control does the same
}

// controls are those of one frame, and which of them has the user's attention.
type controls struct {
	list           []control
	panels         []rect
	focus, hovered string
	held           string // the slider that is being dragged
	showsFocus     bool   // the last input was from keys or a gamepad
}

func (c *controls) find(id string) *control {
	if i := slices.IndexFunc(c.list, func(k control) bool { return k.id == id }); i >= 0 {
		return &c.list[i]
	}
	return nil
}

func (c *controls) at(x, y float64) *control {
	for i, k := range slices.Backward(c.list) {
		if k.holds(x, y) {
			return &c.list[i]
		}
	}
	return nil
}

// neighbour finds the nearest control in a direction from the focus.
func (c *controls) neighbour(dx, dy float64) (nearest *control) {
	from, least := c.find(c.focus), math.Inf(1)
	for i, k := range c.list {
		if k.hidden {
			continue
		} else if from == nil {
			return &c.list[i]
		}
		x, y := k.centre().X-from.centre().X, k.centre().Y-from.centre().Y
		ahead, aside := x*dx+y*dy, math.Abs(x*dy)+math.Abs(y*dx)
		// A dial takes left and right for itself, so down must also lead along a row of them.
		if dy != 0 && math.Abs(y) < 4 && k.turn != nil && from.turn != nil {
			ahead, aside = 5*x*dy/math.Abs(x), 0
		} else if dy != 0 && k.turn != nil {
			aside = (1000 + dy*x) / 100
		}
		if distance := ahead + aside*(0.4+2*math.Abs(dx)); ahead > 4 && distance < least {
			nearest, least = &c.list[i], distance
		}
	}
	return nearest
}

// add registers a control, draws its focus ring, and reports whether the pointer is over it.
func (c *canvas) add(k control, radius float64) bool {
	if c.list = append(c.list, k); c.showsFocus && c.focus == k.id {
		c.box(k.grown(4), radius+4, paper)
		c.box(k.grown(2), radius+2, night)
	}
	return c.hovered == k.id
}

func lit(colour palette.Colour, hovered bool) palette.Colour {
	if hovered {
		return colour.Mix(palette.White, 0.16)
	}
	return colour
}

// button is plain, or else the one that the player most likely wants.
func (c *canvas) button(id string, r rect, label words.Phrase, isMain bool, press func()) {
	fill, ink, s := slate, paper, style{14, true}
	if isMain {
		fill, ink, s = amber, night, style{18, true}
	}
	c.box(r, 12, lit(fill, c.add(control{id: id, rect: r, label: label, press: press}, 12)))
	c.fitted(label.String(), s, r.centre().X, r.centre().Y, 0.5, r.w-12, ink)
}

// twoLineButton has a remark under its label.
func (c *canvas) twoLineButton(id string, r rect, label, remark words.Phrase, isMain bool, press func()) {
	fill, ink, faint, s := slate, paper, muted, style{14, true}
	if isMain {
		fill, ink, faint, s = amber, night, night.Fade(0.8), style{19, true}
	}
	c.box(r, 12, lit(fill, c.add(control{id: id, rect: r, label: words.Say("%v: %v", label, remark), press: press}, 12)))
	c.fitted(label.String(), s, r.centre().X, r.centre().Y-8, 0.5, r.w-10, ink)
	c.fitted(remark.String(), small, r.centre().X, r.centre().Y+12, 0.5, r.w-10, faint)
}

func (c *canvas) iconButton(id string, at xy, i icon, label words.Phrase, press func()) {
	r := rect{at.X - 21, at.Y - 21, 42, 42}
	hovered := c.add(control{id: id, rect: r, label: label, press: press}, 21)
	c.disc(at, 18, 0, lit(night.Fade(0.72), hovered))
	if c.icon(i, at, 18, 1, paper); hovered || c.showsFocus && c.focus == id {
		c.tag(label.String(), xy{X: at.X, Y: at.Y + 34}, paper, night)
	}
}

// stepper shows one of a list of choices. Its ends step back and forth.
func (c *canvas) stepper(id string, r rect, caption, value words.Phrase, turn func(int)) {
	c.add(control{id: id, rect: r, label: words.Say("%v: %v", caption, value), turn: turn}, 12)
	c.box(r, 12, slate)
	for side, i := range []icon{back, forward} {
		half := rect{r.x + float64(side)*0.35*r.w, r.y, (0.35 + 0.3*float64(side)) * r.w, r.h}
		colour := muted
		if c.add(control{id: id + string(rune('0'+side)), rect: half, hidden: true, press: func() { turn(2*side - 1) }}, 0) {
			colour = amber
		}
		c.icon(i, xy{X: r.x + 13 + float64(side)*(r.w-26), Y: r.centre().Y}, 13, 1, colour)
	}
	c.fitted(caption.String(), style{11, false}, r.centre().X, r.y+13, 0.5, r.w-40, muted)
	c.fitted(value.String(), style{14, true}, r.centre().X, r.y+30, 0.5, r.w-40, paper)
}

// pulse draws the eye to a control.
func (c *canvas) pulse(r rect, radius float64) {
	share := math.Mod(c.time/1.4, 1)
	c.box(r.grown(2+9*share), radius+9*share, amber.Fade(0.85*(1-share)))
}
