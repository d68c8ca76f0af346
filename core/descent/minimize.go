package descent

import (
	"maps"
	"slices"

	"downhill/core/numeric"
	"downhill/core/optimizer"
	"downhill/core/words"
)

// Solution is a run, with its parameters' names and the rate that it had.
type Solution struct {
	Result
	Names        []string
	LearningRate float64
}

// Minimize descends a typed cost. The parameters are the start's, in alphabetical order, or with no
// start the cost's own, from 0. The zero method is gradient descent at a rate that suits, and the
// zero options go on until there is a verdict.
func Minimize(cost string, start map[string]float64, m optimizer.Method, o Options) (Solution, error) {
	problem, err := Parse(cost, slices.Sorted(maps.Keys(start)))
	if err != nil {
		return Solution{}, err
	}
	runner, err := NewRunner(problem, m)
	if err != nil {
		return Solution{}, err
	}
	from := make([]float64, len(problem.Names))
	for i, name := range problem.Names {
		if from[i] = start[name]; !numeric.IsFinite(from[i]) {
			return Solution{}, words.In(name, words.Say("It must be a finite number."))
		}
	}
	if o.Steps < 0 || o.Steps > MaxSteps {
		return Solution{}, words.In("Steps", words.Say("It must be a whole number from %v to %v.", 0, MaxSteps))
	} else if o.Steps == 0 && !o.Exactly {
		o.Steps = DefaultSteps
	}
	return runner.Solve(from, m, o)
}

// mostFinished bounds the parameters for Finish, whose work grows with their square.
const mostFinished = 500

// MostRetries bounds how often a chosen rate is lowered. One that passed a short trial may yet fail.
const MostRetries = 3

// Solve is Run for a method that may have no rate. It then chooses one, and lowers that if it must.
// With nothing fixed at all, it finishes a descent that is too slow with steps that learn the curvature.
func (r *Runner) Solve(start []float64, m optimizer.Method, o Options) (Solution, error) {
	chooses := m.LearningRate == 0 && r.Update.HasRate()
	if chooses {
		m.LearningRate = r.UsualRate(start)
	}
	result, err := r.Run(start, m, o)
	for try := 0; try < MostRetries && err == nil && chooses && result.BetterRate > 0 && r.Update.Rule.Rate == 0; try++ {
		m.LearningRate = result.BetterRate
		result, err = r.Run(start, m, o)
	}
	if chooses {
		result.Message = result.Message.Then(words.Say("No rate was given, so Downhill chose %v.", m.LearningRate))
	}
	isFree := chooses && m.Optimizer == "" && m.Schedule == "" && !m.OneByOne && !o.Exactly && o.Steps == DefaultSteps
	if err == nil && isFree && result.Status == Unfinished && !result.Endless && len(start) <= mostFinished {
		result, err = r.finishIfThatHelps(result, m.LearningRate, o)
	}
	return Solution{result, r.Names, m.LearningRate}, err
}

func (r *Runner) finishIfThatHelps(slow Result, rate float64, o Options) (Result, error) {
	begun, pulse := slow, o.Pulse
	begun.Path.Values, o.Steps, o.Pulse = slices.Clone(slow.Path.Values), 5000, func(float64) error { return pulse.Beat(1) }
	finished, err := r.Finish(begun, o)
	if err != nil || finished.Status != Converged {
		return slow, err
	}
	finished.Message = finished.Message.Then(words.Say("No rate was given, so Downhill chose %v.", rate)).Then(Finished(slow.Path.Steps))
	return finished, nil
}

// Finished says that Finish took over after some steps.
func Finished(after int) words.Phrase {
	return words.Say("From step %v on, it let the changes in the gradient set each step's length and direction (BFGS).", after+1)
}
