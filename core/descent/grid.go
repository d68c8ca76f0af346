package descent

import (
	"math"
	"slices"

	"downhill/core/kernel"
	"downhill/core/numeric"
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

// ExampleFor suggests a rate that is stable nearly everywhere in a plane, and a start. Where the rim
// is so steep that such a rate would not move a ball on the low ground, both suit the low ground.
// scale is the size of each parameter's range.
func (p *Problem) ExampleFor(plane terrain.Plane, scale []float64) (rate float64, start []float64) {
	hasEdge := false
	boundAt := func(u, v float64) float64 {
		at := plane.Point(u, v)
		if math.IsNaN(p.Costs(at)[0]) {
			hasEdge = true
			return math.NaN()
		}
		return max(p.Steepest(at), largest(over(scaled(5, p.Slopes(at)[0]), scale)))
	}
	var bounds []float64
	var soundU, soundV float64
	for _, u := range terrain.Centres(5) {
		for _, v := range terrain.Centres(5) {
			// Off the axes, where formulas are often special.
			if bound := boundAt(u+v/50, v+u/70); bound > 0 && numeric.IsFinite(bound) && numeric.IsFinite(1/bound) {
				bounds, soundU, soundV = append(bounds, bound), u+v/50, v+u/70
			}
		}
	}
	u, v := 0.23, 0.81
	if len(bounds) == 0 {
		return 0.1, plane.Point(u, v)
	}
	slices.Sort(bounds)
	bound, steepest := bounds[len(bounds)*9/10], math.Inf(1) // that the start may be
	if hasEdge {                                             // no rate is stable right up to the edge of a logarithm's domain
		bound, u, v = bounds[len(bounds)/2], soundU, soundV
		steepest = 2 * bound
	}
	const aside = 0.05
	lowU, lowV := p.lowestIn(plane)
	gentle := max(boundAt(lowU-aside, lowV), boundAt(lowU+aside, lowV), boundAt(lowU, lowV-aside), boundAt(lowU, lowV+aside))
	// At the edge, the lowest point is no minimum, but often a slope that fades away.
	if isInside := min(lowU, lowV, 1-lowU, 1-lowV) > aside; isInside && bound > 1e4*gentle && gentle > 1e-300 {
		bound, steepest = 20*gentle, 20*gentle
	}
	for try := 0; try < 50 && numeric.IsFinite(steepest) && !(boundAt(u, v) < steepest); try++ {
		u, v = u+float64((lowU-u)/16), v+float64((lowV-v)/16)
	}
	return RoundDown(0.7 / bound), plane.Point(u, v)
}

// lowestIn returns roughly where the cost is lowest, in shares of the plane.
func (p *Problem) lowestIn(plane terrain.Plane) (u, v float64) {
	us, vs := terrain.Centres(21), terrain.Centres(21)
	if plane.IsCurve() {
		vs = []float64{0.5}
	}
	costs, _ := p.CostGrid(plane, us, vs, nil) // only a pulse can make it fail
	lowest := math.Inf(1)
	for i, cost := range costs {
		if cost < lowest {
			lowest, u, v = cost, us[i%len(us)], vs[i/len(us)]
		}
	}
	return u, v
}
