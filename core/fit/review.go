package fit

import (
	"cmp"
	"math"
	"slices"

	"downhill/core/descent"
	"downhill/core/formula"
	"downhill/core/words"
)

// groundAt examines a point whose coordinates have at least the given sizes.
func groundAt(p *descent.Problem, at, sizes []float64, tolerance float64) descent.Ground {
	radius, reach := make([]float64, len(at)), make([]float64, len(at))
	for i := range at {
		reach[i] = max(math.Abs(at[i]), sizes[i])
		radius[i] = tolerance * reach[i]
	}
	return p.Examine(at, radius, reach)
}

// review corrects a verdict with what only a fit knows. Rounding can make a ravine, or a slope that
// fades away for ever, look like a level floor.
func (t *training) review() {
	atRest := t.Status == descent.Converged || t.Status == descent.Stalled
	if !atRest && t.Status != descent.Unfinished {
		return
	}
	scaled, at := t.scaledFrame(), t.Params
	if scaled != t.frame {
		at = scaled.FromUser(at)
	}
	switch {
	case t.isLogistic() && (t.separatesAll(t.Params) || atRest && separatesSome(scaled.cost, at)):
		t.Verdict = descent.Verdict{Status: descent.Unfinished, Message: words.Say(
			"Unfinished after %v, with cost %v, and there is no optimum to reach: a boundary separates some or all of the classes perfectly, so ever larger weights always lower the cost. An L2 penalty would give it one.",
			descent.Count(t.Path.Steps), t.Cost)}
	case !atRest:
		if scaled != t.frame && t.best.Message.IsZero() && t.Path.Steps > 0 && t.scaling().sums != nil && slices.ContainsFunc(t.scaling().features, extent.makesRavine) {
			t.Message = t.Message.Then(words.Say("Scaling the features would turn this narrow ravine into a bowl."))
		}
	case t.Ground == descent.Plateau && !slices.Contains(t.Params, 0) &&
		groundAt(t.Problem, t.Params, make([]float64, len(at)), cmp.Or(t.options.Tolerance, descent.DefaultTolerance)) == descent.Minimum:
		// A parameter is far smaller than expected, as a is in a*exp(b*year), and needed a closer look.
		t.Verdict = descent.AtMinimum(t.Path.Steps, t.Problem.Place(t.Params), t.Cost)
	case scaled != t.frame && groundAt(scaled.cost, at, t.sizes(scaled), 100*cmp.Or(t.options.Tolerance, descent.DefaultTolerance)) == descent.Hillside:
		t.Verdict = descent.Verdict{Status: descent.Unfinished, Message: words.Say(
			"Unfinished after %v, with cost %v: the ball is in a ravine so narrow that its steps hardly move it along. Scale the features.",
			descent.Count(t.Path.Steps), t.Cost)}
	case t.Ground == descent.Minimum:
	case t.scaling().sums == nil || t.Model.Preset == "network":
		t.reviewLevelGround()
	case t.Ground == descent.Floor && (t.isQuadratic() || t.isLogistic()):
		t.Message = t.Message.Then(t.whyLevel())
	}
}

// whyLevel says why a weighted sum has many answers that are as good.
func (t *training) whyLevel() words.Phrase {
	switch constant := slices.IndexFunc(t.scaling().features, func(e extent) bool { return e.constant }); {
	case t.Problem.Rows() < len(t.Params):
		return words.Say("There are fewer rows than parameters.")
	case constant >= 0 && t.Model.Preset != "":
		return words.Say("The column %v is constant, so its weight means nothing.", t.Data.Features[constant].Name)
	}
	return words.Say("The data cannot tell the parameters apart, because some feature is a mixture of the others.")
}

// reviewLevelGround looks for a model that has gone numb, or a column whose differences are lost.
func (t *training) reviewLevelGround() {
	s := t.scaling()
	if t.Cost >= 0 && t.Cost <= 1e-20*min(t.Problem.Costs(t.start)[0], s.target.spread*s.target.spread) {
		return // a perfect fit
	}
	if far := slices.IndexFunc(s.features, extent.isFar); far >= 0 && s.sums == nil {
		t.Verdict = descent.Verdict{Status: descent.Unfinished, Message: words.Say(
			"Unfinished after %v, with cost %v: the values of %v differ so little for their size that rounding hides the way down. Subtract %v from it in the model.",
			descent.Count(t.Path.Steps), t.Cost, t.Data.Features[far].Name, words.Digits(s.features[far].centre, 15))}
		return
	}
	for i, influence := range t.influences(t.frame, t.Params) {
		if influence*max(math.Abs(t.Params[i]), t.options.Least[i]) < 1e-7*s.target.spread {
			t.Verdict = descent.Verdict{Status: descent.Stalled, Ground: descent.Plateau, Message: words.Say(
				"Stalled on a plateau at %v, with cost %v: there %v has next to no effect on the predictions. Try another start.",
				t.Problem.Place(t.Params), t.Cost, formula.Label(t.Model.Params[i]))}
			return
		}
	}
}
