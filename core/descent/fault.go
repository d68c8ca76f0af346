package descent

import (
	"math"
	"slices"

	"downhill/core/elementary"
	"downhill/core/graph"
	"downhill/core/kernel"
	"downhill/core/numeric"
	"downhill/core/words"
)

// Fault says why a formula has no finite value.
type Fault struct {
	Overflow bool // or else it is outside its domain
	Reason   words.Phrase
}

// evaluation computes nodes for one setting of the inputs, on some data rows or else all.
type evaluation func(nodes []*graph.Node, rows []int32) []float64

func (p *Problem) evaluationAt(inputs []*graph.Node, values []float64) evaluation {
	return func(nodes []*graph.Node, rows []int32) []float64 {
		if rows == nil {
			rows = p.picked
		}
		means := make([]*graph.Node, len(nodes))
		for i, n := range nodes {
			means[i] = n.Mean()
		}
		results := kernel.Columns(len(nodes), 1)
		data := kernel.Shared{Columns: p.Columns, Data: p.Data}
		kernel.NewMap(data, inputs, means).RunOn(rows, transpose([][]float64{values}, len(inputs)), results)
		return transpose(results, 1)[0]
	}
}

// FaultAt says why the cost, or else the gradient, is not finite at a point. It returns nil if both are.
func (p *Problem) FaultAt(at []float64) *Fault {
	evaluate := p.evaluationAt(p.Params, at)
	if !numeric.IsFinite(p.Costs(at)[0]) {
		return p.findFault([]*graph.Node{p.Cost}, evaluate, nil)
	}
	if allFinite(p.Slopes(at)[0]) {
		return nil
	}
	fault := p.findFault(p.Gradient, evaluate, nil)
	if !fault.Overflow {
		fault.Reason = words.Say("the surface has a vertical edge or a sharp point there, and so no slope")
	}
	return fault
}

// findFault follows the first output that is not finite back to the operation that made it so.
func (p *Problem) findFault(outputs []*graph.Node, evaluate evaluation, rows []int32) *Fault {
	order := graph.OrderFrom(func(n *graph.Node) bool { return n.Op == graph.Mean && rows == nil }, outputs...)
	values := graph.NewTable[float64](outputs[0].Graph())
	for i, value := range evaluate(order, rows) {
		values.Set(order[i], value)
	}
	broken := func(n *graph.Node) bool { return !numeric.IsFinite(values.Get(n)) }
	overflow := &Fault{true, words.Say("a number grew past 1.8e308, the largest that a computer holds")}

	var n *graph.Node
	for suspects := outputs; slices.ContainsFunc(suspects, broken); {
		n = suspects[slices.IndexFunc(suspects, broken)]
		switch suspects = n.Operands(); {
		case n.Op == graph.Select && values.Get(suspects[0]) != 0:
			suspects = suspects[1:2]
		case n.Op == graph.Select:
			suspects = suspects[2:]
		case n.Op == graph.Mean && rows == nil:
			return p.findFault(suspects, evaluate, firstBrokenRow(n, evaluate, p.RowList()))
		}
	}
	if n == nil {
		return overflow
	}
	var a, b float64
	if args := n.Operands(); len(args) > 0 {
		a, b = values.Get(args[0]), values.Get(args[len(args)-1])
	}
	restricted, _ := n.Function.(elementary.Restricted)
	switch {
	case n.Op == graph.Div && b == 0, n.Op == graph.Const && !math.IsInf(n.Value, 0):
		return &Fault{Reason: words.Say("it divides by zero")}
	case n.Op == graph.Const:
		return &Fault{Reason: words.Say("it divides by zero, or has a number past 1.8e308 in it")}
	case n.Op == graph.Sqrt:
		return &Fault{Reason: words.Say("a negative number has no square root")}
	case restricted != nil && !restricted.Refusal(a, b).IsZero():
		return &Fault{Reason: restricted.Refusal(a, b)}
	}
	return overflow
}

// firstBrokenRow halves the rows until one is left.
func firstBrokenRow(mean *graph.Node, evaluate evaluation, rows []int32) []int32 {
	for len(rows) > 1 {
		if half := len(rows) / 2; numeric.IsFinite(evaluate([]*graph.Node{mean}, rows[:half])[0]) {
			rows = rows[half:]
		} else {
			rows = rows[:half]
		}
	}
	return rows
}
