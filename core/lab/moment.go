package lab

import (
	"maps"
	"math"
	"slices"

	"downhill/core/descent"
	"downhill/core/formula"
	"downhill/core/graph"
	"downhill/core/kernel"
	"downhill/core/optimizer"
)

// mostExplained is how many parameters have their update written out.
const mostExplained = 3

// explainer computes every number in one step, from the very nodes that take it.
type explainer struct {
	numbers  *kernel.Map
	index    map[*graph.Node]int
	workings [][]optimizer.Working
	coasting []*graph.Node
}

func newExplainer(r *descent.Runner) *explainer {
	u, e := r.Update, &explainer{index: map[*graph.Node]int{}}
	nodes := slices.Concat(r.Gradient, u.Next[:len(r.Params)], []*graph.Node{u.Rate})
	for i := range r.Params {
		e.coasting = append(e.coasting, u.Coasting(i))
		if i < mostExplained {
			e.workings = append(e.workings, u.Workings(i))
		}
	}
	for _, line := range slices.Concat(e.workings...) {
		nodes = append(slices.AppendSeq(nodes, maps.Values(line.Reads)), line.Result)
	}
	var outputs []*graph.Node
	for _, n := range append(nodes, e.coasting...) {
		if _, known := e.index[n]; !known {
			e.index[n], outputs = len(outputs), append(outputs, n)
		}
	}
	shared := u.Shared
	shared.Clock = nil
	e.numbers = kernel.NewMap(shared, append(slices.Clone(u.State), u.Clock), outputs)
	return e
}

// moment is the selected ball at the cursor, and the step that it is about to take.
type moment struct {
	*explainer
	step     int
	at       []float64
	cost     float64
	values   []float64
	gradient []float64
	rate     float64
	coast    []float64 // the move that momentum alone would make
	move     []float64
	axes     memo[[]descent.Axis]
}

// moment needs a selected ball.
func (l *Lab) moment() *moment {
	b, r := l.selected(), l.racers[l.racer]
	step := l.stepOf(b)
	return l.drawn.moment.get(keyOf(b.run, step), func() *moment {
		if r.explainer == nil {
			r.explainer = newExplainer(r.Runner)
		}
		m := &moment{explainer: r.explainer, step: step, at: b.at(step), cost: b.costs[step]}
		m.numbers.Set(r.Update.Values(r.method, r.steps))
		m.values = make([]float64, len(m.index))
		state := append(slices.Clone(b.Path.Row(step)), float64(step+1))
		m.numbers.RunOn(l.subject.rowsOf(step+1), slices.Collect(slices.Chunk(state, 1)), slices.Collect(slices.Chunk(m.values, 1)))
		m.rate = m.of(r.Update.Rate)
		for i, here := range m.at {
			m.gradient = append(m.gradient, m.of(r.Gradient[i]))
			m.coast, m.move = append(m.coast, m.of(m.coasting[i])-here), append(m.move, m.of(r.Update.Next[i])-here)
		}
		return m
	})
}

func (m *moment) of(n *graph.Node) float64 { return m.values[m.index[n]] }

// isSound reports whether the next step can be taken.
func (m *moment) isSound() bool {
	return !slices.ContainsFunc(slices.Concat(m.move, m.gradient), func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) })
}

// equations writes the rule for one parameter with its numbers filled in. A line that has no value
// is one that the rule does not use at this step.
func (m *moment) equations(param int, name formula.Math) []formula.Math {
	var lines []formula.Math
	for _, line := range m.workings[param] {
		values, result := map[string]float64{}, m.of(line.Result)
		for read, n := range line.Reads {
			values[read] = m.of(n)
		}
		target := formula.Symbol(line.Name)
		if line.Name == "theta" {
			target = name
		}
		if !math.IsNaN(result) {
			lines = append(lines, formula.Row(target, formula.Operator("←"), line.Value.Typeset(values), formula.Operator("="), formula.Numeral(result, 4)))
		}
	}
	return lines
}
