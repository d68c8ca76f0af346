// Package kernel runs graphs fast, over many lanes at once. A lane is a ball, a grid point or a data row.
//
// A graph is compiled to one program, which either of two back ends runs: the portable evaluator,
// or a WebAssembly SIMD module written at run time. They give the same bits.
//
// There are four shapes of work. A Map computes outputs for each lane, a Trace steps one lane and
// records its path, a Swarm steps many lanes until each comes to rest, and a Dots steps tables of vectors.
// None of them is safe for concurrent use.
package kernel

import (
	"slices"

	"downhill/core/graph"
)

// Shared names the inputs that are the same in every lane.
type Shared struct {
	Uniforms []*graph.Node // fixed until the next call of Set
	Clock    *graph.Node   // the number of the step being taken, from 1
	Columns  []*graph.Node // data, with Data holding their values
	Data     [][]float64
}

// Loop is a step to be repeated: all of State is replaced by Next at once.
type Loop struct {
	Shared
	State, Next []*graph.Node
}

// hoisted is the part of a graph that is the same in every lane, and so is computed only once.
type hoisted struct {
	fixed  []*graph.Node // the same at every step
	values []float64     // of fixed, each twice, as a SIMD register holds it
	setUp  func(uniforms []float64)
	epoch  int // counts calls of Set, so that evaluators know when to reload

	ticks     []*graph.Node // depend on the clock
	tickMap   *Map
	tickTable []float64
}

type variation uint8

const (
	never variation = iota
	byStep
	byLane
)

// hoist finds the largest parts of the expanded outputs that do not vary by lane.
func hoist(shared Shared, outputs []*graph.Node) *hoisted {
	g := outputs[0].Graph()
	varies, taken := graph.NewTable[variation](g), graph.NewTable[bool](g)
	h := &hoisted{}
	take := func(n *graph.Node) {
		if taken.Get(n) {
			return
		}
		taken.Set(n, true)
		switch varies.Get(n) {
		case never:
			h.fixed = append(h.fixed, n)
		case byStep:
			h.ticks = append(h.ticks, n)
		}
	}
	for _, n := range graph.Order(outputs...) {
		v := never
		for _, arg := range n.Operands() {
			v = max(v, varies.Get(arg))
		}
		if n == shared.Clock {
			v = byStep
		} else if n.Op == graph.Input && !slices.Contains(shared.Uniforms, n) {
			v = byLane
		}
		varies.Set(n, v)
		if v == byLane {
			for _, arg := range n.Operands() {
				take(arg)
			}
		}
	}
	for _, n := range outputs {
		take(n)
	}
	h.values = make([]float64, 2*len(h.fixed))
	h.setUp = scalarFunction(shared.Uniforms, h.fixed, h.values)
	if len(h.ticks) > 0 {
		h.tickMap = NewMap(Shared{Uniforms: shared.Uniforms}, []*graph.Node{shared.Clock}, h.ticks)
	}
	if len(shared.Uniforms) == 0 {
		h.Set(nil)
	}
	return h
}

// scalarFunction returns a function that writes each of the outputs to pairs, twice.
func scalarFunction(inputs, outputs []*graph.Node, pairs []float64) func([]float64) {
	if len(outputs) == 0 {
		return func([]float64) {}
	}
	leaves := slices.DeleteFunc(graph.Order(outputs...), func(n *graph.Node) bool { return n.Op > graph.Input })
	c := newCompiler(outputs[0].Graph(), leaves)
	code, slots := c.block(outputs, false), c.slotsOf(outputs)
	e := newEvaluator(c.slots, 1)
	return func(values []float64) {
		for slot, leaf := range leaves {
			e.register(int32(slot))[0] = leaf.Value
			if leaf.Op == graph.Input {
				e.register(int32(slot))[0] = values[slices.Index(inputs, leaf)]
			}
		}
		e.run(code, 1)
		for i, slot := range slots {
			pairs[2*i], pairs[2*i+1] = e.register(slot)[0], e.register(slot)[0]
		}
	}
}

// Set gives the uniforms their values. If there are any, it must be called before the first run.
func (h *hoisted) Set(uniforms []float64) {
	h.setUp(uniforms)
	h.epoch++
	if h.tickMap != nil {
		h.tickMap.Set(uniforms)
	}
}

// tickColumns computes the clock's share of the next steps after done: a column for each tick.
func (h *hoisted) tickColumns(done, steps int) [][]float64 {
	if h.tickMap == nil {
		return nil
	}
	size := (len(h.ticks) + 1) * steps
	h.tickTable = slices.Grow(h.tickTable[:0], size)[:size]
	columns := slices.Collect(slices.Chunk(h.tickTable, steps))
	for i := range columns[0] {
		columns[0][i] = float64(done + i + 1)
	}
	h.tickMap.Run(columns[:1], columns[1:])
	return columns[1:]
}

// Columns returns count columns of the given length, in one allocation.
func Columns(count, length int) [][]float64 {
	all, columns := make([]float64, count*length), make([][]float64, count)
	for i := range columns {
		columns[i] = all[i*length : (i+1)*length : (i+1)*length]
	}
	return columns
}
