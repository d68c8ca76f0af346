package formula_test

import (
	"math"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/core/formula"
	"downhill/core/formula/formulatest"
	"downhill/core/graph"
	"downhill/core/kernel"
)

type values = map[string]float64

func read(t *testing.T, text string) *formula.Formula {
	f, err := formula.Parse(text, open)
	require.NoError(t, err, text)
	return f
}

func valueAndSlopes(f *formula.Formula, at values) []float64 {
	g, scope := graph.New(), formula.Scope{}
	var inputs []*graph.Node
	var point []float64
	for _, name := range f.Free {
		scope[name] = g.Input(name)
		inputs, point = append(inputs, scope[name]), append(point, at[name])
	}
	value := f.Build(g, scope)
	return kernel.Evaluate(kernel.Shared{}, inputs, append([]*graph.Node{value}, graph.Gradient(value, inputs)...), point)
}

func TestValuesThatOtherToolsGetWrong(t *testing.T) {
	const logLoss = "p = sigmoid(x); -y*log(p) - (1 - y)*log(1 - p)"
	for _, c := range []struct {
		text       string
		x, y, want float64
	}{
		{"-4^2", 0, 0, -16}, {"exp(-x^2 - y^2)", 1, 1, 0.135335}, {"2^3^2", 0, 0, 512}, {"4^2^-1", 0, 0, 2},
		{"x(x+3)", 2, 0, 10}, {"(2)(3)+4", 0, 0, 10}, {"xy + x + y", 2, 3, 11}, {"1/2x", 4, 0, 2}, {"1/2(x)", 4, 0, 2},
		{"(x−y)^2 + 2⋅x⋅1", 3, 1, 10}, {"2*log((4-x)/8)", 2, 0, -2.772589},
		{logLoss, 40, 1, 4.248354e-18}, {logLoss, 40, 0, 40},
		{strings.Replace(logLoss, "sigmoid(x)", "1/(1 + e^-x)", 1), 40, 1, 4.248354e-18},
		{strings.Replace(logLoss, "sigmoid(x)", "1/(exp(-x) + 1)", 1), 40, 0, 40},
	} {
		assert.InEpsilon(t, c.want, valueAndSlopes(read(t, c.text), values{"x": c.x, "y": c.y})[0], 3e-6, c.text)
	}
	assert.Equal(t, []float64{0, 0}, valueAndSlopes(read(t, "x^2"), values{"x": 0}))
	assert.Equal(t, []float64{9, -6}, valueAndSlopes(read(t, "x^2"), values{"x": -3}))
	assert.Equal(t, []float64{3, 6}, valueAndSlopes(read(t, "u = x; x*u + x*u + x*x"), values{"x": 1}))
}

func TestPrintingKeepsTheValue(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		f := read(t, formulatest.Random(r, formulatest.Wild, 3, "x", "y", "θ₀", "rate"))
		at := values{"x": r.Float64(), "y": r.NormFloat64(), "theta0": r.NormFloat64(), "rate": r.Float64()}
		want, got := valueAndSlopes(f, at)[0], valueAndSlopes(read(t, f.String()), at)[0]
		require.True(t, want == got || math.IsNaN(want) && math.IsNaN(got), "%v: %v and %v", f, want, got)
	}
}

func TestKnownNamesCanAllBeWritten(t *testing.T) {
	names := []string{"body mass", "2nd", `a"b`, "a\"`b", "x_", "θ_₀", "x__1", "w1\u0302", "größe", "面積", "データ", "m²", "sin", "e", strings.Repeat("long", 30)}
	for _, name := range names {
		f, err := formula.Parse("2*"+formula.Quote(name), formula.Vocabulary{Known: names})
		require.NoError(t, err, name)
		assert.Equal(t, []string{formula.Canonical(name)}, f.Free)
		assert.Equal(t, f.Free[0], formula.Canonical(f.Free[0]))
	}
	f, err := formula.Parse(`tv + "RADIO" + Tv`, formula.Vocabulary{Known: []string{"TV", "Radio", "Tv"}, IgnoreCase: true})
	require.NoError(t, err)
	assert.Equal(t, `TV + "Radio" + Tv`, f.String())
	assert.Equal(t, "θ₁₂", formula.Label("theta_12"))
}

func TestLimits(t *testing.T) {
	refusal := func(text string) string {
		_, err := formula.Parse(text, open)
		require.Error(t, err)
		return err.Error()
	}
	limits := formulatest.AtTheLimits()
	for name, text := range limits {
		assert.NotEmpty(t, valueAndSlopes(read(t, text), values{"x": 0.5, "y": 0.25}), name)
	}
	for _, name := range []string{"brackets", "calls", "bare calls", "signs", "tower", "roots", "fractions"} {
		assert.Contains(t, refusal("("+limits[name]+")"), "nested at most 50 deep", name)
	}
	assert.Contains(t, refusal(limits["powers"]+"+sin(x)"), "at most 500 functions")
	assert.Contains(t, refusal(limits["list"]+"^y"), "at most 500 functions")
	assert.Contains(t, refusal(strings.Repeat("q", 101)), "at most 100 characters")
	assert.Contains(t, refusal(strings.Repeat("(", formula.MaxLength)), "nested")
	assert.Contains(t, refusal(" "), "empty")
	read(t, "θ"+strings.Repeat(" ", formula.MaxLength-1))
	for _, length := range []int{formula.MaxLength + 1, 100 * formula.MaxLength} {
		assert.Contains(t, refusal(strings.Repeat("𝑥", length)), "At character 10001: A formula can be at most 10000 characters")
	}
}

func TestManualListsTheFunctionsAndLimits(t *testing.T) {
	manual, err := os.ReadFile("../../docs/formulas.md")
	require.NoError(t, err)
	assert.Contains(t, string(manual), "\n`"+strings.Join(formula.Functions(), "` `")+"`\n")
	for _, limit := range []int{formula.MaxLength, formula.MaxNesting, formula.MaxCalls} {
		assert.Contains(t, strings.ReplaceAll(string(manual), ",", ""), "| "+strconv.Itoa(limit)+" |")
	}
	_, table, _ := strings.Cut(string(manual), "| Typed | Read as |\n|---|---|\n")
	table, _, _ = strings.Cut(table, "\n\n")
	require.NotEmpty(t, table)
	for row := range strings.Lines(table) {
		cells := strings.Split(strings.ReplaceAll(row, `\|`, "|"), "`")
		assert.Equal(t, cells[3], read(t, cells[1]).String())
	}
}
