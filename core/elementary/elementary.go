// Package elementary defines sin, exp, ln and their kin, each beside its derivative.
//
// They are built from the graph's exact operations, without branches. So there is one definition
// of each, it runs in SIMD, and it gives the same bits on every machine, which Go's math does not.
package elementary

import (
	"downhill/core/graph"
	"downhill/core/words"
)

type node = graph.Node

// Restricted is a function that is not defined for every number.
type Restricted interface {
	// Refusal says why the function has no value at these arguments, or nothing if it merely overflowed.
	Refusal(a, b float64) words.Phrase
}

// rounder, added to a small number, rounds it to an integer and leaves that in the lowest bits.
const rounder = 1.5 * (1 << 52)

// polynomial builds c[0] + c[1]x + c[2]x² + … by Estrin's scheme, whose halves run side by side.
func polynomial(x *node, c []float64) *node {
	terms := make([]*node, len(c))
	for i, value := range c {
		terms[i] = x.Const(value)
	}
	for ; len(terms) > 1; x = x.Mul(x) {
		var paired []*node
		for ; len(terms) > 1; terms = terms[2:] {
			paired = append(paired, terms[0].Add(terms[1].Mul(x)))
		}
		terms = append(paired, terms...)
	}
	return terms[0]
}

// series lists coefficient(n) for n = first, first+stride, … last.
func series(first, last, stride int, coefficient func(n int) float64) []float64 {
	var c []float64
	for n := first; n <= last; n += stride {
		c = append(c, coefficient(n))
	}
	return c
}

func inverseFactorial(n int) float64 {
	product := 1.0
	for ; n > 1; n-- {
		product *= float64(n)
	}
	return 1 / product
}

// alternating gives a series the signs + + - - + + …, as in sin, cos and atan.
func alternating(coefficient func(n int) float64) func(n int) float64 {
	return func(n int) float64 {
		if n%4 >= 2 {
			return -coefficient(n)
		}
		return coefficient(n)
	}
}

func signBit(x *node) *node { return x.And(x.Graph().Bits(1 << 63)) }

// wide is a number held to twice the usual precision, as hi + lo.
type wide struct{ hi, lo *node }

// exactSum needs |a| >= |b|, or a = 0.
func exactSum(a, b *node) wide {
	sum := a.Add(b)
	return wide{sum, b.Sub(sum.Sub(a))}
}

// exactProduct is Dekker's: numbers of half the length multiply without rounding.
func exactProduct(a, b *node) wide {
	halves := func(x *node) (*node, *node) {
		hi := x.And(x.Graph().Bits(0xffff_ffff_f800_0000))
		return hi, x.Sub(hi)
	}
	ah, al := halves(a)
	bh, bl := halves(b)
	product := a.Mul(b)
	return wide{product, ah.Mul(bh).Sub(product).Add(ah.Mul(bl)).Add(al.Mul(bh)).Add(al.Mul(bl))}
}

func (a wide) times(b wide) wide {
	p := exactProduct(a.hi, b.hi)
	return wide{p.hi, p.lo.Add(a.hi.Mul(b.lo).Add(a.lo.Mul(b.hi)))}
}

// plus needs |a| >= |b|, or a = 0.
func (a wide) plus(b wide) wide {
	s := exactSum(a.hi, b.hi)
	return exactSum(s.hi, s.lo.Add(a.lo).Add(b.lo))
}
