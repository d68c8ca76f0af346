package fit

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"downhill/core/descent"
	"downhill/core/numeric"
	"downhill/core/optimizer"
	"downhill/core/words"
)

// fullPrecision leaves six digits in the user's units, where an intercept is a difference of large terms.
const fullPrecision = 1e-11

// reachOptimum descends with a method that suits the curvature. Where that is too slow, as in a very
// narrow ravine or along a kink, it finishes with steps that learn the curvature.
func (t *training) reachOptimum() error {
	if err := t.watched(t.chooseMethod); err != nil {
		return err
	}
	o := t.options
	o.Terse, o.Tolerance, o.Steps = true, cmp.Or(o.Tolerance, fullPrecision), 100
	if t.isQuadratic() || t.isLogistic() {
		o.Steps = min(max(20_000_000/t.Problem.Rows(), 100), 10_000)
	}
	runner, err := t.Runner(t.Method)
	if err != nil {
		return err
	}
	o.Pulse = t.pulse(0, 0.5, t.options.Pulse)
	t.describeChoice()
	if t.Result, err = runner.Run(t.start, t.Method, o); err != nil || t.Status == descent.Converged || !numeric.IsFinite(t.Cost) {
		return err
	}
	if t.Status == descent.Undefined || t.Status == descent.Diverged || t.Cost > t.Problem.Costs(t.start)[0] {
		o.Steps = 0
		if t.Result, err = runner.Run(t.start, t.Method, o); err != nil {
			return err
		}
	}
	if t.isLogistic() && t.separatesAll(t.Params) {
		return nil
	}
	begun := t.Path.Steps
	o.Tolerance, o.Steps, o.Pulse = t.options.Tolerance, min(t.StepLimit()/4, 5000), t.pulse(0.5, 1, t.options.Pulse)
	t.Result, err = runner.Finish(t.Result, o)
	t.clock.note(t.Path.Steps)
	if t.Finishing = t.Path.Steps - begun; t.Finishing > 0 {
		t.Choice = t.Choice.Then(descent.Finished(begun))
	}
	return err
}

// descendAtChosenRate is for a user who has fixed something other than the rate.
func (t *training) descendAtChosenRate() error {
	if err := t.watched(t.chooseMethod); err != nil {
		return err
	}
	err := t.descend(t.options)
	for try := 0; try < descent.MostRetries && err == nil && t.BetterRate > 0; try++ {
		t.Method.LearningRate = t.BetterRate
		err = t.descend(t.options)
	}
	t.describeChoice()
	return err
}

// chooseMethod fills in the rate, and the optimizer and the schedule if those are open too.
func (t *training) chooseMethod() {
	m := &t.Method
	axes, size := t.Problem.Axes(t.start), slices.Max(t.options.Least)
	steepest, flattest, total := 0.0, math.Inf(1), 0.0
	for _, axis := range axes {
		steepest, total = max(steepest, math.Abs(axis.Curvature)), total+math.Abs(axis.Curvature)
		if axis.Curvature > 1e-12*steepest {
			flattest = min(flattest, axis.Curvature)
		}
	}
	bound := steepest
	if !t.isQuadratic() && !t.isLogistic() { // where the surface is straight, a step should still not be long
		bound *= 2
		for i, slope := range t.Problem.Slopes(t.start)[0] {
			bound = max(bound, math.Abs(slope)/max(t.options.Least[i], math.Abs(t.start[i])))
		}
	}
	if t.sampler != nil {
		// One row's surface is as steep as all the curvatures together, and some rows' are steeper.
		bound += 3 * total * float64(len(t.start)) / float64(max(len(axes), 1)) / float64(t.sampler.size)
		if m.Schedule == "" {
			m.Schedule = "cosine"
		}
	}
	if m.LearningRate = 0.01; bound > 1e-300 && bound < 1e300 {
		m.LearningRate = descent.RoundDown(1.001 / bound)
	}

	if rule, _ := optimizer.ReadRule(m.Optimizer); rule.Stride > 0 {
		m.LearningRate = descent.RoundDown(rule.Stride * size)
	} else if rule.Rate > 0 && rule.Name != "linesearch" {
		m.LearningRate = rule.Rate
	} else if m.Optimizer == "" && t.sampler == nil && !m.OneByOne && (steepest > 10*flattest || t.isLogistic()) {
		momentum := 0.9
		if t.isQuadratic() {
			root := math.Sqrt(m.LearningRate * flattest)
			momentum = min(math.Round((1-root)/(1+root)*1000)/1000, 0.999)
		}
		m.Optimizer, m.Settings = "nesterov", maps.Collect(maps.All(m.Settings))
		m.Settings["momentum"] = momentum
	}
}

func (t *training) describeChoice() {
	m := t.Method
	recipe, _ := m.Recipe()
	t.Choice = words.Say("No rate was given, so Downhill chose %v, with the optimizer %v.", m.LearningRate, cmp.Or(recipe.Rule.Name, m.Optimizer))
	if momentum, ok := m.Settings["momentum"]; ok {
		t.Choice = t.Choice.Then(words.Say("The momentum is %v.", momentum))
	}
	if recipe.Schedule.Name == "cosine" {
		t.Choice = t.Choice.Then(words.Say("The rate falls to zero along a cosine."))
	}
	if t.Spec.Scale && t.scaling().sums == nil {
		t.Choice = t.Choice.Then(words.Say("It scaled the parameters, and gives them in your own units."))
	} else if t.Spec.Scale {
		t.Choice = t.Choice.Then(words.Say("It scaled the features, and gives the parameters in your own units."))
	}
}
