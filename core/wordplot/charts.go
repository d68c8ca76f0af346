package wordplot

import (
	"math"
	"sort"

	"downhill/core/figure"
	"downhill/core/terrain"
	"downhill/core/word2vec"
	"downhill/core/words"
)

// Loss draws the curve of a run, boldly as far as the given update.
func (s Sheet) Loss(r *word2vec.Recording, done int) *Drawing {
	curve, blank := r.Curve, r.BlankLoss()
	high, epochs := blank, float64(r.Settings.Epochs)
	for _, sample := range curve {
		high = max(high, sample.Loss)
	}
	if r.Err != nil {
		epochs = max(r.EpochsAt(r.Reached()), 1e-6)
	}
	d := &Drawing{Plot: figure.NewPlot(s.Width, s.Height, figure.Axis{Label: words.Say("epoch").String(), Range: terrain.Interval{0, epochs}},
		figure.Axis{Label: words.Say("loss of a pair").String(), Range: terrain.Interval{0, 1.14 * high}}, 0, s.Theme)}
	layer := d.Inside()
	_, level := d.Pixel(0, blank)
	layer.Add(figure.Stroke(s.Theme.Muted, 1, d.Box.X, level, d.Box.X+d.Box.Width, level).InDashes(),
		figure.Text(words.Say("knowing nothing").String(), d.Box.X+d.Box.Width-4, level-0.8*d.TextSize(), d.TextSize(), 1, s.Theme.Muted).Rimmed(s.Theme.Paper))
	for _, sample := range curve {
		x, y := d.Pixel(sample.Epochs, sample.Loss)
		d.Spots = append(d.Spots, Spot{x, y, -1, func() []words.Phrase {
			return []words.Phrase{words.Say("epoch %v", words.Digits(sample.Epochs, 3)), words.Say("loss %v", sample.Loss)}
		}})
	}
	if len(curve) > 0 {
		point := func(i int) (float64, float64) { return d.Spots[i].X, d.Spots[i].Y }
		passed := sort.Search(len(curve), func(i int) bool { return curve[i].Done > done })
		x, y := point(passed - 1)
		if passed < len(curve) {
			share := float64(done-curve[passed-1].Done) / float64(curve[passed].Done-curve[passed-1].Done)
			x, y = x+share*(d.Spots[passed].X-x), y+share*(d.Spots[passed].Y-y)
		}
		layer.Add(figure.Shape{Kind: figure.Line, Points: figure.Series(len(curve), point), Colour: s.Theme.Accent.Fade(0.25), Width: 1.6},
			figure.Shape{Kind: figure.Line, Points: append(figure.Series(passed, point), float32(x), float32(y)), Colour: s.Theme.Accent, Width: 2.2})
		d.Layers = append(d.Layers, &figure.Layer{Shapes: []figure.Shape{figure.Dot(x, y, 8, s.Theme.Accent, s.Theme.Paper)}})
	}
	d.Layers = append([]*figure.Layer{d.Axes(true), layer}, d.Layers...)
	return d
}

// PMI sets what a model has learned against what counting predicts. The axes are those of the
// predictions, so they stay put.
func (s Sheet) PMI(m *word2vec.Model, link word2vec.Link, selected int) *Drawing {
	if len(link) < 3 {
		return s.Blank(words.Say("Too few pairs occur %v times", word2vec.WellObserved))
	}
	across, up, low, high := words.Say("PMI − ln k, from counting"), words.Say("dot product"), 0.0, math.Inf(-1)
	if m.Settings.Softmax {
		across, up = words.Say("ln P(context | word), from counting"), words.Say("ln softmax")
	}
	for _, pair := range link {
		low, high = min(low, pair.Predicted), max(high, pair.Predicted)
	}
	span := figure.Spanning(low-0.8, high+0.8)
	d := &Drawing{Plot: figure.NewPlot(s.Width, s.Height, figure.Axis{Label: across.String(), Range: span}, figure.Axis{Label: up.String(), Range: span}, 0, s.Theme)}
	layer, l, learned, box := d.Inside(), &labeller{Plot: d.Plot}, link.Learned(m), d.Box
	layer.Add(figure.Stroke(s.Theme.Muted, 1.2, box.X, box.Y+box.Height, box.X+box.Width, box.Y).InDashes())
	l.taken = []figure.Rect{{Width: box.X, Height: s.Height}, {Y: box.Y + box.Height, Width: s.Width, Height: s.Height}}
	dots := [2]figure.Shape{{Kind: figure.Dots, Colour: s.Theme.Accent.Fade(0.55), Width: 5}, {Kind: figure.Dots, Colour: Push(s.Theme), Width: 7, Outline: s.Theme.Paper}}
	var own []int
	for i, pair := range link {
		x, y := d.Pixel(pair.Predicted, min(max(learned[i], span[0]-1), span[1]+1))
		shape := &dots[0]
		if pair.Word == selected && box.Contains(x, y) {
			shape, own = &dots[1], append(own, i)
			l.block(x, y, 4)
		}
		shape.Points = append(shape.Points, float32(x), float32(y))
		d.Spots = append(d.Spots, Spot{x, y, pair.Word, func() []words.Phrase {
			return []words.Phrase{words.Say("%v, %v (%v in the text)", Short(m.Corpus, pair.Word), Short(m.Corpus, pair.Context), math.Round(pair.Count)),
				words.Say("predicted %v", Fixed(pair.Predicted, 2)), words.Say("learned %v", Fixed(learned[i], 2))}
		}})
	}
	layer.Add(dots[:]...)
	heading := words.Say("correlation %v", Fixed(link.Correlation(learned), 3)).String()
	size := 1.2 * d.TextSize()
	l.taken = append(l.taken, figure.Rect{X: box.X, Y: box.Y, Width: textWidth(heading, size) + 10, Height: 2 * size})
	l.labels = append(l.labels, figure.Text(heading, box.X+8, box.Y+size, size, 0, s.Theme.Ink).Rimmed(s.Theme.Paper))
	for _, i := range own[:min(len(own), 5)] {
		l.place(Short(m.Corpus, selected)+", "+Short(m.Corpus, link[i].Context), d.Spots[i].X, d.Spots[i].Y, d.TextSize(), Push(s.Theme), 2*len(directions)+5)
	}
	d.Layers = append([]*figure.Layer{d.Axes(true)}, l.over(layer)...)
	return d
}
