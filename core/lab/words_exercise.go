package lab

import (
	"slices"

	"downhill/core/control"
	"downhill/core/exercise"
	"downhill/core/word2vec"
	"downhill/core/words"
)

// wordFreedom gives the freedom that a setting needs, by its control's id.
func wordFreedom(id string) exercise.Freedom {
	switch id {
	case "rate", "schedule":
		return exercise.Freedom(id)
	case "epochs":
		return exercise.Batches
	}
	return exercise.Settings
}

// leave takes away whatever the scene locks or hides the control for.
func (w *wordLab) leave(may leave) leave {
	granted := leave{}
	for id, group := range map[string]string{"rate": "rates", "exact-rate": "rates", "dimensions": "sizes", "window": "sizes", "negatives": "length", "epochs": "length"} {
		name := exercise.Freedom(id)
		if group == "rates" {
			name = exercise.Rate
		}
		granted[name] = granted[name] || may[wordFreedom(string(name))] && w.l.isFree("side", "method", group, id)
	}
	for _, id := range wordDetails() {
		granted[exercise.Freedom(id)] = may[wordFreedom(id)] && w.l.isFree("side", "method", "details", id)
	}
	for id, isFree := range granted {
		if kind := wordFreedom(string(id)); isFree && id != exercise.Batches {
			granted[kind] = true
		}
	}
	return granted
}

// fixedOfWords is all of a spec that decides the exercise and may not change.
func (may leave) fixedOfWords(spec word2vec.Spec) any {
	s := settingsOf(&spec)
	fixed := map[string]any{"text": spec.Text, "analogy": spec.Analogy}
	for id, value := range map[string]any{"dimensions": s.Dimensions, "window": s.Window, "negatives": s.Negatives, "softmax": s.Softmax, "min-count": s.MinCount,
		"subsample": s.Subsample, "epochs": s.Epochs, "rate": s.LearningRate, "schedule": s.Schedule, "seed": s.Seed} {
		isFree, isNamed := may[exercise.Freedom(id)]
		if !isFree && (isNamed || !may[wordFreedom(id)]) {
			fixed[id] = value
		}
	}
	return fixed
}

func (w *wordLab) freedomName(free exercise.Freedom) words.Phrase {
	switch free {
	case exercise.Settings:
		return words.Say("the model's settings")
	case exercise.Batches:
		return words.Say("the number of epochs")
	}
	return freedomName(free)
}

// judge asks the analogy of the vectors at the end of the scene's run.
func (w *wordLab) judge() exercise.Outcome {
	w.follow()
	run, names := w.coming, w.spec().Analogy
	switch {
	case w.err != nil:
		return exercise.Outcome{Message: verbatim(w.err)}
	case run == nil || !run.IsComplete() || run.recording:
		return exercise.Outcome{Message: words.Say("Training…")}
	case run.Err != nil:
		return exercise.Outcome{Message: verbatim(run.Err)}
	}
	return w.drawn.outcome.get(keyOf(run, w.spec()), func() exercise.Outcome {
		at, err := run.FindAll(names...)
		if err != nil {
			return exercise.Outcome{Message: verbatim(err)}
		}
		answer := "?"
		if best := run.Furthest().Analogy(at[0], at[1], at[2], 1); len(best) > 0 {
			answer = run.Words[best[0].Word]
		}
		found := words.Say("After training, %v − %v + %v is nearest to “%v”.", names[1], names[0], names[2], answer)
		if answer == run.Words[at[3]] {
			return exercise.Outcome{Solved: true, Message: found}
		}
		return exercise.Outcome{Message: found.Then(words.Say("It should be “%v”.", names[3]))}
	})
}

func (w *wordLab) draftControls() []*control.Control {
	l, names := w.l, append(slices.Clone(w.analogyNames()), "")[:4]
	if w.run == nil {
		return nil
	}
	status := &control.Control{ID: "assessment", Kind: control.Status, Value: "undefined", Text: words.Say("Give the analogy three words, and the answer that the student must reach.")}
	set := button("set-exercise", words.Say("Set the exercise"), l.setExercise)
	if set.Disabled = len(w.known(names)) < 4 || len(w.spec().Analogy) < 4; !set.Disabled {
		if status.Text = words.Say("These settings solve it already. Change them to some that fail."); !w.judge().Solved {
			status.Value, status.Text = "", words.Say("These settings fail, as they should. Check that others succeed.")
		}
	}
	return slices.Concat([]*control.Control{w.wordField("analogy-answer", words.Say("The analogy's answer"), names[3], func(spec *word2vec.Spec, word string) {
		spec.Analogy = []string{names[0], names[1], names[2], word}
	})}, l.draftWording([]exercise.Freedom{exercise.Rate, exercise.Settings, exercise.Schedule, exercise.Batches}, w.freedomName), []*control.Control{status, set})
}
