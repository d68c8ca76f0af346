package lab

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"downhill/core/control"
	"downhill/core/descent"
	"downhill/core/exercise"
	"downhill/core/scene"
	"downhill/core/words"
)

// desk is what outlasts a sitting: the student's name, and the lecturer's draft and marks.
type desk struct {
	student  string
	nameless *control.Mistake

	draft      exercise.Exercise
	hints      string   // as typed, one a line
	hide       []string // controls' ids
	assessment assessment
	own        string           // the fingerprint of the exercise that was made here
	asSet      *exercise.Result // its choices, before the lecturer tried it
	borrowed   string           // that of someone else's, if it has been edited here

	checking   bool
	pasted     string
	waiting    []handedIn
	marks      []markedFile
	marker     *Marker
	markerGist gist // of its scene
}

// aids are what a lecturer may keep from the student, by their controls' ids.
var aids = [][]string{{"basins", "rain"}, {"sweep"}, {"step", "report", "graph"}, {"subject", "details"}}

func (l *Lab) deskControls() []*control.Control {
	d := &l.desk
	var panels []*control.Control
	if l.scene.Exercise == nil {
		panels = append(panels, l.panel("make-exercise", words.Say("Make an exercise"), l.draftControls))
	}
	if l.scene.Exercise == nil && !d.checking {
		return panels
	}
	if panels = append(panels, l.checkPanel()); l.scene.Exercise != nil && (!l.conceals() || d.own == l.sitting.fingerprint) {
		panels = append(panels, button("edit-exercise", words.Say("Edit the exercise"), l.editExercise))
	}
	return panels
}

const usualGoalSteps = 20

// draft returns the desk's, after giving it a goal that suits the scene if it has none.
func (l *Lab) draft() *exercise.Exercise {
	e := &l.desk.draft
	switch {
	case l.part != nil && e.Goal != exercise.Analogy:
		*e = exercise.Exercise{Goal: exercise.Analogy, Task: e.Task}
	case l.part != nil || e.Goal != "" && e.Goal != exercise.Analogy:
	case len(l.subject.pits) < 2:
		e.Goal, e.Steps, e.Free = exercise.Converge, usualGoalSteps, nil
	default:
		e.Goal, e.Steps, e.Free = exercise.Minima, 0, nil
	}
	return e
}

func (l *Lab) draftControls() []*control.Control {
	if l.part != nil {
		return l.part.draftControls()
	}
	d, e := &l.desk, l.draft()
	titles := []words.Phrase{words.Say("Find two starts that reach different minima"), words.Say("Make it diverge"), words.Say("Converge within some steps"),
		words.Say("Stop where the gradient is zero, but there is no minimum"), words.Say("Predict, then run"), words.Say("Work out a step by hand"),
		words.Say("Get the cost below some value")}
	var goals []control.Option
	for i, goal := range exercise.Goals[:len(titles)] {
		goals = append(goals, control.Option{Value: string(goal), Label: titles[i]})
	}
	goal := selectField("goal", words.Say("Goal"), string(e.Goal), goals, func(value string) error {
		if e.Goal, e.Free, e.Steps = exercise.Goal(value), nil, 0; e.Goal == exercise.Converge {
			e.Steps = usualGoalSteps
		}
		return nil
	})
	var steps *control.Control
	switch e.Goal {
	case exercise.Converge:
		steps = wholeField("goal-steps", words.Say("Most steps"), e.Steps, 1, exercise.MaxSteps, func(n int) error { e.Steps = n; return nil })
	case exercise.Below:
		steps = numberField("goal-cost", words.Say("Cost"), e.Cost, func(cost float64) error { e.Cost = cost; return nil })
	case exercise.Step:
		steps = wholeField("goal-steps", words.Say("Step"), e.Steps+1, 1, exercise.MaxSteps, func(n int) error { e.Steps = n - 1; return nil })
	}

	offered := slices.DeleteFunc(slices.Clone(exercise.Freedoms), func(free exercise.Freedom) bool {
		return e.IsQuestion() || l.subject.fit == nil && (free == exercise.Scale || free == exercise.Batches)
	})
	var shown []*control.Control
	for i, label := range []words.Phrase{words.Say("basins and rain"), words.Say("sweeps"), words.Say("each step's numbers"), words.Say("the formula and the rule")} {
		shown = append(shown, switchField("aid-"+aids[i][0], label, !slices.Contains(d.hide, aids[i][0]), func(on bool) error {
			if d.hide = without(d.hide, aids[i]); !on {
				d.hide = append(d.hide, aids[i]...)
			}
			return nil
		}))
	}
	status := &control.Control{ID: "assessment", Kind: control.Status, Text: d.assessment.text}
	if status.Text.IsZero() {
		status.Text = words.Say("Trying to solve it…")
	} else if !d.assessment.good {
		status.Value = "undefined"
	}
	return append(append([]*control.Control{control.Of(control.Row, "goal-row", goal, steps)}, l.draftWording(offered, freedomName)...),
		titled(control.Of(control.Row, "aids", shown...), words.Say("What may the student see?")),
		status, button("set-exercise", words.Say("Set the exercise"), l.setExercise))
}

