package backprop

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/core/descent"
	"downhill/core/figure"
	"downhill/core/fit"
	"downhill/core/formula"
	"downhill/core/graph"
	"downhill/core/kernel"
	"downhill/core/palette"
	"downhill/core/surface"
	"downhill/core/table"
)

var lecture = fit.Examples()[1]

func ofCost(t *testing.T, cost string) *Graph {
	p, err := descent.Parse(cost, nil)
	require.NoError(t, err)
	return OfCost(p)
}

func ofFit(t *testing.T, csv string, spec fit.Spec) *Graph {
	data, err := table.Read([]byte(csv), table.Options{})
	require.NoError(t, err)
	f, err := fit.New(data, spec)
	require.NoError(t, err)
	return OfFit(f)
}

func outline(g *Graph) string {
	var lines []string
	for _, n := range g.Nodes {
		var from []string
		for _, e := range n.Edges {
			from = append(from, e.From.Name)
		}
		if from != nil {
			lines = append(lines, strings.Join(from, " ")+" > "+n.Name)
		}
	}
	return strings.Join(lines, "; ")
}

func TestGraphsHaveMeaningfulNodes(t *testing.T) {
	assert.Equal(t, "w1 x1 w2 x2 b > yhat; yhat y > L", outline(ofFit(t, lecture.CSV, lecture.Spec)))
	assert.Equal(t, "b1 w1 x > h1; b2 w2 x > h2; b3 w3 x > h3; c v1 h1 v2 h2 v3 h3 > yhat; yhat y > L",
		outline(ofFit(t, "x,y\n1,2\n2,3\n4,1", fit.Spec{Model: "network"})))
	assert.Equal(t, "r L y > yhat; yhat y′ > r′; r′ yhat y′ > L′", outline(ofFit(t, "y,z\n1,2\n2,3\n4,1", fit.Spec{Model: "r + L*y", Loss: "huber"})))
	for cost, want := range map[string]string{
		"(x^2 + y - 11)^2 + (x + y^2 - 7)^2": "x y > u1; x y > u2; u1 u2 > J",
		"k = 3; x^2/k + y^2":                 "x > u1; y > u2; u1 u2 > J",
		"(u1 - 1)^2 + sin(u1 - 1)":           "u1 > u2; u2 > J",
		"a = x^2; b = y; a = a*x; f = a + y": "x > a; a x > a′; a′ y > f",
		"J(theta) = theta^2":                 "theta > J",
	} {
		assert.Equal(t, want, outline(ofCost(t, cost)), cost)
	}
}

func manyGraphs(t *testing.T) []*Graph {
	var graphs []*Graph
	var wide, long []string
	for i := range 40 {
		wide, long = append(wide, fmt.Sprintf("(p%v - %v)^2", i, i)), append(long, "x = sin(x) + y")
	}
	costs := []string{"a = -x; b = a*y; c = b; c - a + b^3", "J(x, y) = x^2", "k = 1 + 2; x*k", "abs(x - y) + relu(x*y + 1) + max(x, y)",
		"ln(x^2 + 1)*tanh(y - x)/(2 + y^2)^x", strings.Join(wide, " + "), "x = z; " + strings.Join(long, "; ")}
	for _, s := range surface.All {
		costs = append(costs, s.Formula(0))
	}
	for _, cost := range costs {
		graphs = append(graphs, ofCost(t, cost))
	}
	const csv = "size,age of the house,y\n4,1,1\n2,3,0\n1,0,1\n3,2,0\n1,4,0\n2,1,1\n0,1,0\n3,3,1\n"
	for _, spec := range []fit.Spec{{}, {Model: "polynomial", Loss: "huber"}, {Model: "logistic"}, {Model: "network", Loss: "absolute"},
		{Model: "b1*(1 - exp(-b2*size))"}, {Model: "a*size^2 + b + size", Loss: "-(yhat - y)^2"}} {
		graphs = append(graphs, ofFit(t, csv, spec))
		spec.Scale, spec.L1, spec.L2, spec.BatchSize, spec.Validation = true, 0.1, 0.3, 4, 0.2
		graphs = append(graphs, ofFit(t, csv, spec))
	}
	return graphs
}

