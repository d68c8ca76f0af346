// Package wordplot draws the figures of word2vec: the map of words, the sliding window, one update,
// the loss, an analogy and the link to PMI.
package wordplot

import (
	"math"
	"strconv"
	"strings"

	"downhill/core/figure"
	"downhill/core/palette"
	"downhill/core/terrain"
	"downhill/core/word2vec"
	"downhill/core/words"
)

// Sheet is what a figure is drawn on.
type Sheet struct {
	Width, Height float64
	Theme         palette.Theme
}

// Drawing is a figure, and the things in it that can be pointed at.
type Drawing struct {
	figure.Plot
	Layers []*figure.Layer
	Spots  []Spot
}

// Spot is a thing in a drawing.
type Spot struct {
	X, Y  float64
	Word  int // that a click on it selects
	Notes func() []words.Phrase
}

// SpotAt returns the nearest spot within reach of a pixel, or nil.
func (d *Drawing) SpotAt(x, y float64) (nearest *Spot) {
	least := 26.0
	for i, spot := range d.Spots {
		if distance := math.Hypot(spot.X-x, spot.Y-y); distance < least {
			nearest, least = &d.Spots[i], distance
		}
	}
	return nearest
}

// Readout tells of the spot at a pixel.
func (d *Drawing) Readout(x, y float64) []figure.Shape {
	spot := d.SpotAt(x, y)
	if spot == nil {
		return nil
	}
	var notes []figure.Note
	for _, text := range spot.Notes() {
		notes = append(notes, figure.Note{Text: text.String()})
	}
	return append([]figure.Shape{ring(spot.X, spot.Y, 7, d.Theme.Ink)}, d.Callout(spot.X, spot.Y, notes...)...)
}

// Pull is the colour of the true context.
func Pull(t palette.Theme) palette.Colour { return legible(palette.Mark(1), t) }

// Push is the colour of a negative.
func Push(t palette.Theme) palette.Colour { return legible(palette.Mark(0), t) }

// GroupColour is that of one of the built-in corpus's groups.
func GroupColour(group int, t palette.Theme) palette.Colour {
	return legible(palette.Mark([]int{6, 5, 7, 3}[group]), t)
}

// legible brings a colour near enough to the ink for text.
func legible(c palette.Colour, t palette.Theme) palette.Colour {
	if t.Paper.G < 128 {
		return c.Mix(t.Ink, 0.38)
	}
	return c.Mix(t.Ink, 0.2)
}

// bare is a plot with no axes, and with a margin in units of the text's size.
func (s Sheet) bare(across, up float64) figure.Plot {
	p := figure.Plot{Width: s.Width, Height: s.Height, Theme: s.Theme, X: figure.Axis{Range: terrain.Interval{0, 1}}, Y: figure.Axis{Range: terrain.Interval{0, 1}}}
	x, y := min(across*p.TextSize(), s.Width/4), min(up*p.TextSize(), s.Height/4)
	p.Box = figure.Rect{X: x, Y: y, Width: s.Width - 2*x, Height: s.Height - 2*y}
	return p
}

// toScale is a bare plot that holds two ranges, with one scale for both.
func (s Sheet) toScale(ranges [2]terrain.Interval, across, up float64) figure.Plot {
	p := s.bare(across, up)
	perPixel := max(ranges[0].Size()/p.Box.Width, ranges[1].Size()/p.Box.Height, 1e-9)
	around := func(r terrain.Interval, pixels float64) terrain.Interval {
		return terrain.Interval{r.At(0.5) - perPixel*pixels/2, r.At(0.5) + perPixel*pixels/2}
	}
	p.X.Range, p.Y.Range = around(ranges[0], p.Box.Width), around(ranges[1], p.Box.Height)
	p.Box = figure.Rect{Width: s.Width, Height: s.Height} // so that the margins can be pointed at
	p.X.Range, p.Y.Range = around(p.X.Range, s.Width), around(p.Y.Range, s.Height)
	return p
}

// Blank says why there is nothing to draw.
func (s Sheet) Blank(why words.Phrase) *Drawing {
	p := s.bare(0, 0)
	return &Drawing{Plot: p, Layers: []*figure.Layer{p.Hint(why.String())}}
}

func ring(x, y, radius float64, colour palette.Colour) figure.Shape {
	var xy []float64
	for i := range 25 {
		sin, cos := math.Sincos(float64(i) * math.Pi / 12)
		xy = append(xy, x+radius*cos, y+radius*sin)
	}
	return figure.Stroke(colour, 1.6, xy...)
}

// Fixed writes a number with so many decimals, so that a column of them keeps its width.
func Fixed(x float64, decimals int) string {
	if math.IsNaN(x) {
		return words.Say("no value").String()
	}
	if math.Abs(x) >= 1e5 {
		return words.Number(x)
	}
	text := strconv.FormatFloat(math.Abs(x), 'f', decimals, 64)
	if x < 0 && strings.Trim(text, "0.") != "" {
		return "−" + text
	}
	return text
}

// Short returns a word, cut to a length that a figure has room for.
func Short(c *word2vec.Corpus, word int) string { return words.Clipped(c.Words[word], 18) }

func pill(r figure.Rect, radius float64, colour palette.Colour) figure.Shape {
	return figure.Rounded(r, min(radius, r.Width/2, r.Height/2), 4, colour)
}
