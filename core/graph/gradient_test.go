package graph_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/core/formula/formulatest"
	"downhill/core/graph"
	"downhill/core/kernel"
)

// derivatives returns a function that gives f, fx, fy, fxx, fxy, fyx and fyy at a point.
func derivatives(shared kernel.Shared, f, x, y *graph.Node) func(x, y float64) []float64 {
	by := []*graph.Node{x, y}
	slopes := graph.Gradient(f, by)
	m := kernel.NewMap(shared, by, slices.Concat([]*graph.Node{f}, slopes, graph.Gradient(slopes[0], by), graph.Gradient(slopes[1], by)))
	return func(x, y float64) []float64 { return m.At([]float64{x, y}, 7) }
}

func derivativesOf(text string) func(x, y float64) []float64 {
	g := graph.New()
	x, y := g.Input("x"), g.Input("y")
	return derivatives(kernel.Shared{}, formulatest.Build(text, x, y), x, y)
}

// compare checks each derivative whose finite difference is the same from both sides, and counts them.
func compare(t *testing.T, text string, at func(x, y float64) []float64, x, y float64) int {
	const h = 1e-6
	here, checked := at(x, y), 0
	for axis, sides := range [][2][]float64{{at(x-h, y), at(x+h, y)}, {at(x, y-h), at(x, y+h)}} {
		for of := range 3 {
			left, right := (here[of]-sides[0][of])/h, (sides[1][of]-here[of])/h
			if scale := 1 + math.Abs(left); math.Abs(left-right) < 1e-3*scale && math.Abs(here[0])+math.Abs(here[of]) < 1e3 {
				require.InDelta(t, (left+right)/2, here[1+2*of+axis], 1e-5*scale, "output %v of %v at %v, %v", 1+2*of+axis, text, x, y)
				checked++
			}
		}
	}
	return checked
}

func TestAgainstFiniteDifferences(t *testing.T) {
	const formulas = 600
	r, checked := rand.New(rand.NewPCG(1, 1)), 0
	for range formulas {
		text := formulatest.Random(r, formulatest.Smooth, 4, "x", "y")
		checked += compare(t, text, derivativesOf(text), 4*r.Float64()-2, 4*r.Float64()-2)
	}
	assert.Greater(t, checked, formulas*6*9/10)
}

func TestBranchesAgainstFiniteDifferences(t *testing.T) {
	const formulas = 600
	forms := []string{"? + ?", "?*?", "sin(?)", "abs(?)", "relu(?)", "min(?, ?)", "max(?, ?)", "floor(?)", "if(? < ?, ?, ?)",
		"if(x > 0, sqrt(x)*?, ?)", "if(y < 0, ?, ?*ln(y))", "if(x > 0, x^y, ?)", "sqrt(relu(?))", "sqrt(?^2 + ?^2)"}
	r, checked := rand.New(rand.NewPCG(2, 2)), 0
	for range formulas {
		text := formulatest.Random(r, forms, 3, "x", "y")
		checked += compare(t, text, derivativesOf(text), 4*r.Float64()-2, 4*r.Float64()-2)
	}
	assert.Greater(t, checked, formulas*6*9/10)
}

func TestMeansAgainstFiniteDifferences(t *testing.T) {
	const formulas = 200
	forms := append([]string{"relu(?)", "if(a > 0, ln(a)*?, ?)", "if(x > 0, a*sqrt(x), ?)", "if(a*y > 0, a*ln(y^2), ?)"}, formulatest.Smooth...)
	r, checked := rand.New(rand.NewPCG(3, 3)), 0
	for range formulas {
		g := graph.New()
		x, y, a := g.Input("x"), g.Input("y"), g.Column("a")
		texts := []string{formulatest.Random(r, forms, 3, "x", "y", "a"), formulatest.Random(r, forms, 3, "x", "m", "a")}
		m := g.Input("m") // a mean inside a mean, as in a variance
		inner := formulatest.Build(texts[0], x, y, a).Mean()
		cost := graph.Substitute(formulatest.Build(texts[1], x, y, m, a), []*graph.Node{m}, []*graph.Node{inner}).Mean().Add(inner.Mul(inner))
		shared := kernel.Shared{Columns: []*graph.Node{a}, Data: [][]float64{{-1.3, 0.4, 0.9, -0.2, 1.7}}}
		checked += compare(t, texts[0]+" in "+texts[1], derivatives(shared, cost, x, y), 4*r.Float64()-2, 4*r.Float64()-2)
	}
	assert.Greater(t, checked, formulas*6*9/10)
}

