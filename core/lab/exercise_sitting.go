package lab

import (
	"math"
	"slices"

	"downhill/core/basin"
	"downhill/core/descent"
	"downhill/core/exercise"
	"downhill/core/fit"
	"downhill/core/words"
)

// sitting is one student's time with one exercise.
type sitting struct {
	exercise    *exercise.Exercise
	fingerprint string
	hidden      *run // the whole run, while the ball shows only what a question gives
	hints       int  // shown so far
	typed       [maxParams]string
	answer      exercise.Answer
	revealed    bool
	outcome     exercise.Outcome
	result      *exercise.Result // to hand in
	solvedAs    gist             // the scene that it was taken from
	hasStrayed  bool             // the scene has since been changed to one that fails
}

// conceals reports whether a question is still open, so that nothing may show its answer.
func (l *Lab) conceals() bool {
	return l.scene.Exercise != nil && l.scene.Exercise.IsQuestion() && !l.sitting.revealed
}

// verdictOf names no better rate while finding one is the student's task.
func (l *Lab) verdictOf(b *ball) words.Phrase {
	if e := l.scene.Exercise; e != nil && e.Goal != exercise.Diverge && l.sitting.result == nil && l.leave()[exercise.Rate] && !b.Unadvised.IsZero() {
		return b.Unadvised
	}
	return b.Message
}

// sit follows an edit. It cuts a question's run short, so that no view can give the rest away.
func (l *Lab) sit() {
	e := l.scene.Exercise
	if e == nil {
		return
	}
	if e != l.sitting.exercise {
		l.settle()
		if name := fingerprint(l.scene); name != l.sitting.fingerprint {
			l.sitting, l.desk.marks = sitting{fingerprint: name}, nil
		}
		l.sitting.exercise = e
	}
	if l.sitting.hidden = nil; !l.conceals() || l.balls[0].pending {
		return
	}
	whole := l.balls[0].run
	path := whole.Path
	if path.Steps = min(e.Steps, path.Steps); e.Goal == exercise.Predict {
		path.Steps = 0
	}
	path.Values = path.Values[:(path.Steps+1)*path.Width]
	given := fit.Run{Result: descent.Result{Params: whole.at(path.Steps), Path: path}}
	l.sitting.hidden, l.balls[0].run = whole, l.subject.prepare(given, "")
	l.retime()
}

// judge holds the balls that have arrived against the goal, the selected one last.
func (l *Lab) judge() exercise.Outcome {
	if l.part != nil {
		return l.part.judge()
	}
	var runs []exercise.Run
	for i := range l.balls {
		b := l.balls[(i+1+l.start*len(l.racers)+l.racer)%len(l.balls)]
		if !b.pending && l.hasArrived(b) {
			run := exercise.Run{Verdict: b.Verdict, Start: b.start, Method: b.racer, Steps: b.steps(), Minimum: b.pit, Cost: b.Cost}
			if run.HeldOut = b.curves.Validation != nil; run.HeldOut {
				run.Cost = b.heldOutCost
			}
			runs = append(runs, run)
		}
	}
	return l.scene.Exercise.Judge(runs)
}

// judgeAnswer needs the hidden run.
func (l *Lab) judgeAnswer(answer exercise.Answer) exercise.Outcome {
	sub, whole := l.subject, l.sitting.hidden
	if l.scene.Exercise.Goal == exercise.Step {
		l.finish()
		m := l.moment()
		var moves []exercise.Move
		for i, from := range m.at {
			moves = append(moves, exercise.Move{Name: sub.label(i), From: from, Slope: m.gradient[i], By: m.move[i]})
		}
		return exercise.JudgeStep(moves, answer.At)
	}
	right, ending := answer.Status == whole.Status, exercise.Ending(whole.Status)
	if whole.pit >= 0 && (sub.hasRivalMinima() || answer.At != nil) {
		pit := sub.pits[whole.pit]
		ending = sub.settlesAt(pit)
		right = right && len(answer.At) == len(pit.At) &&
			sub.quick.Same(pit, descent.Pit{At: answer.At, Cost: sub.quick.Costs(answer.At)[0], Level: pit.Level}, sub.radius(basin.Near))
	}
	if right {
		return exercise.Outcome{Solved: true, Message: words.Say("As predicted, the ball %v.", ending)}
	}
	return exercise.Outcome{Message: words.Say("The prediction was wrong: the ball %v.", ending)}
}

// hasRivalMinima reports whether a prediction must say which minimum. Only a whole surface in view allows that.
func (sub *subject) hasRivalMinima() bool { return len(sub.pits) > 1 && len(sub.scale) <= 2 }

func (sub *subject) settlesAt(pit descent.Pit) words.Phrase {
	at := slices.Clone(pit.At)
	for i, value := range at {
		if math.Abs(value) < 1e-6*sub.scale[i] { // a trace of rounding would set one choice apart
			at[i] = 0
		}
	}
	return words.Say("settles at %v", sub.problem.Place(at))
}

// stepFault says why the step cannot be worked out by hand, if it cannot. It needs the hidden run.
func (l *Lab) stepFault() words.Phrase {
	l.finish()
	switch whole := l.sitting.hidden; {
	case l.scene.Exercise.Goal != exercise.Step:
	case l.subject.isScaled():
		return words.Say("A step by hand needs features that are not scaled.")
	case whole.steps() < l.scene.Exercise.Steps || !l.moment().isSound():
		return words.Say("The run ends after %v, so there is no such step.", descent.Count(whole.steps()))
	}
	return words.Phrase{}
}

// commit judges the student's answer. A prediction gets one try, since the run then shows the truth.
func (l *Lab) commit() error {
	s := &l.sitting
	if fault := l.stepFault(); !fault.IsZero() {
		return fault
	}
	if s.outcome = l.judgeAnswer(s.answer); !s.outcome.Solved && s.exercise.Goal == exercise.Step {
		return nil
	}
	s.revealed = true
	err := l.derive(l.scene)
	if l.replay(); s.exercise.Goal == exercise.Step {
		l.seek(s.exercise.Steps + 1)
	}
	return err
}