func someStep(g *Graph, random *rand.Rand) *Walk {
	at := make([]float64, len(g.params))
	for i := range at {
		at[i] = random.Float64() - 0.5
	}
	return g.Walk(Step{Number: 1 + random.IntN(5), At: at, Next: at, Row: random.IntN(4)})
}

func TestEveryEquationHolds(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	near := func(want, got float64, g *Graph) {
		t.Helper()
		assert.InDelta(t, want, got, 1e-9*(1+math.Abs(want)), outline(g))
	}
	for _, g := range manyGraphs(t) {
		w := someStep(g, random)
		ops, scope := graph.New(), formula.Scope{}
		for _, n := range g.Nodes {
			scope[n.Name] = ops.Const(w.drawn[n.value])
		}
		for _, n := range g.Nodes[:len(g.Nodes)-1] {
			chained := 0.0
			for _, e := range g.outOf(n) {
				chained += w.drawn[e.To.slope] * w.drawn[e.partial]
				if e.rule != nil {
					near(w.drawn[e.partial], kernel.Evaluate(kernel.Shared{}, nil, []*graph.Node{e.rule.Build(ops, scope)}, nil)[0], g)
				}
			}
			if n.varies {
				near(w.drawn[n.slope], chained, g)
			}
		}

		// From the rows' slopes to the gradient that descent follows.
		rows, cost, means := w.Rows, 0.0, make([]float64, len(g.params))
		if rows == nil {
			rows = []int32{0}
		}
		for _, r := range rows {
			numbers := g.onRow(w.from, r)
			cost += numbers[g.result().value] / float64(len(rows))
			for i, n := range g.params {
				means[i] += numbers[n.slope] / float64(len(rows))
			}
		}
		for j, want := range w.gradient() {
			got := means[j]
			if g.fit != nil {
				near(got, g.batches.loss.On(rows).Slopes(w.from)[0][j], g)
			}
			if g.isScaled() {
				got = g.batches.penalty.Slopes(w.At)[0][j]
				for i, mean := range means {
					got += mean * g.batches.stretch[j][i]
				}
			}
			near(want, got, g)
		}
		if g.isScaled() {
			cost += g.batches.penalty.Costs(w.At)[0]
		}
		near(g.problem.On(w.Rows).Costs(w.At)[0], cost, g)
	}
}

func TestEveryStageFitsItsFigure(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, g := range manyGraphs(t) {
		for _, w := range []*Walk{g.Walk(Step{}), someStep(g, random)} {
			for _, s := range w.Stages {
				assert.LessOrEqual(t, len(w.Working(s).Equations), mostEquations)
				for _, width := range []float64{120, 288, 700} {
					f, _ := w.Figure(s, random.IntN(2) == 0, width, palette.Themes["light"])
					box := figure.Rect{X: -2, Width: f.Width + 4, Height: f.Height}
					require.False(t, slices.ContainsFunc(f.Layers[0].Shapes, func(shape figure.Shape) bool {
						return slices.ContainsFunc(slices.Collect(slices.Chunk(shape.Points, 2)), func(p []float32) bool { return !box.Contains(float64(p[0]), float64(p[1])) })
					}), "%v at %v", outline(g), width)
				}
			}
		}
	}
}

func TestASaturatedSigmoidKeepsItsSlope(t *testing.T) {
	w := ofFit(t, "x,y\n1,0\n2,1", fit.Spec{Model: "logistic"}).Walk(Step{Number: 1, At: []float64{0, 800}})
	assert.Equal(t, 800.0, w.drawn[w.result().value])
	assert.Equal(t, 1.0, w.drawn[w.params[1].slope])
	assert.Contains(t, w.Working(Stage{Chain, 2}).Remark.String(), "no finite value")
}
