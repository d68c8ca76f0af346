package wordplot

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"downhill/core/figure"
	"downhill/core/palette"
)

// textWidth is closer than figure.TextWidth, since labels here are packed, and may be in any script.
func textWidth(text string, size float64) (width float64) {
	for _, r := range text {
		switch {
		case unicode.Is(unicode.Mn, r):
		case r >= 0x2e80 || r == 'm' || r == 'w':
			width += 0.98
		case strings.ContainsRune("iljtfr.,' ", r):
			width += 0.38
		default:
			width += 0.63
		}
	}
	return width * size
}

// labeller sets labels beside points, clear of each other and of whatever has been blocked.
type labeller struct {
	figure.Plot
	taken   []figure.Rect
	leaders []figure.Shape
	labels  []figure.Shape
}

func (l *labeller) block(x, y, radius float64) {
	l.taken = append(l.taken, figure.Rect{X: x - radius, Y: y - radius, Width: 2 * radius, Height: 2 * radius})
}

// blockLine keeps labels off a line.
func (l *labeller) blockLine(x1, y1, x2, y2 float64) {
	steps := math.Ceil(min(math.Hypot(x2-x1, y2-y1)/10, 100))
	for i := 0.0; i <= steps && steps > 0; i++ {
		l.block(x1+(x2-x1)*i/steps, y1+(y2-y1)*i/steps, 2)
	}
}

func (l *labeller) isClear(r figure.Rect) bool {
	return !slices.ContainsFunc(l.taken, r.Overlaps) && r.X >= 0 && r.Y >= 0 && r.X+r.Width <= l.Width && r.Y+r.Height <= l.Height
}

// A label has a place in each direction, at each of a few distances. The first are the nearest.
var directions = [...][2]float64{{1, 0}, {-1, 0}, {0, -1}, {0, 1}, {0.8, -0.6}, {0.8, 0.6}, {-0.8, -0.6}, {-0.8, 0.6}, {0.4, -0.92}, {0.4, 0.92}, {-0.4, -0.92}, {-0.4, 0.92}}

const (
	right, left, above, below = 0, 1, 2, 3

	distances = 4
	nowhere   = -1
)

// place sets a label in the place wanted, or else the nearest that is free, and returns which.
func (l *labeller) place(text string, x, y, size float64, colour palette.Colour, wanted int) int {
	width, height := textWidth(text, size), 1.08*size
	for try := -1; try < distances*len(directions); try++ {
		place := try
		if try < 0 {
			place = max(wanted, 0)
		}
		way, gap := directions[place%len(directions)], max(7.5, 0.66*size)+1.15*size*float64(place/len(directions))
		tipX, tipY := x+way[0]*gap, y+way[1]*gap
		anchor := (1 - math.Round(min(max(2*way[0], -1), 1))) / 2
		middle := tipY + way[1]*height/2
		r := figure.Rect{X: tipX - anchor*width, Y: middle - height/2, Width: width, Height: height}
		if !l.isClear(r) {
			continue
		}
		if place >= len(directions) {
			l.leaders = append(l.leaders, figure.Stroke(colour.Fade(0.5), 0.8, x, y, tipX-2*way[0], tipY-2*way[1]))
		}
		l.taken, l.labels = append(l.taken, r), append(l.labels, figure.Text(text, tipX, middle, size, anchor, colour).Rimmed(l.Theme.Paper))
		return place
	}
	return nowhere
}

// over returns some shapes with the labels' leaders under them, and the labels on top.
func (l *labeller) over(shapes *figure.Layer) []*figure.Layer {
	return []*figure.Layer{{Shapes: l.leaders}, shapes, {Shapes: l.labels}}
}
