// Package exercise says what an exercise asks, judges runs against it, and reads and writes the
// results that students hand in. Package lab does the running.
package exercise

import (
	"slices"
	"unicode/utf8"

	"downhill/core/descent"
	"downhill/core/words"
)

// Limits of an exercise. Text is counted in bytes.
const (
	MaxHints = 20
	MaxText  = 4000
	MaxSteps = 20_000
)

// Goal is what must be done.
type Goal string

// The goals.
const (
	Minima   Goal = "minima"   // find two starts that reach different minima
	Diverge  Goal = "diverge"  // make a run diverge
	Converge Goal = "converge" // within Steps
	Stall    Goal = "stall"    // stop where the gradient is zero, but there is no minimum
	Predict  Goal = "predict"  // say how the run will end, before seeing it
	Step     Goal = "step"     // work out by hand the step that follows Steps others
	Below    Goal = "below"    // end with a cost under Cost, on the validation rows if there are any
	Analogy  Goal = "analogy"  // train word2vec so that its analogy comes out as the scene says
)

// Freedom is something that the student may change.
type Freedom string

// The freedoms.
const (
	Start     Freedom = "start"
	Rate      Freedom = "rate"
	Settings  Freedom = "settings"  // momentum and the like
	Optimizer Freedom = "optimizer" // among the presets, since a typed rule could jump to the answer
	Schedule  Freedom = "schedule"  // likewise
	Scale     Freedom = "scale"     // whether features are scaled
	Batches   Freedom = "batches"   // their size, and the number of epochs
)

// Goals and Freedoms list every one.
var (
	Goals    = []Goal{Minima, Diverge, Converge, Stall, Predict, Step, Below, Analogy}
	Freedoms = []Freedom{Start, Rate, Settings, Optimizer, Schedule, Scale, Batches}
)

// Exercise is part of a scene. It is never altered, only replaced.
type Exercise struct {
	Goal  Goal      `json:"goal"`
	Steps int       `json:"steps,omitempty"`
	Cost  float64   `json:"cost,omitempty"`
	Task  string    `json:"task,omitempty"` // plain text, in place of the goal's own words
	Hints []string  `json:"hints,omitempty"`
	Free  []Freedom `json:"free,omitempty"` // see Allowed
}

// IsQuestion reports whether the goal is met by an answer about a fixed run, and not by a change to it.
func (e *Exercise) IsQuestion() bool { return e.Goal == Predict || e.Goal == Step }

// Allowed lists what the student may change: Free, or else what the goal usually needs. All else
// that decides a run is fixed.
func (e *Exercise) Allowed() []Freedom {
	switch {
	case len(e.Free) > 0 || e.IsQuestion():
		return e.Free
	case e.Goal == Analogy:
		return []Freedom{Settings}
	case e.Goal == Minima || e.Goal == Stall:
		return []Freedom{Start}
	}
	return []Freedom{Rate}
}

// Aim puts the goal in words.
func (e *Exercise) Aim() words.Phrase {
	switch e.Goal {
	case Minima:
		return words.Say("Find two starts that reach different minima.")
	case Diverge:
		return words.Say("Make the descent diverge.")
	case Converge:
		return words.Say("Reach a minimum within %v.", descent.Count(e.Steps))
	case Stall:
		return words.Say("Make the ball stop where the gradient is zero, but there is no minimum.")
	case Below:
		return words.Say("Get the cost below %v.", e.Cost)
	case Analogy:
		return words.Say("Make the analogy come out right.")
	case Predict:
		return words.Say("Predict how the run ends, then run it.")
	}
	return words.Say("Work out step %v by hand.", e.Steps+1)
}

// Check refuses an exercise that makes no sense. Nil is no exercise, and is sound.
func (e *Exercise) Check() error {
	switch {
	case e == nil:
		return nil
	case !slices.Contains(Goals, e.Goal):
		return words.Say("There is no goal %v. The goals are %v.", string(e.Goal), Goals)
	case e.Steps < 0 || e.Steps > MaxSteps || e.Steps == 0 && e.Goal == Converge:
		return words.Say("The number of steps must be from 1 to %v.", MaxSteps)
	case len(e.Hints) > MaxHints:
		return words.Say("An exercise can have at most %v hints.", MaxHints)
	case slices.ContainsFunc(append([]string{e.Task}, e.Hints...), func(text string) bool { return utf8.RuneCountInString(text) > MaxText }):
		return words.Say("A task or a hint can have at most %v characters.", MaxText)
	case e.IsQuestion() && len(e.Free) > 0:
		return words.Say("A prediction or a step by hand is about one fixed run, so it can leave nothing free.")
	}
	for _, free := range e.Free {
		if !slices.Contains(Freedoms, free) {
			return words.Say("A student cannot be free to change %v. The choices are %v.", string(free), Freedoms)
		}
	}
	return nil
}
