package descent

import "math"

// hidesFall reports whether a bent valley leads down from a point at which every straight line climbs,
// as from the origin of (y - x²)(y - 2x²). Only a point with next to no curvature one way can hide one.
func (p *Problem) hidesFall(at, radius, reach []float64, axes []Axis) bool {
	if len(at) < 2 || len(axes) < len(at) || !p.smooth || p.Rows() > 0 {
		return false
	}
	walls, flattest := axes[:len(at)-1], axes[len(at)-1]
	stride := times(flattest.Direction, radius)
	far := 1e-2 / distance(stride, make([]float64, len(at)), reach)
	if !(flattest.Curvature*far < walls[len(walls)-1].Curvature) {
		return false
	}
	valley := make([][]float64, 7)
	for i, share := range []float64{-1, -0.5, -0.25, 0, 0.25, 0.5, 1} {
		valley[i] = moved(at, share*far, stride)
	}
	for range 4 {
		for i, slope := range p.Slopes(valley...) {
			valley[i] = moved(valley[i], 1, times(NewtonStep(times(slope, radius), walls), radius))
		}
	}
	costs := p.Costs(valley...)
	_, margin := p.levelAt(at, radius)
	falls := func(near, middle, end float64) bool {
		return near <= costs[3] && middle <= near && end < middle-margin
	}
	return falls(costs[2], costs[1], costs[0]) || falls(costs[4], costs[5], costs[6])
}

// isPole reports whether the cost falls no less with each step closer to a point, so that it has no bottom.
func (p *Problem) isPole(at, radius []float64) bool {
	for _, side := range []float64{1, -1} {
		aside := scaled(side, times(radius, scattered(len(at), 0)))
		costs := p.Costs(moved(at, 1e-4, aside), moved(at, 1e-5, aside), moved(at, 1e-6, aside))
		outer, inner := costs[0]-costs[1], costs[1]-costs[2]
		if outer > 1e-9*math.Abs(costs[0]) && inner > 0.95*outer && costs[2]-p.Costs(at)[0] > inner {
			return true
		}
	}
	return false
}
