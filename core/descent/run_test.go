package descent

import (
	"errors"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/core/graph"
	"downhill/core/kernel"
	"downhill/core/numeric"
	"downhill/core/optimizer"
	"downhill/core/words"
)

func TestAThinnedPathIsPartOfTheWholeOne(t *testing.T) {
	const cost = "x^2 + 10y^2"
	for _, exactly := range []bool{true, false} {
		for _, steps := range []int{1, 7, 64, 999, 4097} {
			whole := roll(t, cost, at{1, 1}, gd(0.002), Options{Steps: steps, Exactly: exactly})
			for _, most := range []int{4, 5, 50} {
				thin := roll(t, cost, at{1, 1}, gd(0.002), Options{Steps: steps, Exactly: exactly, MostRows: most})
				require.Equal(t, whole.Status, thin.Status)
				require.Equal(t, whole.Path.Steps, thin.Path.StepOf(thin.Path.Len()-1))
				require.LessOrEqual(t, thin.Path.Len(), most)
				for i, row := range thin.Path.Rows() {
					require.Equal(t, whole.Path.Row(thin.Path.StepOf(i)), row)
				}
			}
		}
	}
}

func TestThinningChangesNoVerdict(t *testing.T) {
	for _, c := range hardCases {
		for _, exactly := range []bool{true, false} {
			whole := roll(t, c.cost, c.start, c.method, Options{Steps: 3000, Exactly: exactly, Terse: true})
			thin := roll(t, c.cost, c.start, c.method, Options{Steps: 3000, Exactly: exactly, Terse: true, MostRows: 4})
			assert.Equal(t, whole.Message.String(), thin.Message.String(), c.name)
		}
	}
}

func TestThePulseReportsAndCancels(t *testing.T) {
	stop := errors.New("stop")
	var seen []float64
	_, err := runnerFor(t, "x", gd(1e-9)).Run(at{0}, gd(1e-9), Options{Steps: MaxSteps, Exactly: true, Pulse: func(done float64) error {
		if seen = append(seen, done); len(seen) == 5 {
			return stop
		}
		return nil
	}})
	require.ErrorIs(t, err, stop)
	assert.Len(t, seen, 5)
	assert.True(t, slices.IsSorted(seen) && seen[4] > 0)
}

func TestAWatchCanEndARunAtAnEarlierStep(t *testing.T) {
	whole := roll(t, "x^2", at{1}, gd(0.001), Options{Steps: 45, Exactly: true})
	for _, most := range []int{0, 8} {
		result := roll(t, "x^2", at{1}, gd(0.001), Options{Steps: 1000, MostRows: most, Watch: func(done int, _ Path) *Stop {
			if done < 200 {
				return nil
			}
			return &Stop{45, whole.Params, words.Say("Enough.")}
		}})
		assert.Equal(t, Verdict{Status: Unfinished, Message: words.Say("Enough.")}, result.Verdict)
		for i, row := range result.Path.Rows() {
			assert.Equal(t, whole.Path.Row(result.Path.StepOf(i)), row)
		}
		assert.Equal(t, whole.Cost, result.Cost)
	}
}

func TestFinishGoesWhereAFixedRateCannot(t *testing.T) {
	for cost, want := range map[string]at{
		"(1-x)^2 + 1e6(y-x^2)^2":          {1, 1},
		"(x+y)^2 + 1e-9(x-y-4)^2":         {2, -2},
		"10abs(x-y) + 0.1(x+y-9)^2":       {4.5, 4.5},
		"x - ln(x) + 1e8(y-2)^2":          {1, 2},
		"abs(x-3) + 100abs(y+x) + 1e-3*x": {3, -3},
	} {
		runner := runnerFor(t, cost, gd(1e-9))
		begun, err := runner.Run(at{0.3, 1.5}, gd(1e-9), Options{Steps: 10, Exactly: true})
		require.NoError(t, err)
		result, err := runner.Finish(begun, Options{Steps: 2000})
		require.NoError(t, err)
		assert.Equal(t, Converged, result.Status, "%v: %v", cost, result.Message)
		assert.InDeltaSlice(t, want, result.Params, 1e-6, cost)
		assert.Equal(t, result.Path.Steps+1, result.Path.Len())
	}
	for cost, want := range map[string]Status{"x + y^2": Diverged, "x^2 - y^2": Stalled} {
		runner := runnerFor(t, cost, gd(0.1))
		begun, err := runner.Run(at{1, 0}, gd(0.1), Options{Steps: 1, Exactly: true})
		require.NoError(t, err)
		result, err := runner.Finish(begun, Options{Steps: 2000})
		require.NoError(t, err)
		assert.Equal(t, want, result.Status, "%v: %v", cost, result.Message)
	}
}

