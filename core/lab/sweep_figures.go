package lab

import (
	"math"

	"downhill/core/control"
	"downhill/core/descent"
	"downhill/core/figure"
	"downhill/core/optimizer"
	"downhill/core/palette"
	"downhill/core/sweep"
	"downhill/core/terrain"
	"downhill/core/words"
)

var statusNames = map[descent.Status]words.Phrase{
	descent.Converged: words.Say("converged"), descent.Unfinished: words.Say("unfinished"), descent.Diverged: words.Say("diverged"),
	descent.Oscillating: words.Say("oscillating"), descent.Stalled: words.Say("stalled"), descent.Undefined: words.Say("left the domain"),
}

// overshoots reports whether a run failed by going too far, and not by too little.
func overshoots(t sweep.Trial) bool {
	return t.Status == descent.Diverged || t.Status == descent.Oscillating || t.Status == descent.Undefined
}

func (l *Lab) sweepPanel() *control.Control {
	return l.panel("sweep", words.Say("Which rate is best?"), func() []*control.Control {
		return []*control.Control{
			control.Of(control.Row, "sweep-figures", l.sweepControl(), l.momentumControl()),
			control.Of(control.Row, "sweep-progress-row", l.progress("sweep", words.Say("Sweeping")), l.progress("momentum-map", words.Say("Mapping"))),
		}
	})
}

// trialFigure is a figure in which a click runs the trial under the pointer.
func (l *Lab) trialFigure(id string, t *trials, y figure.Axis, draw func(*sheet, figure.Plot) (*figure.Raster, []*figure.Layer)) *control.Control {
	s := l.sheet(id)
	width, height := l.sizeOf(id)
	plot := s.plot.get(keyOf(t.least, t.most, y, width, height, l.viewer.Theme), func() figure.Plot {
		x := figure.Axis{Label: words.Say("learning rate").String(), Range: terrain.Interval{t.least, t.most}, Log: true}
		return figure.NewPlot(width, height, x, y, 0, l.viewer.Theme)
	})
	under := func(x, y float64) sweep.Trial {
		u, v := plot.Shares(x, y)
		rows := len(t.list) / t.columns
		return t.list[min(int(v*float64(rows)), rows-1)*t.columns+min(int(u*float64(t.columns)), t.columns-1)]
	}
	raster, layers := draw(s, plot)
	l.offerStops(id, t.columns, func(i int) (float64, float64) {
		x, _ := plot.At((float64(i)+0.5)/float64(t.columns), 0)
		return x, l.pointer.y
	})
	layers = append(layers, l.hover(id, func(x, y float64) []figure.Shape {
		trial := under(x, y)
		notes := []figure.Note{{Text: words.Say("rate %v", trial.Method.LearningRate).String()},
			{Text: words.Say("%v after %v", statusNames[trial.Status], descent.Count(trial.Steps)).String()}}
		if len(t.list) > t.columns {
			notes[0].Text = words.Say("rate %v, momentum %v", trial.Method.LearningRate, trial.Method.Settings["momentum"]).String()
		}
		return plot.Callout(x, y, notes...)
	}))
	return &control.Control{ID: id, Kind: control.Figure, Figure: plot.Figure(raster, layers...),
		Act: l.track(plot, func(in control.Input) error { return l.runTrial(under(in.X, in.Y)) })}
}

func (t *trials) note() words.Phrase {
	if t.cutAt > 0 {
		return t.bestNote().Then(words.Say("On so many rows, each run is stopped after %v.", descent.Count(t.cutAt)))
	}
	return t.bestNote()
}

func (t *trials) bestNote() words.Phrase {
	best, _ := sweep.Best(t.list)
	if best.Status != descent.Converged {
		return words.Say("None of these converges from this start.")
	}
	if len(t.list) > t.columns {
		return words.Say("Best: %v at rate %v and momentum %v.", descent.Count(best.Steps), best.Method.LearningRate, best.Method.Settings["momentum"])
	}
	return words.Say("Best: %v at rate %v.", descent.Count(best.Steps), best.Method.LearningRate)
}

func (l *Lab) sweepControl() *control.Control {
	t, r := l.findings.sweeps[0], l.racers[l.racer]
	if t == nil {
		return nil
	}
	steps := figure.Axis{Label: words.Say("steps to converge").String(), Range: terrain.Interval{0.8, 2.5 * float64(r.steps)}, Log: true}
	c := l.trialFigure("rate-sweep", t, steps, func(s *sheet, p figure.Plot) (*figure.Raster, []*figure.Layer) {
		limit, _ := l.stableRate(r)
		return nil, []*figure.Layer{
			s.layer("axes", 0, func() *figure.Layer { return p.Axes(true) }),
			s.layer("rates", keyOf(limit, r.method.LearningRate), func() *figure.Layer { return rateMarks(p, r.method.LearningRate, limit) }),
			s.layer("trials", t, func() *figure.Layer { return trialMarks(p, t) }),
		}
	})
	c.Label = words.Say("Steps against rate")
	c.Text = t.note().Then(words.Say("Rings did not finish; crosses diverged or oscillated.")).Then(l.invitation(words.Say("Click a point to run it.")))
	return c
}

