package graph

import "math"

// The builders simplify only where no bit of a finite result changes, the sign of zero apart:
// the elementary functions rely on every rounding happening as written.

func (n *Node) op(op Op, b, c *Node) *Node {
	return n.graph.intern(Node{Op: op, Args: [3]*Node{n, b, c}})
}

// commutative puts a constant, or else the older node, last, so that a+b and b+a are one node.
func commutative(a, b *Node) (*Node, *Node) {
	if b.Op != Const && (a.Op == Const || a.id < b.id) {
		return b, a
	}
	return a, b
}

// Const returns a constant in n's graph.
func (n *Node) Const(value float64) *Node { return n.graph.Const(value) }

// Add returns n + b.
func (n *Node) Add(b *Node) *Node {
	n, b = commutative(n, b)
	switch {
	case n.Op == Const:
		return n.Const(n.Value + b.Value)
	case b.Is(0):
		return n
	case b.Op == Neg:
		return n.Sub(b.Args[0])
	case n.Op == Neg:
		return b.Sub(n.Args[0])
	}
	return n.op(Add, b, nil)
}

// Sub returns n - b.
func (n *Node) Sub(b *Node) *Node {
	switch b.Op {
	case Const:
		return n.Plus(-b.Value)
	case Neg:
		return n.Add(b.Args[0])
	}
	return n.op(Sub, b, nil)
}

// Mul returns n * b.
func (n *Node) Mul(b *Node) *Node {
	n, b = commutative(n, b)
	switch {
	case n.Op == Const:
		return n.Const(n.Value * b.Value)
	case b.Is(1):
		return n
	case b.Is(-1):
		return n.Neg()
	case n.Op == Neg && b.Op == Const:
		return n.Args[0].Times(-b.Value)
	case n.Op == Neg:
		return n.Args[0].Mul(b).Neg()
	case b.Op == Neg:
		return n.Mul(b.Args[0]).Neg()
	case n.Op == Mul && n.Args[1].Is(2) && isModest(b):
		return n.Args[0].Times(2 * b.Value) // the slope of every square has this form
	case n.Op == Mul && n.Args[1].Is(2) && b.Op == Mul && isModest(b.Args[1]):
		return n.Args[0].Mul(b.Args[0].Times(2 * b.Args[1].Value)) // b is ready sooner
	}
	return n.op(Mul, b, nil)
}

func isModest(n *Node) bool { return n.Op == Const && math.Abs(n.Value) < 1e100 }

// Div returns n / b.
func (n *Node) Div(b *Node) *Node {
	if b.Op == Const {
		if n.Op == Const {
			return n.Const(n.Value / b.Value)
		}
		if fraction, exponent := math.Frexp(b.Value); fraction == 0.5 && exponent > -1000 {
			return n.Times(1 / b.Value)
		}
	}
	return n.op(Div, b, nil)
}

// Neg returns -n.
func (n *Node) Neg() *Node {
	switch n.Op {
	case Const:
		return n.Const(-n.Value)
	case Neg:
		return n.Args[0]
	}
	return n.op(Neg, nil, nil)
}

// Abs returns |n|.
func (n *Node) Abs() *Node {
	if n.Op == Neg {
		n = n.Args[0]
	}
	return n.op(Abs, nil, nil)
}

// Plus returns n + value.
func (n *Node) Plus(value float64) *Node { return n.Add(n.Const(value)) }

// Times returns n * value.
func (n *Node) Times(value float64) *Node { return n.Mul(n.Const(value)) }

// Inverse returns 1 / n.
func (n *Node) Inverse() *Node { return n.Const(1).Div(n) }

// Mean returns the average of n over the rows of a batch.
func (n *Node) Mean() *Node {
	switch {
	case !n.PerRow:
		return n
	case n.Op == Neg:
		return n.Args[0].Mean().Neg()
	}
	return n.op(Mean, nil, nil)
}

// Sqrt returns the square root of n.
func (n *Node) Sqrt() *Node { return n.op(Sqrt, nil, nil) }

// Floor returns n rounded down.
func (n *Node) Floor() *Node { return n.op(Floor, nil, nil) }

// Sign returns -1, 0 or 1, and NaN for NaN.
func (n *Node) Sign() *Node {
	return n.Above(0).Select(n.Const(1), n.Below(0).Select(n.Const(-1), n.Floor()))
}

// Less returns the mask of n < b.
func (n *Node) Less(b *Node) *Node { return n.op(Less, b, nil) }

// LessEq returns the mask of n <= b.
func (n *Node) LessEq(b *Node) *Node { return n.op(LessEq, b, nil) }

// Equal returns the mask of n == b.
func (n *Node) Equal(b *Node) *Node { return n.op(Equal, b, nil) }

// Below returns the mask of n < value.
func (n *Node) Below(value float64) *Node { return n.Less(n.Const(value)) }

// Above returns the mask of n > value.
func (n *Node) Above(value float64) *Node { return n.Const(value).Less(n) }

// Not returns the opposite of the mask n.
func (n *Node) Not() *Node { return n.Xor(n.graph.Bits(math.MaxUint64)) }

// Select returns then where the mask n holds, and otherwise elsewhere.
func (n *Node) Select(then, otherwise *Node) *Node { return n.op(Select, then, otherwise) }

// AtMost returns n, cut off above at limit. It has no derivative.
func (n *Node) AtMost(limit *Node) *Node { return n.op(AtMost, limit, nil) }

// AtLeast returns n, cut off below at limit. It has no derivative.
func (n *Node) AtLeast(limit *Node) *Node { return n.op(AtLeast, limit, nil) }

// And returns the bits set in both n and b.
func (n *Node) And(b *Node) *Node { return n.op(And, b, nil) }

// Or returns the bits set in n or b.
func (n *Node) Or(b *Node) *Node { return n.op(Or, b, nil) }

// Xor returns the bits in which n and b differ.
func (n *Node) Xor(b *Node) *Node { return n.op(Xor, b, nil) }

// SubBits subtracts b's bits from n's as integers.
func (n *Node) SubBits(b *Node) *Node { return n.op(SubBits, b, nil) }

// ShiftLeft moves n's bits up.
func (n *Node) ShiftLeft(bits int) *Node {
	return n.graph.intern(Node{Op: ShiftLeft, Args: [3]*Node{n}, Value: float64(bits)})
}

// ShiftRight moves n's bits down.
func (n *Node) ShiftRight(bits int) *Node {
	return n.graph.intern(Node{Op: ShiftRight, Args: [3]*Node{n}, Value: float64(bits)})
}

// Far returns FarRemainder or FarQuarters of the angle n.
func (n *Node) Far(op Op, near *Node) *Node { return n.op(op, near, nil) }

// Call returns f(n, b), or f(n) if b is nil.
func (n *Node) Call(f Function, b *Node) *Node {
	return n.graph.intern(Node{Op: Call, Args: [3]*Node{n, b}, Function: f})
}
