package lab

import (
	"fmt"
	"math"
	"slices"

	"downhill/core/control"
	"downhill/core/descent"
	"downhill/core/words"
)

// These controls suit a small figure in a text, and would crowd the whole lab.

// startSliders move the selected start along each axis in view.
func (l *Lab) startSliders() *control.Control {
	sub, b := l.subject, l.selected()
	if b == nil || !l.hasSliders() {
		return nil
	}
	var sliders []*control.Control
	for side, param := range sub.axes {
		span, value := sub.plane.Ranges[side], b.at(0)[param]
		step := descent.RoundDown(span.Size() / 300)
		sliders = append(sliders, &control.Control{ID: fmt.Sprint("slider-", side), Kind: control.Slider, Label: verbatim(sub.label(param)), Text: verbatim(value),
			Number: value, Least: math.Ceil(span[0]/step) * step, Most: span[1], Step: step,
			Act: func(in control.Input) error {
				point := slices.Clone(b.at(0))
				point[param] = roundTo(in.Number, span.Size())
				return l.moveStart(l.start, point)
			}})
	}
	return control.Of(control.Row, "sliders", sliders...)
}

func wholeSlider(id string, label words.Phrase, value, least, most int, set func(int) error) *control.Control {
	return &control.Control{ID: id, Kind: control.Slider, Label: label, Text: verbatim(value), Number: float64(value), Least: float64(least), Most: float64(most), Step: 1,
		Act: func(in control.Input) error { return set(min(max(int(math.Round(in.Number)), least), most)) }}
}

// lossReading gives the loss on each part of the data, at the selected ball.
func (l *Lab) lossReading() *control.Control {
	f, at := l.subject.fit, l.hypothesis()
	if f == nil || !l.isAskedFor("losses") {
		return nil
	}
	cells := [][]words.Phrase{{words.Say("Training loss")}, {exactly(l.subject.problem.Costs(at)[0], 3)}}
	for i, rows := range [][]int32{f.Validation, f.Test} {
		if len(rows) > 0 {
			cells[0] = append(cells[0], []words.Phrase{words.Say("Validation loss"), words.Say("Test loss")}[i])
			cells[1] = append(cells[1], exactly(f.LossOn(rows).Costs(at)[0], 3))
		}
	}
	return &control.Control{ID: "losses", Kind: control.Table, Cells: cells}
}

func (l *Lab) hasSliders() bool {
	return slices.ContainsFunc([]string{"sliders", "slider-0", "slider-1"}, l.isAskedFor)
}
