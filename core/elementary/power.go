package elementary

import (
	"math"

	"downhill/core/graph"
	"downhill/core/words"
)

// Pow returns x^y.
func Pow(x, y *graph.Node) *graph.Node {
	switch {
	case y.Is(0):
		return x.Const(1)
	case y.Is(1):
		return x
	case y.Is(0.5):
		return x.Sqrt()
	case x.Is(math.E):
		return Exp(y)
	case y.Op == graph.Const && y.Value == math.Floor(y.Value) && -2 <= y.Value && y.Value <= 16:
		if x.Op == graph.Abs && int(y.Value)%2 == 0 { // it has no kink, and its curvature at 0 should show that
			x = x.Args[0]
		}
		if x.Op == graph.Const {
			return wholePower(y.Value).Expand(x, nil)
		}
		return x.Call(wholePower(y.Value), nil)
	}
	return x.Call(power{}, y)
}

// wholePower multiplies by repeated squaring, which is far quicker than going by logarithms.
type wholePower int

func (n wholePower) Expand(x, _ *node) *node {
	if n < 0 {
		n, x = -n, x.Inverse()
	}
	product := x.Const(1)
	for ; n > 0; n, x = n/2, x.Mul(x) {
		if n%2 == 1 {
			product = product.Mul(x)
		}
	}
	return product
}

func (n wholePower) Slope(f *node, _ int) *node {
	return Pow(f.Args[0], f.Const(float64(n-1))).Times(float64(n))
}

func (n wholePower) Traits(*node) graph.Trait {
	if n%2 == 0 {
		return graph.NeverNegative
	}
	return 0
}

func (wholePower) Refusal(x, _ float64) words.Phrase { return power{}.Refusal(math.Abs(x), 0) }

type power struct{}

func (power) Expand(x, y *node) *node {
	zero, one, size := x.Const(0), x.Const(1), x.Abs()
	logarithm := wideLog(size)
	logarithm.hi = withLogLimits(size, logarithm.hi)
	exponent := logarithm.times(wide{y, zero})
	value := expandExp(exponent.hi, exponent.hi.Abs().Below(750).And(exponent.lo), 0)

	whole := y.Equal(y.Floor())
	odd := whole.And(y.Times(0.5).Floor().Less(y.Times(0.5)))
	isOne := y.Equal(zero).Or(x.Equal(one)).Or(size.Equal(one).And(whole))
	value = isOne.Select(one, value).Xor(odd.And(signBit(x)))
	return value.Or(x.Below(0).And(x.Above(math.Inf(-1))).And(whole.Not())) // a set mask is a NaN
}

func (power) Slope(f *node, arg int) *node {
	x, y, zero := f.Args[0], f.Args[1], f.Const(0)
	if arg == 0 {
		slope := y.Mul(Pow(x, y.Plus(-1)))
		if y.Op == graph.Const {
			return slope
		}
		return y.Equal(zero).And(x.Equal(zero)).Select(zero, slope)
	}
	return f.Equal(zero).Select(zero, f.Mul(Log(x)))
}

func (power) Traits(f *node) graph.Trait {
	switch y := f.Args[1]; {
	case y.Op != graph.Const:
		return graph.Explosive
	case 0 < y.Value && y.Value < 1:
		return graph.SteepAtZero
	}
	return 0
}

func (power) Refusal(x, y float64) words.Phrase {
	switch {
	case x == 0:
		return words.Say("zero has no negative power")
	case x < 0 && y != math.Floor(y):
		return words.Say("a negative number has no fractional power")
	}
	return words.Phrase{}
}
