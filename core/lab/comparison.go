package lab

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"downhill/core/control"
	"downhill/core/descent"
	"downhill/core/figure"
	"downhill/core/fit"
	"downhill/core/terrain"
	"downhill/core/words"
)

// comparison is the training loss under several batch sizes, over the same number of examples.
type comparison struct {
	examples float64
	runs     []batchRun
}

type batchRun struct {
	size         int
	seen, losses []float64
}

func (l *Lab) scheduleComparison(when func(id string, parts ...any) any) {
	sub, r, start := l.subject, l.racers[l.racer], l.sweepStart()
	l.jobs.want("batches", when("batches", r.key, fmt.Sprint(start)), func(pulse descent.Pulse) error {
		rows := sub.problem.Rows()
		epochs := cmp.Or(sub.fit.Spec.Epochs, min(max(1_000_000/rows, 1), 10))
		sizes := slices.Compact([]int{1, min(max(2, rows/10), rows, 32), min(max(rows/3, 2), rows, 1024), rows})
		result := &comparison{examples: float64(epochs * rows)}
		for i, size := range sizes {
			f, err := sub.refit(func(s *fit.Spec) { s.BatchSize, s.Epochs, s.Patience = size, epochs, 0 })
			if err != nil {
				return err
			}
			part := pulse.Nth(i, len(sizes))
			trained, err := f.Train(start, r.method, descent.Options{Terse: true, MostRows: 4096, Pulse: part})
			if err != nil {
				return err
			}
			var curves fit.Curves
			if err := f.Watched(part, func() { curves = f.Curves(trained.Path, min(max(mostRowsCosted/rows, 20), 400)) }); err != nil {
				return err
			}
			run := batchRun{size: size, losses: curves.Training}
			for _, step := range curves.Steps {
				run.seen = append(run.seen, float64(step/f.BatchesPerEpoch()*rows+step%f.BatchesPerEpoch()*size))
			}
			result.runs = append(result.runs, run)
		}
		l.findings.comparison = result
		return nil
	})
}

func (l *Lab) batchPanel() *control.Control {
	if l.subject.fit == nil {
		return nil
	}
	return l.panel("batches", words.Say("Which batch size is best?"), func() []*control.Control {
		return []*control.Control{l.comparisonControl(), l.progress("batches", words.Say("Training"))}
	})
}

func (l *Lab) comparisonControl() *control.Control {
	c, s := l.findings.comparison, l.sheet("comparison")
	if c == nil {
		return nil
	}
	width, height := l.sizeOf("comparison")
	plot := s.plot.get(keyOf(c, width, height, l.viewer.Theme), func() figure.Plot {
		low, high := math.Inf(1), 0.0
		for _, run := range c.runs {
			for _, loss := range run.losses {
				if loss > 0 {
					low, high = min(low, loss), max(high, min(loss, 100*run.losses[0]))
				}
			}
		}
		loss := figure.Axis{Label: words.Say("training loss").String(), Range: terrain.Interval{0.1, 10}, Log: true}
		if low <= high {
			low = max(low, 1e-12*high)
			loss.Range = terrain.Interval{low / 1.5, 1.5 * high * math.Pow(high/low, 0.7)} // the key goes above the curves
		}
		return figure.NewPlot(width, height, figure.Axis{Label: words.Say("examples seen").String(), Range: terrain.Interval{0, c.examples}, Whole: true}, loss, 0, l.viewer.Theme)
	})
	curves := s.layer("curves", c, func() *figure.Layer {
		layer := plot.Inside()
		var notes []figure.Note
		for i, run := range c.runs {
			points := figure.Series(len(run.seen), func(k int) (float64, float64) { return plot.Pixel(run.seen[k], run.losses[k]) })
			if len(run.seen) < 20 { // nothing is learnt between updates, and these are far enough apart to show it
				points = figure.Series(2*len(run.seen)-1, func(k int) (float64, float64) { return plot.Pixel(run.seen[(k+1)/2], run.losses[k/2]) })
			}
			layer.Add(figure.Shape{Kind: figure.Line, Colour: racerColour(i), Width: 1.2 + 0.5*float64(i), Points: points})
			layer.Add(tagLine(plot, fmt.Sprint(run.size), points, i, len(c.runs))...)
			text := words.Say("batches of %v: loss %v", run.size, run.losses[len(run.losses)-1])
			notes = append(notes, figure.Note{Text: text.String(), Colour: racerColour(i)})
		}
		layer.Add(plot.Callout(plot.Box.X+plot.Box.Width, plot.Box.Y, notes...)...)
		return layer
	})
	return &control.Control{ID: "comparison", Kind: control.Figure, Label: words.Say("Batch sizes compared"),
		Text:   words.Say("Each starts from the same place, at the same rate, and sees the same number of examples. Thicker lines are larger batches."),
		Spoken: readAloud(curves.Shapes[len(curves.Shapes)-2*len(c.runs):]),
		Figure: plot.Figure(nil, s.layer("axes", 0, func() *figure.Layer { return plot.Axes(true) }), curves)}
}
