// Package descent runs an optimizer on a cost, and says truly how the run ended.
//
// Sums of products here round each product, with float64(), so that no processor fuses the two
// operations and the same run gives the same bits everywhere.
package descent

import (
	"slices"

	"downhill/core/formula"
	"downhill/core/graph"
	"downhill/core/kernel"
	"downhill/core/optimizer"
	"downhill/core/words"
)

// Problem is a cost to be minimised. It is not safe for concurrent use.
type Problem struct {
	optimizer.Objective
	Names   []string
	Formula *formula.Formula // nil unless the cost was typed
	// Shown converts a point to the units in which messages give it, if those are not its own.
	Shown func(at []float64) []float64

	picked []int32 // the data rows that count, or nil for all
	beat   func()  // see Watched
	*compiled
}

// compiled is what a problem shares with those on other rows of its data.
type compiled struct {
	costs, slopes, bends, curvatures *kernel.Map
	smooth                           bool
	operations                       int // in one evaluation
	effort                           int64
}

// Parse reads a cost. With no names, the parameters are whatever it leaves undefined.
func Parse(cost string, names []string) (*Problem, error) {
	f, err := formula.Parse(cost, formula.Vocabulary{Known: names, Open: names == nil})
	if err != nil {
		return nil, err
	}
	if names == nil {
		names = f.Free
	}
	g, scope, params := graph.New(), formula.Scope{}, make([]*graph.Node, len(names))
	for i, name := range names {
		if scope[formula.Canonical(name)] != nil {
			return nil, words.Say("%v is given twice, in two spellings.", name)
		}
		params[i] = g.Input(name)
		scope[formula.Canonical(name)] = params[i]
	}
	for _, name := range f.Free {
		if scope[name] == nil {
			return nil, words.Say("%v has no value.", name)
		}
	}
	p := NewProblem(names, params, f.Build(g, scope), kernel.Shared{})
	p.Formula = f
	return p, nil
}

// NewProblem makes a problem of a cost's graph. Of data, only the columns matter.
func NewProblem(names []string, params []*graph.Node, cost *graph.Node, data kernel.Shared) *Problem {
	nodes := graph.Order(cost)
	return &Problem{Names: names, compiled: &compiled{smooth: isSmooth(nodes), operations: operationsIn(nodes)}, Objective: optimizer.Objective{
		Shared: data, Params: params, Cost: cost, Gradient: graph.Gradient(cost, params)}}
}

// FillCosts computes the cost at many points, given as a column for each parameter.
func (p *Problem) FillCosts(points [][]float64, costs []float64) {
	if p.costs == nil {
		p.costs = kernel.NewMap(p.Shared, p.Params, []*graph.Node{p.Cost})
	}
	p.compute(p.costs, points, [][]float64{costs})
}

// Costs returns the cost at each point.
func (p *Problem) Costs(points ...[]float64) []float64 {
	costs := make([]float64, len(points))
	p.FillCosts(transpose(points, len(p.Params)), costs)
	return costs
}

// Slopes returns the gradient at each point.
func (p *Problem) Slopes(points ...[]float64) [][]float64 {
	if len(p.Params) == 0 {
		return make([][]float64, len(points))
	}
	if p.slopes == nil {
		p.slopes = kernel.NewMap(p.Shared, p.Params, p.Gradient)
	}
	columns := kernel.Columns(len(p.Params), len(points))
	p.compute(p.slopes, transpose(points, len(p.Params)), columns)
	return transpose(columns, len(points))
}

// bend multiplies the matrix of second derivatives at a point by each direction. That takes one
// more reverse pass, however many parameters there are.
func (p *Problem) bend(at []float64, directions [][]float64) [][]float64 {
	count := len(p.Params)
	if p.isCostly() && count <= maxOnePass && len(directions) == count {
		return p.bendInOnePass(at, directions)
	}
	if p.bends == nil {
		along := make([]*graph.Node, count)
		for i := range along {
			along[i] = p.Cost.Graph().Input("")
		}
		p.bends = kernel.NewMap(p.Shared, slices.Concat(p.Params, along), graph.Gradient(graph.Dot(p.Gradient, along), p.Params))
	}
	columns := kernel.Columns(count, len(directions))
	p.compute(p.bends, slices.Concat(transpose(slices.Repeat([][]float64{at}, len(directions)), count), transpose(directions, count)), columns)
	return transpose(columns, len(directions))
}

// Hessian returns the matrix of second derivatives at a point.
func (p *Problem) Hessian(at []float64) [][]float64 { return p.bend(at, identity(len(at))) }

// Place writes a point for a message.
func (p *Problem) Place(at []float64) string {
	if p.Shown != nil {
		at = p.Shown(at)
	}
	parts := make([]string, len(at))
	for i, value := range at {
		parts[i] = formula.Label(p.Names[i]) + " = " + words.Number(value)
	}
	return words.List(parts)
}

// isSmooth reports whether a cost has neither kinks nor jumps.
func isSmooth(cost []*graph.Node) bool {
	return !slices.ContainsFunc(cost, func(n *graph.Node) bool {
		return n.Op == graph.Abs || n.Op == graph.Select || n.Op == graph.Floor
	})
}
