package wordplot

import (
	"downhill/core/figure"
	"downhill/core/palette"
	"downhill/core/word2vec"
	"downhill/core/words"
)

// Parallelogram draws the plane through the directions of an analogy's three words, which also holds
// the point that they lead to. The answers are shadows on it.
func (s Sheet) Parallelogram(m *word2vec.Model, abc []int, answers []word2vec.Neighbour) *Drawing {
	view, goal := word2vec.Spanned(m.Direction(abc[0]), m.Direction(abc[1]), m.Direction(abc[2])), m.AnalogyPoint(abc[0], abc[1], abc[2])
	list := abc[:3:3]
	for _, answer := range answers {
		list = append(list, answer.Word)
		view.Hold(m.Direction(answer.Word))
	}
	view.Hold(goal)
	d := &Drawing{Plot: s.toScale(view.Ranges, 6, 2.6)}
	l, marks, theme := &labeller{Plot: d.Plot}, &figure.Layer{}, s.Theme
	at := make([][2]float64, len(list)+1)
	for i, word := range list {
		at[i][0], at[i][1] = d.Pixel(view.At(m.Direction(word)))
		l.block(at[i][0], at[i][1], 5)
		d.Spots = append(d.Spots, Spot{at[i][0], at[i][1], word, func() []words.Phrase { return aboutWord(m, word) }})
	}
	end := &at[len(list)]
	end[0], end[1] = d.Pixel(view.At(goal))
	marks.Add(figure.Shape{Kind: figure.Polygon, Colour: theme.Accent.Fade(0.09), Points: figure.Points(at[0][0], at[0][1], at[1][0], at[1][1], end[0], end[1], at[2][0], at[2][1])})
	for _, side := range [][2][2]float64{{at[0], at[1]}, {at[2], *end}} {
		marks.Add(arrowBetween(side[0], side[1], 9, 2.4, theme.Accent)...)
		l.blockLine(side[0][0], side[0][1], side[1][0], side[1][1])
	}
	marks.Add(ring(end[0], end[1], 7, theme.Accent))
	l.block(end[0], end[1], 7)
	for i, word := range list {
		colour, size := theme.Ink, 1.3*d.TextSize()
		if i == 3 {
			colour = Pull(theme)
		} else if i > 3 {
			colour, size = theme.Muted, d.TextSize()
		}
		marks.Add(figure.Dot(at[i][0], at[i][1], 0.55*size, colour, palette.Colour{}))
		l.place(Short(m.Corpus, word), at[i][0], at[i][1], size, colour, []int{left, left, right, right}[min(i, 3)])
	}
	d.Layers = l.over(marks)
	return d
}
