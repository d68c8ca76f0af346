package lab

import (
	"math"
	"slices"

	"downhill/core/control"
	"downhill/core/figure"
	"downhill/core/palette"
	"downhill/core/terrain"
	"downhill/core/words"
)

// profileControl is the lecture's J(θ₁): the cost along the landscape's second axis, through the ball.
func (l *Lab) profileControl() *control.Control {
	sub, s := l.subject, l.sheet("profile")
	if sub.fit == nil || len(sub.axes) < 2 {
		return nil
	}
	param, at, span := sub.axes[1], l.hypothesis(), sub.plane.Ranges[1]
	width, height := l.sizeOf("profile")
	plot := s.plot.get(keyOf(sub, width, height, l.viewer.Theme), func() figure.Plot {
		costs := sub.profile(sub.optimum, param, span)
		top := max(slices.Max(costs), sub.drawn.Costs(sub.example)[0])
		cost := figure.Axis{Label: words.Say("cost").String(), Range: figure.Spanning(sub.field.Scale.Low, min(top, sub.field.Scale.High))}
		return figure.NewPlot(width, height, figure.Axis{Label: sub.label(param), Range: span}, cost, 0, l.viewer.Theme)
	})
	curve := s.layer("curve", keyOf(sub, &at[0]), func() *figure.Layer {
		layer, costs, colour := plot.Inside(), sub.profile(at, param, span), palette.Mark(0)
		if b := l.selected(); b != nil {
			colour = l.trailColour(b)
		}
		layer.Add(figure.Shape{Kind: figure.Line, Colour: plot.Theme.Accent, Width: 2.5, Points: figure.Series(len(costs), func(i int) (float64, float64) {
			return plot.At(float64(i)/float64(len(costs)-1), plot.Y.Share(costs[i]))
		})})
		cost := sub.drawn.Costs(at)[0]
		x, y := plot.Pixel(at[param], cost)
		layer.Add(tangent(plot, at[param], cost, sub.drawn.Slopes(at)[0][param])...)
		layer.Add(figure.Dot(x, y, 10, colour, palette.Night))
		return layer
	})
	return &control.Control{ID: "profile", Kind: control.Figure, Label: words.Say("Cost against %v alone", sub.label(param)),
		Figure: plot.Figure(nil, s.layer("axes", 0, func() *figure.Layer { return plot.Axes(true) }), curve,
			l.coordinates("profile", plot, func(x, _ float64) words.Phrase {
				point := slices.Clone(at)
				point[param], _ = plot.Values(x, 0)
				return words.Say("the curve is at %v", sub.drawn.Costs(point)[0])
			})),
		Act: l.track(plot, func(in control.Input) error {
			l.pointer.carrying = 1
			point := slices.Clone(l.sweepStart())
			point[param], _ = plot.Values(min(max(in.X, plot.Box.X), plot.Box.X+plot.Box.Width), 0)
			if len(l.balls) == 0 {
				return l.drop(point)
			}
			return l.moveStart(l.start, point)
		})}
}

func (sub *subject) profile(through []float64, param int, span terrain.Interval) []float64 {
	var points [][]float64
	for _, share := range terrain.Corners(100) {
		points = append(points, slices.Clone(through))
		points[len(points)-1][param] = span.At(share)
	}
	return sub.drawn.Costs(points...)
}

// tangent draws the line that touches a curve, and writes its slope.
func tangent(p figure.Plot, at, cost, slope float64) []figure.Shape {
	if math.IsNaN(cost+slope) || math.IsInf(cost+slope, 0) {
		return nil
	}
	x, y := p.Pixel(at, cost)
	farX, farY := p.Pixel(at+p.X.Range.Size(), cost+slope*p.X.Range.Size())
	reach := 0.3 * p.Box.Width / math.Hypot(farX-x, farY-y)
	dx, dy := reach*(farX-x), reach*(farY-y)
	return []figure.Shape{figure.Stroke(p.Theme.Ink, 1.5, x-dx, y-dy, x+dx, y+dy),
		figure.Text(words.Say("slope %v", slope).String(), p.Box.X+p.Box.Width/2, p.Box.Y+p.TextSize(), 1.1*p.TextSize(), 0.5, p.Theme.Ink).Rimmed(p.Theme.Paper)}
}
