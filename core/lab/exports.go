package lab

import (
	"downhill/core/control"
	"downhill/core/pytorch"
	"downhill/core/table"
	"downhill/core/words"
)

func (l *Lab) runExports() *control.Control {
	if l.part != nil {
		return l.part.exports()
	}
	b := l.selected()
	steps := button("export-csv", words.Say("Steps as CSV"), func() error {
		text, err := l.subject.stepsAsCSV(b.run)
		if err == nil {
			l.download("-run.csv", text)
		}
		return err
	})
	script := button("export-pytorch", words.Say("PyTorch script"), func() error {
		r := l.racers[b.racer]
		text, err := pytorch.Script(pytorch.SetUp{Problem: l.subject.problem, Fit: l.subject.fit, Method: r.method, Recipe: r.Update.Recipe,
			Start: b.at(0), Steps: b.steps(), PlannedSteps: r.steps, End: l.subject.toUser(b.at(b.steps()))})
		if err == nil {
			l.download(".py", text)
		}
		return err
	})
	steps.Disabled = b == nil || b.pending
	script.Disabled = steps.Disabled
	return control.Of(control.Row, "run-exports", steps, script)
}

// stepsAsCSV has a row for the start and for each step, in the user's units and to the last digit.
func (sub *subject) stepsAsCSV(r *run) ([]byte, error) {
	columns := []table.Column{{Name: "step"}}
	for _, name := range sub.problem.Names {
		columns = append(columns, table.Column{Name: table.Inert(name)})
	}
	for step := range r.steps() + 1 {
		for i, value := range append([]float64{float64(step)}, sub.toUser(r.at(step))...) {
			columns[i].Values = append(columns[i].Values, value)
		}
	}
	cost := table.Column{Name: "cost", Values: r.costs}
	if r.sampled {
		cost.Name = "estimated_cost"
	}
	steps, err := table.New(append(columns, cost)...)
	if err != nil {
		return nil, err
	}
	return steps.CSV(), nil
}

// exportFigure leaves to the page what needs a PNG encoder.
func (l *Lab) exportFigure(c *control.Control, format string) {
	detail := map[string]any{"id": c.ID, "name": l.fileName("-" + c.ID + "." + format)}
	if c.Figure == nil {
		l.cause(Effect{Kind: "save-landscape", Detail: detail})
		return
	}
	effect := Effect{Kind: "save-figure", Text: c.Figure.Document(c.Label.String(), l.viewer.Theme.Paper), Detail: detail}
	if raster := c.Figure.Raster; raster != nil {
		effect.Bytes, detail["columns"] = raster.Pixels, raster.Columns
	}
	l.cause(effect)
}
