package fit

import (
	"downhill/core/descent"
	"downhill/core/graph"
	"downhill/core/kernel"
	"downhill/core/words"
)

// SurfaceRows is the most rows that Surface averages over.
const SurfaceRows = 256

// Surface returns a stand-in for Problem that is cheap to draw on any number of rows. For least
// squares it is the very same surface, without data. Otherwise it may be the cost on a sample of
// the rows, and then the phrase says so.
func (f *Fit) Surface() (*descent.Problem, words.Phrase) {
	if b := f.solve(); b.bottom != nil {
		g := graph.New()
		params := nodes(g.Input, f.Model.Params)
		scaled, cost := params, g.Const(b.cost)
		if f.frame == f.plain {
			scaled = f.scaling().fromUser(params)
		}
		for _, axis := range b.axes {
			along := g.Const(0)
			for i, share := range axis.Direction {
				along = along.Add(scaled[i].Plus(-b.bottom[i]).Times(share))
			}
			cost = cost.Add(along.Mul(along).Times(axis.Curvature / 2))
		}
		surface := descent.NewProblem(f.Model.Params, params, cost, kernel.Shared{})
		surface.Shown = f.ToUser
		return surface, words.Phrase{}
	}
	if f.Problem.Rows() <= SurfaceRows {
		return f.Problem, words.Phrase{}
	}
	return f.On(f.sample(SurfaceRows)), words.Say("The landscape is drawn from a sample of %v of the %v training rows.", SurfaceRows, f.Problem.Rows())
}
