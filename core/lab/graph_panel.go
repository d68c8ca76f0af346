package lab

import (
	"fmt"
	"math"

	"downhill/core/backprop"
	"downhill/core/control"
	"downhill/core/words"
)

// walker is how far the computation graph has got within the step at the cursor.
type walker struct {
	stage, row int
	graph      memo[*backprop.Graph]
	walk       memo[*backprop.Walk]
	figure     memo[control.Control]
	working    memo[*control.Control]
}

// lastStage stands for the update, however many stages a step has.
const lastStage = math.MaxInt32

func (l *Lab) walk() *backprop.Walk {
	g := l.walker.graph.get(l.subject, func() *backprop.Graph {
		if l.subject.fit != nil {
			return backprop.OfFit(l.subject.fit)
		}
		return backprop.OfCost(l.subject.problem)
	})
	b := l.selected()
	if b == nil {
		return l.walker.walk.get(g, func() *backprop.Walk { return g.Walk(backprop.Step{}) })
	}
	m, r := l.moment(), l.racers[l.racer]
	return l.walker.walk.get(keyOf(g, m, l.walker.row), func() *backprop.Walk {
		step := backprop.Step{Number: m.step + 1, At: m.at, Row: l.walker.row, OneByOne: r.method.OneByOne && len(m.at) > 1}
		if m.step < b.steps() {
			step.Next, step.Rule = b.at(m.step+1), r.Update.Rule.Typeset()
			for i := range m.workings {
				step.Workings = append(step.Workings, m.equations(i, l.subject.symbol(i)))
			}
		}
		return g.Walk(step)
	})
}

func (l *Lab) graphPanel() *control.Control {
	return l.panel("graph", words.Say("Computation graph and backpropagation"), func() []*control.Control {
		w := l.walk()
		stage := min(l.walker.stage, len(w.Stages)-1)
		if why := l.whyNoStep(); !why.IsZero() {
			return []*control.Control{l.graphButtons(w, stage), note("graph-fault", why)}
		}
		width, _ := l.sizeOf("graph-figure")
		partials := l.scene.Show["graph-partials"]
		drawn := l.walker.figure.get(keyOf(w, stage, partials, width, l.viewer.Theme), func() control.Control {
			f, caption := w.Figure(w.Stages[stage], partials, width, l.viewer.Theme)
			return control.Control{ID: "graph-figure", Kind: control.Figure, Label: words.Say("Computation graph"), Figure: f, Text: caption}
		})
		working := l.walker.working.get(keyOf(w, stage), func() *control.Control { return l.graphWorking(w, stage) })
		return []*control.Control{l.graphButtons(w, stage), control.Of(control.Row, "graph-columns", &drawn, working)}
	})
}

func (l *Lab) graphButtons(w *backprop.Walk, stage int) *control.Control {
	step, last := w.Number-1, len(w.Stages)-1
	mover := func(id string, label words.Phrase, possible bool, step, stage int) *control.Control {
		c := button(id, label, func() error {
			l.seek(step)
			l.walker.stage = stage
			return nil
		})
		c.Disabled = !possible || w.At == nil
		return c
	}
	back := mover("graph-back", words.Say("Back"), true, step, stage-1)
	if stage == 0 {
		back = mover(back.ID, back.Label, step > 0, step-1, lastStage)
	}
	nextStep, nextStage := step, stage+1
	if stage == last {
		nextStep, nextStage = step+1, 0
	} else if nextStage == last {
		nextStage = lastStage
	}
	goesOn := stage < last || w.Next != nil
	initialise := button("graph-initialise", words.Say("Initialise"), func() error {
		if len(l.balls) == 0 {
			if err := l.drop(l.subject.example); err != nil {
				return err
			}
		}
		l.seek(0)
		l.walker.stage = 0
		return nil
	})
	var rows *control.Control
	if len(w.Rows) > 1 {
		rows = &control.Control{ID: "graph-row", Kind: control.Slider, Label: words.Say("Row drawn"), Text: verbatim(w.Rows[w.Row] + 1),
			Number: float64(w.Row), Most: float64(len(w.Rows) - 1), Step: 1,
			Act: func(in control.Input) error { l.walker.row = int(math.Round(in.Number)); return nil }}
	}
	return control.Of(control.Row, "graph-buttons", initialise, back,
		mover("graph-next", words.Say("Next"), goesOn, nextStep, nextStage),
		mover("graph-forward", words.Say("Fast forward"), goesOn, nextStep, lastStage),
		l.toggle("graph-partials", words.Say("Show partials")), rows)
}

func (l *Lab) graphWorking(w *backprop.Walk, stage int) *control.Control {
	k := w.Working(w.Stages[stage])
	place := words.Say("%v · stage %v of %v", w.Place(), stage+1, len(w.Stages))
	if w.At == nil {
		place, k.Text = words.Phrase{}, words.Say("Press Initialise, or drop a ball on the land.")
	} else if w.Next == nil && stage == len(w.Stages)-1 {
		k.Text = k.Text.Then(l.verdictOf(l.selected()))
	}
	parts := []*control.Control{{ID: "graph-stage", Kind: control.Status, Label: k.Title, Text: k.Text}}
	for i, equation := range k.Equations {
		parts = append(parts, mathLines(fmt.Sprint("graph-line-", i), equation...))
	}
	if k.Table != nil {
		parts = append(parts, &control.Control{ID: "graph-table", Kind: control.Table, Cells: k.Table})
	}
	working := control.Of(control.Group, "graph-working", append(parts, note("graph-remark", k.Remark))...)
	working.Label = place
	return working
}
