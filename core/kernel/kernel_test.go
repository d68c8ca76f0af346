package kernel_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"downhill/core/graph"
	"downhill/core/kernel"
)

// These tests hold the compiler and the portable evaluator to the plainest reading of a graph.
// Those in wasm/simd hold the SIMD modules to the portable evaluator.

type bindings map[*graph.Node]float64

func (known bindings) value(n, column *graph.Node, rows []float64) float64 {
	if value, ok := known[n]; ok {
		return value
	}
	arg := func(i int) float64 { return known.value(n.Args[i], column, rows) }
	value := n.Value
	switch n.Op {
	case graph.Add:
		value = arg(0) + arg(1)
	case graph.Sub:
		value = arg(0) - arg(1)
	case graph.Mul:
		value = arg(0) * arg(1)
	case graph.Div:
		value = arg(0) / arg(1)
	case graph.Neg:
		value = -arg(0)
	case graph.Abs:
		value = math.Abs(arg(0))
	case graph.Select:
		if value = arg(2); known.value(n.Args[0].Args[0], column, rows) < known.value(n.Args[0].Args[1], column, rows) {
			value = arg(1)
		}
	case graph.Mean:
		var sum float64
		outer := known[column]
		for _, known[column] = range rows {
			sum += arg(0)
		}
		known[column] = outer
		value = sum / float64(len(rows))
	}
	if !n.PerRow {
		known[n] = value
	}
	return value
}

// randomLoop has next values that share parts, repeat one another, or are just other state.
func randomLoop(r *rand.Rand, data []float64) kernel.Loop {
	g := graph.New()
	loop := kernel.Loop{Shared: kernel.Shared{Uniforms: []*graph.Node{g.Input("u")}, Clock: g.Input("t")}}
	for range 1 + r.IntN(4) {
		loop.State = append(loop.State, g.Input(""))
	}
	if data != nil {
		loop.Columns, loop.Data = []*graph.Node{g.Column("a")}, [][]float64{data}
	}
	pool := slices.Concat([]*graph.Node{g.Const(0.3), loop.Clock.Inverse()}, loop.Uniforms, loop.Columns, loop.State)
	pick := func() *graph.Node { return pool[r.IntN(len(pool))] }
	for range r.IntN(25) {
		a, b := pick(), pick()
		choices := []*graph.Node{a.Add(b), a.Sub(b), a.Mul(b), a.Mul(b).Add(pick()), a.Neg(), a.Div(b.Abs().Plus(1)), a.Mean(), a.Less(b).Select(a, b)}
		pool = append(pool, choices[r.IntN(len(choices))])
	}
	for range loop.State {
		loop.Next = append(loop.Next, pick().Mean())
	}
	return loop
}

const uniform = 0.7

func plainStep(loop kernel.Loop, state []float64, step int, rows []float64) []float64 {
	known := bindings{loop.Uniforms[0]: uniform, loop.Clock: float64(step)}
	for i, n := range loop.State {
		known[n] = state[i]
	}
	var column *graph.Node
	if rows != nil {
		column = loop.Columns[0]
	}
	next := make([]float64, len(state))
	for i, n := range loop.Next {
		next[i] = known.value(n, column, rows)
	}
	return next
}

func numbers(r *rand.Rand, count int) []float64 {
	list := make([]float64, count)
	for i := range list {
		list[i] = 2*r.Float64() - 1
	}
	return list
}

func TestTrace(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		loop := randomLoop(r, nil)
		count, trace := len(loop.State), kernel.NewTrace(loop, 1)
		state, path := numbers(r, count), make([]float64, 3)
		want := slices.Clone(state)
		trace.Set([]float64{uniform})
		trace.Run(state, 5, len(path), nil, path)
		for step, got := range path {
			want = plainStep(loop, want, 6+step, nil)
			require.Equal(t, want[0], got)
		}
		require.Equal(t, want, state)
	}
}

func TestTraceOverRows(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for round := range 1000 {
		data := numbers(r, 1+r.IntN(1<<r.IntN(10)))
		loop, rows := randomLoop(r, data), [][]float64{data, data}
		var batches *kernel.Batches
		if round%2 == 0 {
			batches, rows = &kernel.Batches{}, make([][]float64, 2)
			for step := range rows {
				for range 1 + r.IntN(1<<r.IntN(9)) {
					row := r.IntN(len(data))
					batches.Rows, rows[step] = append(batches.Rows, int32(row)), append(rows[step], data[row])
				}
				batches.Ends = append(batches.Ends, int32(len(batches.Rows)))
			}
		}
		trace, state := kernel.NewTrace(loop, 0), numbers(r, len(loop.State))
		want := plainStep(loop, plainStep(loop, state, 1, rows[0]), 2, rows[1])
		trace.Set([]float64{uniform})
		trace.Run(state, 0, 2, batches, nil)
		require.InDeltaSlice(t, want, state, 1e-9) // the order of summing differs
	}
}

func TestMap(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for range 200 {
		loop, lanes := randomLoop(r, nil), 1+r.IntN(300)
		m := kernel.NewMap(kernel.Shared{Uniforms: append(loop.Uniforms, loop.Clock)}, loop.State, loop.Next)
		inputs, outputs := slices.Collect(slices.Chunk(numbers(r, lanes*len(loop.State)), lanes)), kernel.Columns(len(loop.State), lanes)
		for step := 1; step <= 2; step++ {
			m.Set([]float64{uniform, float64(step)})
			m.Run(inputs, outputs)
			for lane := range lanes {
				require.Equal(t, plainStep(loop, laneOf(inputs, lane), step, nil), laneOf(outputs, lane))
			}
		}
	}
}

func laneOf(columns [][]float64, lane int) []float64 {
	values := make([]float64, len(columns))
	for i, column := range columns {
		values[i] = column[lane]
	}
	return values
}

func TestSwarmStopsEachLaneByItself(t *testing.T) {
	const steps, round = 121, 2
	r := rand.New(rand.NewPCG(4, 4))
	for range 40 {
		loop, lanes := randomLoop(r, nil), 1+r.IntN(300)
		for i, n := range loop.Next {
			loop.Next[i] = n.Div(n.Abs().Plus(1))
		}
		life := loop.Clock.Graph().Input("life") // in rounds, which the note counts
		loop.State, loop.Next = append(loop.State, life), append(loop.Next, life)
		swarm := kernel.NewSwarm(loop, func(_, _ []*graph.Node, note *graph.Node) (*graph.Node, *graph.Node) {
			return life.LessEq(note.Plus(1)), note.Plus(1)
		})
		flock := swarm.NewFlock(lanes)
		for _, column := range flock.State {
			copy(column, numbers(r, lanes))
		}
		var want [][]float64
		for lane := range lanes {
			rounds := 1 + r.IntN(70)
			flock.State[len(loop.State)-1][lane] = float64(rounds)
			state, taken := laneOf(flock.State, lane), min(rounds*round, steps)
			for step := range taken {
				state = plainStep(loop, state, step+1, nil)
			}
			want = append(want, append(state, float64(taken)))
		}
		swarm.Set([]float64{uniform})
		swarm.Run(flock, 10, round)
		swarm.Run(flock, steps-10, round)
		for lane := range lanes {
			require.Equal(t, want[lane], append(laneOf(flock.State, lane), flock.Taken[lane]))
		}
	}
}
