package basin

import (
	"slices"

	"downhill/core/descent"
	"downhill/core/graph"
	"downhill/core/kernel"
)

// slides tells which balls are on an open hillside: the ground straight downhill still falls beyond
// the radius. That rules out a new minimum there, far more quickly than a search does.
// It works out a window of lanes at a time, since most maps ask about few.
type slides struct {
	test  *kernel.Map
	first int
	masks []float64 // from lane first on
}

func newSlides(p *descent.Problem, radius []float64) *slides {
	g := p.Cost.Graph()
	uphill, largest := make([]*graph.Node, len(radius)), g.Const(0)
	for i, slope := range p.Gradient {
		uphill[i] = slope.Times(radius[i])
		largest = uphill[i].Abs().AtLeast(largest)
	}
	for i := range uphill {
		uphill[i] = uphill[i].Div(largest) // so that its square cannot overflow
	}
	stride := g.Const(1.5).Div(graph.Dot(uphill, uphill).Sqrt())
	for i := range uphill {
		uphill[i] = uphill[i].Mul(stride).Times(radius[i])
	}
	beyond := graph.Rewrite(p.Gradient, func(n *graph.Node) *graph.Node {
		if i := slices.Index(p.Params, n); i >= 0 {
			return n.Sub(uphill[i])
		}
		return n
	})
	return &slides{test: kernel.NewMap(p.Shared, p.Params, []*graph.Node{graph.Dot(beyond, uphill).Above(0)})}
}

func (s *slides) forget() { s.first, s.masks = 0, s.masks[:0] }

// from returns the masks of a lane and of some that follow it. Lanes must be asked about in order.
func (s *slides) from(ends [][]float64, lane int) []float64 {
	if end := s.first + len(s.masks); lane >= end {
		count := 4
		if lane == end { // the whole window was used
			count = min(max(count, 4*len(s.masks)), 1024)
		}
		count = min(count, len(ends[0])-lane)
		window := make([][]float64, len(ends))
		for i, column := range ends {
			window[i] = column[lane:][:count]
		}
		s.first, s.masks = lane, slices.Grow(s.masks[:0], count)[:count]
		s.test.Run(window, [][]float64{s.masks})
	}
	return s.masks[lane-s.first:]
}
