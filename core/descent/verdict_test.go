package descent

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/core/numeric"
	"downhill/core/optimizer"
)

func runnerFor(t *testing.T, cost string, m optimizer.Method) *Runner {
	t.Helper()
	problem, err := Parse(cost, nil)
	require.NoError(t, err)
	runner, err := NewRunner(problem, m)
	require.NoError(t, err)
	return runner
}

func roll(t *testing.T, cost string, start []float64, m optimizer.Method, o Options) Result {
	t.Helper()
	result, err := runnerFor(t, cost, m).Run(start, m, o)
	require.NoError(t, err)
	return result
}

func gd(rate float64) optimizer.Method { return optimizer.Method{LearningRate: rate} }

func decaying(rate, decay float64) optimizer.Method {
	return optimizer.Method{LearningRate: rate, Schedule: "exponential", Settings: map[string]float64{"decay": decay}}
}

type at = []float64

var hardCases = []struct {
	name, cost string
	start      at
	method     optimizer.Method
	status     Status
	says       string
}{
	{"bowl", "(x-1)^2 + 3(y+2)^2", at{0, 0}, gd(0.1), Converged, "to a minimum"},
	{"raised bowl", "1e9 + (x-1)^2 + y^2", at{0, 1}, gd(0.1), Converged, "to a minimum"},
	{"far bowl", "(x-1e8)^2 + (y+3e7)^2", at{0, 0}, gd(0.1), Converged, "to a minimum"},
	{"farther bowl", "(x-1e12)^2", at{0}, gd(0.9), Converged, "to a minimum"},
	{"tiny bowl", "(x-1e-9)^2", at{3e-9}, gd(0.1), Converged, "x = 1e−9"},
	{"a brink", "-relu(x)", at{0}, gd(0.1), Stalled, "on one side"},
	{"a level ridge", "-x^2 + 0y", at{0, 0}, gd(0.1), Stalled, "in another direction"},
	{"a constant schedule of one's own", "x^2", at{1}, optimizer.Method{LearningRate: 1e-20, Schedule: "lr"}, Unfinished, "Raise the rate."},
	{"at the bottom", "x^2 + y^2", at{0, 0}, gd(0.1), Converged, "0 steps"},
	{"banana", "(1-x)^2 + 100(y-x^2)^2", at{-1.2, 1}, optimizer.Method{Optimizer: "momentum", LearningRate: 0.001}, Converged, "x = 1, y = 1"},
	{"slanted ravine", "(x+y)^2 + 1e-10(x-y-5)^2", at{1, 1}, gd(0.1), Unfinished, ""},
	{"bottom of a slanted ravine", "(x+y)^2 + 1e-10(x-y-4)^2", at{3, -1}, gd(0.1), Converged, "to a minimum"},
	{"tiny rate", "(x-1)^2", at{3}, gd(1e-15), Unfinished, "too small to move it. Raise the rate."},
	{"ravine", "x^2 + 1e-13(y-5)^2", at{1, 1}, gd(0.4), Unfinished, "ravine"},
	{"rate that dies", "(x-1)^2", at{0}, decaying(0.01, 0.9), Unfinished, "decay more slowly"},

	{"flat minimum, approached", "x^4", at{1}, gd(0.1), Unfinished, ""},
	{"flat minimum, reached", "x^4 + y^6", at{0, 0}, gd(0.1), Converged, "to a minimum"},
	{"straight floor", "(x+y-1)^2", at{3, 1}, gd(0.1), Converged, "level"},
	{"round floor", "(x^2+y^2-1)^2", at{1.3, 0.4}, gd(0.02), Converged, "level"},
	{"bent floor", "(x*y-1)^2", at{2, 1}, gd(0.02), Converged, "level"},
	{"hinge", "max(0, 1-x)", at{-1}, gd(0.3), Converged, "level"},

	{"kink", "abs(x)", at{1}, gd(0.3), Oscillating, "schedule"},
	{"kink, with decay", "abs(x-1) + 2abs(y)", at{0, 1}, decaying(0.3, 0.95), Converged, "to a minimum"},
	{"on a kink", "abs(x)", at{0}, gd(0.3), Converged, "to a minimum"},
	{"stuck in a crease", "10abs(x-y) + 0.1(x+y-9)^2", at{0, 1}, decaying(0.05, 0.7), Unfinished, ""},
	{"stuck in two creases", "10abs(x-y) + 7abs(y-2z) + 0.01(x+y+z-90)^2", at{0, 1, 0.3}, decaying(0.05, 0.9), Unfinished, ""},
	{"stuck in four creases", "10abs(a-b) + 7abs(b-2c) + 9abs(c+d) + 5abs(d-f) + 0.001(a-90)^2", at{0, 1, 0.3, 1, 0}, decaying(0.05, 0.97), Unfinished, ""},
	{"sharp peak", "-abs(x)", at{0}, gd(0.1), Stalled, "peak"},

	{"saddle", "x^2 - y^2", at{1, 0}, gd(0.1), Stalled, "saddle"},
	{"monkey saddle", "x^3 - 3x*y^2", at{0, 0}, gd(0.1), Stalled, "saddle"},
	{"flat saddle", "x^2 - y^4", at{1, 0}, gd(0.1), Stalled, "saddle"},
	{"saddle with a bent way down", "(y-x^2)(y-2x^2)", at{0, 1}, gd(0.1), Stalled, "saddle"},
	{"the same from below", "(y-x^2)(y-2x^2)", at{0, -1}, gd(0.1), Stalled, "saddle"},
	{"bent valley with a flat bottom", "(y-x^2)^2 + x^4", at{0, 1}, gd(0.1), Converged, "to a minimum"},
	{"ledge", "x^3", at{0}, gd(0.1), Stalled, "ledge"},
	{"just off a saddle", "x^2 + (y^2-1)^2", at{1, 1e-30}, gd(0.1), Converged, "y = 1,"},
	{"peak", "cos(x) + cos(y)", at{0, 0}, gd(0.1), Stalled, "peak"},
	{"plateau", "-exp(-x^2 - y^2)", at{6, 5}, gd(0.1), Stalled, "plateau"},
	{"plateau past underflow", "-exp(-x^2)", at{40}, gd(0.1), Stalled, "plateau"},
	{"slope that fades past rounding", "1 + (x-y)^2 + exp(-x-y)", at{30, 30}, gd(0.1), Stalled, "plateau"},
	{"stairs", "floor(x)", at{0.5}, gd(0.1), Stalled, "plateau"},

	{"overshoot", "x^2", at{1}, gd(1.1), Diverged, "overshoots"},
	{"slight overshoot", "x^2", at{1}, gd(1.001), Diverged, "overshoots"},
	{"violent overshoot", "x^4", at{10}, gd(1), Diverged, "works"},
	{"overflow", "cosh(x)", at{8}, gd(1), Diverged, "works"},
	{"on the edge", "x^2", at{1}, gd(1), Oscillating, "works"},
	{"cycle", "sqrt(1 + x^2)", at{1}, gd(3), Oscillating, "works"},
	{"no bottom", "-x^2", at{1}, gd(0.1), Diverged, "without end"},
	{"no bottom, steeply", "x^3", at{-1}, gd(0.1), Diverged, "without end"},
	{"endless slope", "x", at{0}, gd(0.1), Diverged, "without end"},
	{"endless gutter", "x + y^2", at{0, 1}, gd(0.1), Diverged, "without end"},
	{"endless slanted gutter", "(x - 2y - 0.3)^2 + x/10", at{0, 1}, gd(0.1), Diverged, "without end"},
	{"endless stairs", "x + sin(x)/2", at{0}, gd(0.5), Diverged, "without end"},
	{"ever gentler, with no bottom", "-ln(x)", at{1}, gd(1), Diverged, "without end"},
	{"endless, but hardly begun", "x^2 + 1e-7y", at{1, 1}, gd(0.1), Unfinished, "without end, however slowly"},
	{"fading slope", "exp(-x)", at{0}, gd(1), Unfinished, "towards 0, and has no minimum"},
	{"fading slope to a level", "atan(x) + y^2", at{0, 1}, gd(0.4), Unfinished, "has no minimum"},
	{"very distant minimum", "1e-15(x - 1e15)^2", at{0}, gd(1), Unfinished, "not settled yet. Raise the rate.$"},
	{"very distant minimum in a gutter", "1e-15(x - 1e13)^2 + (x - y)^2", at{0, 0}, gd(0.1), Unfinished, "not settled yet.$"},
	{"distant floor", "max(0, 1e6 - x)", at{0}, gd(1), Unfinished, "not settled yet.$"},
	{"valley before an endless slope", "1e-9x^3 - 30x", at{3e5}, gd(0.01), Unfinished, "not settled yet. Raise the rate.$"},

	{"outside from the start", "ln(x)", at{-1}, gd(0.1), Undefined, "logarithm"},
	{"steps outside", "x - ln(x)", at{3}, gd(6), Undefined, "logarithm"},
	{"rolls outside", "sqrt(x)", at{1}, gd(0.1), Undefined, "square root"},
	{"pole", "1/x", at{0}, gd(0.1), Undefined, "divides by zero"},
}

