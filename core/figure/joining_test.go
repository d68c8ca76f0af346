package figure_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"downhill/core/figure"
)

// distance is from a point to the nearest part of a Line.
func distance(x, y float64, line []float32) float64 {
	nearest := math.Inf(1)
	for i := 0; i+3 < len(line); i += 2 {
		px, py, dx, dy := x-float64(line[i]), y-float64(line[i+1]), float64(line[i+2]-line[i]), float64(line[i+3]-line[i+1])
		t := min(max((px*dx+py*dy)/(dx*dx+dy*dy), 0), 1)
		if d := math.Hypot(px-t*dx, py-t*dy); d < nearest {
			nearest = d
		}
	}
	return nearest
}

func TestJoinedSegmentsKeepTheirShape(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, turn := range []float64{2 * math.Pi, 4} { // a loop and an arc
		const count = 400
		var segments []float32
		for _, i := range random.Perm(count) {
			for _, end := range random.Perm(2) {
				angle := 0.3 + turn*float64(i+end)/count
				segments = append(segments, float32(100+90*math.Cos(angle)), float32(100+20*math.Sin(angle)))
			}
		}
		line := figure.Joined(segments)
		assert.Less(t, len(line), len(segments)/8)
		for i := 0; i < len(segments); i += 2 {
			assert.Less(t, distance(float64(segments[i]), float64(segments[i+1]), line), 0.11)
		}
		assert.Greater(t, distance(100, 100, line), 19.8, "nothing cuts across")
	}
}
