package elementary

import (
	"math"

	"downhill/core/graph"
)

// ln 2 in two parts. The first is short enough that its product with any exponent is exact.
const (
	ln2High = 0x1.62e42feep-1
	ln2Low  = math.Ln2 - ln2High
)

var expSeries = series(2, 13, 1, inverseFactorial)

// splitExp writes e^(x+extra) as 2^k (1 + rest), with k + bias in the lowest bits of exponent.
func splitExp(x, extra *node, bias float64) (exponent, rest *node) {
	exponent = x.Times(math.Log2E).Plus(rounder + bias)
	k := exponent.Plus(-(rounder + bias))
	r := x.Sub(k.Times(ln2High)).Sub(k.Times(ln2Low)).Add(extra)
	return exponent, r.Add(r.Mul(r).Mul(polynomial(r, expSeries)))
}

// expandExp builds e^(x+extra) times 2^scale.
func expandExp(x, extra *node, scale float64) *node {
	exponent, rest := splitExp(x.AtLeast(x.Const(-750)).AtMost(x.Const(750)), extra, 2*1023+scale)
	// 2^k may not be a float64 when the result is, so apply it in two halves.
	half := exponent.ShiftRight(1)
	return rest.Plus(1).Mul(half.ShiftLeft(52)).Mul(exponent.SubBits(half).ShiftLeft(52))
}

// expMinusOne is e^x - 1 without cancellation, for x >= 0. It levels off at 708.
func expMinusOne(x *node) *node {
	exponent, rest := splitExp(x.AtMost(x.Const(708)), x.Const(0), 1023)
	power := exponent.ShiftLeft(52)
	return rest.Mul(power).Add(power.Plus(-1))
}

type explosive struct{}

func (explosive) Traits(*node) graph.Trait { return graph.Explosive }

type exp struct{ explosive }

// Exp returns e^x.
func Exp(x *graph.Node) *graph.Node    { return x.Call(exp{}, nil) }
func (exp) Expand(x, _ *node) *node    { return expandExp(x, x.Const(0), 0) }
func (exp) Slope(f *node, _ int) *node { return f }

type sinh struct{ explosive }

// Sinh returns the hyperbolic sine of x.
func Sinh(x *graph.Node) *graph.Node { return x.Call(sinh{}, nil) }
func (sinh) Expand(x, _ *node) *node {
	e := expMinusOne(x.Abs())
	near := e.Add(e.Div(e.Plus(1))).Times(0.5)
	return x.Abs().Below(700).Select(near, cosh{}.Expand(x, nil)).Xor(signBit(x))
}
func (sinh) Slope(f *node, _ int) *node { return Cosh(f.Args[0]) }

type cosh struct{ explosive }

// Cosh returns the hyperbolic cosine of x.
func Cosh(x *graph.Node) *graph.Node { return x.Call(cosh{}, nil) }
func (cosh) Expand(x, _ *node) *node {
	half := expandExp(x.Abs(), x.Const(0), -1) // e^x overflows before cosh does
	return half.Add(x.Const(0.25).Div(half))
}
func (cosh) Slope(f *node, _ int) *node { return Sinh(f.Args[0]) }

type tanh struct{}

// Tanh returns the hyperbolic tangent of x.
func Tanh(x *graph.Node) *graph.Node { return x.Call(tanh{}, nil) }
func (tanh) Expand(x, _ *node) *node {
	e := expMinusOne(x.Abs().Times(2))
	return e.Div(e.Plus(2)).Xor(signBit(x))
}
func (tanh) Slope(f *node, _ int) *node { return f.Args[0].Call(sechSquared{}, nil) }

// sechSquared is 1 - tanh², which as written would round to zero from 19 on.
type sechSquared struct{}

func (sechSquared) Expand(x, _ *node) *node {
	e := expMinusOne(x.Abs().Times(2))
	share := e.Plus(2).Inverse()
	return x.Abs().Above(354).Select(x.Const(0), e.Plus(1).Mul(share).Mul(share).Times(4))
}
func (sechSquared) Slope(f *node, _ int) *node { return f.Mul(Tanh(f.Args[0])).Times(-2) }

type sigmoid struct{}

// Sigmoid returns 1 / (1 + e^-x).
func Sigmoid(x *graph.Node) *graph.Node { return x.Call(sigmoid{}, nil) }
func (sigmoid) Expand(x, _ *node) *node {
	e := exp{}.Expand(x.Abs().Neg(), nil)
	return x.Below(0).Select(e, x.Const(1)).Mul(e.Plus(1).Inverse())
}
func (sigmoid) Slope(f *node, _ int) *node { return f.Mul(Sigmoid(f.Args[0].Neg())) }

type softplus struct{}

// Softplus returns ln(1 + e^x), which neither overflows nor rounds to zero early.
func Softplus(x *graph.Node) *graph.Node { return x.Call(softplus{}, nil) }
func (softplus) Expand(x, _ *node) *node {
	e := exp{}.Expand(x.Abs().Neg(), nil)
	sum := exactSum(x.Const(1), e)
	return log{}.Expand(sum.hi, nil).Add(sum.lo.Div(sum.hi)).Add(x.AtLeast(x.Const(0)))
}
func (softplus) Slope(f *node, _ int) *node { return Sigmoid(f.Args[0]) }