func TestVerdictsHoldAtAnySizeOfCost(t *testing.T) {
	for _, c := range hardCases {
		// Powers of two near 1e-12 and 1e12 leave the path exactly as it is.
		for _, size := range []float64{1, 0x1p-40, 0x1p40} {
			t.Run(fmt.Sprint(c.name, " times ", size), func(t *testing.T) {
				m := c.method
				m.LearningRate /= size
				result := roll(t, fmt.Sprintf("%v*(%v)", size, c.cost), c.start, m, Options{Steps: 20_000})
				assert.Equal(t, c.status, result.Status, result.Message)
				assert.Regexp(t, c.says, result.Message.String())
				assert.Equal(t, result.Params, result.Path.Row(-1))
				assert.True(t, numeric.IsFinite(result.Cost) || result.Path.Steps == 0)
			})
		}
	}
}

func TestExactStepsAgreeWithAnOpenEndedRun(t *testing.T) {
	for _, c := range hardCases {
		t.Run(c.name, func(t *testing.T) {
			open := roll(t, c.cost, c.start, c.method, Options{Steps: 20_000, Terse: true})
			steps := open.Path.Steps
			if open.Status == Undefined || open.Status == Diverged && steps < 20_000 {
				steps += 5
			}
			exact := roll(t, c.cost, c.start, c.method, Options{Steps: steps, Exactly: true, Terse: true})
			assert.Equal(t, open.Status, exact.Status, exact.Message)
			assert.Equal(t, open.Path.Values, exact.Path.Values)
			if open.Status == Converged {
				longer := roll(t, c.cost, c.start, c.method, Options{Steps: steps + 500, Exactly: true})
				assert.Equal(t, Converged, longer.Status, longer.Message)
				assert.Equal(t, steps+500, longer.Path.Steps)
			}
		})
	}
}

