package elementary_test

import (
	"math"
	"math/big"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"

	"downhill/core/formula/formulatest"
	"downhill/core/graph"
	"downhill/core/kernel"
)

const mostUlps = 4

// ulps counts the float64s from a to b. A NaN is infinitely far from any number.
func ulps(a, b float64) float64 {
	if math.IsNaN(a) != math.IsNaN(b) {
		return math.Inf(1)
	} else if math.IsNaN(a) {
		return 0
	}
	p, q := math.Float64bits(math.Abs(a)), math.Float64bits(math.Abs(b))
	if math.Signbit(a) != math.Signbit(b) {
		return float64(p + q)
	}
	return float64(max(p, q) - min(p, q))
}

func evaluate(text string, xs, ys []float64) []float64 {
	g, results := graph.New(), make([]float64, len(xs))
	inputs := []*graph.Node{g.Input("x"), g.Input("y")}
	kernel.NewMap(kernel.Shared{}, inputs, []*graph.Node{formulatest.Build(text, inputs...)}).Run([][]float64{xs, ys}, [][]float64{results})
	return results
}

var special = []float64{0, 5e-324, 1e-310, 0x1p-1022, 1e-17, 0.5, 1, 2, 3, 2.5, 10, 1000, 0x1p53, 0x1p53 - 1, 1e300, math.MaxFloat64, math.Inf(1), math.NaN()}

// wholeRange has the special values, the seams of the definitions, and n numbers of each of several kinds.
func wholeRange(n int) []float64 {
	r := rand.New(rand.NewPCG(1, 1))
	xs := append([]float64{math.Sqrt2, math.Sqrt2 / 2, math.Sqrt2 - 1, math.Sqrt2 + 1, graph.FarAngle, 354, 700, 708, 709.782712893384, 710.4, 745.1332191019411, 750}, special...)
	for _, x := range xs {
		xs = append(xs, math.Nextafter(x, 0), math.Nextafter(x, math.Inf(1)))
	}
	for range n {
		xs = append(xs, math.Float64frombits(r.Uint64()), math.Float64frombits(r.Uint64()>>(12+r.IntN(50))), r.Float64(), 10*r.Float64(), 760*r.Float64(),
			math.Ldexp(r.Float64(), r.IntN(100)-50), 1+math.Ldexp(r.NormFloat64(), -r.IntN(50)), float64(r.Int64N(1<<r.IntN(40)))*(math.Pi/2))
	}
	for _, x := range xs {
		xs = append(xs, -x)
	}
	return xs
}

func worst(xs, got []float64, want func(i int) float64) (distance, at float64) {
	for i, x := range xs {
		if d := ulps(got[i], want(i)); d > distance {
			distance, at = d, x
		}
	}
	return distance, at
}

// nearOverflow stands in for Go's function where that overflows too soon, as its assembly for exp does.
func nearOverflow(f func(float64) float64, share float64) func(float64) float64 {
	return func(x float64) float64 {
		if y := f(x); !math.IsInf(y, 0) || math.Abs(x) > 711 {
			return y
		}
		return math.Copysign(rounded(product(bigExp(exact(math.Abs(x))), exact(share))), f(x))
	}
}

// goLog avoids subnormals, which Go's assembly for log takes for normal numbers.
func goLog(x float64) float64 {
	if 0 < x && x < 0x1p-1022 {
		return math.Log(x*0x1p54) - 54*math.Ln2
	}
	return math.Log(x)
}

