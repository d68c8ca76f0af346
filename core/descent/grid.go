package descent

import (
	"slices"

	"downhill/core/kernel"
	"downhill/core/terrain"
)

// CostGrid returns the cost at each of us, for each of vs in turn.
func (p *Problem) CostGrid(plane terrain.Plane, us, vs []float64, pulse Pulse) ([]float64, error) {
	most := 16384 // points; a usual grid is one band, so the kernel sees at once whether compiling pays
	if p.Rows() > 0 {
		most = 2048 / max(1, p.Rows()/16)
	}
	rows := min(max(1, most/len(us)), len(vs))
	costs, points := make([]float64, len(us)*len(vs)), kernel.Columns(len(p.Params), rows*len(us))
	for first := 0; first < len(vs); first += rows {
		if err := pulse.Beat(float64(first) / float64(len(vs))); err != nil {
			return nil, err
		}
		band := vs[first:min(first+rows, len(vs))]
		plane.FillGrid(points, us, band)
		p.FillCosts(points, costs[first*len(us):][:len(band)*len(us)])
	}
	return costs, nil
}

// RateFor suggests a rate of gradient descent that is stable nearly everywhere in a plane.
func (p *Problem) RateFor(plane terrain.Plane) float64 {
	var bounds []float64
	width := min(plane.Ranges[0].Size(), plane.Ranges[1].Size())
	for _, u := range terrain.Centres(5) {
		for _, v := range terrain.Centres(5) {
			at := plane.Point(u+v/50, v+u/70) // off the axes, where formulas are often special
			if bound := max(p.Steepest(at), 5*largest(p.Slopes(at)[0])/width); bound > 0 && isFinite(bound) && isFinite(1/bound) {
				bounds = append(bounds, bound)
			}
		}
	}
	if len(bounds) == 0 {
		return 0.1
	}
	slices.Sort(bounds)
	return RoundDown(0.7 / bounds[len(bounds)*9/10])
}
