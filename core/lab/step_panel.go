package lab

import (
	"fmt"

	"downhill/core/control"
	"downhill/core/descent"
	"downhill/core/words"
)

func (l *Lab) stepPanel() *control.Control {
	return l.panel("step", words.Say("This step, with its numbers"), func() []*control.Control {
		if len(l.balls) == 0 {
			return []*control.Control{note("no-step", words.Say("Drop a ball, pause it, and go step by step."))}
		}
		if why := l.whyNoStep(); !why.IsZero() {
			return []*control.Control{note("no-step", why)}
		}
		m := l.moment()
		return []*control.Control{control.Of(control.Row, "step-columns", l.updateControls(m), l.checkControls(m))}
	})
}

// whyNoStep says nothing unless the selected ball is where some number of its next step has no value.
func (l *Lab) whyNoStep() words.Phrase {
	if len(l.balls) == 0 || l.moment().isSound() && l.subject.quick.FaultAt(l.moment().at) == nil {
		return words.Phrase{}
	}
	return words.Say("No step can be taken from here.").Then(l.verdictOf(l.selected()))
}

func (l *Lab) updateControls(m *moment) *control.Control {
	sub := l.subject
	parts := []*control.Control{note("position", words.Say("After %v the ball is at %v, with cost %v.", descent.Count(m.step), sub.problem.Place(m.at), m.cost))}
	parts = append(parts, note("which-batch", l.batchNote(m.step+1)))
	if sub.isScaled() {
		parts = append(parts, note("in-scaled-units", words.Say("The steps are taken in the scaled parameters, marked ′.")))
	}
	for i := range m.workings {
		parts = append(parts, mathLines(fmt.Sprint("update-", i), m.equations(i, sub.symbol(i))...))
	}
	if len(m.at) > 1 && !l.racers[l.racer].method.OneByOne {
		parts = append(parts, note("together", words.Say("Every slope is taken before any parameter changes.")))
	}
	return titled(control.Of(control.Group, "update", parts...), words.Say("The next update"))
}

// checkControls lets a student test the gradient with nothing but the cost.
func (l *Lab) checkControls(m *moment) *control.Control {
	table := &control.Control{ID: "slopes", Kind: control.Table, Cells: [][]words.Phrase{
		{words.Say("Parameter"), verbatim("h"), words.Say("Cost at −h"), words.Say("Cost at +h"), words.Say("Difference ÷ 2h"), words.Say("Exact slope"), words.Say("Agree?")}}}
	cost, title := l.subject.quick, words.Say("The gradient, checked by finite differences")
	if l.subject.isStochastic() {
		cost, title = l.subject.fit.On(l.subject.rowsOf(m.step+1)), words.Say("The batch's gradient, checked by finite differences")
	}
	for i, check := range cost.CheckSlopes(m.at, l.subject.scale) {
		verdict := words.Say("yes")
		if !check.Agrees {
			verdict = words.Say("no: a kink or an edge is within h")
		}
		table.Cells = append(table.Cells, []words.Phrase{verbatim(l.subject.label(i)), verbatim(check.Nudge),
			exactly(check.Behind, 10), exactly(check.Ahead, 10), exactly(check.Measured, 6), exactly(check.Exact, 6), verdict})
	}
	return titled(control.Of(control.Group, "check", table), title)
}
