package lab

import (
	"math"
	"slices"

	"downhill/core/control"
	"downhill/core/figure"
	"downhill/core/numeric"
	"downhill/core/terrain"
	"downhill/core/words"
)

// losses is the figure of cost against step.
type losses struct {
	figure.Plot
	*Lab
	base float64 // subtracted from each cost
}

func (l *Lab) lossControl() *control.Control {
	s, logarithmic := l.sheet("loss"), l.scene.Show["log"]
	width, height := l.sizeOf("loss")
	f := losses{Lab: l}
	if logarithmic {
		f.base = l.drawn.lossBase.get(l.ballsKey(), l.lossBase)
	}
	f.Plot = s.plot.get(keyOf(l.ballsKey(), l.lastStep(), logarithmic, width, height, l.viewer.Theme), func() figure.Plot { return f.fit(width, height, logarithmic) })

	layers := []*figure.Layer{s.layer("axes", 0, func() *figure.Layer { return f.Axes(true) })}
	for i, b := range l.balls {
		step, chosen := l.stepOf(b), b.start == l.start
		layers = append(layers, s.layer(i, keyOf(b.run, step, chosen, l.trailColour(b), l.ballTag(b)), func() *figure.Layer { return f.curve(b, step, chosen) }))
	}
	if len(l.balls) == 0 {
		layers = append(layers, s.layer("hint", 0, func() *figure.Layer { return f.Hint(words.Say("Each ball's cost appears here").String()) }))
	} else {
		b := l.selected()
		l.offerStops("loss", min(l.lastStep(), mostPlotted)+1, func(step int) (float64, float64) {
			x, _ := f.Pixel(float64(step), 1)
			return x, f.Box.Y + f.Box.Height/2
		})
		layers = append(layers, s.layer("validation", keyOf(b.run, l.stepOf(b)), func() *figure.Layer { return f.validation(b) }), l.hover("loss", f.readout))
	}
	return &control.Control{ID: "loss", Kind: control.Figure, Label: words.Say("Loss curve"), Text: f.caption(), Figure: f.Figure(nil, layers...),
		Children: []*control.Control{l.toggle("log", words.Say("Log scale"))},
		Act: l.track(f.Plot, func(in control.Input) error {
			if len(l.balls) > 0 {
				l.pointer.carrying = 1
				l.seek(f.stepAt(in.X))
			}
			return nil
		})}
}

// lossBase is 0 if all costs have logarithms, and otherwise the lowest known cost.
func (l *Lab) lossBase() float64 {
	lowest := 0.0
	for _, b := range l.balls {
		for _, cost := range b.extremes {
			if cost < lowest {
				lowest = cost
			}
		}
		if b.pit >= 0 {
			lowest = min(lowest, l.subject.pitCost(b.pit))
		}
	}
	return lowest
}

// extremesOf returns the first cost, and the lowest, the lowest above 0 and the highest that are finite.
// They spare a frame from reading every step of every run.
func extremesOf(costs []float64) []float64 {
	low, positive, high := math.Inf(1), math.Inf(1), math.Inf(-1)
	for _, cost := range costs {
		if numeric.IsFinite(cost) {
			if low, high = min(low, cost), max(high, cost); cost > 0 {
				positive = min(positive, cost)
			}
		}
	}
	return []float64{costs[0], low, positive, high}
}

// fit frames the selected start's runs, and the others' costs. It cuts off a run that blows up.
func (f losses) fit(width, height float64, logarithmic bool) figure.Plot {
	low, high, first := math.Inf(1), math.Inf(-1), math.Inf(-1)
	for _, b := range f.balls {
		costs := b.extremes
		if f.base != 0 {
			costs = b.costs
		}
		for step, cost := range slices.Concat(costs, b.curves.Validation) {
			if cost -= f.base; numeric.IsFinite(cost) && (cost > 0 || !logarithmic) {
				if low, high = min(low, cost), max(high, cost); step == 0 {
					first = max(first, cost)
				}
			}
		}
	}
	y := figure.Axis{Label: words.Say("cost").String(), Log: logarithmic}
	land := f.subject.field.Scale
	switch {
	case logarithmic && low <= high:
		y.Range = terrain.Interval{min(max(low, 1e-300), 1e300) / 2, min(max(high, 1e-300), 1e300) * 2}
	case logarithmic:
		y.Range = terrain.Interval{0.1, 10}
	case low <= high:
		room := 3 * max(math.Abs(first-land.Low), (land.High-land.Low)/50)
		if slices.ContainsFunc(f.balls, func(b *ball) bool { return b.Bottomless }) {
			low = max(low, min(land.Low, first)-room)
		}
		y.Range = figure.Spanning(low, min(high, first+room))
	default:
		y.Range = figure.Spanning(land.Low, land.High)
	}
	if f.base != 0 {
		y.Label = words.Say("cost + %v", -f.base).String()
	}
	x := figure.Axis{Label: words.Say("step").String(), Range: terrain.Interval{0, float64(max(f.lastStep(), 10))}, Whole: true}
	return figure.NewPlot(width, height, x, y, 0, f.viewer.Theme)
}

