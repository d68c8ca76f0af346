package lab

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"downhill/core/control"
	"downhill/core/exercise"
	"downhill/core/words"
)

// withExercise puts the task first, fits the other controls to it, and adds the lecturer's panels.
func (l *Lab) withExercise(root *control.Control) *control.Control {
	if l.scene.Exercise != nil {
		root = l.forStudent(root, l.leave(), false)
		l.putWorkFirst(root.Find("side"))
		l.pointToHandIn(root.Find("method"))
		root.Children = prepend(l.taskControls(), root.Children)
	}
	if panels := root.Find("panels"); panels != nil {
		panels.Children = append(panels.Children, l.deskControls()...)
	}
	return root
}

// putWorkFirst moves the problem below what the student works with, if all of it is fixed.
func (l *Lab) putWorkFirst(side *control.Control) {
	if side == nil || l.conceals() || side.Children == nil || side.Children[0].ID != "subject" {
		return
	}
	isFixed := true
	side.Children[0].Walk(func(c *control.Control) { isFixed = isFixed && (c.Act == nil || c.Disabled || c.Kind == control.Panel) })
	if isFixed {
		side.Children = append(side.Children[1:], side.Children[0])
	}
}

// pointToHandIn is for a narrow screen, where the task has scrolled out of sight.
func (l *Lab) pointToHandIn(method *control.Control) {
	if method != nil && l.sitting.outcome.Solved && !l.sitting.hasStrayed && !l.isTrial() {
		method.Children = append(method.Children, button("to-hand-in", words.Say("Solved. Hand it in"), l.revealExercise))
	}
}

func (l *Lab) revealExercise() error {
	l.cause(Effect{Kind: "reveal", Text: "exercise"})
	return nil
}

var (
	// idle controls would only change what is fixed, or do the student's work.
	idle = []string{"source", "about", "summary", "file", "paste", "ranges", "slice", "race", "tools", "better-rate"}
	// discreet lists, for each part of the lab, all in it that cannot give away a question's answer.
	discreet = map[string][]string{"stage": {"landscape", "legend"}, "legend": {"slice-note"},
		"side": {"subject", "method", "sharing"}, "figures": {"data", "map"}, "panels": {}}
	// governed gives the freedom that a control needs, where that is not its id.
	governed = map[string]exercise.Freedom{"exact-rate": exercise.Rate, "momentum-slider": "momentum", "batch-size": exercise.Batches,
		"epochs": exercise.Batches, "drop": exercise.Start, "remove": exercise.Start, "clear": exercise.Start}
)

// forStudent returns a copy of a control, disabled if it sets something fixed, or nil if it must go.
func (l *Lab) forStudent(c *control.Control, may leave, sets bool) *control.Control {
	id := strings.TrimRight(c.ID, "-0123456789")
	if slices.Contains(idle, id) || id == "balls" && !may[exercise.Start] {
		return nil
	}
	shown := *c
	if shown.Children = nil; l.conceals() {
		shown.Limit = nil
	}
	sets = sets || id == "subject" || id == "method" || id == "start"
	if sets && c.Act != nil && c.Kind != control.Panel && id != "racer" && id != "ball" {
		shown.Disabled = c.Disabled || !may[cmp.Or(governed[id], exercise.Freedom(id))]
	}
	for _, child := range c.Children {
		if safe, isPart := discreet[id]; isPart && l.conceals() && !slices.Contains(safe, child.ID) {
			continue
		}
		if child = l.forStudent(child, may, sets); child != nil {
			shown.Children = append(shown.Children, child)
		}
	}
	return &shown
}

func freedomName(free exercise.Freedom) words.Phrase {
	return []words.Phrase{words.Say("the start"), words.Say("the learning rate"), words.Say("momentum and other settings"), words.Say("the optimizer"),
		words.Say("the schedule"), words.Say("feature scaling"), words.Say("batches and epochs")}[slices.Index(exercise.Freedoms, free)]
}

func (l *Lab) taskControls() *control.Control {
	s, e := &l.sitting, l.scene.Exercise
	task, terms := e.Aim(), words.Phrase{}
	if f := l.subject.fit; e.Goal == exercise.Below && f != nil && f.Validation != nil {
		task = words.Say("Get the validation loss below %v.", e.Cost)
	}
	if strings.TrimSpace(e.Task) != "" {
		task, terms = verbatim(e.Task), task
	}
	var free words.Phrase
	for _, f := range e.Allowed() {
		if !l.leave()[f] {
			continue
		}
		name := freedomName(f)
		if l.part != nil {
			name = l.part.freedomName(f)
		} else if f == exercise.Start && l.scene.Still {
			name = words.Say("the parameters")
		}
		if free.IsZero() {
			free = name
		} else {
			free = words.Say("%v, %v", free, name)
		}
	}
	if !free.IsZero() {
		terms = terms.Then(words.Say("You may change %v.", free))
	}
	parts := []*control.Control{note("task", task), note("terms", terms)}
	switch {
	case !l.conceals():
	case s.hidden == nil:
		parts = append(parts, l.progress("runs", words.Say("Training")))
	case e.Goal == exercise.Predict:
		parts = append(parts, l.predictionQuestion()...)
	default:
		parts = append(parts, l.stepQuestion()...)
	}
	for i, hint := range e.Hints[:min(s.hints, len(e.Hints))] {
		parts = append(parts, &control.Control{ID: fmt.Sprint("hint-", i), Kind: control.Status, Label: words.Say("Hint %v", i+1), Text: verbatim(hint)})
	}
	var offer *control.Control
	if len(e.Hints) > 0 && s.result == nil {
		offer = button("next-hint", words.Say("Hint (%v left)", max(len(e.Hints)-s.hints, 0)), func() error { s.hints++; return nil })
		offer.Disabled = s.hints >= len(e.Hints)
	}
	status := &control.Control{ID: "outcome", Kind: control.Status, Label: words.Say("Not solved yet."), Text: s.outcome.Message}
	switch {
	case s.hasStrayed:
		status.Label, status.Text = words.Say("Solved earlier."), words.Say("This set-up does not meet the goal. Your result holds the last one that did.")
		offer = button("to-solution", words.Say("Go back to it"), l.returnToSolution)
	case s.result != nil && s.outcome.Solved:
		status.Label, status.Value = words.Say("Solved."), "solved"
	case s.result != nil:
		status.Label = words.Say("Not solved.")
	case s.revealed:
		status.Text = words.Say("Rolling…")
	}
	parts = append(parts, control.Of(control.Row, "standing", status, offer), l.handInControls())
	if l.desk.own == s.fingerprint && !l.isTrial() {
		parts = append(parts, note("lecturers-note", words.Say("This is what students will see. Give them a link or embed code, and keep the link or the scene file: results are checked against it.")))
	}
	return titled(control.Of(control.Group, "exercise", parts...), words.Say("Exercise"))
}
