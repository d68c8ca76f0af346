package elementary_test

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
)

// Go's Pow, Log2 and Log10 are many ulp out in places, so these tests measure against 160 bits.

func exact(x float64) *big.Float          { return new(big.Float).SetPrec(160).SetFloat64(x) }
func product(a, b *big.Float) *big.Float  { return new(big.Float).Mul(a, b) }
func quotient(a, b *big.Float) *big.Float { return new(big.Float).Quo(a, b) }

func rounded(x *big.Float) float64 {
	value, _ := x.Float64()
	return value
}

func bigExp(x *big.Float) *big.Float {
	const halvings = 24
	small, sum := new(big.Float).SetMantExp(x, -halvings), exact(1)
	for n := 10.0; n > 0; n-- {
		sum.Add(exact(1), quotient(product(sum, small), exact(n)))
	}
	for range halvings {
		sum.Mul(sum, sum)
	}
	return sum
}

// bigLog takes one step of Halley's method, which triples the digits.
func bigLog(x float64) *big.Float {
	guess := exact(goLog(x))
	back := bigExp(guess)
	step := quotient(new(big.Float).Sub(exact(x), back), new(big.Float).Add(exact(x), back))
	return guess.Add(guess, product(step, exact(2)))
}

func truePower(x, y float64) float64 {
	rough, exponent := math.Pow(x, y), y*goLog(math.Abs(x))
	switch {
	case math.IsNaN(rough) || x == 0 || math.IsInf(x, 0) || math.IsNaN(exponent):
		return rough
	case math.Abs(exponent) > 800:
		return math.Copysign(math.Exp(exponent), rough)
	}
	return math.Copysign(rounded(bigExp(product(bigLog(math.Abs(x)), exact(y)))), rough)
}

// quarterTurn is π/2 to enough bits for any angle, by Gauss and Legendre's iteration.
var quarterTurn = func() *big.Float {
	long := func(x float64) *big.Float { return exact(x).SetPrec(1300) }
	a, b, rest := long(1), long(0).Sqrt(long(0.5)), long(0.25)
	for weight := 1.0; weight < 2000; weight *= 2 {
		gap := product(long(0).Sub(a, b), long(0.5))
		a, b = long(0).Sub(a, gap), long(0).Sqrt(product(a, b))
		rest.Sub(rest, product(product(gap, gap), long(weight)))
	}
	return quotient(product(a, a), product(rest, long(2)))
}()

func trueSinCos(x float64) (sin, cos *big.Float) {
	turns := quotient(exact(x), quarterTurn)
	whole, _ := new(big.Float).Add(turns, exact(math.Copysign(0.5, x))).Int(nil)
	rest := product(turns.Sub(turns, new(big.Float).SetInt(whole)), quarterTurn).SetPrec(160)
	square, sin, cos := product(rest, rest), exact(1), exact(1)
	for n := 22.0; n > 0; n -= 2 {
		sin.Sub(exact(1), quotient(product(sin, square), exact(n*(n+1))))
		cos.Sub(exact(1), quotient(product(cos, square), exact(n*(n-1))))
	}
	sin.Mul(sin, rest)
	for range whole.Mod(whole, big.NewInt(4)).Int64() {
		sin, cos = cos, sin.Neg(sin)
	}
	return sin, cos
}

// measure logs how far our results and Go's are from the truth at worst, and checks ours.
func measure(t *testing.T, text string, xs, ys []float64, truth, inGo func(x, y float64) float64) {
	want, theirs := make([]float64, len(xs)), make([]float64, len(xs))
	for i := range xs {
		want[i], theirs[i] = truth(xs[i], ys[i]), inGo(xs[i], ys[i])
	}
	ours, at := worst(xs, evaluate(text, xs, ys), func(i int) float64 { return want[i] })
	gos, _ := worst(xs, theirs, func(i int) float64 { return want[i] })
	t.Logf("%v: ours %v ulp, Go's %v ulp", text, ours, gos)
	assert.LessOrEqual(t, ours, float64(mostUlps), "%v at %v", text, at)
}

func TestPowersAgainstTheTruth(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	var xs, ys []float64
	for _, x := range wholeRange(500) {
		y := (1500*r.Float64() - 770) / goLog(math.Abs(x)) // so that the results cover the whole range
		if x < 0 {
			y = math.Round(y)
		}
		if math.Abs(x) >= 0x1p-1022 {
			xs, ys = append(xs, x), append(ys, y)
		}
	}
	measure(t, "x^y", xs, ys, truePower, math.Pow)
	for i := range xs {
		xs[i], ys[i] = 10*r.Float64(), 20*r.Float64()-10
	}
	measure(t, "pow(x, y)", xs, ys, truePower, math.Pow)
}

func TestLogarithmsAgainstTheTruth(t *testing.T) {
	xs := wholeRange(400)
	for base, inGo := range map[float64]func(float64) float64{2: math.Log2, 10: math.Log10} {
		measure(t, fmt.Sprintf("log%v(x)", base), xs, xs, func(x, _ float64) float64 {
			if !(x > 0) || math.IsInf(x, 0) {
				return inGo(x)
			}
			return rounded(quotient(bigLog(x), bigLog(base)))
		}, func(x, _ float64) float64 { return inGo(x) })
	}
}

// Small whole powers are products, here and in Go, so they share Go's rounding.
func TestWholePowersAgainstGo(t *testing.T) {
	xs := wholeRange(2000)
	for n := -3.0; n <= 16; n++ {
		got := evaluate(fmt.Sprintf("x^%v", n), xs, xs)
		distance, at := worst(xs, got, func(i int) float64 { return math.Pow(xs[i], n) })
		fromTruth, _ := worst(xs[:800], got, func(i int) float64 { return truePower(xs[i], n) })
		t.Logf("x^%v: %v ulp from Go, %v from the truth", n, distance, fromTruth)
		assert.LessOrEqual(t, distance, float64(mostUlps), "x^%v at %v", n, at)
	}
}
