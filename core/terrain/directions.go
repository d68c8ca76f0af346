package terrain

import (
	"math"

	"downhill/core/numeric"
)

// MainDirections returns the two directions, at right angles and of length 1, in which points lie
// furthest from the origin, and how far they reach along either.
func MainDirections(points [][]float64) (u, v []float64, reach float64) {
	add := func(to []float64, by float64, from []float64) {
		for i := range to {
			to[i] += float64(by * from[i])
		}
	}
	count := len(points[0])
	found := [2][]float64{make([]float64, count), make([]float64, count)}
	for k, direction := range found {
		for i := range direction {
			direction[i] = 1 / float64(1+(i+k)%count)
		}
		for range 100 { // power iteration
			next := make([]float64, count)
			add(next, 1e-12, direction) // points on a line leave the second direction free
			for _, point := range points {
				add(next, numeric.Dot(point, direction), point)
			}
			for pass := 0; pass < 2*k; pass++ {
				add(next, -numeric.Dot(next, found[0]), found[0])
			}
			clear(direction)
			add(direction, 1/math.Sqrt(numeric.Dot(next, next)), next)
		}
		for _, point := range points {
			reach = max(reach, math.Abs(numeric.Dot(point, direction)))
		}
	}
	return found[0], found[1], reach
}
