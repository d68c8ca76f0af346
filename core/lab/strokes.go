package lab

import (
	"math"
	"slices"

	"downhill/core/control"
	"downhill/core/descent"
	"downhill/core/palette"
	"downhill/core/picture"
	"downhill/core/words"
)

var (
	gradientColour = palette.Hex(0xd62839)
	momentumColour = palette.Hex(0x8a4fff)
)

// showsArrows is up to the scene, and otherwise true while a run is paused midway.
func (l *Lab) showsArrows() bool {
	if chosen, ok := l.scene.Show["arrows"]; ok {
		return chosen
	}
	return len(l.balls) > 0 && !l.IsPlaying() && !l.hasArrived(l.selected())
}

// strokes returns what is drawn at the selected ball.
func (l *Lab) strokes() []picture.Stroke {
	if l.conceals() {
		return nil
	}
	var strokes []picture.Stroke
	if l.scene.Show["lens"] {
		strokes = l.lens()
	}
	if l.shows("batch-slopes") && l.subject.isStochastic() {
		strokes = append(strokes, l.batchSlopes()...)
	}
	if l.showsArrows() {
		arrows, _ := l.arrows()
		strokes = append(strokes, arrows...)
	}
	return strokes
}

// offset converts a move of the parameters to one on the land.
func (sub *subject) offset(move []float64) (du, dv float64) {
	for i, change := range move {
		du, dv = du+change*sub.plane.ReadU[i], dv+change*sub.plane.ReadV[i]
	}
	return du / sub.plane.Ranges[0].Size(), dv / sub.plane.Ranges[1].Size()
}

// arrows draws the step and its parts, all magnified by one round factor so that they can be seen.
// Where the step is the sum of the two parts, so are the arrows.
func (l *Lab) arrows() (strokes []picture.Stroke, magnified float64) {
	m, r := l.moment(), l.racers[l.racer]
	stepU, stepV := l.subject.offset(m.move)
	coastU, coastV := l.subject.offset(m.coast)
	slopeU, slopeV := l.subject.offset(m.gradient)
	pull := -math.Hypot(stepU, stepV) / math.Hypot(slopeU, slopeV)
	if r.Update.Rule.Stable != "" {
		pull = -math.Hypot(stepU-coastU, stepV-coastV) / math.Hypot(slopeU, slopeV)
	}
	longest := max(math.Hypot(stepU, stepV), math.Hypot(coastU, coastV))
	if !m.isSound() || !(longest > 1e-9) || l.hasArrived(l.selected()) && l.selected().Status == descent.Converged {
		return nil, 0
	}
	if magnified = descent.RoundDown(0.2 / longest); longest < 0.6 {
		magnified = max(magnified, 1)
	}
	add := func(u, v float64, colour palette.Colour, width float64, tag string, side float64) {
		if math.Hypot(u, v) > longest/100 {
			strokes = append(strokes, picture.Stroke{Offsets: []float32{0, 0, float32(magnified * u), float32(magnified * v)}, Colour: colour, Width: width, IsArrow: true, Tag: tag, Side: side})
		}
	}
	add(stepU, stepV, palette.White, 5.5, "s", 0)
	add(coastU, coastV, momentumColour, 2.5, "m", -1)
	add(pull*slopeU, pull*slopeV, gradientColour, 2.5, "−g", 1)
	return strokes, magnified
}

func (l *Lab) principalAxes() []descent.Axis {
	m := l.moment()
	return m.axes.get(true, func() []descent.Axis { return l.subject.quick.Axes(m.at) })
}

// lens draws the principal axes, and in a bowl the contour of the quadratic that fits there.
func (l *Lab) lens() []picture.Stroke {
	axes := l.principalAxes()
	if len(axes) < 2 || axes[0].Curvature == 0 && axes[len(axes)-1].Curvature == 0 {
		return nil
	}
	var arms [2][2]float64
	ends := [2]descent.Axis{axes[0], axes[len(axes)-1]}
	steepest := max(math.Abs(ends[0].Curvature), math.Abs(ends[1].Curvature))
	for i, axis := range ends {
		u, v := l.subject.offset(axis.Direction)
		length := 1 / math.Sqrt(max(math.Abs(axis.Curvature)/steepest, 1e-16))
		arms[i] = [2]float64{u * length, v * length}
	}
	size := 0.13 / max(math.Hypot(arms[0][0], arms[0][1]), math.Hypot(arms[1][0], arms[1][1]), 1e-300)
	point := func(a, b float64) []float32 {
		return []float32{float32(size * (a*arms[0][0] + b*arms[1][0])), float32(size * (a*arms[0][1] + b*arms[1][1]))}
	}
	colour := func(axis descent.Axis) palette.Colour {
		if axis.Curvature < 0 {
			return gradientColour
		}
		return palette.White
	}
	strokes := []picture.Stroke{
		{Offsets: slices.Concat(point(-1, 0), point(1, 0)), Colour: colour(ends[0]), Width: 2},
		{Offsets: slices.Concat(point(0, -1), point(0, 1)), Colour: colour(ends[1]), Width: 2},
	}
	for i, axis := range ends {
		if axis.Curvature < 0 {
			strokes[i].Tag = "−"
		}
	}
	if ends[1].Curvature > 0 {
		ellipse := picture.Stroke{Colour: palette.White, Width: 1.5}
		for k := range 50 {
			ellipse.Offsets = append(ellipse.Offsets, point(math.Sincos(2*math.Pi*float64(k)/48))...)
		}
		strokes = append(strokes, ellipse)
	}
	return strokes
}

func (l *Lab) lensReading() words.Phrase {
	axes := l.principalAxes()
	if len(axes) == 0 {
		return words.Say("The surface has no curvature here: it has a sharp point or an edge.")
	}
	most, least := axes[0].Curvature, axes[len(axes)-1].Curvature
	switch {
	case len(axes) == 1:
		return words.Say("Curvature %v.", most)
	case least > 0:
		return words.Say("Curvatures %v and %v: a bowl with condition number %v.", most, least, most/least)
	case most < 0:
		return words.Say("Curvatures %v and %v: a dome, bending down both ways.", most, least)
	case least < 0 && most > 0:
		return words.Say("Curvatures %v and %v: saddle-shaped, bending down along the red axis, marked −.", most, least)
	}
	return words.Say("Curvatures %v and %v: straight in one direction at least.", most, least)
}

// legend explains the strokes.
func (l *Lab) legend() *control.Control {
	notes := []*control.Control{note("slice-note", l.sliceNote())}
	if len(l.balls) == 0 {
		return control.Of(control.Row, "legend", notes...)
	}
	notes = append(notes, l.batchLegend()...)
	if l.showsArrows() {
		arrows, magnified := l.arrows()
		names := map[palette.Colour]words.Phrase{
			palette.White: words.Say("next step"), momentumColour: words.Say("momentum"), gradientColour: words.Say("minus the gradient")}
		if l.subject.isStochastic() {
			names[gradientColour] = words.Say("minus this batch's gradient")
		}
		for _, arrow := range arrows {
			notes = append(notes, &control.Control{ID: "arrow-" + arrow.Colour.String(), Kind: control.Note, Colour: arrow.Colour, Label: verbatim(arrow.Tag), Text: names[arrow.Colour]})
		}
		if len(arrows) > 0 && magnified != 1 {
			notes = append(notes, note("magnified", words.Say("drawn ×%v", magnified)))
		}
	}
	if l.scene.Show["lens"] {
		notes = append(notes, note("curvature", l.lensReading()))
	}
	return control.Of(control.Row, "legend", notes...)
}
