package wordplot

import (
	"math"
	"slices"

	"downhill/core/figure"
	"downhill/core/palette"
	"downhill/core/terrain"
	"downhill/core/word2vec"
	"downhill/core/words"
)

// Map shows words by the shadows of their directions on one plane, which stays put while they move.
type Map struct {
	Sheet
	View    word2vec.Projection
	Words   []int
	Colours []palette.Colour
	Ending  *word2vec.Model // labels keep to the sides that suit it, so that they seldom jump

	Selected int
	Analogy  []int // a, b, c and the answer, or none

	plot   figure.Plot
	ground *figure.Layer
	sides  []int
}

const mostStretch = 1.8

// Draw shows a model, and the way that the selected word has come.
func (m *Map) Draw(model *word2vec.Model, past []*word2vec.Checkpoint) *Drawing {
	if m.ground == nil {
		const least = 0.05 // so that words which end up alike are not shown as far apart
		m.View.Ranges[0] = terrain.Interval{min(m.View.Ranges[0][0], -least), max(m.View.Ranges[0][1], least)}
		m.plot = m.toScale(m.View.Ranges, min(5.5, m.Width/105), 3.2)
		// A wide sheet is better used by labels than left empty, so the map may stretch across it somewhat.
		x := &m.plot.X.Range
		half := max(x.Size()/mostStretch, min(x.Size(), m.View.Ranges[0].Size()*m.Width/max(m.Width-15*m.plot.TextSize(), 1))) / 2
		*x = terrain.Interval{x.At(0.5) - half, x.At(0.5) + half}
		m.ground, m.sides = m.graticule(), make([]int, len(m.Words))
		_, m.sides = m.label(m.places(m.Ending), m.Ending)
	}
	at := m.places(model)
	trails, marks := &figure.Layer{}, &figure.Layer{}
	d := &Drawing{Plot: m.plot}
	for i, word := range m.Words {
		x, y := at[i][0], at[i][1]
		if marks.Add(figure.Dot(x, y, 0.62*m.textSize(), m.Colours[i], m.Theme.Paper)); word == m.Selected {
			marks.Add(ring(x, y, 0.55*m.textSize(), m.Theme.Ink))
			var xy []float64
			for k := 0; k < len(past); k += 1 + k/4 { // the later ones only jitter about
				pastX, pastY := m.plot.Pixel(m.View.At(past[k].Model().Direction(word)))
				xy = append(xy, pastX, pastY)
			}
			trails.Add(figure.Stroke(m.Colours[i].Fade(0.45), 1.4, append(xy, x, y)...))
		}
		d.Spots = append(d.Spots, Spot{x, y, word, func() []words.Phrase { return aboutWord(model, word) }})
	}
	for pair := range slices.Chunk(m.Analogy, 2) {
		from, to := slices.Index(m.Words, pair[0]), slices.Index(m.Words, pair[1])
		if !slices.ContainsFunc(m.Analogy, func(word int) bool { return !slices.Contains(m.Words, word) }) {
			trails.Add(arrowBetween(at[from], at[to], 7, 1.6, m.Theme.Ink.Fade(0.75))...)
		}
	}
	labels, _ := m.label(at, model)
	d.Layers = append([]*figure.Layer{m.ground, trails}, labels.over(marks)...)
	return d
}

// arrowBetween stops short of the dots at its ends.
func arrowBetween(from, to [2]float64, gap, width float64, colour palette.Colour) []figure.Shape {
	length := math.Hypot(to[0]-from[0], to[1]-from[1])
	if length < 3*gap {
		return nil
	}
	dx, dy := gap*(to[0]-from[0])/length, gap*(to[1]-from[1])/length
	return figure.Arrow(from[0]+dx, from[1]+dy, to[0]-dx, to[1]-dy, width, colour, palette.Colour{})
}

func aboutWord(m *word2vec.Model, word int) []words.Phrase {
	notes := []words.Phrase{words.Say("%v (%v in the text)", Short(m.Corpus, word), m.Counts[word])}
	for _, n := range m.Nearest(word, 3) {
		notes = append(notes, words.Say("%v  %v", Fixed(n.Cosine, 2), Short(m.Corpus, n.Word)))
	}
	return notes
}

// textSize grows with the room that each word has.
func (m *Map) textSize() float64 {
	return m.plot.TextSize() * min(max(math.Sqrt(m.Width*m.Height/float64(len(m.Words)))/85, 1), 1.55)
}

// pixel keeps a word that is out of view at the edge.
func (m *Map) pixel(model *word2vec.Model, word int) (x, y float64) {
	x, y = m.plot.Pixel(m.View.At(model.Direction(word)))
	return min(max(x, 6), m.Width-6), min(max(y, 6), m.Height-6)
}

func (m *Map) places(model *word2vec.Model) [][2]float64 {
	at := make([][2]float64, len(m.Words))
	for i, word := range m.Words {
		at[i][0], at[i][1] = m.pixel(model, word)
	}
	return at
}

// label gives the selected word and those of the analogy the first choice of places.
func (m *Map) label(at [][2]float64, model *word2vec.Model) (*labeller, []int) {
	l, sides, size := &labeller{Plot: m.plot}, make([]int, len(at)), m.textSize()
	for _, p := range at {
		l.block(p[0], p[1], 0.3*size)
	}
	for _, first := range []bool{true, false} {
		for i, word := range m.Words {
			if first == (word == m.Selected || slices.Contains(m.Analogy, word)) {
				sides[i] = l.place(Short(model.Corpus, word), at[i][0], at[i][1], size, m.Colours[i], m.sides[i])
			}
		}
	}
	return l, sides
}

// graticule is a grid of equal steps, by which the eye can tell that the words move and the view does not.
func (m *Map) graticule() *figure.Layer {
	const spacing = 0.2
	p, lines := m.plot, figure.Shape{Kind: figure.Segments, Colour: m.Theme.Grid.Fade(0.7), Width: 1}
	for k := -40.0; k <= 40; k++ {
		x, y := p.Pixel(k*spacing, k*spacing)
		if x > 0 && x < p.Width {
			lines.Points = append(lines.Points, figure.Points(x, 0, x, p.Height)...)
		}
		if y > 0 && y < p.Height {
			lines.Points = append(lines.Points, figure.Points(0, y, p.Width, y)...)
		}
	}
	return &figure.Layer{Shapes: []figure.Shape{lines}}
}
