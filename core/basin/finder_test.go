package basin_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"downhill/core/basin"
	"downhill/core/optimizer"
	"downhill/core/terrain"
)

// The first ball to be searched from often ends just out of reach, and must not speak for the rest.
func TestEveryBallWithinReachIsLabelled(t *testing.T) {
	const size, steps, rate = 256, 200, 1e-4
	found, centres := find(t, himmelblau, optimizer.Method{LearningRate: rate}, size, steps), terrain.Centres(size)
	require.Len(t, found.Minima, 4)
	for cell, label := range found.Labels {
		x, y := 10*centres[cell%size]-5, 10*centres[cell/size]-5
		for range steps {
			a, b := x*x+y-11, x+y*y-7
			x, y = x-rate*(4*x*a+2*b), y-rate*(2*a+4*y*b)
		}
		for i, m := range found.Minima {
			if max(math.Abs(x-m.At[0]), math.Abs(y-m.At[1]))/10 < 0.99*basin.Near {
				require.EqualValues(t, i, label, "cell %v", cell)
			}
		}
	}
}
