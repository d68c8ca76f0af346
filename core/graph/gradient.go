package graph

import (
	"math"
	"slices"
)

// adjoint is the derivative of the output by one node. Where the mask guard does not hold, the node
// lies on a branch not taken and the derivative is zero, even if value is NaN there. So
// if(x > 0, ln(x), 0) has slope 0 at -1.
type adjoint struct {
	value, guard *Node
	damped       bool // it came through a divisor or a function, which may make an infinity finite
}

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
	a.guard = mask
	return a
}

func (a adjoint) plus(b adjoint) adjoint {
	damped := a.damped || b.damped
	switch {
	case a.value == nil:
		return b
	case a.guard == b.guard:
		return adjoint{a.value.Add(b.value), a.guard, damped}
	case a.guard == nil || b.guard == nil:
		return adjoint{a.node().Add(b.node()), nil, damped}
	}
	return adjoint{a.node().Add(b.node()), a.guard.Or(b.guard), damped}
}

// mean gathers the rows' shares for a node that they have in common. Unless that is an input, the
// guard must live on: it holds if it does for any row.
func (a adjoint) mean(to *Node) adjoint {
	gathered := adjoint{value: a.node().Mean(), damped: a.damped}
	if a.guard != nil && to.Op != Input {
		gathered.guard = a.guard.Select(to.Const(1), to.Const(0)).Mean().Above(0)
	}
	return gathered
}

// Gradient builds the derivative of output by each of the given nodes, in one reverse pass.
// The derivatives are ordinary nodes, so they can be differentiated in turn.
func Gradient(output *Node, by []*Node) []*Node {
	g := output.graph
	order := Order(output)
	varies, squares := NewTable[bool](g), NewTable[bool](g)
	for _, n := range by {
		varies.Set(n, true)
	}
	for _, n := range order {
		if slices.ContainsFunc(n.Operands(), varies.Get) {
			varies.Set(n, true)
		}
		squares.Set(n, isSumOfSquares(n, squares))
	}

	adjoints := NewTable[adjoint](g)
	adjoints.Set(output, adjoint{value: g.Const(1)})
	for _, n := range slices.Backward(order) {
		for i, arg := range n.Operands() {
			if from := adjoints.Get(n); from.value != nil && varies.Get(arg) {
				if share := chain(n, i, from); share.value != nil {
					if (n.Op == Sqrt || n.has(SteepAtZero)) && squares.Get(arg) {
						share = share.only(arg.Equal(g.Const(0)).Not()) // the tip of a cone is flat, like that of abs
					}
					if n.PerRow && !arg.PerRow {
						share = share.mean(arg)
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

// isSumOfSquares reports whether n's form shows that it is at its lowest wherever it is 0, and may be 0.
func isSumOfSquares(n *Node, known Table[bool]) bool {
	a, b := n.Args[0], n.Args[1]
	switch n.Op {
	case Add:
		return known.Get(a) && known.Get(b)
	case Mul, Div:
		return n.Op == Mul && a == b || known.Get(a) && (known.Get(b) || b.Op == Const && b.Value > 0)
	case Mean, Sqrt:
		return known.Get(a)
	}
	return n.Op == Abs || n.has(NeverNegative)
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
		slope, zero := n.Function.Slope(n, arg), n.Const(0)
		if d = d.Mul(slope); from.damped && n.has(Explosive) { // 1/(1 + exp(x)) is flat where exp overflows
			d = from.value.Equal(zero).And(slope.Abs().Above(math.MaxFloat64)).Select(zero, d)
		}
	case n.Op == Select && arg == 1:
		return from.only(a)
	case n.Op == Select && arg == 2:
		return from.only(a.Not())
	default:
		return adjoint{}
	}
	return adjoint{d, from.guard, from.damped || n.Op == Call || n.Op == Div && arg == 1}
}

// Dot builds the sum of a[i] * b[i].
func Dot(a, b []*Node) *Node {
	sum := a[0].Mul(b[0])
	for i := 1; i < len(a); i++ {
		sum = sum.Add(a[i].Mul(b[i]))
	}
	return sum
}
