package kernel

import (
	"slices"

	"downhill/core/graph"
)

// Trace steps a single lane, and records the first few of its state variables after each step.
type Trace struct {
	program
	recorded  int
	data      [][]float64
	modules   [singleRows + 1]module
	evaluator *evaluator
	sums      [][2]float64
}

// Batches says which data rows each step averages over: those of Rows up to its entry in Ends,
// from the entry before. No batch is empty.
type Batches struct{ Rows, Ends []int32 }

// sampling is the way that steps find their rows. Each has a module of its own.
type sampling uint8

const (
	allRows sampling = iota
	pickedRows
	singleRows // picked, one for each step
)

// NewTrace compiles a loop.
func NewTrace(loop Loop, recorded int) *Trace {
	next := graph.Expand(loop.Next...)
	t := &Trace{program: program{hoisted: hoist(loop.Shared, next)}, recorded: recorded, data: loop.Data}
	c := newCompiler(next[0].Graph(), t.fixed)
	c.loop(&t.program, loop.State, next, loop.Columns)
	t.leave, t.slots = c.stores(loop.State, 0), c.slots
	for _, p := range t.passes {
		t.sums = slices.Grow(t.sums, len(p.average))
	}
	return t
}

// Work estimates the operations in one step, if its means are over the given number of rows.
func (t *Trace) Work(rows int) int {
	work := len(t.step) + 1
	for _, p := range t.passes {
		work += len(p.before) + (len(p.code)+len(p.average))*rows
	}
	return work
}

func (t *Trace) rows() int {
	if len(t.passes) == 0 {
		return 0
	}
	return len(t.data[0])
}

// Run takes the given number of steps from state, which has taken done before, and leaves the new
// state there. It writes a row to path for each. Without batches, means are over all rows.
func (t *Trace) Run(state []float64, done, steps int, batches *Batches, path []float64) {
	path = path[:steps*t.recorded]
	kind, rows := allRows, t.rows()
	if batches != nil {
		picked := int(batches.Ends[steps-1])
		if kind, rows = pickedRows, picked/steps; picked == steps {
			kind = singleRows
		}
	}
	module, work := &t.modules[kind], t.Work(rows)
	compiled := module.ready(steps*work*loneLanePenalty, func() []byte { return writeTrace(t, kind) })
	// Short calls let a browser swap in its optimised code, and keep the table of ticks in the cache.
	const mostSteps = 2048
	slice := max(1, min(mostSteps, moduleCallWork/work))
	for first := 0; first < steps; first += slice {
		span := stretch{state, t.tickColumns(done+first, min(slice, steps-first)), first, min(first+slice, steps), batches, path}
		if !compiled || !t.runModule(module, span) {
			t.runPortable(span)
		}
	}
}

// stretch is the steps from first to end of one call of Run.
type stretch struct {
	state      []float64
	ticks      [][]float64
	first, end int
	batches    *Batches
	path       []float64
}

func (s stretch) firstRow(step int) int {
	if step == 0 {
		return 0
	}
	return int(s.batches.Ends[step-1])
}

// runModule reports false, and leaves the state as it was, if it met a far angle.
func (t *Trace) runModule(m *module, s stretch) bool {
	frame := m.frame(t.values, s.ticks, t.data)
	frame[argSteps], frame[argState] = uint32(s.end-s.first), address(m, s.state)
	frame[argPath], frame[argFirst], frame[argEnd] = address(m, s.path[s.first*t.recorded:]), 0, uint32(t.rows())
	if s.batches != nil {
		frame[argRows], frame[argEnds] = address(m, s.batches.Rows), address(m, s.batches.Ends[s.first:])
		frame[argEnd] = uint32(s.firstRow(s.first))
	}
	return m.call() == 1
}

func (t *Trace) runPortable(s stretch) {
	if t.evaluator == nil {
		t.evaluator = newEvaluator(t.slots, 1+min(t.rows(), 1)*(blockLanes-1))
	}
	e := t.evaluator
	e.loadFixed(t.hoisted)
	e.ticks, e.data, e.picked = s.ticks, t.data, nil
	for i, in := range t.enter {
		e.register(in.to)[0] = s.state[i]
	}
	for step := s.first; step < s.end; step++ {
		e.tick = step - s.first
		first, end := 0, t.rows()
		if s.batches != nil {
			e.picked, first, end = s.batches.Rows, s.firstRow(step), int(s.batches.Ends[step])
		}
		for i := range t.passes {
			e.runPass(&t.passes[i], first, end, t.sums[:len(t.passes[i].average)])
		}
		e.run(t.step, 1)
		for i, in := range t.enter[:t.recorded] {
			s.path[step*t.recorded+i] = e.register(in.to)[0]
		}
	}
	for i, in := range t.enter {
		s.state[i] = e.register(in.to)[0]
	}
}
