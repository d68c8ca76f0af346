package figure

import (
	"math"

	"downhill/core/palette"
	"downhill/core/terrain"
	"downhill/core/words"
)

// Axis maps numbers to shares of a plot's side.
type Axis struct {
	Label string
	Range terrain.Interval
	Log   bool
	Whole bool // it counts something
}

// Share returns how far along the axis a value lies.
func (a Axis) Share(value float64) float64 {
	if a.Log {
		return (math.Log(max(value, a.Range[0]*1e-3)) - math.Log(a.Range[0])) / (math.Log(a.Range[1]) - math.Log(a.Range[0]))
	}
	return a.Range.Share(value)
}

// Value is the inverse of Share.
func (a Axis) Value(share float64) float64 {
	if a.Log {
		return math.Exp(terrain.Interval{math.Log(a.Range[0]), math.Log(a.Range[1])}.At(share))
	}
	return a.Range.At(share)
}

func (a Axis) ticks(about int) []terrain.Tick {
	if a.Whole {
		about = min(about, int(a.Range.Size()))
	}
	if !a.Log {
		ticks := a.Range.Ticks(max(about, 1))
		for more := about + 1; len(ticks) < 2 && more <= 5 && !a.Whole; more++ { // one tick gives no scale
			ticks = a.Range.Ticks(more)
		}
		return ticks
	}
	low, high := math.Log10(a.Range[0]), math.Log10(a.Range[1])
	stride, leads := int(math.Ceil((high-low)/float64(max(about, 1)))), []float64{1}
	if 3*(high-low) <= float64(about+1) {
		leads = []float64{1, 2, 5}
	}
	var ticks []terrain.Tick
	for exponent := int(math.Floor(low)); exponent <= int(math.Ceil(high)); exponent++ {
		for _, lead := range leads {
			value := lead * math.Pow10(exponent)
			if share := a.Share(value); exponent%stride == 0 && -1e-9 <= share && share <= 1+1e-9 {
				ticks = append(ticks, terrain.Tick{Share: share, Label: words.Number(value)})
			}
		}
	}
	if len(ticks) < 2 {
		ticks = a.Range.Ticks(about)
		for i := range ticks {
			ticks[i].Share = a.Share(a.Range.At(ticks[i].Share))
		}
	}
	return ticks
}

// Spanning returns a range that holds low to high with a little room, even if they are equal.
func Spanning(low, high float64) terrain.Interval {
	if !(low <= high) {
		return terrain.Interval{0, 1}
	}
	low, high = min(max(low, -1e306), 1e306), min(max(high, -1e306), 1e306)
	room := (high - low) / 20
	if !(room > 1e-14*math.Abs(low)) {
		room = max(math.Abs(low)/2, 0.5)
	}
	return terrain.Interval{low - room, high + room}
}

// Plot is a box with two axes.
type Plot struct {
	Width, Height float64
	Box           Rect
	X, Y          Axis
	Theme         palette.Theme
}

// NewPlot leaves room for the axes. If aspect is not 0, the box's height is that times its width.
func NewPlot(width, height float64, x, y Axis, aspect float64, theme palette.Theme) Plot {
	p := Plot{Width: width, Height: height, X: x, Y: y, Theme: theme}
	size, widest := p.TextSize(), 0.0
	for _, tick := range y.ticks(p.tickCount(height, 4.2)) {
		widest = max(widest, TextWidth(tick.Label, size))
	}
	left, top := math.Ceil(widest+2.6*size), math.Ceil(0.7*size)
	p.Box = Rect{left, top, max(width-left-1.2*size, 20), max(height-top-3.2*size, 20)}
	if aspect > 0 {
		fitted := min(p.Box.Width, p.Box.Height/aspect)
		p.Box = Rect{left + math.Floor((p.Box.Width-fitted)/2), top, fitted, fitted * aspect}
	}
	return p
}

// TextSize is that of a tick's label.
func (p Plot) TextSize() float64 { return 11.5 * p.Theme.TextScale }

func (p Plot) tickCount(length, spacing float64) int {
	return max(2, int(length/(spacing*p.TextSize())))
}

// At returns the pixel at shares of the box from its bottom left.
func (p Plot) At(u, v float64) (x, y float64) {
	return p.Box.X + u*p.Box.Width, p.Box.Y + (1-v)*p.Box.Height
}

