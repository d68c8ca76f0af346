package terrain

import (
	"math"
	"slices"

	"downhill/core/numeric"
)

// Scale turns a cost into a height from 0 to 1. It is linear where that shows the shape, and bends
// towards a logarithm where steep walls would flatten everything else.
type Scale struct {
	Low, High float64
	Bend      float64 // 0 is linear
}

// Height returns the height of a cost. It goes on beyond 0 and 1.
func (s Scale) Height(cost float64) float64 {
	share := (cost/2 - s.Low/2) / (s.High/2 - s.Low/2)
	if s.Bend == 0 {
		return share
	}
	return math.Copysign(math.Log1p(s.Bend*math.Abs(share)), share) / math.Log1p(s.Bend)
}

// Cost is the inverse of Height, from 0 to 1.
func (s Scale) Cost(height float64) float64 {
	if s.Bend != 0 {
		height = math.Expm1(height*math.Log1p(s.Bend)) / s.Bend
	}
	return s.Low*(1-height) + s.High*height
}

// FitScale chooses a scale for some costs. It reports false if none is finite.
func FitScale(costs []float64) (Scale, bool) {
	s := Scale{Low: math.Inf(1), High: math.Inf(-1)}
	var sample []float64
	stride := len(costs)/1000 | 1
	for i, cost := range costs {
		if numeric.IsFinite(cost) {
			s.Low, s.High = min(s.Low, cost), max(s.High, cost)
			if i%stride == 0 || sample == nil {
				sample = append(sample, cost)
			}
		}
	}
	if sample == nil {
		return Scale{High: 1}, false
	}
	slices.Sort(sample)
	median, nearLow, nearHigh := sample[len(sample)/2], sample[len(sample)/100], sample[len(sample)-1-len(sample)/100]
	// A pole is cut off, or it would be all that one sees.
	if body := nearHigh - nearLow; body > 0 {
		if nearLow-s.Low > 8*body {
			s.Low = nearLow - body/2
		}
		if s.High-nearHigh > 100*body {
			s.High = nearHigh + 4*body
		}
	}
	if !(s.High-s.Low > 1e-13*math.Abs(s.Low)) {
		margin := max(math.Abs(s.Low), 1) / 2
		return Scale{Low: s.Low - margin, High: s.Low + margin}, true
	}

	// Lift the median to a height at which both the valleys and the walls can be read.
	const lowestLinear = 0.2
	if share := s.Height(median); share > 0 && share < lowestLinear {
		target := min(lowestLinear+6*(lowestLinear-share), 0.56)
		for s.Bend = 0.1; s.Bend < 1e12 && s.Height(median) < target; {
			s.Bend *= 1.1
		}
	}
	return s, true
}
