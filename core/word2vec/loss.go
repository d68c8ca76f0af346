package word2vec

import (
	"downhill/core/elementary"
	"downhill/core/graph"
	"downhill/core/kernel"
)

// objective is the loss of one pair, and the slopes that descend it. It has a row for each context
// vector that the word's is scored against: first the true context, and then the rivals, which are
// the negatives, or for softmax every word.
type objective struct {
	Score, First *graph.Node // columns
	Loss         *graph.Node
	Slope        *graph.Node // of Loss by each row's Score
}

// expectedLoss builds a loss from a mean over rows. Each row has a score, and counts so many
// times as the true context, and so many as a rival.
func expectedLoss(softmax bool, score, truths, rivals *graph.Node) *graph.Node {
	if softmax {
		return elementary.Log(rivals.Mul(elementary.Exp(score)).Mean()).Sub(truths.Mul(score).Mean())
	}
	// −ln σ(s) is softplus(−s), and −ln σ(−s) is softplus(s), which is s more.
	return truths.Add(rivals).Mul(elementary.Softplus(score)).Sub(truths.Mul(score)).Mean()
}

func newObjective(softmax bool, rows int) objective {
	g, count := graph.New(), float64(rows)
	o := objective{Score: g.Column("score"), First: g.Column("first")}
	if softmax {
		o.Loss = expectedLoss(true, o.Score, o.First.Times(count), g.Const(1).Sub(o.First).Times(count))
	} else { // each row is one or the other, which needs less work and loses no digits
		o.Loss = elementary.Softplus(o.Score.Mul(o.First.Times(-2).Plus(1))).Mean().Times(count)
	}
	// A slope by a column is that of the sum over the rows, where the graph has their mean.
	o.Slope = graph.Gradient(o.Loss.Times(1/count), []*graph.Node{o.Score})[0]
	return o
}

func (o objective) compile(rows, width int) *kernel.Dots {
	rate := o.Score.Graph().Input("lr")
	return kernel.NewDots(kernel.Scoring{Uniforms: []*graph.Node{rate}, Score: o.Score, First: o.First, Rows: rows,
		Pull: o.Slope.Mul(rate.Times(-1)), Loss: o.Loss}, width)
}