// Shares is the inverse of At.
func (p Plot) Shares(x, y float64) (u, v float64) {
	return (x - p.Box.X) / p.Box.Width, 1 - (y-p.Box.Y)/p.Box.Height
}

// Pixel returns where a pair of values is drawn.
func (p Plot) Pixel(a, b float64) (x, y float64) { return p.At(p.X.Share(a), p.Y.Share(b)) }

// Values is the inverse of Pixel.
func (p Plot) Values(x, y float64) (a, b float64) {
	u, v := p.Shares(x, y)
	return p.X.Value(u), p.Y.Value(v)
}

// Figure stacks layers at the plot's size.
func (p Plot) Figure(raster *Raster, layers ...*Layer) *Figure {
	return &Figure{p.Width, p.Height, raster, layers}
}

// Inside returns an empty layer that is cut off just beyond the box.
func (p Plot) Inside() *Layer {
	return &Layer{Clip: Rect{p.Box.X - 1, p.Box.Y - 1, p.Box.Width + 2, p.Box.Height + 2}}
}

// Axes draws the ticks and titles, and if asked a grid.
func (p Plot) Axes(grid bool) *Layer {
	l, size, b := &Layer{}, p.TextSize(), p.Box
	bottom, widest := b.Y+b.Height, 0.0
	for _, tick := range p.X.ticks(p.tickCount(b.Width, 5.5)) {
		x, _ := p.At(tick.Share, 0)
		if grid {
			l.Add(Stroke(p.Theme.Grid, 1, x, b.Y, x, bottom))
		}
		l.Add(Stroke(p.Theme.Muted, 1, x, bottom, x, bottom+4), Text(tick.Label, x, bottom+1.1*size, size, 0.5, p.Theme.Muted))
	}
	for _, tick := range p.Y.ticks(p.tickCount(p.Height, 4.2)) {
		_, y := p.At(0, tick.Share)
		if widest = max(widest, TextWidth(tick.Label, size)); grid {
			l.Add(Stroke(p.Theme.Grid, 1, b.X, y, b.X+b.Width, y))
		}
		l.Add(Stroke(p.Theme.Muted, 1, b.X-4, y, b.X, y), Text(tick.Label, b.X-6, y, size, 1, p.Theme.Muted))
	}
	title := Text(p.Y.Label, b.X-widest-1.75*size, b.Y+b.Height/2, 1.1*size, 0.5, p.Theme.Ink)
	title.Upwards = len([]rune(p.Y.Label)) > 2
	l.Add(Stroke(p.Theme.Muted, 1, b.X, b.Y, b.X, bottom, b.X+b.Width, bottom), title,
		Text(p.X.Label, b.X+b.Width/2, bottom+2.45*size, 1.1*size, 0.5, p.Theme.Ink))
	return l
}

// Note is a line of a callout.
type Note struct {
	Text   string
	Colour palette.Colour // of a dot before it, if any
}

// Callout draws a card of notes beside a pixel, within the figure.
func (p Plot) Callout(x, y float64, notes ...Note) []Shape {
	size, width := p.TextSize(), 0.0
	for _, note := range notes {
		width = max(width, TextWidth(note.Text, size)+size*float64(min(note.Colour.A, 1)))
	}
	card := Rect{x + 12, y + 10, width + size, (1.35*float64(len(notes)) + 0.6) * size}
	if card.X+card.Width > p.Width-1 {
		card.X = max(x-12-card.Width, 1)
	}
	card.Y = max(min(card.Y, p.Height-1-card.Height), 1)
	shapes := []Shape{Box(card, p.Theme.Paper.Fade(0.95)).Rimmed(p.Theme.Muted.Fade(0.6))}
	for i, note := range notes {
		left, middle := card.X+size/2, card.Y+(1.35*float64(i)+1)*size
		if note.Colour.A > 0 {
			shapes, left = append(shapes, Dot(left+size/3, middle, 0.65*size, note.Colour, palette.Colour{})), left+size
		}
		shapes = append(shapes, Text(note.Text, left, middle, size, 0, p.Theme.Ink))
	}
	return shapes
}

// Hint writes a line in the middle of an empty plot.
func (p Plot) Hint(text string) *Layer {
	x, y := p.At(0.5, 0.5)
	return &Layer{Shapes: []Shape{Text(text, x, y, 1.1*p.TextSize(), 0.5, p.Theme.Muted).Rimmed(p.Theme.Paper)}}
}
