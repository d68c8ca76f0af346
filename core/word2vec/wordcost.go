package word2vec

import (
	"downhill/core/descent"
	"downhill/core/graph"
	"downhill/core/kernel"
)

// mostCostRows keeps a landscape quick to draw. A larger vocabulary is sampled.
const mostCostRows = 400

// WordCost is the mean loss of one word's pairs, over the negatives that might be drawn, as a
// function of its vector alone. Its two parameters are the coordinates in a plane.
type WordCost struct {
	*descent.Problem
	Word      int
	IsSampled bool

	contexts []int
	data     [][]float64
}

// The columns of a WordCost's data. A context's score is a*alongU + b*alongV + atOrigin.
const (
	alongU = iota
	alongV
	atOrigin
	asTruth
	asRival
	costColumns
)

// CostOf takes the counts that ContextsOf gives.
func (m *Model) CostOf(word int, counts []float64) *WordCost {
	c := &WordCost{Word: word, IsSampled: !m.Settings.Softmax && len(counts) > mostCostRows}
	rivals, total := m.Noise(), max(sum(counts), 1)
	var truthWeights, rivalWeights []float64
	due := 0.5
	for context, count := range counts {
		truth, rival, times := count/total, 1.0, 1.0
		if !m.Settings.Softmax {
			rival = float64(m.Settings.Negatives) * rivals[context]
		}
		if c.IsSampled { // evenly along the running total of the weights, which is unbiased
			expected := float64(mostCostRows * (truth + rivals[context]) / 2)
			due += expected
			times, due = float64(int(due))/expected, due-float64(int(due))
		}
		if times > 0 {
			c.contexts, truthWeights, rivalWeights = append(c.contexts, context), append(truthWeights, truth*times), append(rivalWeights, rival*times)
		}
	}
	rows := len(c.contexts)
	c.data = kernel.Columns(costColumns, rows)
	for i := range rows {
		c.data[asTruth][i], c.data[asRival][i] = truthWeights[i]*float64(rows), rivalWeights[i]*float64(rows)
	}

	g := graph.New()
	params, columns := []*graph.Node{g.Input("a"), g.Input("b")}, make([]*graph.Node, costColumns)
	for i := range columns {
		columns[i] = g.Column("")
	}
	score := graph.Dot(params, columns).Add(columns[atOrigin])
	c.Problem = descent.NewProblem([]string{"a", "b"}, params, expectedLoss(m.Settings.Softmax, score, columns[asTruth], columns[asRival]), kernel.Shared{Columns: columns, Data: c.data})
	return c
}

// Slice takes the context vectors from a model, and moves a plane sideways until it passes through
// the word's vector. It returns that vector's coordinates.
func (c *WordCost) Slice(m *Model, p Projection) (a, b float64) {
	vector := m.Vector(c.Word)
	a, b = p.At(vector)
	for i, word := range c.contexts {
		context := m.Context(word)
		u, v := kernel.Dot(p.U, context), kernel.Dot(p.V, context)
		c.data[alongU][i], c.data[alongV][i], c.data[atOrigin][i] = u, v, kernel.Dot(vector, context)-float64(a*u)-float64(b*v)
	}
	return a, b
}
