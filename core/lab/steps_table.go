package lab

import (
	"downhill/core/control"
	"downhill/core/words"
)

const stepsListed = 20

// stepsPanel lists the selected ball's steps so far, a page at a time.
func (l *Lab) stepsPanel() *control.Control {
	return l.panel("steps-table", words.Say("The steps as a table"), func() []*control.Control {
		b := l.selected()
		if b == nil {
			return []*control.Control{note("no-steps", words.Say("Drop a ball to list its steps."))}
		}
		last := l.stepOf(b)
		first := min(l.firstListed, last)
		end := min(first+stepsListed, last+1)
		table := *l.drawn.steps.get(keyOf(b.run, first, end), func() *control.Control { return l.stepsTable(b, first, end) })
		table.Label = words.Say("Steps %v to %v: %v", first, end-1, l.racers[b.racer].title())
		list := func(step int) error { //nolint:unparam // controls take actions that may fail
			l.firstListed = max(step, 0)
			return nil
		}
		earlier := button("earlier-steps", words.Say("Earlier"), func() error { return list(first - stepsListed) })
		later := button("later-steps", words.Say("Later"), func() error { return list(end) })
		earlier.Disabled, later.Disabled = first == 0, end > last
		return []*control.Control{&table,
			control.Of(control.Row, "steps-pages", wholeField("first-listed", words.Say("From step"), first, 0, last, list), earlier, later)}
	})
}

func (l *Lab) stepsTable(b *ball, first, end int) *control.Control {
	heading := []words.Phrase{words.Say("Step")}
	for i := range l.subject.problem.Names {
		heading = append(heading, verbatim(l.subject.label(i)))
	}
	cells := [][]words.Phrase{append(heading, words.Say("Cost"), words.Say("Slope"))}
	for step := first; step < end; step++ {
		row := []words.Phrase{verbatim(step)}
		for _, value := range b.at(step) {
			row = append(row, exactly(value, 6))
		}
		cells = append(cells, append(row, exactly(b.costs[step], 6), exactly(l.slopeAt(b.at(step)), 6)))
	}
	return &control.Control{ID: "steps-list", Kind: control.Table, Cells: cells}
}

// whereabouts says where a ball is at the cursor.
func (l *Lab) whereabouts(b *ball) words.Phrase {
	step := l.stepOf(b)
	return words.Say("Step %v: at %v, with cost %v and slope %v.", step, l.subject.problem.Place(b.at(step)), b.costs[step], l.slopeAt(b.at(step)))
}