func TestRoundDown(t *testing.T) {
	for x, want := range map[float64]float64{1: 1, 0.99: 0.5, 0.3: 0.2, 0.001: 0.001, 8.41e-7: 5e-7, 1999: 1000} {
		assert.Equal(t, want, RoundDown(x))
	}
}

func TestCurvatureAndSlopeChecks(t *testing.T) {
	p := runnerFor(t, "x^2 + x*y + y^2", gd(1)).Problem
	assert.Equal(t, [][]float64{{2, 1}, {1, 2}}, p.Hessian(at{5, 7}))
	axes := p.Axes(at{5, 7})
	assert.InDeltaSlice(t, at{3, 1}, at{axes[0].Curvature, axes[1].Curvature}, 1e-14)
	assert.InDelta(t, axes[0].Direction[0], axes[0].Direction[1], 1e-14)
	check := p.CheckSlopes(at{5, 7}, at{1, 1})[0]
	assert.True(t, check.Agrees)
	assert.InDelta(t, 17, check.Measured, 1e-6)
}

// meanOf is a problem in one parameter, w, over one column.
func meanOf(column []float64, loss func(w, x *graph.Node) *graph.Node) *Problem {
	g := graph.New()
	w, x := g.Input("w"), g.Column("x")
	return NewProblem([]string{"w"}, []*graph.Node{w}, loss(w, x).Mean(), kernel.Shared{Columns: []*graph.Node{x}, Data: [][]float64{column}})
}

// inTurn feeds so many rows one at a time.
type inTurn int

func (inTurn) Size() int { return 1 }

func (n inTurn) Take(done, steps int) *kernel.Batches {
	b := &kernel.Batches{}
	for i := range steps {
		b.Rows, b.Ends = append(b.Rows, int32((done+i)%int(n))), append(b.Ends, int32(i+1))
	}
	return b
}

func square(w, x *graph.Node) *graph.Node { return w.Sub(x).Mul(w.Sub(x)) }

func TestNoisyRunsGetTrueVerdicts(t *testing.T) {
	for name, c := range map[string]struct {
		column []float64
		method optimizer.Method
		status Status
	}{
		"noise never dies":   {at{1, 2, 6, 3}, gd(0.1), Oscillating},
		"rows agree":         {at{3, 3, 3, 3}, gd(0.1), Converged},
		"still on its way":   {at{1, 2, 6, 3}, gd(1e-6), Unfinished},
		"rate dies too soon": {at{1, 2, 6, 3}, decaying(0.1, 0.5), Unfinished},
		"running mean":       {at{1, 2, 6, 3}, optimizer.Method{LearningRate: 0.5, Schedule: "1/t"}, Unfinished},
		"overshoot":          {at{1, 2, 6, 3}, gd(1.2), Diverged},
	} {
		for _, o := range []Options{{Steps: 20_000}, {Steps: 400, Exactly: true}, {Steps: 4096, Exactly: true, MostRows: 64}} {
			runner, err := NewRunner(meanOf(c.column, square), c.method)
			require.NoError(t, err)
			o.Batches = inTurn(4)
			result, err := runner.Run(at{0}, c.method, o)
			require.NoError(t, err)
			assert.Equal(t, c.status, result.Status, "%v in %v steps: %v", name, o.Steps, result.Message)
		}
	}
}

func TestSomeRowsAreAProblemOfTheirOwn(t *testing.T) {
	whole := meanOf(at{1, 100, 5, -7}, square)
	runner, err := NewRunner(whole.On([]int32{0, 2}), gd(0.1))
	require.NoError(t, err)
	result, err := runner.Run(at{0}, gd(0.1), Options{Steps: 1000})
	require.NoError(t, err)
	assert.Equal(t, Converged, result.Status)
	assert.InDelta(t, 3, result.Params[0], 1e-5)
	assert.InDelta(t, 4, result.Cost, 1e-9)
	assert.Equal(t, 4, whole.Rows())
}

func TestARowOutsideTheDomainIsFoundBeforeItsBatchComes(t *testing.T) {
	column := slices.Repeat(at{100}, 200_000)
	column[len(column)-1] = 1
	problem := meanOf(column, func(w, x *graph.Node) *graph.Node { return x.Sub(w).Sqrt() })
	runner, err := NewRunner(problem, gd(0.001))
	require.NoError(t, err)
	result, err := runner.Run(at{0}, gd(0.001), Options{Steps: len(column), Exactly: true, Terse: true, Batches: inTurn(len(column))})
	require.NoError(t, err)
	assert.Equal(t, Undefined, result.Status)
	assert.Contains(t, result.Message.String(), "square root")
	assert.True(t, numeric.IsFinite(result.Cost))
	assert.InDelta(t, 1, result.Params[0], 1e-3)
}
