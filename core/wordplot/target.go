package wordplot

import (
	"math"

	"downhill/core/figure"
	"downhill/core/palette"
	"downhill/core/word2vec"
	"downhill/core/words"
)

// Target sets an update's word in the middle, and each context on a spoke of its own: at the rim if
// the model gives it a probability of 0, and at the word if 1. A slope is a probability less its
// target, so an arrow as long as the slope leads to just where the context should be.
func (s Sheet) Target(m *word2vec.Model, u *word2vec.Update) *Drawing {
	d := &Drawing{Plot: s.bare(0, 0)}
	size, theme, word := d.TextSize()*min(max(s.Height/210, 1.12), 1.45), s.Theme, Short(m.Corpus, u.Word)
	centreX, centreY := s.Width/2, s.Height/2
	outerY := max(s.Height/2-1.9*size, 20)
	outerX := min(max(s.Width/2-4.6*size, 20), 1.7*outerY)
	innerX, innerY := min(textWidth(word, size)/2+0.9*size, outerX/2), min(1.25*size, outerY/2)
	at := func(angle, chance float64) (x, y float64) {
		sin, cos := math.Sincos(angle)
		return centreX + cos*(outerX+chance*(innerX-outerX)), centreY - sin*(outerY+chance*(innerY-outerY))
	}
	oval := func(chance float64, colour palette.Colour) figure.Shape {
		shape := figure.Shape{Kind: figure.Polygon, Colour: colour}
		for i := range 64 {
			shape.Points = append(shape.Points, figure.Points(at(float64(i)*math.Pi/32, chance))...)
		}
		return shape
	}
	ground, marks, l := &figure.Layer{}, &figure.Layer{}, &labeller{Plot: d.Plot}
	ground.Add(oval(0, Push(theme).Fade(0.07)).Rimmed(Push(theme).Fade(0.45)), oval(0.5, theme.Paper), oval(0.5, Pull(theme).Fade(0.09)).Rimmed(theme.Grid),
		oval(1, theme.Ink), figure.Text(word, centreX, centreY, size*min(1.7*innerX/textWidth(word, size), 1), 0.5, theme.Paper))
	l.taken = append(l.taken, figure.Rect{X: centreX - 0.7*outerX, Y: centreY - 0.6*outerY, Width: 1.4 * outerX, Height: 1.2 * outerY})

	// The true context is on the upper right, and its rivals fan out opposite, which leaves room for the scale below.
	rows := MainRows(u, 7)
	for _, chance := range []float64{0, 0.5} {
		x, y := at(-0.9, chance)
		ground.Add(figure.Text("p = "+words.Number(chance), x, y, 0.95*d.TextSize(), 0.5, theme.Muted).Rimmed(theme.Paper))
		l.block(x, y, 1.2*d.TextSize())
	}
	type tag struct {
		x, y   float64
		colour palette.Colour
		side   int
	}
	var tags []tag
	for i, row := range rows {
		angle, colour := 0.62, Pull(theme)
		if i > 0 {
			angle, colour = math.Pi*(0.95+min(0.235, 1.15/float64(len(rows)-1))*(float64(i)-float64(len(rows))/2)), Push(theme)
		}
		chance := row.Chance
		if math.IsNaN(chance + row.Slope) {
			return s.Blank(words.Say("The vectors are too long to draw"))
		}
		x, y := at(angle, chance)
		toX, toY := at(angle, min(max(chance-row.Slope, 0), 1))
		rimX, rimY := at(angle, 0)
		ground.Add(figure.Stroke(colour.Fade(0.35), 1, rimX, rimY, x, y).InDashes())
		if math.Hypot(toX-x, toY-y) > 7 {
			marks.Add(figure.Arrow(x, y, toX, toY, 3, colour, palette.Colour{})...)
		}
		marks.Add(figure.Dot(x, y, 0.7*size, colour, theme.Paper))
		side := above
		if sin, cos := math.Sincos(angle); math.Abs(cos) > 0.45 {
			side = int(1-math.Copysign(1, cos)) / 2
		} else if sin < 0 {
			side = below
		}
		tags, d.Spots = append(tags, tag{rimX, rimY, colour, side}), append(d.Spots, rowSpot(m, row, x, y))
	}
	for i, t := range tags {
		name := Short(m.Corpus, rows[i].Word) // the true context's has little room
		if i > 0 {
			name = RowName(m, rows[i])
		}
		l.place(name, t.x, t.y, size, t.colour, t.side)
	}
	d.Layers = append([]*figure.Layer{ground}, l.over(marks)...)
	return d
}