// draftWording asks for the task, the hints, and which of some freedoms the student has.
func (l *Lab) draftWording(offered []exercise.Freedom, name func(exercise.Freedom) words.Phrase) []*control.Control {
	d, e := &l.desk, l.draft()
	var freedoms []*control.Control
	for _, free := range offered {
		freedoms = append(freedoms, switchField("free-"+string(free), name(free), slices.Contains(e.Allowed(), free), func(on bool) error {
			var chosen []exercise.Freedom
			for _, f := range exercise.Freedoms {
				if f == free && on || f != free && slices.Contains(e.Allowed(), f) {
					chosen = append(chosen, f)
				}
			}
			if len(chosen) == 0 {
				return words.Say("The student must be able to change something. Choose another first.")
			}
			e.Free = chosen
			return nil
		}))
	}
	return []*control.Control{
		textField("task-text", words.Say("The task in your own words, if you like"), e.Task, func(text string) error { e.Task = text; return nil }),
		textField("hints-text", words.Say("Hints, one a line"), d.hints, func(text string) error { d.hints = text; return nil }),
		titled(control.Of(control.Row, "freedoms", freedoms...), words.Say("What may the student change? All else is locked.")),
	}
}

func without(ids, unwanted []string) []string {
	return slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return slices.Contains(unwanted, id) })
}

// drafted is the scene as the student would get it.
func (l *Lab) drafted() scene.Scene {
	s, e := l.Scene(), *l.draft()
	e.Hints = nil
	for _, hint := range strings.Split(l.desk.hints, "\n") {
		if hint = strings.TrimSpace(hint); hint != "" {
			e.Hints = append(e.Hints, hint)
		}
	}
	s.Exercise, s.Controls.Hide = &e, slices.Concat(s.Controls.Hide, l.desk.hide)
	for _, id := range append(l.desk.hide, "make-exercise") {
		delete(s.Show, id)
	}
	if len(s.Starts) == 0 && l.part == nil && !slices.Contains(e.Allowed(), exercise.Start) {
		s.Starts = append(s.Starts, l.subject.named(l.subject.example))
	}
	if e.IsQuestion() {
		start := map[string]float64{}
		for name, value := range s.Starts[l.start] {
			// A click gives more digits than anyone would work with.
			if start[name] = value; e.Goal == exercise.Step && len(strconv.FormatFloat(value, 'e', -1, 64)) > 16 {
				start[name], _ = strconv.ParseFloat(strconv.FormatFloat(value, 'e', 2, 64), 64)
			}
		}
		s.Starts, s.Methods = []map[string]float64{start}, s.Methods[l.racer:][:1]
	}
	return s
}

func (l *Lab) setExercise() error {
	if l.desk.borrowed == "" {
		l.sitting = sitting{}
	}
	if err := l.derive(l.drafted()); err != nil {
		return err
	}
	s := l.Scene()
	s.Exercise = new(*s.Exercise) // or else confine would hold it to the first
	// An exercise that has only been reworded must keep its fingerprint.
	if name := l.sitting.fingerprint; name != l.desk.own && name != l.desk.borrowed {
		l.dropUnusedColumns(&s)
	}
	err := l.Open(s)
	l.desk.own, l.desk.asSet, l.sharing.open = l.sitting.fingerprint, l.choices(), true
	return cmp.Or(err, l.revealExercise())
}

// untried takes from a scene the lecturer's own tries at its exercise, which would give the answer away.
func (l *Lab) untried(s scene.Scene) scene.Scene {
	if asSet := l.desk.asSet; s.Exercise != nil && asSet != nil && asSet.Exercise == l.sitting.fingerprint {
		s = withResult(s, *asSet).Clone()
		if s.Selected, s.PausedAt = nil, nil; asSet.Scale != l.subject.isScaled() {
			clear(s.Range) // it is in the other coordinates
		}
	}
	return s
}

// isTrial reports whether the exercise is a changed copy of someone else's, so that solving it proves nothing.
func (l *Lab) isTrial() bool {
	d := &l.desk
	return d.borrowed != "" && d.own == l.sitting.fingerprint && d.own != d.borrowed
}

func (l *Lab) editExercise() error {
	d, managed := &l.desk, slices.Concat(aids...)
	if d.own != l.sitting.fingerprint {
		d.borrowed = l.sitting.fingerprint
	}
	d.draft, d.hints = *l.scene.Exercise, strings.Join(l.scene.Exercise.Hints, "\n")
	return l.edit(func(s *scene.Scene) {
		*s = l.untried(*s)
		others := without(s.Controls.Hide, managed)
		d.hide = without(s.Controls.Hide, others)
		s.Exercise, s.Controls.Hide, s.Show["make-exercise"] = nil, others, true
	})
}

// scheduleExercise marks the sitting and any results, and assesses the draft while it is in view.
func (l *Lab) scheduleExercise() {
	l.mark()
	l.scheduleMarking()
	if l.scene.Exercise != nil || l.part != nil || !l.shows("make-exercise") {
		l.jobs.want("assess", nil, nil)
		return
	}
	s := l.drafted()
	e := s.Exercise
	l.jobs.want("assess", fmt.Sprint(l.subject.serial, leave{}.fixed(s), e.Goal, e.Steps, e.Cost, e.Free, s.Controls), func(pulse descent.Pulse) (err error) {
		l.desk.assessment = assessment{}
		l.desk.assessment, err = assess(s, pulse)
		return err
	})
}
