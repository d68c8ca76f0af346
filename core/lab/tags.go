package lab

import (
	"math"
	"strconv"

	"downhill/core/basin"
	"downhill/core/descent"
	"downhill/core/figure"
	"downhill/core/palette"
	"downhill/core/words"
)

// Whatever a colour tells, a tag tells too: racers have numbers, minima capitals, and arrows small letters.

// racerTag is empty unless there is a race.
func (l *Lab) racerTag(racer int) string {
	if len(l.racers) == 1 {
		return ""
	}
	return strconv.Itoa(racer + 1)
}

func tagged(tag string, text words.Phrase) words.Phrase {
	if tag == "" {
		return text
	}
	return words.Say("%v: %v", tag, text)
}

// ballTag names what a ball's trail is coloured by.
func (l *Lab) ballTag(b *ball) string {
	if len(l.racers) == 1 && len(l.balls) > 1 && b.pit >= 0 && l.hasArrived(b) {
		return pitName(b.pit)
	}
	return l.racerTag(b.racer)
}

func tagAt(p figure.Plot, tag string, x, y float64) figure.Shape {
	return figure.Text(tag, x, y, 1.1*p.TextSize(), 0.5, p.Theme.Ink).Rimmed(p.Theme.Paper)
}

// tagLine writes on the visible part of one of several lines. Each has its own place, since lines often share their ends.
func tagLine(p figure.Plot, tag string, line []float32, index, count int) []figure.Shape {
	if tag == "" {
		return nil
	}
	// walk goes some way along the line, or to its end.
	walk := func(way float64) (x, y, gone float64) {
		for i := 2; i < len(line); i += 2 {
			x0, y0, x1, y1 := float64(line[i-2]), float64(line[i-1]), float64(line[i]), float64(line[i+1])
			if length := math.Hypot(x1-x0, y1-y0); length > 0 && p.Box.Contains(x0, y0) && p.Box.Contains(x1, y1) {
				if share := (way - gone) / length; share <= 1 {
					return x0 + share*(x1-x0), y0 + share*(y1-y0), way
				}
				gone += length
			}
		}
		return 0, 0, gone
	}
	_, _, length := walk(math.Inf(1))
	if length == 0 {
		return nil
	}
	x, y, _ := walk(length * (0.2 + 0.6*(float64(index)+0.5)/float64(count)))
	margin := 0.7 * p.TextSize()
	return []figure.Shape{tagAt(p, tag, max(x, p.Box.X+margin), min(max(y, p.Box.Y+margin), p.Box.Y+p.Box.Height-margin))}
}

// tagAt names the minimum that is reached from a place in view, or gives a dash.
func (b *basins) tagAt(u, v float64) string {
	rows := len(b.Labels) / b.Size
	label := b.Labels[min(max(int(v*float64(rows)), 0), rows-1)*b.Size+min(max(int(u*float64(b.Size)), 0), b.Size-1)]
	switch {
	case label == basin.None:
		return "–"
	case int(label) >= len(b.pits):
		return "…"
	}
	return pitName(b.pits[label])
}

// basinTags letters the basins at even intervals, as a geological map does.
func (c chart) basinTags() *figure.Layer {
	const spacing = 44
	layer, b := c.Inside(), c.basins()
	if b == nil {
		return layer
	}
	columns, rows := math.Ceil(c.Box.Width/spacing), math.Ceil(c.Box.Height/spacing)
	if c.subject.plane.IsCurve() {
		rows = 1
	}
	for i := range int(columns * rows) {
		u, v := (float64(i%int(columns))+0.5)/columns, (float64(i/int(columns))+0.5)/rows
		x, y := c.At(u, v)
		if c.subject.plane.IsCurve() {
			y = c.Box.Y + c.Box.Height - 16
		}
		layer.Add(figure.Text(b.tagAt(u, v), x, y, 0.8*c.TextSize(), 0.5, palette.Night).Rimmed(palette.White.Fade(0.6)))
	}
	return layer
}

// failureMarks puts a stroke through each cell whose trial overshot, and a dot on each that did not finish.
func failureMarks(p figure.Plot, t *trials) *figure.Layer {
	strokes := figure.Shape{Kind: figure.Segments, Colour: p.Theme.Ink.Fade(0.6), Width: 0.7}
	dots := figure.Shape{Kind: figure.Dots, Colour: p.Theme.Muted, Width: 1.5}
	rows := float64(len(t.list) / t.columns)
	for i, trial := range t.list {
		at := func(share float64) []float32 {
			return figure.Points(p.At((float64(i%t.columns)+share)/float64(t.columns), (float64(i/t.columns)+share)/rows))
		}
		if overshoots(trial) {
			strokes.Points = append(append(strokes.Points, at(0)...), at(1)...)
		} else if trial.Status != descent.Converged {
			dots.Points = append(dots.Points, at(0.5)...)
		}
	}
	return &figure.Layer{Shapes: []figure.Shape{strokes, dots}}
}
