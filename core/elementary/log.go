package elementary

import (
	"math"

	"downhill/core/graph"
	"downhill/core/words"
)

// ln m = 2s + 2s³/3 + 2s⁵/5 + …, where s = (m-1)/(m+1).
var logSeries = series(3, 25, 2, func(n int) float64 { return 2 / float64(n) })

// splitLog writes a positive, finite x as 2^k m, with m between √½ and √2.
func splitLog(x *node) (k, m *node) {
	g := x.Graph()
	subnormal := x.Below(0x1p-1022)
	x = subnormal.Select(x.Times(0x1p54), x)
	shifted := x.SubBits(g.Bits(math.Float64bits(math.Sqrt2/2) - math.Float64bits(1)))
	m = shifted.And(g.Bits(1<<52 - 1)).SubBits(g.Bits(-math.Float64bits(math.Sqrt2 / 2)))
	k = shifted.ShiftRight(52).Or(g.Const(0x1p52)).Plus(-(0x1p52 + 1023))
	return k.Sub(subnormal.And(g.Const(54))), m
}

// withLogLimits replaces value by the logarithm of zero, a negative number, infinity or NaN.
func withLogLimits(x, value *node) *node {
	limit := x.Equal(x.Const(0)).Select(x.Const(math.Inf(-1)), x.Or(x.Below(0)))
	return x.Above(0).And(x.Below(math.Inf(1))).Select(value, limit)
}

// wideLog is ln x to about 65 bits, because a power multiplies its error by up to 745.
func wideLog(x *node) wide {
	k, m := splitLog(x)
	f, denominator := m.Plus(-1), exactSum(x.Const(1), m)
	s := wide{hi: f.Div(denominator.hi)}
	back := exactProduct(s.hi, denominator.hi)
	s.lo = f.Sub(back.hi).Sub(back.lo).Sub(s.hi.Mul(denominator.lo)).Div(denominator.hi)

	const twoThirds = 0x1.5555555555555p-1
	square := s.times(s)
	factor := exactSum(x.Const(twoThirds), square.hi.Mul(polynomial(square.hi, logSeries[1:])))
	factor.lo = factor.lo.Plus(2.0/3 - twoThirds)
	logM := wide{s.hi.Times(2), s.lo.Times(2)}.plus(square.times(s).times(factor))
	return wide{k.Times(ln2High), k.Times(ln2Low)}.plus(logM)
}

// logSlope is 1/x, but NaN below zero, so that a ball which leaves the domain is noticed.
func logSlope(x *node) *node { return x.Below(0).Select(x.Const(math.NaN()), x).Inverse() }

type log struct{}

// Log returns the natural logarithm of x. It spots the usual ways to write log loss, and keeps
// them exact where the sigmoid would round to 0 or 1.
func Log(x *graph.Node) *graph.Node {
	a, b := x.Args[0], x.Args[1]
	if z := Logit(x); z != nil {
		return Softplus(z.Neg()).Neg()
	}
	if x.Op == graph.Sub && a.Is(1) && Logit(b) != nil {
		return Softplus(Logit(b)).Neg()
	}
	if z := softplusArgument(x); z != nil {
		return Softplus(z)
	}
	return x.Call(log{}, nil)
}

// Logit returns z if x is sigmoid(z) or 1/(1 + exp(-z)), else nil.
func Logit(x *graph.Node) *graph.Node {
	if x.Function == (sigmoid{}) {
		return x.Args[0]
	}
	if x.Op == graph.Div && x.Args[0].Is(1) {
		if z := softplusArgument(x.Args[1]); z != nil {
			return z.Neg()
		}
	}
	return nil
}

// softplusArgument returns z if x is 1 + exp(z), else nil.
func softplusArgument(x *node) *node {
	if x.Op == graph.Add && x.Args[1].Is(1) && x.Args[0].Function == (exp{}) {
		return x.Args[0].Args[0]
	}
	return nil
}

func (log) Expand(x, _ *node) *node {
	k, m := splitLog(x)
	f := m.Plus(-1)
	s := f.Div(m.Plus(1))
	square, halfF2 := s.Mul(s), f.Mul(f).Times(0.5)
	// 2s = f - f²/2 + s f²/2, which leaves only small terms to carry the rounding of s.
	small := s.Mul(halfF2.Add(square.Mul(polynomial(square, logSeries[:10])))).Add(k.Times(ln2Low))
	return withLogLimits(x, k.Times(ln2High).Add(f.Sub(halfF2.Sub(small))))
}
func (log) Slope(f *node, _ int) *node { return logSlope(f.Args[0]) }
func (log) Refusal(float64, float64) words.Phrase {
	return words.Say("a logarithm needs a positive number")
}

// scaledLog is ln x times hi + lo, precise enough that log10(1000) is 3.
type scaledLog struct {
	log
	hi, lo float64
}

// Log2 returns the logarithm of x to base 2.
func Log2(x *graph.Node) *graph.Node {
	const hi = 0x1.71547652b82fep0
	return x.Call(scaledLog{hi: hi, lo: math.Log2E - hi}, nil)
}

// Log10 returns the logarithm of x to base 10.
func Log10(x *graph.Node) *graph.Node {
	const hi = 0x1.bcb7b1526e50ep-2
	return x.Call(scaledLog{hi: hi, lo: math.Log10E - hi}, nil)
}

func (l scaledLog) Expand(x, _ *node) *node {
	product := wideLog(x).times(wide{x.Const(l.hi), x.Const(l.lo)})
	return withLogLimits(x, product.hi.Add(product.lo))
}
func (l scaledLog) Slope(f *node, _ int) *node { return logSlope(f.Args[0]).Times(l.hi) }
