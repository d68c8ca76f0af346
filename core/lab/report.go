package lab

import (
	"fmt"
	"slices"

	"downhill/core/control"
	"downhill/core/descent"
	"downhill/core/formula"
	"downhill/core/words"
)

func (l *Lab) reportPanel() *control.Control {
	if l.subject.fit == nil {
		return nil
	}
	return l.panel("report", words.Say("Parameters, predictions and the log"), func() []*control.Control {
		return []*control.Control{control.Of(control.Row, "report-columns", l.parameterControls(), l.predictionControls(), l.logControl())}
	})
}

// hypothesis returns the point that the data's figures show: the selected ball's, or else the start.
func (l *Lab) hypothesis() []float64 {
	if b := l.selected(); b != nil {
		return b.at(l.stepOf(b))
	}
	return l.subject.example
}

func (l *Lab) parameterControls() *control.Control {
	sub, at := l.subject, l.hypothesis()
	cells := [][]words.Phrase{{{}, words.Say("At this step")}}
	row := func(label words.Phrase, value float64, exact func() float64) {
		if cells = append(cells, []words.Phrase{label, exactly(value, 7)}); sub.exact != nil {
			cells[len(cells)-1] = append(cells[len(cells)-1], exactly(exact(), 7))
		}
	}
	if sub.exact != nil {
		cells[0] = append(cells[0], words.Say("Exact least squares"))
	}
	for i, value := range sub.toUser(at) {
		row(verbatim(formula.Label(sub.problem.Names[i])), value, func() float64 { return sub.exact.Params[i] })
	}
	if sub.fit.Data.Rows <= mostQuickRows || !l.IsPlaying() {
		row(words.Say("Cost"), sub.problem.Costs(at)[0], func() float64 { return sub.exact.Cost })
		for i, rows := range [][]int32{sub.fit.Validation, sub.fit.Test} {
			if loss := sub.fit.LossOn(rows); len(rows) > 0 {
				row([]words.Phrase{words.Say("Validation loss"), words.Say("Test loss")}[i], loss.Costs(at)[0], func() float64 { return loss.Costs(sub.optimum)[0] })
			}
		}
	}
	var caveat words.Phrase
	if sub.exact != nil && !sub.exact.Unique {
		caveat = words.Say("Other answers fit exactly as well as this one.")
	} else if b := l.selected(); sub.exact != nil && b != nil && b.Status == descent.Converged {
		caveat = words.Say("The ball stops within a ten-thousandth of the view from the optimum. Values that the cost hardly depends on can still differ then.")
	}
	return titled(control.Of(control.Group, "parameters", &control.Control{ID: "parameter-table", Kind: control.Table, Cells: cells}, note("caveat", caveat)),
		words.Say("In your own units"))
}

func (l *Lab) predictionControls() *control.Control {
	f := l.subject.fit
	if len(l.editor.query) != len(f.Data.Features) {
		l.editor.query = nil
		for _, column := range f.Features() {
			l.editor.query = append(l.editor.query, column[0])
		}
	}
	var fields []*control.Control
	for i, name := range f.FeatureNames() {
		fields = append(fields, numberField(fmt.Sprint("query-", i), verbatim(name), l.editor.query[i], func(value float64) error {
			l.editor.query[i] = value
			return nil
		}))
	}
	predicted := f.Model.Predict(f.ToUser(l.hypothesis()), slices.Collect(slices.Chunk(l.editor.query, 1)))[0]
	answer := words.Say("The model predicts %v = %v.", f.Data.Target.Name, exactly(predicted, 6))
	if f.Model.Preset == "logistic" {
		answer = words.Say("The model gives %v = %v a probability of %v.", f.Data.Target.Name, l.subject.className(1), exactly(predicted, 4))
	}
	return titled(control.Of(control.Group, "prediction", control.Of(control.Row, "query", fields...), note("predicted", answer)), words.Say("Predict from new inputs"))
}

func (d *dataset) className(class int) string {
	if labels := d.fit.Data.Target.Labels; labels != nil {
		return labels[class]
	}
	return fmt.Sprint(class)
}

func (l *Lab) logControl() *control.Control {
	b := l.selected()
	if b == nil || b.steps() == 0 {
		return nil
	}
	return l.drawn.log.get(b.run, func() *control.Control {
		cells := [][]words.Phrase{{words.Say("Step"), words.Say("Epoch"), words.Say("Batch"), words.Say("Loss"), words.Say("Time, ms")}}
		for _, entry := range l.subject.fit.Log(b.Run, 12) {
			cells = append(cells, []words.Phrase{verbatim(entry.Step), verbatim(entry.Epoch), verbatim(entry.Batch), exactly(entry.Loss, 6), exactly(1000*entry.Seconds, 2)})
		}
		return titled(control.Of(control.Group, "training-log", &control.Control{ID: "log-table", Kind: control.Table, Cells: cells}), words.Say("Training log"))
	})
}