func rateMarks(p figure.Plot, rate, limit float64) *figure.Layer {
	layer, bottom := p.Inside(), p.Box.Y+p.Box.Height
	if x, _ := p.Pixel(limit, 1); limit > 0 {
		label := words.Say("unstable").String()
		layer.Add(figure.Box(figure.Rect{X: x, Y: p.Box.Y, Width: p.Width, Height: p.Box.Height}, gradientColour.Fade(0.08)),
			figure.Text(label, min(x+5, max(x, p.Box.X+p.Box.Width)-figure.TextWidth(label, p.TextSize())), bottom-p.TextSize(), p.TextSize(), 0, p.Theme.Muted))
	}
	x, _ := p.Pixel(rate, 1)
	layer.Add(figure.Stroke(p.Theme.Ink, 1, x, p.Box.Y, x, bottom).InDashes())
	return layer
}

func trialMarks(p figure.Plot, t *trials) *figure.Layer {
	line := figure.Shape{Kind: figure.Line, Colour: p.Theme.Accent, Width: 1.5}
	dots := figure.Shape{Kind: figure.Dots, Colour: p.Theme.Accent, Width: 5}
	rings := figure.Shape{Kind: figure.Dots, Colour: p.Theme.Paper, Outline: p.Theme.Muted, Width: 3.5}
	crosses := figure.Shape{Kind: figure.Segments, Colour: gradientColour, Width: 1.3}
	for _, trial := range t.list {
		x, y := p.Pixel(trial.Method.LearningRate, float64(max(trial.Steps, 1)))
		if trial.Status == descent.Converged {
			dots.Points, line.Points = append(dots.Points, figure.Points(x, y)...), append(line.Points, figure.Points(x, y)...)
			continue
		}
		if y, line.Points = p.Box.Y+6, append(line.Points, figure.Points(math.NaN(), 0)...); overshoots(trial) {
			crosses.Points = append(crosses.Points, figure.Points(x-2, y-2, x+2, y+2, x-2, y+2, x+2, y-2)...)
		} else {
			rings.Points = append(rings.Points, figure.Points(x, y)...)
		}
	}
	return &figure.Layer{Shapes: []figure.Shape{line, dots, rings, crosses}}
}

func (l *Lab) momentumControl() *control.Control {
	t, r := l.findings.sweeps[1], l.racers[l.racer]
	if t == nil {
		return nil
	}
	const half = 0.5 / mappedMoment
	momentum := figure.Axis{Label: words.Say("momentum").String(), Range: terrain.Interval{-half, 1 - half}}
	c := l.trialFigure("momentum-map", t, momentum, func(s *sheet, p figure.Plot) (*figure.Raster, []*figure.Layer) {
		here := p.Inside()
		if r.Update.Uses("momentum") {
			x, y := p.Pixel(r.method.LearningRate, r.Update.Value(r.method, optimizer.Settings[0], r.steps))
			here.Add(figure.Dot(x, y, 8, palette.White, palette.Night))
		}
		return s.raster.get(keyOf(p, t), func() *figure.Raster { return trialCells(p, t) }),
			[]*figure.Layer{s.layer("axes", 0, func() *figure.Layer { return p.Axes(false) }),
				s.layer("failures", t, func() *figure.Layer { return failureMarks(p, t) }), here}
	})
	c.Label = words.Say("Rate by momentum")
	c.Text = t.note().Then(words.Say("Darker is quicker; dotted grey did not finish; hatched red diverged or oscillated.")).Then(l.invitation(words.Say("Click a cell to run it.")))
	return c
}

func trialCells(p figure.Plot, t *trials) *figure.Raster {
	fewest, most := math.Inf(1), 1.0
	for _, trial := range t.list {
		if trial.Status == descent.Converged {
			fewest, most = min(fewest, float64(trial.Steps+1)), max(most, float64(trial.Steps+2))
		}
	}
	raster := &figure.Raster{Box: p.Box, Columns: t.columns, Rows: len(t.list) / t.columns, Crisp: true}
	for _, trial := range t.list {
		colour := p.Theme.Grid
		if trial.Status == descent.Converged {
			slowness := math.Log(float64(trial.Steps+1)/fewest) / math.Log(most/fewest)
			colour = p.Theme.Ground(float32(0.7 * slowness)).Lit(float32(min(0.6+2*slowness, 1)))
		} else if overshoots(trial) {
			colour = gradientColour.Mix(p.Theme.Paper, 0.55)
		}
		raster.Pixels = append(raster.Pixels, colour.R, colour.G, colour.B, 255)
	}
	return raster
}
