package descent

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/core/optimizer"
	"downhill/core/terrain"
)

func TestWithNothingFixedASlowDescentIsFinished(t *testing.T) {
	for cost, start := range map[string]map[string]float64{"exp(x^2 + y^2)": {"x": 3, "y": 3}, "cosh(x)": {"x": 20}} {
		run, err := Minimize(cost, start, optimizer.Method{}, Options{})
		require.NoError(t, err)
		assert.Equal(t, Converged, run.Status, "%v: %v", cost, run.Message)
		assert.Contains(t, run.Message.String(), "BFGS")
		assert.Less(t, largest(run.Params), 1e-5, cost)
		assert.Equal(t, run.Params, run.Path.Row(-1))
	}
	named, err := Minimize("cosh(x)", map[string]float64{"x": 20}, optimizer.Method{Optimizer: "gd"}, Options{})
	require.NoError(t, err)
	assert.Equal(t, Unfinished, named.Status)
}

func TestTheExampleForASteepBowlReachesItsBottom(t *testing.T) {
	view := terrain.Slice(at{0, 0}, 0, 1, [2]terrain.Interval{{-5, 5}, {-5, 5}})
	for _, cost := range []string{"exp(x^2 + y^2)", "exp((x-1)^2 + y^2/2)", "cosh(4x) + cosh(3y)", "x^2 + 3y^2"} {
		rate, start := runnerFor(t, cost, gd(1)).ExampleFor(view, view.Sizes())
		result := roll(t, cost, start, gd(rate), Options{Steps: 5000, Tolerance: 1e-4, Scale: at{10, 10}})
		assert.Equal(t, Converged, result.Status, "%v at rate %v: %v", cost, rate, result.Message)
		assert.Greater(t, largest(start), 0.5, cost)
	}
}

func TestAChosenRateIsLoweredUntilItWorks(t *testing.T) {
	for _, cost := range []string{"x + 1/x", "x - ln(x)", "x - 2sqrt(x)"} {
		for start := 2.0; start < 40; start++ {
			run, err := Minimize(cost, map[string]float64{"x": start}, optimizer.Method{}, Options{})
			require.NoError(t, err)
			assert.InDelta(t, 1, run.Params[0], 1e-4, "%v from %v: %v", cost, start, run.Message)
		}
	}
}

func TestARateThatHasNoEffectIsNeitherChosenNorBlamed(t *testing.T) {
	for _, m := range []optimizer.Method{{Optimizer: "theta = theta - 1.5g"}, {Schedule: "1.5"}, {Schedule: "1.5", LearningRate: 0.01}} {
		run, err := Minimize("x^2", map[string]float64{"x": 1}, m, Options{})
		require.NoError(t, err)
		assert.Regexp(t, `^Diverged.* The learning rate has no effect on these steps\.$`, run.Message.String())
	}
}

func TestTheRateForAViewDoesNotDependOnItsSize(t *testing.T) {
	for cost, views := range map[string][][2]terrain.Interval{
		"x^2":       {{{-1000, 1000}}, {{-0.001, 0.001}}},
		"x^2 + y^2": {{{-1000, 1000}, {-1, 1}}, {{-5, 5}, {-5, 5}}},
	} {
		runner := runnerFor(t, cost, gd(1))
		for _, ranges := range views {
			view := terrain.Slice(make(at, len(runner.Names)), 0, 1, ranges)
			rate, _ := runner.ExampleFor(view, view.Sizes())
			assert.Equal(t, 0.1, rate, "%v on %v", cost, ranges)
		}
	}
}

func TestTheExampleStartsWhereTheCostHasAValue(t *testing.T) {
	view := terrain.Slice(at{0, 0}, 0, 1, [2]terrain.Interval{{-5, 5}, {-5, 5}})
	for _, cost := range []string{"-ln(16 - x^2 - 2y^2)", "x - ln(x) + y^2", "x*ln(x) + y*ln(y)"} {
		rate, start := runnerFor(t, cost, gd(1)).ExampleFor(view, view.Sizes())
		assert.Equal(t, Converged, roll(t, cost, start, gd(rate), Options{Steps: 5000}).Status, "%v from %v", cost, start)
	}
}

func TestASlowRunIsToldToHurryOnlyIfItsStartAllows(t *testing.T) {
	assert.Contains(t, roll(t, "(x-100)^2", at{0}, gd(1e-4), Options{Steps: 500}).Message.String(), "Raise the rate")
	assert.NotContains(t, roll(t, "cosh(x)", at{20}, gd(1e-9), Options{Steps: 50_000}).Message.String(), "Raise the rate")
}
