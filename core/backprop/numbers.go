package backprop

import (
	"slices"

	"downhill/core/descent"
	"downhill/core/fit"
	"downhill/core/formula"
	"downhill/core/graph"
	"downhill/core/kernel"
)

// numbers computes every value and slope in a graph, from the parameters and then one row's inputs.
type numbers struct {
	*kernel.Map
	count int
}

func (g *Graph) compile() {
	ops, values := graph.New(), map[*Node]*graph.Node{}
	var given, outputs []*graph.Node
	output := func(n *graph.Node) int {
		outputs = append(outputs, n)
		return len(outputs) - 1
	}
	for _, n := range slices.Concat(g.params, g.inputs) {
		values[n] = ops.Input(n.Name)
		given = append(given, values[n])
	}
	// forward builds the result, with a stand-in for one node if that is not nil.
	forward := func(replaced *Node, standIn *graph.Node) *graph.Node {
		for _, n := range g.Nodes {
			if n == replaced {
				values[n] = standIn
			} else if n.formula != nil {
				values[n] = n.build(ops, n.args(values))
			}
		}
		return values[g.result()]
	}
	for i, slope := range graph.Gradient(forward(nil, nil), given[:len(g.params)]) {
		g.params[i].slope = output(slope)
	}
	write := newWriter(ops)
	for _, n := range g.Nodes {
		if n.value = output(values[n]); n.formula == nil || !n.varies {
			continue
		}
		// The graph merges and simplifies what it can, so only a stand-in keeps a node apart from the rest.
		standIns := make([]*graph.Node, len(n.Edges))
		for i, e := range n.Edges {
			standIns[i] = ops.Input(e.From.Name)
		}
		local := n.build(ops, standIns)
		for i, partial := range graph.Gradient(local, standIns) {
			if e := n.Edges[i]; e.From.varies {
				e.rule, e.partial = write.short(partial, local, n.Name), output(graph.Substitute(partial, standIns, n.args(values)))
			}
		}
	}
	for _, n := range g.Nodes {
		if n.formula != nil && n.varies {
			standIn := []*graph.Node{ops.Input(n.Name)}
			slope := graph.Gradient(forward(n, standIn[0]), standIn)[0]
			n.slope = output(graph.Substitute(slope, standIn, outputs[n.value:n.value+1]))
		}
	}
	g.numbers = numbers{kernel.NewMap(kernel.Shared{}, given, outputs), len(outputs)}
}

func (n *Node) args(values map[*Node]*graph.Node) []*graph.Node {
	args := make([]*graph.Node, len(n.Edges))
	for i, e := range n.Edges {
		args[i] = values[e.From]
	}
	return args
}

func (n *Node) build(ops *graph.Graph, args []*graph.Node) *graph.Node {
	scope := formula.Scope{}
	for i, e := range n.Edges {
		scope[e.read] = args[i]
	}
	return n.formula.Build(ops, scope)
}

// onRow computes the numbers at parameters in the user's units.
func (g *Graph) onRow(params []float64, row int32) []float64 {
	given := slices.Clone(params)
	if g.fit != nil {
		for _, column := range g.problem.Data {
			given = append(given, column[row])
		}
	}
	return g.numbers.At(given, g.numbers.count)
}

// batches is what lies between one row's slopes and the gradient that descent follows.
type batches struct {
	loss    *descent.Problem // the mean over rows, in the user's units
	penalty *descent.Problem // in descent's coordinates, or nil
	// With scaling, parameter i is origin[i] plus the sum of stretch[j][i] times coordinate j.
	origin  []float64
	stretch [][]float64
}

func newBatches(f *fit.Fit) *batches {
	p, b := f.Problem, &batches{loss: f.LossOn(nil)}
	if p.Cost != b.loss.Cost {
		penalty := graph.Rewrite([]*graph.Node{p.Cost}, func(n *graph.Node) *graph.Node {
			if n.Op == graph.Mean {
				return n.Const(0)
			}
			return n
		})[0]
		b.penalty = descent.NewProblem(p.Names, p.Params, penalty, kernel.Shared{})
	}
	if !f.Spec.Scale {
		return b
	}
	ops, scope := p.Cost.Graph(), formula.Scope{}
	for i, name := range f.Model.Inputs {
		scope[name] = p.Columns[i]
	}
	b.origin = f.ToUser(make([]float64, len(p.Params)))
	for j, name := range f.Model.Params {
		scope[name] = p.Params[j]
		// The conversion is affine, and so far out its constant costs the coefficients no digits.
		const far = 0x1p200
		unit := make([]float64, len(p.Params))
		unit[j] = far
		unit = f.ToUser(unit)
		for i := range unit {
			unit[i] = (unit[i] - b.origin[i]) / far
		}
		b.stretch = append(b.stretch, unit)
	}
	loss := f.Loss.Build(ops, formula.Scope{"yhat": f.Model.Build(ops, scope), "y": p.Columns[len(f.Model.Inputs)]})
	b.loss = descent.NewProblem(p.Names, p.Params, loss.Mean(), p.Shared)
	return b
}