func (f losses) pixel(b *ball, step int) (x, y float64) {
	return f.Pixel(float64(step), b.costs[step]-f.base)
}

func (f losses) curve(b *ball, step int, chosen bool) *figure.Layer {
	layer, colour := f.Inside(), f.trailColour(b)
	shown := min(step, int(f.X.Range[1])+1)
	line := figure.Shape{Kind: figure.Line, Colour: colour, Width: 2, Points: figure.Series(shown+1, func(i int) (float64, float64) { return f.pixel(b, i) })}
	tag := tagLine(f.Plot, f.ballTag(b), line.Points, b.start*len(f.racers)+b.racer, len(f.balls))
	if !chosen {
		line.Colour, line.Width = colour.Fade(0.55), 1.2
		layer.Add(line)
		layer.Add(tag...)
		return layer
	}
	layer.Add(line)
	if f.Box.Width/f.X.Range[1] > 6 {
		layer.Add(figure.Shape{Kind: figure.Dots, Colour: colour, Width: 4.5, Points: line.Points})
	}
	x, y := f.pixel(b, step)
	layer.Add(figure.Dot(x, y, 8, colour, f.Theme.Paper))
	layer.Add(tag...)
	return layer
}

// validation draws the loss on the rows that were held out, up to the cursor.
func (f losses) validation(b *ball) *figure.Layer {
	layer, line := f.Inside(), figure.Shape{Kind: figure.Line, Colour: f.Theme.Ink, Width: 1.6, Dashed: true}
	for i, loss := range b.curves.Validation {
		if step := b.curves.Steps[i]; step <= f.stepOf(b) {
			line.Points = append(line.Points, figure.Points(f.Pixel(float64(step), loss-f.base))...)
		}
	}
	layer.Add(line)
	return layer
}

func (f losses) caption() (caption words.Phrase) {
	if b := f.selected(); b != nil && b.curves.Validation != nil {
		caption = words.Say("Solid: the training rows. Dashed: the validation rows.")
	}
	if b := f.selected(); b != nil && b.sampled {
		caption = caption.Then(words.Say("These costs are on a sample of the rows."))
	}
	return caption
}

func (f losses) stepAt(x float64) int {
	step, _ := f.Values(x, 0)
	return int(min(max(math.Round(step), 0), float64(f.lastStep())))
}

// readout gives every digit of the costs at the step under the pointer.
func (f losses) readout(x, y float64) []figure.Shape {
	step := f.stepAt(x)
	x, _ = f.Pixel(float64(step), 1)
	shapes := []figure.Shape{figure.Stroke(f.Theme.Muted, 1, x, f.Box.Y, x, f.Box.Y+f.Box.Height).InDashes()}
	notes := []figure.Note{{Text: words.Say("step %v", step).String()}}
	for _, b := range f.race() {
		if step <= b.steps() && !math.IsNaN(b.costs[step]) {
			notes = append(notes, figure.Note{Text: tagged(f.racerTag(b.racer), exactly(b.costs[step], -1)).String(), Colour: f.trailColour(b)})
			if x, y := f.pixel(b, step); f.Box.Contains(x, y) {
				shapes = append(shapes, figure.Dot(x, y, 7, f.trailColour(b), f.Theme.Paper))
			}
		}
	}
	return append(shapes, f.Callout(x, y, notes...)...)
}