func TestSlopesWhereZeroMeetsInfinity(t *testing.T) {
	for _, c := range []struct {
		text string
		x, y float64
		want []float64 // the first few of f, fx, fy, fxx, fxy, fyx, fyy
	}{
		{"x^2", 0, 0, []float64{0, 0, 0, 2}},
		{"|x|^2", 0, 0, []float64{0, 0, 0, 2}},
		{"x^17 + x^1 + x^0", 0, 0, []float64{1, 1, 0, 0}},
		{"x^20", -1, 0, []float64{1, -20, 0, 380}},
		{"x^y", 0, 2, []float64{0, 0, 0, 2}},
		{"x^y", 2, 0, []float64{1, 0, math.Ln2, 0, 0.5, 0.5}},
		{"|x|^1.5", 0, 0, []float64{0, 0, 0}},
		{"(x^2 + y^2)^0.75", 0, 0, []float64{0, 0, 0}},
		{"(x^2 + y^2)^1.5", 0, 0, []float64{0, 0, 0, 0, 0, 0, 0}},
		{"cos(sqrt(x*x + 2y^2))", 0, 0, []float64{1, 0, 0}},
		{"sqrt(x^4)", 0, 0, []float64{0, 0}},
		{"if(x > 0, ln(x), y)", -1, 3, []float64{3, 0, 1, 0, 0, 0, 0}},
		{"u = sqrt(x); if(x > 0, u, 0) + if(x > 1, u*y, 0)", -1, 3, []float64{0, 0, 0, 0, 0, 0, 0}},
		{"if(x == 0, 1, sin(x)/x)", 0, 0, []float64{1, 0}},
		{"sqrt(max(x, 0))", -1, 0, []float64{0, 0, 0, 0}},
		{"1/(1 + exp(-x))", -800, 0, []float64{0, 0, 0, 0}},
		{"y/(1 + 2^x)", 2000, 1, []float64{0, 0, 0, 0}},
		{"exp(-exp(x)) + 1/cosh(x)", 800, 0, []float64{0, 0, 0}},
		{"(exp(x) - 1)^2", 0, 0, []float64{0, 0, 0, 2}},
		{"sigmoid(x) + tanh(x) + softplus(x)", 800, 0, []float64{802, 1, 0, 0}},
		{"ln(1 + exp(x))", 800, 0, []float64{800, 1, 0, 0}},

		// Kinks, as the manual lists them.
		{"abs(x) + relu(y)", 0, 0, []float64{0, 0, 0}},
		{"sqrt(x^2 + y^2)", 0, 0, []float64{0, 0, 0}},
		{"max(x, y)", 1, 1, []float64{1, 0.5, 0.5}},
		{"min(x, y)", 1, 1, []float64{1, 0.5, 0.5}},
		{"floor(x) + ceil(x) + sign(y) + (y < 0)", 1, 0, []float64{2, 0, 0}},
		{"sqrt(x)", 0, 0, []float64{0, math.Inf(1)}},
	} {
		assert.Equal(t, c.want, derivativesOf(c.text)(c.x, c.y)[:len(c.want)], c.text)
	}
}

func TestOutsideTheDomainTheSlopeIsNaN(t *testing.T) {
	for _, text := range []string{"ln(x)", "log2(x)", "sqrt(x)", "x^0.3", "asin(x)", "acos(x)"} {
		assert.True(t, math.IsNaN(derivativesOf(text)(-2, 0)[1]), text)
	}
}

func TestBranchThatNoRowTakes(t *testing.T) {
	for _, text := range []string{"if(x > 0, a*sqrt(x), y)", "if(a*x > 0, a*sqrt(x), y)"} {
		g := graph.New()
		x, y, a := g.Input("x"), g.Input("y"), g.Column("a")
		shared := kernel.Shared{Columns: []*graph.Node{a}, Data: [][]float64{{1, 3}}}
		at := derivatives(shared, formulatest.Build(text, x, y, a).Mean(), x, y)
		assert.Equal(t, []float64{5, 0, 1, 0, 0, 0, 0}, at(-4, 5), text)
		assert.Equal(t, []float64{4, 0.5, 0, -0.0625, 0, 0, 0}, at(4, 5), text)
	}
}

func TestSimplifyingChangesNoBit(t *testing.T) {
	type term struct {
		node  *graph.Node
		value float64
	}
	r := rand.New(rand.NewPCG(4, 4))
	for range 1000 {
		g := graph.New()
		inputs, point := []*graph.Node{g.Input("x"), g.Input("y")}, []float64{r.NormFloat64(), r.NormFloat64()}
		terms := []term{{inputs[0], point[0]}, {inputs[1], point[1]}}
		for _, value := range []float64{0, 1, -1, 2, 0.3} {
			terms = append(terms, term{g.Const(value), value})
		}
		var outputs []*graph.Node
		var want []float64
		for len(want) < 20 {
			a, b := terms[r.IntN(len(terms))], terms[r.IntN(len(terms))]
			next := []term{
				{a.node.Add(b.node), a.value + b.value}, {a.node.Sub(b.node), a.value - b.value}, {a.node.Mul(b.node), a.value * b.value},
				{a.node.Div(b.node), a.value / b.value}, {a.node.Neg(), -a.value}, {a.node.Abs(), math.Abs(a.value)}, {a.node.Times(2), 2 * a.value},
			}[r.IntN(7)]
			if math.Abs(next.value) < 1e30 {
				terms, outputs, want = append(terms, next), append(outputs, next.node), append(want, next.value)
			}
		}
		require.Equal(t, want, kernel.Evaluate(kernel.Shared{}, inputs, outputs, point))
	}
}
