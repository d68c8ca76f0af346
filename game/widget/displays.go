package widget

import (
	"cmp"
	"slices"

	"downhill/core/control"
	"downhill/core/figure"
	"downhill/core/formula"
	"downhill/game/mathtext"
)

func (u *UI) note(c *control.Control, box figure.Rect) float64 {
	s, whole := styleOf(c), u.begin()
	label, text := run{c.Label.String(), u.bold(0.93), u.Ink}, run{c.Text.String(), u.plain(0.93), u.Muted}
	isBoxed, separator, inner := c.Kind == control.Status && !s.inline, " ", box
	if c.Kind == control.Status {
		label.font, text.font, text.colour = u.bold(1), u.plain(1), u.Ink
	}
	if isBoxed {
		separator, inner = "\n", inset(box, 0.7*u.em, 0.55*u.em)
	}
	if s.text > 0 {
		label.font, text.font, text.colour = u.bold(s.text), u.bold(s.text), u.Ink
	}
	if c.Value == "solved" {
		label.text, label.colour = "✓ "+label.text, u.Accent
	}
	if label.text != "" {
		label.text += separator
	}
	if c.Colour.A > 0 {
		u.dot(inner.X, inner.Y+leading*text.font.Size/2, c.Colour)
		inner.X, inner.Width = inner.X+1.45*u.em, inner.Width-1.45*u.em
	}
	_, height := u.flow(inner, label, text)
	if !isBoxed || height == 0 {
		return height
	}
	ground := u.Paper.Mix(u.Grid, 0.55)
	if slices.Contains([]string{"diverged", "oscillating", "undefined"}, c.Value) {
		ground = u.Paper.Mix(u.alarm, 0.12)
	}
	box.Height = height + 1.1*u.em
	whole.back(box, 0.45*u.em, ground)
	return box.Height
}

func (u *UI) progress(c *control.Control, box figure.Rect) float64 {
	font, height, length := u.plain(0.86), 2*u.em, 5*u.em
	x := box.X + u.write(shortened(c.Label.String(), font, box.Width-length-u.em/2), box.X, box.Y+height/2, font, u.Muted) + u.em/2
	u.fill(rect(x, box.Y+height/2-3, length, 6), 3, u.Grid)
	u.fill(rect(x, box.Y+height/2-3, length*min(max(c.Number, 0), 1), 6), 3, u.Accent)
	return height
}

// maths breaks each line between its terms. A term that is too wide scrolls.
func (u *UI) maths(c *control.Control, box figure.Rect) float64 {
	content, y, widest := u.begin(), box.Y, 0.0
	var line mathtext.Box
	endLine := func() {
		baseline := y + max(line.Above, 0.95*u.em) + 0.15*u.em
		for _, p := range line.Parts {
			if p.Thickness > 0 {
				u.fill(rect(box.X+p.X, baseline+p.Y, p.Width, max(p.Thickness, 1/u.canvas.Scale)), 0, u.Ink)
			} else {
				u.writeOn(p.Text, box.X+p.X, baseline+p.Y, p.Font, u.Ink)
			}
		}
		y, widest, line = baseline+max(line.Below, 0.35*u.em)+0.25*u.em, max(widest, line.Width), mathtext.Box{}
	}
	for i, equation := range c.Math {
		if i > 0 && !styleOf(c).inline {
			endLine()
		}
		for _, term := range formula.Math(equation).Terms() {
			set := mathtext.Set(term, 1.2*u.em)
			if line.Width > 0 && line.Width+set.Width > box.Width+slack {
				endLine()
			}
			line.Put(set, line.Width, 0)
		}
	}
	endLine()
	box.Height = y - box.Y
	u.scroll(c.ID, content, box, widest, true)
	return box.Height
}

func (u *UI) table(c *control.Control, box figure.Rect) float64 {
	s, content, margin := styleOf(c), u.begin(), 0.6*u.em
	cells, widths := make([][]run, len(c.Cells)), []float64{}
	for i, row := range c.Cells {
		for j, phrase := range row {
			cell := run{phrase.String(), u.plain(0.93), u.Ink}
			if i == 0 {
				cell.font, cell.colour = u.bold(0.93), u.Muted
			}
			if cells[i] = append(cells[i], cell); j == len(widths) {
				widths = append(widths, 0)
			}
			widths[j] = max(widths[j], cell.font.Width(cell.text)+2*margin)
		}
	}
	total := 0.0
	for j := range widths {
		if s.prose && j == len(widths)-1 { // its last column wraps
			widths[j] = max(box.Width-total, 10*u.em)
		}
		total += widths[j]
	}
	y := box.Y
	for _, row := range cells {
		x, height := box.X, 0.0
		for j, cell := range row {
			indent := margin
			if !s.prose {
				indent = widths[j] - margin - cell.font.Width(cell.text)
			}
			_, used := u.flow(rect(x+indent, y+0.25*u.em, widths[j]-2*margin, 0), cell)
			x, height = x+widths[j], max(height, used)
		}
		y += cmp.Or(height, u.em) + 0.5*u.em
		u.divider(box.X, y, total)
	}
	if box.Height = y + 1 - box.Y; total > box.Width+1 {
		box.Height += 0.7 * u.em // for the scroll bar
	}
	u.scroll(c.ID, content, box, total, true)
	return box.Height
}
