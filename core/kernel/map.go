package kernel

import (
	"slices"

	"downhill/core/graph"
)

// Map computes outputs from inputs, lane by lane.
type Map struct {
	sweep    *sweep
	overRows *Trace // with data, the SIMD lanes go to the rows, so points take turns
	shared   *hoisted
}

// NewMap compiles the outputs, of which there must be at least one.
func NewMap(shared Shared, inputs, outputs []*graph.Node) *Map {
	g := outputs[0].Graph()
	if len(shared.Columns) > 0 {
		trace := NewTrace(Loop{shared, slices.Concat(inputs, g.Spares(len(outputs))), slices.Concat(inputs, outputs)}, 0)
		return &Map{overRows: trace, shared: trace.hoisted}
	}
	outputs = graph.Expand(outputs...)
	s := &sweep{program: program{hoisted: hoist(shared, outputs)}, live: -1}
	c := newCompiler(g, s.fixed)
	s.settle = append(c.loads(load, inputs), c.block(outputs, true)...)
	s.leave, s.slots = c.stores(outputs, len(inputs)), c.slots
	return &Map{sweep: s, shared: s.hoisted}
}

// Set gives the uniforms their values. If there are any, it must be called before the first run.
func (m *Map) Set(uniforms []float64) { m.shared.Set(uniforms) }

// Run fills a column for each output from a column for each input. All have the same length.
func (m *Map) Run(inputs, outputs [][]float64) { m.RunOn(nil, inputs, outputs) }

// RunOn is like Run, but takes means over the given data rows only, unless rows is nil.
func (m *Map) RunOn(rows []int32, inputs, outputs [][]float64) {
	lanes := len(outputs[0])
	if m.sweep != nil {
		m.sweep.run(stint{columns: slices.Concat(inputs, outputs), rounds: 1, steps: 1}, lanes)
		return
	}
	var batches *Batches
	if rows != nil {
		batches = &Batches{Rows: rows, Ends: []int32{int32(len(rows))}}
	}
	state := make([]float64, len(inputs)+len(outputs))
	for lane := range lanes {
		for i, column := range inputs {
			state[i] = column[lane]
		}
		m.overRows.Run(state, 0, 1, batches, nil)
		for i, column := range outputs {
			column[lane] = state[len(inputs)+i]
		}
	}
}

// At computes the given number of outputs, which must be all of them, at one point.
func (m *Map) At(point []float64, outputs int) []float64 {
	values := make([]float64, outputs)
	m.Run(slices.Collect(slices.Chunk(point, 1)), slices.Collect(slices.Chunk(values, 1)))
	return values
}

// Evaluate computes the outputs once, at one point.
func Evaluate(shared Shared, inputs, outputs []*graph.Node, point []float64) []float64 {
	return NewMap(shared, inputs, outputs).At(point, len(outputs))
}
