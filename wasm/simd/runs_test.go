package simd_test

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/core/formula/formulatest"
	"downhill/core/graph"
	"downhill/core/kernel"
	"downhill/core/optimizer"
)

// recordedHash is of every result of the runs below. Every platform and back end must give it.
// If it has to change, so have the paths in links that people have shared.
const recordedHash = "d01adb36405fc17401a54db7ab814059"

// A run is seeded work for one shape of kernel.
type run struct {
	seeds int
	do    func(t *testing.T, r *rand.Rand) []float64
}

var runs = map[string]run{
	"map": {60, func(_ *testing.T, r *rand.Rand) []float64 {
		return mapped(formulatest.Random(r, formulatest.Wild, 3, "x", "y"), numbers(r, 101), numbers(r, 101))
	}},
	"special values": {1, func(*testing.T, *rand.Rand) []float64 {
		// Far angles send a whole block to the portable evaluator, so they come last.
		special := []float64{0, 5e-324, 1e-310, 0.5, 1, 2, 3, 709.9, 745, graph.FarAngle - 1, math.NaN(), graph.FarAngle, 1e22, math.MaxFloat64, math.Inf(1)}
		var xs, ys, results []float64
		for _, x := range special {
			for _, y := range special {
				xs, ys = append(xs, x, -x, x, -x), append(ys, y, y, -y, -y)
			}
		}
		for _, form := range formulatest.Wild {
			for _, r := range []*rand.Rand{seeded(1), seeded(2)} {
				results = append(results, mapped(formulatest.Random(r, []string{form}, 1, "x", "y", "x", "y"), xs, ys)...)
			}
		}
		return append(results, mapped("x^y", xs, ys)...)
	}},
	"trace": {40, func(t *testing.T, r *rand.Rand) []float64 {
		return traced(t, objective(randomCost(r, "x", "y"), nil), randomMethod(r), numbers(r, 2), 60, nil)
	}},
	"trace over rows": {30, func(t *testing.T, r *rand.Rand) []float64 {
		const steps = 12
		data := numbers(r, 1+r.IntN(1<<r.IntN(10)))
		batches := &kernel.Batches{}
		for range steps {
			for range 1 + r.IntN(9) {
				batches.Rows = append(batches.Rows, int32(r.IntN(len(data))))
			}
			batches.Ends = append(batches.Ends, int32(len(batches.Rows)))
		}
		o, method, start := objective(randomCost(r, "x", "y", "a")+" + (a*x - y)^2", data), randomMethod(r), numbers(r, 2)
		return slices.Concat(traced(t, o, method, start, steps, nil), traced(t, o, method, start, steps, batches),
			kernel.Evaluate(o.Shared, o.Params, o.Gradient, start))
	}},
	"swarm": {30, func(t *testing.T, r *rand.Rand) []float64 {
		return swarmed(t, randomCost(r, "x", "y"), randomMethod(r), r, 1+r.IntN(70), 101)
	}},
	"far angles": {3, func(t *testing.T, r *rand.Rand) []float64 {
		// The balls speed up, and each passes FarAngle at a step of its own.
		const cost = "sin(x) + cos(3y) - x^2 + y^2"
		method := optimizer.Method{LearningRate: 0.004}
		return append(traced(t, objective(cost, nil), method, []float64{2 + r.Float64(), 1}, 5000, nil), swarmed(t, cost, method, r, 50, 3000)...)
	}},
	"chaos": {1, func(t *testing.T, r *rand.Rand) []float64 {
		const cost = "x^2 + y^2 - 10cos(2pi*x) - 10cos(2pi*y) + tanh(xy)"
		method := optimizer.Method{LearningRate: 0.02}
		path := traced(t, objective(cost, nil), method, []float64{1.3, 0.7}, 20_000, nil)
		twin := traced(t, objective(cost, nil), method, []float64{1.3 + 1e-15, 0.7}, 20_000, nil)
		require.Greater(t, math.Abs(path[len(path)-1]-twin[len(twin)-1]), 1e-3, "the last bit should matter")
		return append(path, swarmed(t, cost, method, r, 40, 1000)...)
	}},
}

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 0)) }

func numbers(r *rand.Rand, count int) []float64 {
	list := make([]float64, count)
	for i := range list {
		list[i] = 4*r.Float64() - 2
	}
	return list
}

