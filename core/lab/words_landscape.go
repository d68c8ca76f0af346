package lab

import (
	"math"
	"slices"

	"downhill/core/control"
	"downhill/core/descent"
	"downhill/core/figure"
	"downhill/core/optimizer"
	"downhill/core/palette"
	"downhill/core/picture"
	"downhill/core/terrain"
	"downhill/core/word2vec"
	"downhill/core/wordplot"
	"downhill/core/words"
)

const wordGrid = 65

// wordLandscape is the selected word's cost, with the context vectors held as they are just now.
type wordLandscape struct {
	frame         memo[*wordFrame]
	land          memo[*wordLand]
	shown         memo[picture.Picture]
	cue           memo[*picture.Cue]
	plan          memo[*figure.Figure]
	probe, rolled *probe // the latest, and the latest that the landscape has been told to roll
}

// wordFrame is what stays put while the land changes: the plane in view, and the scale of heights.
type wordFrame struct {
	word2vec.Projection
	flat  terrain.Plane // the same, in its own two coordinates
	scale terrain.Scale
}

type wordLand struct {
	*wordFrame
	field *terrain.Field
	path  []float32 // of the word's vector so far, on today's land
}

// probe is a ball that the user has dropped. It descends the whole cost, where the word sees a pair at a time.
type probe struct {
	on   *wordLand
	path []float32
}

func (w *wordLab) hasLandscape() bool {
	l := w.l
	return (l.shows("word-landscape") || l.isAskedFor("landscape")) && l.isShown("stage", "landscape")
}

// wordLand is nil until the word's contexts have been counted.
func (w *wordLab) wordLand() *wordLand {
	if w.run == nil || w.run.cost == nil {
		return nil
	}
	run, cost := w.run, w.run.cost
	survey := func(m *word2vec.Model, f *wordFrame) []float64 {
		cost.Slice(m, f.Projection)
		costs, _ := cost.CostGrid(f.flat, terrain.Corners(wordGrid), terrain.Corners(wordGrid), nil) // only a pulse could fail
		return costs
	}
	way := func(done int, last *word2vec.Model) (points [][]float64) {
		for _, c := range run.Past(done) {
			points = append(points, c.Model().Vector(cost.Word))
		}
		return append(points, last.Vector(cost.Word))
	}
	frame := w.drawn.frame.get(keyOf(cost, w.ending()), func() *wordFrame {
		f := &wordFrame{Projection: word2vec.Through(run.Furthest().Vector(cost.Word), way(run.Reached(), run.Furthest()))}
		reach := 0.85 * max(f.Ranges[0].Size(), f.Ranges[1].Size(), 1e-3)
		for side, r := range f.Ranges {
			middle := r.At(0.5) / 2 // nearer to where the word ends, so that the valley there is in view
			f.Ranges[side] = terrain.Interval{middle - reach, middle + reach}
		}
		f.flat = terrain.Slice([]float64{0, 0}, 0, 1, f.Ranges)
		f.scale, _ = terrain.FitScale(append(survey(run.Furthest(), f), 1.05*run.BlankLoss()))
		f.scale.Low, f.scale.Bend = f.scale.Low-(f.scale.High-f.scale.Low)/200, min(f.scale.Bend, 25)
		return f
	})
	return w.drawn.land.get(keyOf(frame, w.now()), func() *wordLand {
		land := &wordLand{wordFrame: frame, field: frame.scale.Field(wordGrid, survey(run.Model, frame))}
		for _, point := range way(run.Done(), run.Model) {
			land.path = land.place(land.path)(frame.At(point))
		}
		return land
	})
}

// place returns a function that adds a point of the plane to a path.
func (land *wordLand) place(path []float32) func(a, b float64) []float32 {
	return func(a, b float64) []float32 {
		u, v := land.flat.Place([]float64{a, b})
		return append(path, float32(u), float32(v), float32(land.field.Height(min(max(u, 0), 1), min(max(v, 0), 1))))
	}
}

// dropProbe pauses, since the land would otherwise change under the ball.
func (w *wordLab) dropProbe(u, v float64) {
	if w.run == nil || w.run.recording {
		return
	}
	w.seek(w.run.Done())
	land, problem := w.wordLand(), w.run.cost
	if land == nil {
		return
	}
	rate, _ := problem.ExampleFor(land.flat, land.flat.Sizes())
	method := optimizer.Method{LearningRate: rate}
	runner, err := descent.NewRunner(problem.Problem, method)
	if err != nil {
		return
	}
	result, _ := runner.Run(land.flat.Point(u, v), method, descent.Options{Steps: 500, Terse: true, Tolerance: 1e-3}) // only a pulse could fail
	w.drawn.probe = &probe{on: land}
	for _, point := range result.Path.Rows() {
		w.drawn.probe.path = land.place(w.drawn.probe.path)(point[0], point[1])
	}
}

// balls are the word's vector, and the probe if it was dropped on this land.
func (w *wordLab) balls(land *wordLand) []picture.Ball {
	balls := []picture.Ball{{Path: land.path, Flag: -1, Colour: palette.Mark(0), Trail: palette.Mark(0), Tag: wordplot.Short(w.run.Corpus, w.run.cost.Word)}}
	if p := w.drawn.probe; p != nil && p.on == land {
		balls = append(balls, picture.Ball{Path: p.path, Start: 1, Flag: -1, Colour: palette.White, Trail: palette.White})
	}
	return balls
}

