package lab

import (
	"strings"
	"unicode"

	"downhill/core/control"
	"downhill/core/exercise"
	"downhill/core/words"
)

// mark keeps the outcome up to date. The result is of the latest set-up that met the goal.
func (l *Lab) mark() {
	s, e := &l.sitting, l.scene.Exercise
	isFirst := s.result == nil
	switch {
	case e == nil || !isFirst && (e.IsQuestion() || s.solvedAs == l.history.gist):
		s.hasStrayed = false
		return
	case !e.IsQuestion():
		outcome := l.judge()
		if isFirst || outcome.Solved {
			s.outcome = outcome
		} else if !outcome.Message.IsZero() {
			s.hasStrayed = true
		}
		if !outcome.Solved {
			return
		}
	case !s.revealed || e.Goal == exercise.Predict && !l.hasArrived(l.balls[0]):
		return
	}
	s.solvedAs, s.hasStrayed, s.result = l.history.gist, false, l.choices()
	if starts := s.result.Starts; l.leave()[exercise.Start] {
		s.result.Starts = nil
		for _, i := range s.outcome.Starts {
			s.result.Starts = append(s.result.Starts, starts[i])
		}
	}
	if l.controls = nil; isFirst && s.outcome.Solved && !l.isTrial() {
		l.cause(Effect{Kind: "solve", Detail: map[string]any{"goal": e.Goal, "exercise": s.fingerprint, "message": s.outcome.Message, "result": string(s.result.File())}})
	}
}

// choices are all of the scene that an exercise can leave free. withResult puts them back.
func (l *Lab) choices() *exercise.Result {
	now := l.Scene()
	r := &exercise.Result{Exercise: l.sitting.fingerprint, Methods: now.Methods, Starts: now.Starts, Answer: l.sitting.answer}
	if w := now.Word2vec; w != nil {
		r.Word2vec = &w.Settings
	} else if d := now.Data; d != nil {
		r.Scale, r.BatchSize, r.Epochs = d.Scale, d.BatchSize, d.Epochs
	}
	return r
}

func (l *Lab) returnToSolution() error {
	err := l.derive(withResult(l.scene, *l.sitting.result))
	l.finish()
	return err
}

func (l *Lab) handInControls() *control.Control {
	s, d := &l.sitting, &l.desk
	if s.result == nil {
		return nil
	}
	if l.isTrial() {
		return note("trial", words.Say("This is a trial of an edited exercise. Open its link or file to get a result."))
	}
	name := textField("student", words.Say("Your name"), d.student, func(typed string) error {
		if len(typed) > exercise.MaxName {
			return words.Say("The name is too long.")
		}
		d.student, d.nameless = typed, nil
		return nil
	})
	name.Kind, name.Mistake = control.Number, d.nameless // which has one line
	handIn := func(id string, label words.Phrase, effect func(file []byte) Effect) *control.Control {
		return button(id, label, func() error {
			if s.result.Name = strings.Join(strings.Fields(d.student), " "); s.result.Name == "" {
				d.nameless = &control.Mistake{Message: words.Say("Type your name first.")}
			} else {
				l.sharing.outcome, l.sharing.ofResult = "", true
				l.cause(effect(s.result.File()))
			}
			return nil
		})
	}
	return control.Of(control.Row, "hand-in", name,
		handIn("save-result", words.Say("Save the result"), func(file []byte) Effect {
			return Effect{Kind: "save-file", Text: resultFileName(s.result.Name), Bytes: file}
		}),
		handIn("copy-result", words.Say("Copy it"), func(file []byte) Effect { return Effect{Kind: "copy", Text: string(file)} }),
		l.shareOutcome(true))
}

// resultFileName keeps a class's files apart in one folder.
func resultFileName(student string) string {
	parts := strings.FieldsFunc(student, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return strings.Join(append([]string{"downhill-result"}, parts...), "-") + ".json"
}
