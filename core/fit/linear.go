package fit

import (
	"slices"

	"downhill/core/graph"
)

// isLinear reports whether the predictions are linear in the parameters.
func (f *Fit) isLinear() bool { return degreeIn(f.plain.cost.Params, f.plain.prediction) <= 1 }

func (f *Fit) isQuadratic() bool { return degreeIn(f.plain.cost.Params, f.plain.cost.Cost) == 2 }

// degreeIn returns the degree of a node as a polynomial in the parameters, or 3 if that is above 2 or it is none.
func degreeIn(params []*graph.Node, node *graph.Node) int {
	const higher = 3
	node = graph.Expand(node)[0]
	degrees := graph.NewTable[int](node.Graph())
	for _, param := range params {
		degrees.Set(param, 1)
	}
	for _, n := range graph.Order(node) {
		degree := degrees.Get(n)
		for i, arg := range n.Operands() {
			switch d := degrees.Get(arg); {
			case n.Op == graph.Mul:
				degree += d
			case n.Op == graph.Add, n.Op == graph.Sub, n.Op == graph.Neg, n.Op == graph.Mean, n.Op == graph.Div && i == 0:
				degree = max(degree, d)
			case d > 0:
				degree = higher
			}
		}
		degrees.Set(n, min(degree, higher))
	}
	return degrees.Get(node)
}

// rowSlopes builds the derivative of each row's prediction by each parameter.
func rowSlopes(prediction *graph.Node, params []*graph.Node) []*graph.Node {
	// With parameters that are columns, the slopes stay apart row by row and are not averaged.
	standIns := nodes(prediction.Graph().Column, make([]string, len(params)))
	slopes := graph.Gradient(graph.Substitute(prediction, params, standIns), standIns)
	for i, slope := range slopes {
		slopes[i] = graph.Substitute(slope, standIns, params)
	}
	return slopes
}

// asSum reads a typed model such as a*ln(x) + b as a bias plus weighted terms, if it is one.
func (f *Fit) asSum() []weightedSum {
	if !f.isLinear() {
		return nil
	}
	sum := weightedSum{bias: slices.IndexFunc(rowSlopes(f.plain.prediction, f.plain.cost.Params), func(n *graph.Node) bool { return n.Is(1) })}
	if sum.bias < 0 {
		return nil
	}
	for param := range f.Model.Params {
		if param != sum.bias {
			sum.weights = append(sum.weights, []int{param})
		}
	}
	return []weightedSum{sum}
}

// termsOf takes such a prediction apart into what each weight multiplies, and what no parameter does.
func termsOf(prediction *graph.Node, params []*graph.Node, sum weightedSum) (rest *graph.Node, terms []*graph.Node) {
	slopes := rowSlopes(prediction, params)
	for _, weight := range sum.weights {
		terms = append(terms, slopes[weight[0]])
	}
	return graph.Substitute(prediction, params, slices.Repeat([]*graph.Node{prediction.Const(0)}, len(params))), terms
}