func TestAFewStepsAreJudgedByWhatWouldFollow(t *testing.T) {
	momentum := optimizer.Method{Optimizer: "momentum", LearningRate: 0.1}
	for steps := 1; steps < 40; steps++ {
		o := Options{Steps: steps, Exactly: true, Terse: true}
		assert.Equal(t, Diverged, roll(t, "x^2", at{1}, gd(1.05), o).Status, steps)
		assert.Equal(t, Oscillating, roll(t, "x^2", at{1}, gd(1), o).Status, steps)
		assert.Equal(t, Unfinished, roll(t, "x^2", at{1}, gd(0.95), o).Status, steps)
		assert.Equal(t, Unfinished, roll(t, "x^2 + 3y^2", at{1, 1}, momentum, o).Status, steps)
	}
}

func TestMomentumIsBlamedWhenNothingSlowsTheBall(t *testing.T) {
	m := optimizer.Method{Optimizer: "momentum", LearningRate: 0.1, Settings: map[string]float64{"momentum": 1.2}}
	assert.Contains(t, roll(t, "x^2", at{1}, m, Options{Steps: 1000}).Message.String(), "Keep the momentum below 1")
}

func TestAPoleIsNoMinimum(t *testing.T) {
	for cost, isMinimum := range map[string]bool{
		"x^2 + 1/(y-0.3)": false, "tan(5.2y) + x^2": false, "x^2 + ln(abs(y-0.3))": false, "x^2 - 1/(y-0.3)^2": false,
		"x^2 + sqrt(abs(y-0.3))": true, "abs(x) + abs(y-0.3)": true, "x^2 + (y-0.3)^4": true,
	} {
		for _, y := range []float64{0.28, 0.33} {
			_, found := runnerFor(t, cost, gd(1)).Polish(at{0.01, y}, at{0.1, 0.1}, at{4, 4})
			assert.Equal(t, isMinimum, found, "%v from %v", cost, y)
		}
	}
}

