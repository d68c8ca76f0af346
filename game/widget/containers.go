package widget

import (
	"cmp"
	"math"
	"slices"

	"downhill/core/control"
	"downhill/core/figure"
)

// place lays a control out in a box, and returns its height. Drawings fill the box's height, if it has one.
func (u *UI) place(c *control.Control, box figure.Rect) float64 {
	switch c.Kind {
	case control.Group, control.Row:
		return u.container(c, box)
	case control.Panel:
		return u.panel(c, box)
	case control.Note, control.Status:
		return u.note(c, box)
	case control.Math:
		return u.maths(c, box)
	case control.Table:
		return u.table(c, box)
	case control.Progress:
		return u.progress(c, box)
	case control.Button, control.Toggle, control.File:
		return u.button(c, box)
	case control.Select:
		return u.labelled(c, box, u.choice)
	case control.Text, control.Number:
		return u.labelled(c, box, u.textField)
	case control.Slider:
		return u.slider(c, box)
	case control.Figure:
		return u.figure(c, box)
	case control.Landscape:
		return u.landscape(c, box)
	}
	panic("no widget for " + c.Kind)
}

// measure returns the height that a control needs, and how much of the width it uses.
func (u *UI) measure(c *control.Control, width float64) (used, height float64) {
	trial := u.begin()
	height = u.place(c, rect(0, 0, width, 0))
	for _, m := range u.marks[trial.marks:] {
		used = max(used, m.box.X+m.box.Width)
	}
	trial.discard()
	return min(math.Ceil(used), width), height
}

// below returns what is left of a box under so much of it.
func below(box figure.Rect, height float64) figure.Rect {
	return rect(box.X, box.Y+height, box.Width, max(box.Height-height, 0))
}

func (u *UI) heading(c *control.Control, box figure.Rect) float64 {
	if c.Label.IsZero() {
		return 0
	}
	_, height := u.flow(box, run{c.Label.String(), u.bold(0.9), u.Muted})
	return height + 0.25*u.em
}

func (u *UI) container(c *control.Control, box figure.Rect) float64 {
	s, top := styleOf(c), u.heading(c, box)
	switch box = below(box, top); {
	case s.columns > 0:
		return top + u.grid(c.Children, box, s.columns*u.em)
	case c.Kind == control.Row:
		return top + u.row(c, box)
	}
	return top + u.column(c.Children, box, cmp.Or(s.gap, 0.6)*u.em)
}

func isDrawing(c *control.Control) bool {
	return c.Kind == control.Landscape || c.Kind == control.Figure && !styleOf(c).ownHeight
}

// column shares among its drawings whatever height the rest leave.
func (u *UI) column(children []*control.Control, box figure.Rect, gap float64) float64 {
	spare, drawings, y := box.Height+gap, 0.0, box.Y
	if box.Height > 0 {
		for _, child := range children {
			if spare -= gap; isDrawing(child) {
				drawings++
			} else {
				_, height := u.measure(child, box.Width)
				spare -= height
			}
		}
	}
	for _, child := range children {
		height := 0.0
		if drawings > 0 && isDrawing(child) {
			height = max(spare/drawings, 1)
		}
		y += u.place(child, rect(box.X, y, box.Width, height)) + gap
	}
	return max(y-box.Y-gap, 0)
}

// divided is a column with a line between each two.
func (u *UI) divided(children []*control.Control, box figure.Rect, lineFirst bool) float64 {
	y := box.Y
	for i, child := range children {
		if i > 0 || lineFirst {
			u.divider(box.X, y, box.Width)
			y += 0.8 * u.em
		}
		y += u.place(child, rect(box.X, y, box.Width, 0)) + 0.8*u.em
	}
	return y - box.Y
}

func (u *UI) grid(children []*control.Control, box figure.Rect, leastWidth float64) float64 {
	across, down, y := 1.5*u.em, 0.8*u.em, box.Y
	columns := max(min(int((box.Width+across)/(leastWidth+across)), len(children)), 1)
	width := (box.Width+across)/float64(columns) - across
	for line := range slices.Chunk(children, columns) {
		height := 0.0
		for i, child := range line {
			height = max(height, u.place(child, rect(box.X+float64(i)*(width+across), y, width, 0)))
		}
		y += height + down
	}
	return max(y-box.Y-down, 0)
}

// cell is a child of a row.
type cell struct {
	*control.Control
	width, grow, height float64
}

// row wraps and grows its children as a CSS flex box does.
func (u *UI) row(c *control.Control, box figure.Rect) float64 {
	s, y := styleOf(c), box.Y
	gap := cmp.Or(s.gap, 0.5) * u.em
	var line []cell
	spare := box.Width + gap
	for _, child := range c.Children {
		next := cell{Control: child, width: min(styleOf(child).basis*u.em, box.Width), grow: styleOf(child).grow}
		if next.width == 0 || child.Kind == control.Button {
			used, _ := u.measure(child, box.Width)
			next.width = max(next.width, used)
		}
		if c.ID == "source" {
			next.grow = 1
		}
		if next.width+gap > spare+slack && line != nil {
			y += u.line(line, rect(box.X, y, spare, 0), gap, s.align) + min(gap, 0.5*u.em)
			line, spare = nil, box.Width+gap
		}
		line, spare = append(line, next), spare-next.width-gap
	}
	return y - box.Y + u.line(line, rect(box.X, y, spare, 0), gap, s.align)
}

// line places cells from a box's corner, and shares its width among those that grow.
func (u *UI) line(cells []cell, spare figure.Rect, gap, align float64) (height float64) {
	growth, x := 0.0, spare.X
	for _, c := range cells {
		growth += c.grow
	}
	for i := range cells {
		c := &cells[i]
		if c.grow > 0 {
			c.width += spare.Width * c.grow / growth
		}
		_, c.height = u.measure(c.Control, c.width)
		if height = max(height, c.height); c.Mistake != nil {
			align = 1 // or the field would jump as its message appears
		}
	}
	for _, c := range cells {
		if box := rect(x, spare.Y+(1-align)*(height-c.height), c.width, c.height); isButton(c.Control) {
			u.buttonIn(c.Control, box)
		} else {
			u.place(c.Control, rect(box.X, box.Y, box.Width, 0))
		}
		x += c.width + gap
	}
	return height
}

func (u *UI) panel(c *control.Control, box figure.Rect) float64 {
	colour, icon := u.Muted, "closed"
	if u.hover == c.ID {
		colour = u.Accent
	}
	if c.On {
		icon = "open"
	}
	font := u.bold(0.9)
	margin := 0.2 * u.em
	u.add(mark{box: rect(box.X-0.15*u.em, box.Y+margin+0.15*u.em, u.em, u.em), icon: icon, colour: colour})
	width, height := u.flow(rect(box.X+1.1*u.em, box.Y+margin, box.Width-1.1*u.em, 0), run{c.Label.String(), font, colour})
	height += 2 * margin
	u.offer(c, rect(box.X, box.Y, width+1.3*u.em, height), 3, Hand, u.pressed(func() { u.act(c, control.Input{On: !c.On}, false) }))
	if !c.On {
		return height
	}
	height += 0.5 * u.em
	return height + u.column(c.Children, rect(box.X, box.Y+height, box.Width, 0), 0.6*u.em)
}