func randomCost(r *rand.Rand, names ...string) string {
	forms := append([]string{"abs(?)", "max(?, ?)", "relu(?)"}, formulatest.Smooth...)
	return "x^2 + y^2 + " + formulatest.Random(r, forms, 3, names...)
}

func randomMethod(r *rand.Rand) optimizer.Method {
	m := optimizer.Method{
		Optimizer: optimizer.Optimizers[r.IntN(len(optimizer.Optimizers))].Name, LearningRate: r.Float64() / 8,
		Schedule: optimizer.Schedules[r.IntN(len(optimizer.Schedules))].Name,
	}
	if r.IntN(5) == 0 {
		step := formulatest.Random(r, formulatest.Smooth, 2, "g", "v", "t", "cost")
		m.Optimizer, m.OneByOne = "theta = theta - lr*(g + tanh("+step+")/8); v = w; w = g", true
	}
	return m
}

// objective is in x and y. With data in a, it has a mean inside a mean, which takes several passes.
func objective(text string, data []float64) optimizer.Objective {
	g := graph.New()
	x, y, a := g.Input("x"), g.Input("y"), g.Column("a")
	o := optimizer.Objective{Params: []*graph.Node{x, y}, Cost: formulatest.Build(text, x, y, a)}
	if data != nil {
		o.Columns, o.Data = []*graph.Node{a}, [][]float64{data}
		o.Cost = o.Cost.Add(o.Cost.Sub(o.Cost.Mean()).Abs().Times(0.1)).Mean()
	}
	o.Gradient = graph.Gradient(o.Cost, o.Params)
	return o
}

func mapped(text string, xs, ys []float64) []float64 {
	o, outputs := objective(text, nil), kernel.Columns(3, len(xs))
	kernel.NewMap(o.Shared, o.Params, append(o.Gradient, o.Cost)).Run([][]float64{xs, ys}, outputs)
	return slices.Concat(outputs...)
}

func update(t *testing.T, o optimizer.Objective, m optimizer.Method) *optimizer.Update {
	recipe, err := m.Recipe()
	require.NoError(t, err)
	u, err := optimizer.NewUpdate(o, recipe, m.OneByOne)
	require.NoError(t, err)
	return u
}

func traced(t *testing.T, o optimizer.Objective, m optimizer.Method, start []float64, steps int, batches *kernel.Batches) []float64 {
	u := update(t, o, m)
	trace, state, path := kernel.NewTrace(u.Loop, 2), make([]float64, len(u.State)), make([]float64, 2*steps)
	copy(state, start)
	trace.Set(u.Values(m, steps))
	trace.Run(state, 0, steps, batches, path)
	return append(state, path...)
}

func swarmed(t *testing.T, cost string, m optimizer.Method, r *rand.Rand, lanes, steps int) []float64 {
	u := update(t, objective(cost, nil), m)
	swarm := kernel.NewSwarm(u.Loop, func(before, after []*graph.Node, note *graph.Node) (*graph.Node, *graph.Node) {
		moved := after[0].Sub(before[0]).Abs()
		return moved.Add(note).Below(1e-3), moved
	})
	flock := swarm.NewFlock(lanes)
	copy(flock.State[0], numbers(r, lanes))
	copy(flock.State[1], numbers(r, lanes))
	swarm.Set(u.Values(m, steps))
	swarm.Run(flock, steps, 2)
	return append(slices.Concat(flock.State...), flock.Taken...)
}

// bits treats all NaNs alike, since processors differ in the one that they make.
func bits(values []float64) []uint64 {
	list := make([]uint64, len(values))
	for i, value := range values {
		if list[i] = math.Float64bits(value); math.IsNaN(value) {
			list[i] = math.MaxUint64
		}
	}
	return list
}

func TestEveryPlatformGivesTheRecordedBits(t *testing.T) {
	hash := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(runs)) {
		for seed := range runs[name].seeds {
			require.NoError(t, binary.Write(hash, binary.LittleEndian, bits(runs[name].do(t, seeded(seed)))))
		}
	}
	assert.Equal(t, recordedHash, fmt.Sprintf("%.16x", hash.Sum(nil)))
}
