package lab

import (
	"math"
	"strconv"

	"downhill/core/control"
	"downhill/core/descent"
	"downhill/core/fit"
	"downhill/core/palette"
	"downhill/core/picture"
	"downhill/core/terrain"
	"downhill/core/words"
)

// batchShown returns the step whose batch's surface is shown in place of the whole cost's, or 0.
func (l *Lab) batchShown() int {
	if !l.shows("batch-surface") || !l.subject.isStochastic() || len(l.balls) == 0 {
		return 0
	}
	return l.stepOf(l.selected()) + 1
}

func (l *Lab) surfaceShown() *descent.Problem {
	step := l.batchShown()
	if step == 0 {
		return l.subject.drawn
	}
	rows := l.subject.fit.Batch(step)
	return l.subject.fit.On(rows[:min(len(rows), fit.SurfaceRows)])
}

// field is the land that is shown. A batch's has the whole cost's scale, so that the two compare.
func (l *Lab) field() *terrain.Field {
	sub := l.subject
	if l.batchShown() == 0 {
		return sub.field
	}
	return l.drawn.field.get(keyOf(sub, l.batchShown()), func() *terrain.Field {
		const size = 97
		scale := sub.field.Scale
		scale.Low = min(scale.Low, 0) // a few rows can be fitted better than all
		return scale.Field(size, sub.costGrid(l.surfaceShown(), size))
	})
}

// batchNote says which rows a step learns from.
func (l *Lab) batchNote(step int) words.Phrase {
	f := l.subject.fit
	if !l.subject.isStochastic() {
		return words.Phrase{}
	}
	epoch, batch := f.Position(step)
	rows := f.Batch(step)
	var numbers []string
	for _, row := range rows[:min(len(rows), 13)] {
		numbers = append(numbers, strconv.Itoa(int(row)+1))
	}
	if len(rows) == 1 {
		return words.Say("Next is epoch %v, batch %v of %v: row %v.", epoch, batch, f.BatchesPerEpoch(), numbers[0])
	}
	return words.Say("Next is epoch %v, batch %v of %v: rows %v.", epoch, batch, f.BatchesPerEpoch(), words.List(numbers))
}

var batchColour, wholeColour = palette.Hex(0xf2b705), palette.Hex(0xff8fd0)

// batchSlopes fans out the way downhill by each batch of this epoch, around that by all the rows.
func (l *Lab) batchSlopes() []picture.Stroke {
	m, sub := l.moment(), l.subject
	return l.drawn.batchSlopes.get(m, func() []picture.Stroke {
		const most = 24
		perEpoch := sub.fit.BatchesPerEpoch()
		slopes, longest := [][2]float64{}, 0.0
		add := func(p *descent.Problem) {
			u, v := sub.offset(p.Slopes(m.at)[0])
			slopes, longest = append(slopes, [2]float64{u, v}), max(longest, math.Hypot(u, v))
		}
		for batch := range min(perEpoch, most) {
			add(sub.fit.On(sub.fit.Batch(m.step/perEpoch*perEpoch + batch + 1)))
		}
		if add(sub.quick); !(longest > 0) || math.IsInf(longest, 0) {
			return nil
		}
		strokes := make([]picture.Stroke, len(slopes))
		for i, slope := range slopes {
			strokes[i] = picture.Stroke{Offsets: []float32{0, 0, float32(-0.35 * slope[0] / longest), float32(-0.35 * slope[1] / longest)}, Colour: batchColour, Width: 2}
		}
		whole := &strokes[len(strokes)-1]
		whole.Colour, whole.Width, whole.IsArrow = wholeColour, 4, true
		return strokes
	})
}

func (l *Lab) batchLegend() []*control.Control {
	var notes []*control.Control
	if step := l.batchShown(); step > 0 {
		notes = append(notes, note("batch-surface-note", words.Say("The land is the cost on the next batch alone.").Then(l.batchNote(step))))
		if len(l.subject.fit.Batch(step)) > fit.SurfaceRows {
			notes = append(notes, note("batch-sample-note", words.Say("It is drawn from the first %v of them.", fit.SurfaceRows)))
		}
	}
	if l.shows("batch-slopes") && l.subject.isStochastic() {
		notes = append(notes, &control.Control{ID: "batch-slopes-note", Kind: control.Note, Colour: batchColour, Label: verbatim("—"), Text: words.Say("downhill by each batch")},
			&control.Control{ID: "whole-slope-note", Kind: control.Note, Colour: wholeColour, Label: verbatim("→"), Text: words.Say("by all the rows")})
	}
	return notes
}
