package widget

import (
	"math"

	"downhill/core/control"
	"downhill/core/figure"
	"downhill/core/palette"
)

func isButton(c *control.Control) bool {
	return c.Kind == control.Button || c.Kind == control.Toggle || c.Kind == control.File
}

// The size of a button's label, and the distance between its lines, in ems.
const buttonText, buttonLeading = 0.96, 1.25

func (u *UI) buttonLines(c *control.Control, width float64) (lines []string) {
	const mostLines = 3
	font, rest := u.plain(buttonText), c.Label.String()
	if showsOnlyIcon(c) {
		return []string{""}
	}
	for width -= u.badgeWidth(c) + u.em; len(lines) < mostLines-1 && font.Width(rest) > width; {
		var line string
		line, rest = cutLine(rest, font, width)
		lines = append(lines, line)
	}
	return append(lines, shortened(rest, font, width))
}

// showsOnlyIcon is false for a list's entry, whose icon stands before its name.
func showsOnlyIcon(c *control.Control) bool { return c.Icon != "" && styleOf(c).grow == 0 }

// badgeWidth is that of a dot or an icon before the label.
func (u *UI) badgeWidth(c *control.Control) float64 {
	if c.Colour.A > 0 || c.Icon != "" {
		return 1.5 * u.em
	}
	return 0
}

func (u *UI) button(c *control.Control, box figure.Rect) float64 {
	width := u.plain(buttonText).Width(c.Label.String()) + u.badgeWidth(c) + 1.6*u.em
	if showsOnlyIcon(c) {
		width = 2.3 * u.em
	}
	if box.Height = math.Round(2.1 * u.em); styleOf(c).grow == 0 {
		box.Width = min(box.Width, width)
	}
	box.Height += float64(len(u.buttonLines(c, box.Width))-1) * buttonLeading * u.em
	u.buttonIn(c, box)
	return box.Height
}

func (u *UI) buttonIn(c *control.Control, box figure.Rect) {
	s, radius, middle := styleOf(c), 0.45*u.em, box.Y+box.Height/2
	ground, edge, ink := u.field, u.edge, u.Ink
	if c.Kind == control.Toggle && !s.quiet {
		radius = 1.1 * u.em
	}
	switch hovered := u.hover == c.ID; {
	case s.primary || c.Kind == control.Toggle && c.On:
		ground, edge, ink = u.Accent, u.Accent, u.Paper
	case s.quiet && hovered:
		ground, edge, ink = u.Accent.Fade(0.1), palette.Colour{}, u.Accent
	case s.quiet:
		ground, edge = palette.Colour{}, palette.Colour{}
	case hovered:
		edge, ink = u.Accent, u.Accent
	}
	u.framed(box, radius, inkOf(c, ground), inkOf(c, edge))
	if ink != u.Paper {
		ink = inkOf(c, ink)
	}
	font, badge, icon := u.plain(buttonText), u.badgeWidth(c), 1.15*u.em
	lines := u.buttonLines(c, box.Width)
	x := box.X + (box.Width-font.Width(lines[0])-badge)/2
	switch {
	case showsOnlyIcon(c):
		x = box.X + (box.Width-icon)/2
	case s.grow > 0 || len(lines) > 1:
		x = box.X + 0.6*u.em
	}
	if c.Icon != "" {
		u.add(mark{box: rect(x, middle-icon/2, icon, icon), icon: c.Icon, colour: ink})
	} else if badge > 0 {
		u.dot(x, middle, c.Colour)
	}
	for i, line := range lines {
		u.write(line, x+badge, middle+(float64(i)-float64(len(lines)-1)/2)*buttonLeading*u.em, font, ink)
	}
	u.offer(c, box, radius, Hand, u.pressed(func() { u.act(c, control.Input{On: !c.On}, false) }))
}
