package terrain

import (
	"math"
	"slices"
)

// WithRim returns a copy in which each point beside a hole has the height at the very edge of the land.
// A cost is often steepest there, so the grid's own heights would make a row of teeth.
func (f *Field) WithRim(costAt func(u, v float64) float64) Field {
	const mostPoints, halvings = 3000, 10
	if !slices.ContainsFunc(f.Heights, isHole) {
		return *f
	}
	rimmed, cells, points := *f, float64(f.Size-1), 0
	rimmed.Heights = slices.Clone(f.Heights)
	for index, height := range f.Heights {
		i, j := index%f.Size, index/f.Size
		for k := 0; k < 9 && !isHole(height); k++ {
			di, dj := k%3-1, k/3-1
			if min(i+di, j+dj) < 0 || max(i+di, j+dj) >= f.Size || !isHole(f.At(i+di, j+dj)) {
				continue
			}
			if points++; points > mostPoints { // it is all holes, and too slow to follow
				return *f
			}
			for n, share, step := 0, 0.0, 0.5; n < halvings; n, step = n+1, step/2 {
				if cost := costAt((float64(i)+float64(di)*(share+step))/cells, (float64(j)+float64(dj)*(share+step))/cells); !math.IsNaN(cost) {
					share, rimmed.Heights[index] = share+step, f.Scale.drawnHeight(cost)
				}
			}
			break
		}
	}
	return rimmed
}
