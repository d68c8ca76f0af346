package wordplot

import (
	"cmp"
	"math"
	"slices"

	"downhill/core/descent"
	"downhill/core/figure"
	"downhill/core/kernel"
	"downhill/core/palette"
	"downhill/core/terrain"
	"downhill/core/word2vec"
	"downhill/core/words"
)

// MainRows returns an update's true context, and up to so many of its rivals. If there are more, it
// takes those that are pushed hardest.
func MainRows(u *word2vec.Update, rivals int) []word2vec.Row {
	rows := slices.Clone(u.Rows)
	if len(rows) > 1+rivals {
		slices.SortStableFunc(rows[1:], func(a, b word2vec.Row) int { return cmp.Compare(b.Slope, a.Slope) })
	}
	return rows[:min(len(rows), 1+rivals)]
}

// RowName is a row's word, and how often it takes part if that is more than once.
func RowName(m *word2vec.Model, row word2vec.Row) string {
	switch name := Short(m.Corpus, row.Word); {
	case row.IsTrue && row.Draws > 0:
		return words.Say("%v (also drawn)", name).String()
	case row.Draws > 1:
		return words.Say("%v ×%v", name, row.Draws).String()
	default:
		return name
	}
}

func rowSpot(m *word2vec.Model, row word2vec.Row, x, y float64) Spot {
	return Spot{x, y, row.Word, func() []words.Phrase {
		return []words.Phrase{words.Say("%v", RowName(m, row)), words.Say("score %v", Fixed(row.Score, 3)),
			words.Say("probability %v", Fixed(row.Chance, 3)), words.Say("slope %v", Fixed(row.Slope, 3))}
	}}
}

// Update lays the word's vector along the page, and turns each context vector about it into the page.
// Their lengths, and their angles to the word, stay true. Each moves along the word's vector, so its
// arrow is level.
func (s Sheet) Update(m *word2vec.Model, u *word2vec.Update) *Drawing {
	rows, length := MainRows(u, 7), word2vec.Length(u.Before)
	points, reach := make([][2]float64, len(rows)), length
	for i, row := range rows {
		along := row.Score / length
		points[i] = [2]float64{along, math.Sqrt(max(kernel.Dot(row.Before, row.Before)-along*along, 0))}
		reach = max(reach, word2vec.Length(row.Before))
	}
	if !(reach < 1e100) {
		return s.Blank(words.Say("The vectors are too long to draw"))
	}
	across := max(0.7*reach, length)
	for _, point := range points {
		across = max(across, math.Abs(point[0]))
	}
	d := &Drawing{Plot: s.toScale([2]terrain.Interval{{-across, across}, {0, reach}}, 1.5, 2.3)}
	l, size, theme := &labeller{Plot: d.Plot}, 1.1*d.TextSize(), s.Theme
	originX, originY := d.Pixel(0, 0)
	tipX, _ := d.Pixel(length, 0)

	ground := &figure.Layer{}
	ground.Add(figure.Box(figure.Rect{Width: originX, Height: s.Height}, Push(theme).Fade(0.06)), figure.Box(figure.Rect{X: originX, Width: s.Width - originX, Height: s.Height}, Pull(theme).Fade(0.06)),
		figure.Stroke(theme.Muted.Fade(0.6), 1, originX, 0, originX, s.Height).InDashes())
	corner := func(text words.Phrase, anchor, y float64) {
		width := textWidth(text.String(), 0.95*d.TextSize())
		ground.Add(figure.Text(text.String(), 5+anchor*(s.Width-10), y, 0.95*d.TextSize(), anchor, theme.Muted))
		l.taken = append(l.taken, figure.Rect{X: anchor * (s.Width - width - 5), Y: y - size/2, Width: width + 5, Height: size})
	}
	corner(words.Say("score below 0"), 0, size)
	corner(words.Say("above 0"), 1, size)

	// A slope of 1 is drawn about a third of the figure long, so arrows shrink as the word learns.
	magnified := 1.0
	if times := 0.33 * d.X.Range.Size() / (u.Rate * length); times > 1 && times < 1e12 {
		magnified = descent.RoundDown(times)
		corner(words.Say("moves ×%v", magnified), 0, s.Height-size)
	}
	marks, colours := &figure.Layer{}, []palette.Colour{Pull(theme), Push(theme)}
	l.blockLine(originX, originY, tipX, originY)
	for i, row := range rows {
		x, y := d.Pixel(points[i][0], points[i][1])
		toX, _ := d.Pixel(points[i][0]-magnified*u.Rate*row.Slope*length, 0)
		toX, colour := min(max(toX, -50), s.Width+50), colours[min(i, 1)]
		ground.Add(figure.Stroke(colour.Fade(0.4), 1.2, originX, originY, x, y))
		marks.Add(figure.Dot(x, y, 7, colour, theme.Paper))
		if math.Abs(toX-x) > 6 {
			marks.Add(figure.Arrow(x, y, toX, y, 2.4, colour, palette.Colour{})...)
		}
		l.block(x, y, 4)
		l.blockLine(x, y, toX, y)
		d.Spots = append(d.Spots, rowSpot(m, row, x, y))
	}
	marks.Add(figure.Arrow(originX, originY, tipX, originY, 3, theme.Ink, palette.Colour{})...)
	marks.Add(figure.Dot(originX, originY, 5, theme.Ink, palette.Colour{}))
	l.place(Short(m.Corpus, u.Word), (originX+tipX)/2, originY, 1.1*size, theme.Ink, below)
	for i, row := range rows {
		l.place(RowName(m, row), d.Spots[i].X, d.Spots[i].Y, size, colours[min(i, 1)], above)
	}
	d.Layers = append([]*figure.Layer{ground}, l.over(marks)...)
	return d
}
