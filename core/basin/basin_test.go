package basin_test

import (
	"errors"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/core/basin"
	"downhill/core/descent"
	"downhill/core/optimizer"
	"downhill/core/terrain"
)

const himmelblau = "(x^2 + y - 11)^2 + (x + y^2 - 7)^2"

func setUp(t testing.TB, cost string, m optimizer.Method, size, steps int) (*descent.Runner, basin.Request) {
	problem, err := descent.Parse(cost, []string{"x", "y"})
	require.NoError(t, err)
	runner, err := descent.NewRunner(problem, m)
	require.NoError(t, err)
	plane := terrain.Slice([]float64{0, 0}, 0, 1, [2]terrain.Interval{{-5, 5}, {-5, 5}})
	return runner, basin.Request{Plane: plane, Scale: []float64{10, 10}, Size: size, Steps: steps, Method: m}
}

func find(t testing.TB, cost string, m optimizer.Method, size, steps int) *basin.Map {
	found, err := basin.Find(setUp(t, cost, m, size, steps))
	require.NoError(t, err)
	return found
}

func TestLabelsAgreeWithSingleRuns(t *testing.T) {
	for name, c := range map[string]struct {
		cost   string
		method optimizer.Method
		steps  int
	}{
		"momentum":        {himmelblau, optimizer.Method{Optimizer: "momentum", LearningRate: 0.001}, 200},
		"fractal borders": {himmelblau, optimizer.Method{LearningRate: 0.013}, 200},
		"unstable minima": {himmelblau, optimizer.Method{LearningRate: 0.023}, 200},
		"too few steps":   {himmelblau, optimizer.Method{LearningRate: 0.001}, 120},
		"adam on hills":   {"sin(x)cos(y) + (x^2 + y^2)/24", optimizer.Method{Optimizer: "adam", LearningRate: 0.2}, 300},
		"newton":          {himmelblau, optimizer.Method{Optimizer: "newton", LearningRate: 1}, 40},
		"warm-up":         {himmelblau, optimizer.Method{LearningRate: 0.005, Schedule: "lr*(t/200)^4"}, 240},
	} {
		t.Run(name, func(t *testing.T) {
			runner, request := setUp(t, c.cost, c.method, 32, c.steps)
			found, err := basin.Find(runner, request)
			require.NoError(t, err)
			labelled, centres := 0, terrain.Centres(32)
			for cell, label := range found.Labels {
				start := request.Plane.Point(centres[cell%32], centres[cell/32])
				run, err := runner.Run(start, c.method, descent.Options{Steps: c.steps, Exactly: true, Terse: true})
				require.NoError(t, err)
				for i, m := range found.Minima {
					gap := max(math.Abs(run.Params[0]-m.At[0]), math.Abs(run.Params[1]-m.At[1])) / 10
					if int(label) == i {
						assert.LessOrEqual(t, gap, 1.01*basin.Near, "from %v", start)
						labelled++
					} else {
						assert.Greater(t, gap, 0.9*basin.Near, "from %v", start)
					}
				}
			}
			assert.Greater(t, labelled, 100)
		})
	}
}

func TestSharesAndMinima(t *testing.T) {
	found := find(t, "(x^2 - 1)^2 + y^2 + x/10", optimizer.Method{LearningRate: 0.005}, 40, 2000)
	require.Len(t, found.Minima, 2)
	assert.InDeltaSlice(t, []float64{-1.012273, 0}, found.Minima[0].At, 1e-6, "the lowest comes first")
	assert.InDelta(t, 0.5, found.Minima[0].Share, 1e-12)
	assert.Equal(t, int32(0), found.Labels[0])
	assert.Equal(t, int32(1), found.Labels[39], "x runs along a row")
}

func TestWhatIsNoMinimumGetsNoLabel(t *testing.T) {
	for cost, rate := range map[string]float64{"x^2 - y^2": 0.1, "x^2 + y^2": 1.1, "ln(x) + y^2": 0.1, "x + y": 0.1, "7": 0.1} {
		assert.Empty(t, find(t, cost, optimizer.Method{LearningRate: rate}, 16, 200).Minima, cost)
	}
}

func TestKinksAndFloors(t *testing.T) {
	for cost, m := range map[string]optimizer.Method{
		"|x - 1| + |y|":         {LearningRate: 0.5, Schedule: "exponential"},
		"(x - y)^2":             {LearningRate: 0.1},
		"(x^2 + y^2 - 4)^2":     {LearningRate: 0.003},
		"relu(x)^2 + relu(y)^2": {LearningRate: 0.1},
	} {
		found := find(t, cost, m, 24, 300)
		require.Len(t, found.Minima, 1, cost)
		assert.InDelta(t, 1, found.Minima[0].Share, 1e-12, cost)
	}
}

func TestAMinimumThatThrowsBallsOutHasNoBasin(t *testing.T) {
	runner, request := setUp(t, himmelblau, optimizer.Method{LearningRate: 0.023}, 200, 400)
	request.Round = 3
	found, err := basin.Find(runner, request)
	require.NoError(t, err)
	for _, m := range found.Minima {
		if stable := runner.Steepest(m.At) < 2/0.023; !stable {
			assert.Less(t, m.Share, 1e-4, "only a ball that is passing at the last step is at %v", m.At)
		}
	}
}

func TestFinishedBallsStop(t *testing.T) {
	found := find(t, "x^2 + y^2", optimizer.Method{LearningRate: 0.2}, 16, basin.MaxSteps)
	for _, steps := range found.Steps {
		assert.Less(t, steps, uint32(50))
	}
}

func TestPulseCancels(t *testing.T) {
	runner, request := setUp(t, himmelblau, optimizer.Method{LearningRate: 1e-9}, basin.MaxSize, basin.MaxSteps)
	stop := errors.New("stop")
	request.Pulse = func(float64) error { return stop }
	_, err := basin.Find(runner, request)
	assert.ErrorIs(t, err, stop)
}

func BenchmarkFind(b *testing.B) {
	for b.Loop() {
		find(b, himmelblau, optimizer.Method{Optimizer: "momentum", LearningRate: 0.001}, 256, 200)
	}
}