func TestTheSuggestedRateWorks(t *testing.T) {
	for _, cost := range []string{"x^2 + 50y^2", "(1-x)^2 + 100(y-x^2)^2", "(x^2+y-11)^2 + (x+y^2-7)^2", "1e12(x^2 + y^2)", "cosh(3x) + y^4 + y^2", "x - ln(x) + y^2"} {
		for _, name := range []string{"gd", "momentum", "nesterov"} {
			m := optimizer.Method{Optimizer: name, LearningRate: 30}
			runner, start := runnerFor(t, cost, m), at{2, 3}
			failed, err := runner.Run(start, m, Options{Steps: 50, Exactly: true})
			require.NoError(t, err)
			require.Positive(t, failed.BetterRate, "%v on %v: %v", name, cost, failed.Message)
			m.LearningRate = failed.BetterRate
			mended, err := runner.Run(start, m, Options{Steps: DefaultSteps, Terse: true})
			require.NoError(t, err)
			assert.Equal(t, Converged, mended.Status, "%v on %v: %v", name, cost, mended.Message)
		}
	}
	assert.Zero(t, roll(t, "-x^2", at{1}, gd(0.1), Options{Steps: 1000}).BetterRate, "no rate finds a bottom that is not there")
}

func TestConvergedMeansNearTheMinimum(t *testing.T) {
	random, converged := rand.New(rand.NewPCG(1, 2)), 0
	for range 150 {
		x, y, slant, narrow := 10*random.NormFloat64(), 10*random.NormFloat64(), random.NormFloat64(), RoundDown(1/(1+1e4*random.Float64()*random.Float64()*random.Float64()))
		cost := fmt.Sprintf("u = x - (%v); v = y - (%v); (u + (%v)v)^2 + %v(v - (%v)u)^2", x, y, slant, narrow, slant)
		m := optimizer.Method{Optimizer: optimizer.Optimizers[random.IntN(len(optimizer.Optimizers))].Name, LearningRate: RoundDown(random.Float64() / 2)}
		if m.Optimizer == "adamw" {
			continue // its decay holds it off the minimum
		}
		if result := roll(t, cost, at{0, 0}, m, Options{Steps: 3000, Terse: true}); result.Status == Converged {
			converged++
			assert.InDeltaSlice(t, at{x, y}, result.Params, 3*DefaultTolerance*max(1, largest(at{x, y})), "%v on %v", m, cost)
		} else {
			assert.NotEqual(t, Stalled, result.Status, "%v on %v", m, cost)
		}
	}
	assert.Greater(t, converged, 25)
}

func TestHundredsOfParameters(t *testing.T) {
	const count = 300
	sum := func(last string) string {
		terms := make([]string, count)
		for i := range terms {
			terms[i] = fmt.Sprintf("%v(w%v - 1)^2", 1+float64(i)/100, i)
		}
		return strings.Join(terms[:count-1], " + ") + strings.ReplaceAll(last, "z", "w299")
	}
	for last, want := range map[string]Status{" + z^2": Converged, " - z^2": Stalled, " - 0.01z^2": Stalled, " + 1e-9(z - 5)^2": Unfinished, " + z^3": Stalled} {
		result := roll(t, sum(last), make([]float64, count), gd(0.1), Options{Steps: 1000})
		assert.Equal(t, want, result.Status, "%v: %v", last, result.Message)
	}
}

// Slopes run through every size here, from those that underflow to those that overflow.
func TestGroundOfAnySteepnessCanBeExamined(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	for _, cost := range []string{"x^220", "x^220 + y^300", "1e-310(x^2 + y^2)", "1e306(x^4 + y^4)", "exp(-1/x^2) + abs(y)^400", "(x*y*z)^120"} {
		p, err := Parse(cost, nil)
		require.NoError(t, err)
		found := 0
		for range 60 {
			var from, radius, reach []float64
			size := math.Pow(10, 3*random.Float64()-2.5)
			for range p.Names {
				from, radius, reach = append(from, size*random.NormFloat64()), append(radius, 0.03), append(reach, 10)
			}
			if pit, ok := p.Polish(from, radius, reach); ok {
				found++
				assert.LessOrEqual(t, pit.Cost, p.Costs(from)[0], cost)
			}
		}
		assert.Positive(t, found, cost)
	}
}
