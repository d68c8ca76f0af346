package graph

import "slices"

// adjoint is the derivative of the output by one node. Where the mask guard does not hold, the node
// lies on a branch not taken and the derivative is zero, even if value is NaN there. So
// if(x > 0, ln(x), 0) has slope 0 at -1.
type adjoint struct{ value, guard *Node }

func (a adjoint) node() *Node {
	if a.guard == nil {
		return a.value
	}
	return a.guard.Select(a.value, a.value.Const(0))
}

func (a adjoint) only(mask *Node) adjoint {
	if a.guard != nil {
		mask = a.guard.And(mask)
	}
	return adjoint{a.value, mask}
}

func (a adjoint) plus(b adjoint) adjoint {
	switch {
	case a.value == nil:
		return b
	case a.guard == b.guard:
		return adjoint{a.value.Add(b.value), a.guard}
	case a.guard == nil || b.guard == nil:
		return adjoint{a.node().Add(b.node()), nil}
	}
	return adjoint{a.node().Add(b.node()), a.guard.Or(b.guard)}
}

// Gradient builds the derivative of output by each of the given nodes, in one reverse pass.
// The derivatives are ordinary nodes, so they can be differentiated in turn.
func Gradient(output *Node, by []*Node) []*Node {
	g := output.graph
	order := Order(output)
	varies := NewTable[bool](g)
	for _, n := range by {
		varies.Set(n, true)
	}
	for _, n := range order {
		if slices.ContainsFunc(n.Operands(), varies.Get) {
			varies.Set(n, true)
		}
	}

	adjoints := NewTable[adjoint](g)
	adjoints.Set(output, adjoint{value: g.Const(1)})
	for _, n := range slices.Backward(order) {
		for i, arg := range n.Operands() {
			if from := adjoints.Get(n); from.value != nil && varies.Get(arg) {
				if share := chain(n, i, from); share.value != nil {
					if n.PerRow && !arg.PerRow {
						share = adjoint{value: share.node().Mean()}
					}
					adjoints.Set(arg, adjoints.Get(arg).plus(share))
				}
			}
		}
	}

	gradient := make([]*Node, len(by))
	for i, n := range by {
		gradient[i] = g.Const(0)
		if a := adjoints.Get(n); a.value != nil {
			gradient[i] = a.node()
		}
	}
	return gradient
}

// chain passes n's adjoint on to its argument number arg. Operations not listed are flat.
func chain(n *Node, arg int, from adjoint) adjoint {
	d, a, b := from.value, n.Args[0], n.Args[1]
	switch {
	case n.Op == Add, n.Op == Mean, n.Op == Sub && arg == 0:
	case n.Op == Sub, n.Op == Neg:
		d = d.Neg()
	case n.Op == Mul:
		d = d.Mul(n.Args[1-arg])
	case n.Op == Div && arg == 0:
		d = d.Div(b)
	case n.Op == Div:
		d = d.Mul(n).Div(b).Neg()
	case n.Op == Abs:
		d = d.Mul(a.Sign())
	case n.Op == Sqrt:
		d = d.Div(n.Times(2))
	case n.Op == Call:
		d = d.Mul(n.Function.Slope(n, arg))
	case n.Op == Select && arg == 1:
		return from.only(a)
	case n.Op == Select && arg == 2:
		return from.only(a.Not())
	default:
		return adjoint{}
	}
	return adjoint{d, from.guard}
}

// Dot builds the sum of a[i] * b[i].
func Dot(a, b []*Node) *Node {
	sum := a[0].Mul(b[0])
	for i := 1; i < len(a); i++ {
		sum = sum.Add(a[i].Mul(b[i]))
	}
	return sum
}