func TestAgainstGo(t *testing.T) {
	xs := wholeRange(10_000)
	for text, want := range map[string]func(float64) float64{
		"atan(x)": math.Atan, "ln(x)": goLog, "tanh(x)": math.Tanh,
		"exp(x)": nearOverflow(math.Exp, 1), "sinh(x)": nearOverflow(math.Sinh, 0.5), "cosh(x)": nearOverflow(math.Cosh, 0.5),
		"sqrt(x)": math.Sqrt, "abs(x)": math.Abs, "floor(x)": math.Floor, "ceil(x)": math.Ceil,
		"relu(x)": func(x float64) float64 { return max(x, 0) }, "min(x, 1)": func(x float64) float64 { return min(x, 1) },
		// Go's Asin and Acos lose digits near ±1, and these forms do not.
		"asin(x)":     func(x float64) float64 { return math.Atan2(x, math.Sqrt((1-x)*(1+x))) },
		"acos(x)":     func(x float64) float64 { return math.Atan2(math.Sqrt((1-x)*(1+x)), x) },
		"sigmoid(x)":  func(x float64) float64 { return math.Exp(min(x, 0)) / (1 + math.Exp(-math.Abs(x))) },
		"softplus(x)": func(x float64) float64 { return max(x, 0) + math.Log1p(math.Exp(-math.Abs(x))) },
	} {
		distance, at := worst(xs, evaluate(text, xs, xs), func(i int) float64 { return want(xs[i]) })
		t.Logf("%v: %v ulp", text, distance)
		assert.LessOrEqual(t, distance, float64(mostUlps), "%v at %v", text, at)
	}
}

// Go's reduction of a far angle loses digits near a multiple of π/2, so there the truth is the judge.
func TestAngles(t *testing.T) {
	var near, far []float64
	for _, x := range append(wholeRange(4000), math.Ldexp(6381956970095103, 797)) { // the nearest of all to a multiple
		if math.Abs(x) >= graph.FarAngle && !math.IsInf(x, 0) {
			far = append(far, x)
		} else if runtime.GOARCH != "arm64" || math.Abs(x) < 1 || !(math.Abs(math.Sin(2*x)) < 1e-6) { // where Go fuses, it rounds these otherwise
			near = append(near, x)
		}
	}
	for text, c := range map[string]struct {
		inGo  func(float64) float64
		truth func(sin, cos *big.Float) *big.Float
	}{
		"sin(x)": {math.Sin, func(sin, _ *big.Float) *big.Float { return sin }},
		"cos(x)": {math.Cos, func(_, cos *big.Float) *big.Float { return cos }},
		"tan(x)": { // Go's Tan drops the cubic term too soon, below 1e-7
			func(x float64) float64 { return math.Sin(x) / math.Cos(x) }, quotient},
	} {
		distance, at := worst(near, evaluate(text, near, near), func(i int) float64 { return c.inGo(near[i]) })
		t.Logf("%v: %v ulp", text, distance)
		assert.LessOrEqual(t, distance, float64(mostUlps), "%v at %v", text, at)
		measure(t, text, far, far, func(x, _ float64) float64 { return rounded(c.truth(trueSinCos(x))) }, func(x, _ float64) float64 { return c.inGo(x) })
	}
}

func TestSpecialPowers(t *testing.T) {
	var xs, ys []float64
	for _, x := range special {
		for _, y := range special {
			xs, ys = append(xs, x, -x, x, -x), append(ys, y, y, -y, -y)
		}
	}
	for i, got := range evaluate("x^y", xs, ys) {
		assert.LessOrEqual(t, ulps(got, truePower(xs[i], ys[i])), 1.0, "%v^%v is not %v", xs[i], ys[i], got)
	}
}

func TestExactAnswers(t *testing.T) {
	for text, want := range map[string]float64{
		"log10(1000x)": 3, "log2(x/8)": -3, "ln(x)": 0, "ln(e*x)": 1, "exp(x - 1)": 1, "cos(pi*x)": -1, "sin(pi*x/2)": 1,
		"(2x)^(10x)": 1024, "(10x)^(3x)": 1000, "(-2x)^(3x)": -8, "(9x)^(x/2)": 3, "(3x)^(2x)": 9, "sigmoid(x - 1)": 0.5, "sign(-3x)": -1,
	} {
		assert.Equal(t, []float64{want}, evaluate(text, []float64{1}, []float64{0}), text)
	}
}
