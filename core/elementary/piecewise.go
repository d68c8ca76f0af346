package elementary

import "downhill/core/graph"

// Max returns the larger of a and b. At a tie each gets half of the slope, as in PyTorch.
func Max(a, b *graph.Node) *graph.Node {
	return a.Less(b).Select(b, b.Less(a).Select(a, midpoint(a, b)))
}

// Min returns the smaller of a and b. At a tie each gets half of the slope.
func Min(a, b *graph.Node) *graph.Node {
	return a.Less(b).Select(a, b.Less(a).Select(b, midpoint(a, b)))
}

func midpoint(a, b *node) *node { return a.Times(0.5).Add(b.Times(0.5)) }

// Relu returns x where it is positive, else 0. Its slope at 0 is 0.
func Relu(x *graph.Node) *graph.Node { return x.LessEq(x.Const(0)).Select(x.Const(0), x) }
