package elementary

import (
	"math"

	"downhill/core/graph"
	"downhill/core/words"
)

var (
	sinSeries  = series(3, 17, 2, alternating(inverseFactorial))
	cosSeries  = series(2, 16, 2, alternating(inverseFactorial))
	atanSeries = series(3, 43, 2, alternating(func(n int) float64 { return 1 / float64(n) }))
)

// quarterTurns writes x as a number of quarter turns, kept in the lowest bits of quarters, plus a
// remainder within ±π/4, and returns the remainder's sine and cosine.
func quarterTurns(x *node) (quarters, sin, cos *node) {
	// π/2 in three parts. The first two are short enough to multiply by k exactly.
	const high, middle = 0x1.921fb4p0, 0x1.4442dp-24
	quarters = x.Times(2 / math.Pi).Plus(rounder)
	k := quarters.Plus(-rounder)
	r := x.Sub(k.Times(high)).Sub(k.Times(middle)).Sub(k.Times(math.Pi/2 - high - middle))
	r, quarters = x.Far(graph.FarRemainder, r), x.Far(graph.FarQuarters, quarters)
	square := r.Mul(r)
	sin = r.Add(r.Mul(square).Mul(polynomial(square, sinSeries)))
	cos = square.Mul(polynomial(square, cosSeries)).Plus(1)
	return quarters, sin, cos
}

// isOdd turns the lowest bit into a mask.
func isOdd(bits *node) *node { return bits.Const(0).SubBits(bits.And(bits.Graph().Bits(1))) }

type sin struct{}

// Sin returns the sine of x radians.
func Sin(x *graph.Node) *graph.Node { return x.Call(sin{}, nil) }
func (sin) Expand(x, _ *node) *node {
	quarters, s, c := quarterTurns(x)
	return isOdd(quarters).Select(c, s).Xor(signBit(quarters.ShiftLeft(62)))
}
func (sin) Slope(f *node, _ int) *node { return Cos(f.Args[0]) }

type cos struct{}

// Cos returns the cosine of x radians.
func Cos(x *graph.Node) *graph.Node { return x.Call(cos{}, nil) }
func (cos) Expand(x, _ *node) *node {
	quarters, s, c := quarterTurns(x)
	oneMore := quarters.SubBits(x.Graph().Bits(math.MaxUint64))
	return isOdd(quarters).Select(s, c).Xor(signBit(oneMore.ShiftLeft(62)))
}
func (cos) Slope(f *node, _ int) *node { return Sin(f.Args[0]).Neg() }

type tan struct{}

// Tan returns the tangent of x radians.
func Tan(x *graph.Node) *graph.Node    { return x.Call(tan{}, nil) }
func (tan) Expand(x, _ *node) *node    { return sin{}.Expand(x, nil).Div(cos{}.Expand(x, nil)) }
func (tan) Slope(f *node, _ int) *node { return f.Mul(f).Plus(1) }

type atan struct{}

// Atan returns the angle whose tangent is x.
func Atan(x *graph.Node) *graph.Node { return x.Call(atan{}, nil) }
func (atan) Expand(x, _ *node) *node {
	// Measure from the nearest of 0, π/4 and π/2, where the series is short.
	size, one := x.Abs(), x.Const(1)
	low, high := size.Below(math.Sqrt2-1), size.Above(math.Sqrt2+1)
	choose := func(a, b, c *node) *node { return low.Select(a, high.Select(c, b)) }
	r := choose(size, size.Plus(-1), one.Neg()).Div(choose(one, size.Plus(1), size))
	eighths := choose(x.Const(0), one, x.Const(2))
	const eighth = 0x1.921fb54442d18p-1
	square := r.Mul(r)
	rest := r.Mul(square).Mul(polynomial(square, atanSeries)).Add(eighths.Times(math.Pi/4 - eighth))
	return eighths.Times(eighth).Add(r.Add(rest)).Xor(signBit(x))
}
func (atan) Slope(f *node, _ int) *node { return f.Args[0].Mul(f.Args[0]).Plus(1).Inverse() }

// otherLeg is √(1 - x²).
func otherLeg(x *node) *node { return x.Const(1).Sub(x).Mul(x.Plus(1)).Sqrt() }

type asin struct{}

// Asin returns the angle whose sine is x.
func Asin(x *graph.Node) *graph.Node    { return x.Call(asin{}, nil) }
func (asin) Expand(x, _ *node) *node    { return atan{}.Expand(x.Div(otherLeg(x)), nil) }
func (asin) Slope(f *node, _ int) *node { return otherLeg(f.Args[0]).Inverse() }
func (asin) Refusal(float64, float64) words.Phrase {
	return words.Say("asin needs a number from -1 to 1")
}

type acos struct{}

// Acos returns the angle whose cosine is x.
func Acos(x *graph.Node) *graph.Node { return x.Call(acos{}, nil) }
func (acos) Expand(x, _ *node) *node {
	return atan{}.Expand(x.Const(1).Sub(x).Div(x.Plus(1)).Sqrt(), nil).Times(2)
}
func (acos) Slope(f *node, _ int) *node { return otherLeg(f.Args[0]).Inverse().Neg() }
func (acos) Refusal(float64, float64) words.Phrase {
	return words.Say("acos needs a number from -1 to 1")
}
