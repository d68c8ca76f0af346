// Package mathtext lays out typeset mathematics where no browser is at hand to do it. Its
// proportions are TeX's.
package mathtext

import (
	"strings"

	"downhill/core/formula"
	"downhill/game/raster"
)

// Box is mathematics that has been laid out from the left end of its baseline.
type Box struct {
	Width, Above, Below float64
	Parts               []Part
}

// Part is a text on its baseline, or else a rule by its top left corner.
type Part struct {
	X, Y             float64
	Text             string
	Font             raster.Font
	Width, Thickness float64
}

// In ems.
const (
	axis      = 0.25 // the height of a fraction's bar, about which brackets are centred
	thickness = 0.05
)

// style is where in a formula something stands.
type style struct {
	size     float64
	inner    bool // in a fraction, where further fractions are smaller
	isScript bool // where signs get no space
}

// Set lays out mathematics at a font size.
func Set(m formula.Math, size float64) Box { return style{size: size}.set(m) }

// Put adds a box at a place.
func (b *Box) Put(part Box, x, y float64) {
	for _, p := range part.Parts {
		p.X, p.Y = p.X+x, p.Y+y
		b.Parts = append(b.Parts, p)
	}
	b.Width, b.Above, b.Below = max(b.Width, x+part.Width), max(b.Above, part.Above-y), max(b.Below, part.Below+y)
}

func (s style) set(m formula.Math) Box {
	switch m.Tag {
	case "mi":
		if m.Text == "ŷ" { // the font has no italic one
			b := s.text(italic("y"), 0)
			b.Put(s.text("ˆ", 0), 0.06*s.size, 0)
			return b
		}
		return s.text(italic(m.Text), 0)
	case "mn", "mo", "mtext":
		return s.text(m.Text, 0)
	case "mfrac":
		return s.fraction(m.Children[0], m.Children[1])
	case "msup", "msub":
		return s.script(m)
	case "msqrt":
		return s.root(s.row(m.Children))
	}
	return s.row(m.Children)
}

func (s style) text(text string, taller float64) Box {
	font := raster.Font{Face: raster.Maths, Size: s.size, Taller: taller}
	above, below, overhang := font.Ink(text)
	return Box{font.Width(text) + overhang, above * (1 + taller), below * (1 + taller), []Part{{Text: text, Font: font}}}
}

func (s style) rule(width float64) Box {
	return Box{Width: width, Parts: []Part{{Width: width, Thickness: thickness * s.size}}}
}

// italic gives a single letter's form in Unicode's mathematical alphabets. Words stay upright.
func italic(name string) string {
	letters := []rune(name)
	if len(letters) != 1 {
		return name
	}
	switch r := letters[0]; {
	case r == 'h':
		return "ℎ"
	case r == '∂':
		return "𝜕"
	case 'a' <= r && r <= 'z':
		return string('𝑎' + r - 'a')
	case 'A' <= r && r <= 'Z':
		return string('𝐴' + r - 'A')
	case 'α' <= r && r <= 'ω':
		return string('𝛼' + r - 'α')
	}
	return name
}

func (s style) row(items []formula.Math) (row Box) {
	boxes, reach := make([]Box, len(items)), 0.0
	for i, item := range items {
		if boxes[i] = s.set(item); !stretches(item) {
			reach = max(reach, boxes[i].Above-axis*s.size, boxes[i].Below+axis*s.size)
		}
	}
	for i, item := range items {
		before, after, y := 0.0, 0.0, 0.0
		if taller := 1.9*reach/s.size - 1; stretches(item) && taller > 0.15 {
			boxes[i], y = s.text(item.Text, taller), taller*axis*s.size
		} else if item.Tag == "mo" && !s.isScript {
			before, after = space(item.Text, i == 0)
		}
		row.Put(boxes[i], row.Width+before*s.size, y)
		row.Width += after * s.size
	}
	return row
}

const brackets = "()[]|⌊⌋⌈⌉"

func stretches(m formula.Math) bool {
	return m.Tag == "mo" && !m.Rigid && strings.ContainsAny(m.Text, brackets)
}

// space gives the ems on each side of a sign.
func space(sign string, isFirst bool) (before, after float64) {
	switch {
	case sign == ",":
		return 0, 3.0 / 18
	case strings.ContainsAny(sign, "=<>≤≥≠←→≈"):
		return 5.0 / 18, 5.0 / 18
	case isFirst || strings.ContainsAny(sign, brackets):
		return 0, 0
	}
	return 4.0 / 18, 4.0 / 18
}

func (s style) smaller() style {
	const leastSize = 9
	return style{max(0.72*s.size, min(s.size, leastSize)), true, true}
}

func (s style) fraction(numerator, denominator formula.Math) (b Box) {
	parts, rise, drop, gap := style{s.size, true, false}, 0.68, 0.69, 0.14
	if s.inner {
		parts, rise, drop, gap = s.smaller(), 0.42, 0.36, 0.09
	}
	above, below := parts.set(numerator), parts.set(denominator)
	margin, width := 0.1*s.size, max(above.Width, below.Width)+0.1*s.size
	b.Put(above, margin+(width-above.Width)/2, -max(rise*s.size, (axis+gap)*s.size+above.Below))
	b.Put(below, margin+(width-below.Width)/2, max(drop*s.size, (gap-axis)*s.size+below.Above))
	b.Put(s.rule(width), margin, -(axis+thickness/2)*s.size)
	b.Width += margin
	return b
}

func (s style) script(m formula.Math) Box {
	b, script := s.set(m.Children[0]), s.smaller().set(m.Children[1])
	y := -max(0.38*s.size, b.Above-0.3*s.size, script.Below+0.11*s.size)
	if m.Tag == "msub" {
		y = max(0.22*s.size, script.Above-0.35*s.size)
	}
	b.Put(script, b.Width, y)
	b.Width += 0.05 * s.size
	return b
}

func (s style) root(inside Box) (b Box) {
	top := max(inside.Above, 0.6*s.size) + 0.2*s.size
	sign := s.text("√", max((top+inside.Below)/s.size-0.9, 0))
	b.Put(sign, 0, sign.Above-top)
	b.Put(s.rule(inside.Width+0.1*s.size), sign.Width-0.04*s.size, -top)
	b.Put(inside, sign.Width, 0)
	return b
}
