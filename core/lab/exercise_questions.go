package lab

import (
	"cmp"
	"fmt"
	"slices"
	"sort"

	"downhill/core/control"
	"downhill/core/descent"
	"downhill/core/exercise"
	"downhill/core/formula"
	"downhill/core/optimizer"
	"downhill/core/words"
)

func (l *Lab) predictionQuestion() []*control.Control {
	s, sub := &l.sitting, l.subject
	answers, options := []exercise.Answer{{}}, []control.Option{{Label: words.Say("Choose…")}}
	offer := func(value string, label words.Phrase, answer exercise.Answer) {
		answers, options = append(answers, answer), append(options, control.Option{Value: value, Label: label})
	}
	statuses := []descent.Status{descent.Converged, descent.Diverged, descent.Oscillating, descent.Stalled, descent.Unfinished, descent.Undefined}
	if sub.hasRivalMinima() {
		statuses = statuses[1:]
		pits := slices.Clone(sub.pits) // in order of place, since the run's own may have been found last
		sort.SliceStable(pits, func(i, j int) bool { return pits[i].At[0] < pits[j].At[0] })
		for i, pit := range pits {
			offer(fmt.Sprint("minimum-", i), sub.settlesAt(pit), exercise.Answer{Status: descent.Converged, At: pit.At})
		}
	}
	for _, status := range statuses {
		offer(string(status), exercise.Ending(status), exercise.Answer{Status: status})
	}
	chosen := max(slices.IndexFunc(options, func(o control.Option) bool { return o.Value == s.typed[0] }), 0)
	commit := button("commit", words.Say("Commit and run"), func() error { s.answer = answers[chosen]; return l.commit() })
	commit.Disabled = chosen == 0
	given := words.Say("The ball starts at %v, and may take %v. You have one try.", sub.problem.Place(s.hidden.at(0)), descent.Count(l.racers[0].steps))
	return []*control.Control{note("given", given), control.Of(control.Row, "answer",
		selectField("guess", words.Say("The ball…"), s.typed[0], options, func(value string) error { s.typed[0] = value; return nil }), commit)}
}

// stepQuestion gives every number that the step needs, and none that it makes.
func (l *Lab) stepQuestion() []*control.Control {
	s, sub, r, b := &l.sitting, l.subject, l.racers[0], l.balls[0]
	count, state := len(sub.scale), b.Path.Row(b.steps())
	rule := words.Say("The rate lr is %v.", exactly(r.method.LearningRate, 10))
	if r.Update.Schedule.Name != "constant" {
		rule = rule.Then(words.Say("The schedule turns it into %v.", r.Update.Schedule.Text))
	}
	for _, setting := range optimizer.Settings {
		if r.Update.Uses(setting.Name) {
			rule = rule.Then(words.Say("%v is %v.", formula.Label(setting.Name), exactly(r.Update.Value(r.method, setting, r.steps), 10)))
		}
	}
	now := [][]words.Phrase{{words.Say("After %v", descent.Count(b.steps()))}, {words.Say("Position")}}
	for _, name := range r.Update.Rule.Remembered {
		now = append(now, []words.Phrase{verbatim(name)})
	}
	var fields []*control.Control
	for i := range count {
		now[0] = append(now[0], verbatim(sub.label(i)))
		for row := 1; row < len(now); row++ {
			now[row] = append(now[row], exactly(state[(row-1)*count+i], 10))
		}
		field := textField(fmt.Sprint("next-", i), words.Say("Next %v", sub.label(i)), s.typed[i], func(typed string) error {
			s.typed[i] = typed
			_, err := readNumber(typed)
			return err
		})
		field.Kind = control.Number
		fields = append(fields, field)
	}
	check := button("commit", words.Say("Check"), func() error {
		s.answer.At = nil
		for _, typed := range s.typed[:count] {
			if value, err := readNumber(typed); err == nil {
				s.answer.At = append(s.answer.At, value)
			}
		}
		return l.commit()
	})
	return []*control.Control{control.Of(control.Row, "givens",
		control.Of(control.Group, "given-rule", mathLines("given-update", r.Update.Rule.Typeset()...), note("given", rule)),
		&control.Control{ID: "given-state", Kind: control.Table, Cells: now}, l.givenRows(b.steps()+1)),
		control.Of(control.Row, "answer", append(fields, check)...)}
}

// givenRows shows what a step learns from, and what it makes of each row.
func (l *Lab) givenRows(step int) *control.Control {
	const most = 20
	f := l.subject.fit
	if f == nil {
		return titled(control.Of(control.Group, "given-cost", mathLines("given-formula", l.subject.problem.Formula.Typeset()...)), words.Say("Cost"))
	}
	rows, columns := l.subject.rowsOf(step), append(slices.Clone(f.Data.Features), f.Data.Target)
	count := cmp.Or(len(rows), f.Data.Rows)
	cells := make([][]words.Phrase, 1+min(count, most))
	for _, column := range columns {
		cells[0] = append(cells[0], verbatim(column.Name))
		for i := range min(count, most) {
			row := i
			if rows != nil {
				row = int(rows[i])
			}
			cells[i+1] = append(cells[i+1], exactly(column.Values[row], 10))
		}
	}
	about := words.Say("The model, then the loss. The cost is the mean loss over this step's rows (%v).", count)
	if f.Spec.L1+f.Spec.L2 > 0 {
		about = about.Then(words.Say("Add the penalties: L1 %v, L2 %v.", f.Spec.L1, f.Spec.L2))
	}
	if count > most {
		about = about.Then(words.Say("The first %v are shown.", most))
	}
	return control.Of(control.Row, "given-data", &control.Control{ID: "given-rows", Kind: control.Table, Cells: cells},
		control.Of(control.Group, "given-cost", mathLines("given-formula", f.Model.Typeset()...), mathLines("given-loss", f.Loss.Typeset()...), note("given-mean", about)))
}