func (w *wordLab) report(e picture.Event) {
	switch e.Kind {
	case picture.Drop:
		w.dropProbe(e.U, e.V)
	case picture.Toggle:
		w.togglePlay()
	}
}

func wordAxes() [2]string {
	return [2]string{words.Say("first direction").String(), words.Say("second direction").String()}
}

func (w *wordLab) picture() picture.Picture {
	l := w.l
	var land *wordLand
	if w.hasLandscape() {
		land = w.wordLand()
	}
	p := w.drawn.shown.get(keyOf(land, w.drawn.probe, l.viewer.Theme), func() picture.Picture {
		p := picture.Picture{Tint: &picture.Tint{}, Cast: &picture.Cast{}, Rain: noRain,
			Land: &picture.Land{Field: terrain.Field{Size: wordGrid, Heights: make([]float32, wordGrid*wordGrid)}, Depth: 1, Home: picture.Oblique, Theme: l.viewer.Theme}}
		if land != nil {
			p.Land.Field, p.Cast.Balls, p.Land.Axes = *land.field, w.balls(land), [3]picture.Axis{
				{Label: wordAxes()[0], Ticks: land.Ranges[0].Ticks(6)}, {Label: wordAxes()[1], Ticks: land.Ranges[1].Ticks(6)},
				{Label: words.Say("cost").String(), Ticks: land.scale.Ticks(4)}}
			if land.scale.Bend != 0 {
				p.Land.Axes[2].Label = words.Say("cost\nlog-like").String()
			}
		}
		return p
	})
	cue := l.cueAt(picture.Clock{Dropped: []float64{longAgo, longAgo}}, picture.Oblique)
	var rolling *probe
	if len(p.Cast.Balls) > 1 && !l.viewer.Still { // the landscape keeps its time
		rolling, cue.Dropped[1], cue.Speed, cue.End = w.drawn.probe, 0, 1, picture.TimeAt(float64(p.Cast.Balls[1].Steps()))
	}
	if rolling != nil && w.drawn.cue.value != nil && w.drawn.rolled == rolling {
		cue.Time, cue.Speed = cue.End, 0 // a new camera must not set it off again
	}
	p.Cue = w.drawn.cue.get(keyOf(cue.Camera, cue.Still, rolling), func() *picture.Cue { return &cue })
	w.drawn.rolled = rolling
	return p
}

func (w *wordLab) landscapeControl() *control.Control {
	if !w.hasLandscape() {
		return nil
	}
	return w.l.landscapeControl()
}

func (w *wordLab) aboutLand() words.Phrase {
	if w.run == nil || w.run.cost == nil {
		return words.Phrase{}
	}
	about := words.Say("The cost of “%v” as its own vector moves in a plane. The land shifts as the context vectors learn.", wordplot.Short(w.run.Corpus, w.run.cost.Word))
	if w.run.cost.IsSampled {
		about = about.Then(words.Say("It is estimated from a sample of them."))
	}
	return about
}

func (w *wordLab) legend() *control.Control {
	if !w.hasLandscape() || w.l.viewer.Flat {
		return nil
	}
	return control.Of(control.Row, "legend", note("slice-note", w.aboutLand()))
}

func (w *wordLab) mapControl() *control.Control {
	l, land, sheet := w.l, w.wordLand(), w.sheet("map")
	if land == nil {
		c, _ := w.drawing("map", words.Say("Contour map"), func() any { return nil }, nil)
		return c
	}
	plot := figure.NewPlot(sheet.Width, sheet.Height, figure.Axis{Label: wordAxes()[0], Range: land.Ranges[0]}, figure.Axis{Label: wordAxes()[1], Range: land.Ranges[1]}, 1, sheet.Theme)
	plan := *w.drawn.plan.get(keyOf(land, w.drawn.probe, sheet), func() *figure.Figure {
		layer := plot.Inside()
		for _, b := range w.balls(land) {
			pixel := func(i int) (float64, float64) { return plot.At(float64(b.Path[3*i]), float64(b.Path[3*i+1])) }
			line, _ := figure.Polyline(b.Steps()+1, pixel)
			x, y := pixel(b.Steps())
			layer.Add(figure.Shape{Kind: figure.Line, Points: line, Colour: b.Trail, Width: 1.6, Outline: palette.Night.Fade(0.55)}, figure.Dot(x, y, 10, b.Colour, palette.Night))
			if b.Tag != "" {
				layer.Add(figure.Text(b.Tag, x, y-1.3*plot.TextSize(), 1.15*plot.TextSize(), 0.5, sheet.Theme.Ink).Rimmed(sheet.Theme.Paper))
			}
		}
		return plot.Figure(shaded(plot, land.field, land.field.Light(), &picture.Tint{}), contourLayer(plot, land.field.Contours()), plot.Axes(false), layer)
	})
	plan.Layers = append(slices.Clip(plan.Layers), l.hover("map", func(x, y float64) []figure.Shape {
		cost := w.run.cost.Costs(land.flat.Point(plot.Shares(x, y)))[0]
		if math.IsNaN(cost) {
			return nil
		}
		return plot.Callout(x, y, figure.Note{Text: words.Say("cost %v", cost).String()})
	}))
	return &control.Control{ID: "map", Kind: control.Figure, Label: words.Say("Contour map"), Figure: &plan,
		Text: w.aboutLand().Then(l.invitation(words.Say("Click to drop a ball that descends the whole of it."))),
		Act: l.track(plot, func(in control.Input) error {
			w.dropProbe(plot.Shares(in.X, in.Y))
			return nil
		})}
}
