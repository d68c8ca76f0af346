package widget

import (
	"math"
	"slices"
	"strconv"

	"downhill/core/control"
	"downhill/core/figure"
	"downhill/core/palette"
)

// menu is the open list of a Select.
type menu struct {
	of     string // its id
	marked int
}

func (u *UI) fieldHeight() float64 { return math.Round(2.2 * u.em) }

func (u *UI) fieldFrame(c *control.Control, box figure.Rect) {
	edge := u.edge
	if c.Mistake != nil {
		edge = u.alarm
	}
	u.framed(box, 0.45*u.em, u.field, inkOf(c, edge))
}

func (u *UI) choice(c *control.Control, box figure.Rect) float64 {
	box.Height = u.fieldHeight()
	u.fieldFrame(c, box)
	chosen, middle := slices.IndexFunc(c.Options, func(o control.Option) bool { return o.Value == c.Value }), box.Y+box.Height/2
	if font := u.plain(1); chosen >= 0 {
		u.write(shortened(c.Options[chosen].Label.String(), font, box.Width-2.1*u.em), box.X+0.6*u.em, middle, font, inkOf(c, u.Ink))
	}
	u.add(mark{box: rect(box.X+box.Width-1.4*u.em, middle-u.em/2, u.em, u.em), icon: "open", colour: inkOf(c, u.Ink)})
	u.offer(c, box, 0.45*u.em, Hand, func(e Event) bool {
		way := map[string]int{"ArrowUp": -1, "ArrowDown": 1}[e.Text]
		switch isOpen := u.menu.of == c.ID; {
		case len(c.Options) == 0:
			return false
		case !isOpen && (e.isClick() || u.keyed && e.isKey("Enter", " ")):
			u.menu = menu{c.ID, max(chosen, 0)}
		case !isOpen && way != 0:
			u.act(c, c.Nudged(way), false)
		case isOpen && way != 0:
			u.menu.marked = min(max(u.menu.marked+way, 0), len(c.Options)-1)
		case isOpen && e.isKey("Enter", " "):
			u.choose(c, u.menu.marked)
		case isOpen && e.isKey("Escape"):
			u.menu = menu{}
		default:
			return isOpen
		}
		u.stale = true
		u.Reveal(optionID(u.menu.marked))
		return true
	})
	return box.Height
}

func optionID(i int) string { return "option " + strconv.Itoa(i) }

func (u *UI) choose(c *control.Control, i int) {
	if u.menu = (menu{}); i < len(c.Options) && c.Options[i].Value != c.Value {
		u.act(c, control.Input{Value: c.Options[i].Value}, false)
	}
}

// openMenu goes under its field, or above if there is more room there.
func (u *UI) openMenu() {
	owner := u.target(u.menu.of)
	if owner == nil {
		u.menu = menu{}
		return
	}
	c, field, font, line := owner.control, owner.box, u.plain(1), math.Round(1.9*u.em)
	length := line*float64(len(c.Options)) + 8
	box := rect(field.X, field.Y+field.Height+2, field.Width, min(length, u.size.Height-field.Y-field.Height-8))
	if box.Height < min(length, field.Y-8) {
		box.Height = min(length, field.Y-8)
		box.Y = field.Y - box.Height - 2
	}
	for _, option := range c.Options {
		box.Width = min(max(box.Width, font.Width(option.Label.String())+2*u.em), u.size.Width-8)
	}
	box.X = min(box.X, u.size.Width-box.Width-4)
	u.catch("outside the menu", u.size, Arrow, func(e Event) bool {
		if e.Kind == Down {
			u.menu = menu{}
		}
		return true
	})
	u.fill(rect(box.X-1, box.Y+1, box.Width+2, box.Height+3), 0.6*u.em, palette.Night.Fade(0.15))
	u.framed(box, 0.45*u.em, u.field, u.edge)
	content := u.begin()
	for i, option := range c.Options {
		entry, ink := rect(box.X+4, box.Y+4+line*float64(i), box.Width-8, line), u.Ink
		if i == u.menu.marked {
			u.fill(entry, 0.3*u.em, u.Accent)
			ink = u.Paper
		}
		u.write(option.Label.String(), entry.X+0.4*u.em, entry.Y+line/2, font, ink)
		u.catch(optionID(i), entry, Hand, func(e Event) bool {
			if e.Kind == Move {
				u.menu.marked = i
			} else if e.isClick() {
				u.choose(c, i)
			}
			return false
		})
	}
	content.clip(box)
	u.scroll("menu of "+c.ID, content, box, length, false)
}
