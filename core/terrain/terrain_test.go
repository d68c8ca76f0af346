package terrain_test

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/core/terrain"
)

func field(t *testing.T, cost func(x, y float64) float64) *terrain.Field {
	var costs []float64
	for _, v := range terrain.Corners(81) {
		for _, u := range terrain.Corners(81) {
			costs = append(costs, cost(4*u-2, 4*v-2))
		}
	}
	f, ok := terrain.NewField(81, costs, false)
	require.True(t, ok)
	return f
}

func rosenbrock(x, y float64) float64 { return (1-x)*(1-x) + 100*(y-x*x)*(y-x*x) }

func TestOnlySteepWallsBendTheScale(t *testing.T) {
	assert.Zero(t, field(t, func(x, y float64) float64 { return math.Cos(3*x) + math.Sin(2*y) }).Scale.Bend)
	valley := field(t, rosenbrock)
	assert.Greater(t, valley.Scale.Height(rosenbrock(-1, 1)), 0.03, "the valley's floor visibly slopes")
	for _, cost := range []float64{0, 0.1, 7, 900} {
		assert.InDelta(t, cost, valley.Scale.Cost(valley.Scale.Height(cost)), 1e-9)
	}
}

func TestHeightTicksAreAtTheirTrueHeights(t *testing.T) {
	scale := field(t, rosenbrock).Scale
	ticks := scale.Ticks(4)
	require.GreaterOrEqual(t, len(ticks), 4)
	for _, tick := range ticks {
		cost, err := strconv.ParseFloat(strings.ReplaceAll(tick.Label, "−", "-"), 64)
		require.NoError(t, err)
		assert.InDelta(t, scale.Height(cost), tick.Share, 1e-9)
	}
}

func TestTicksAreRoundAndDistinct(t *testing.T) {
	labels := func(r terrain.Interval) (list []string) {
		for _, tick := range r.Ticks(4) {
			list = append(list, tick.Label)
		}
		return list
	}
	assert.Equal(t, []string{"−0.2", "0", "0.2", "0.4", "0.6"}, labels(terrain.Interval{-0.3, 0.6}))
	assert.Equal(t, []string{"1000.001", "1000.002", "1000.003", "1000.004"}, labels(terrain.Interval{1000.0005, 1000.0045}))
}

func TestPolesAndHolesLeaveTheRestReadable(t *testing.T) {
	pole := field(t, func(x, y float64) float64 { return 1/(x*x+y*y+1e-12) + x })
	assert.Greater(t, pole.Height(0.9, 0.9)-pole.Height(0.1, 0.9), 0.05)
	half := field(t, func(x, y float64) float64 { return math.Sqrt(x) + y })
	assert.True(t, math.IsNaN(half.Height(0.2, 0.5)))
	for _, light := range half.Light() {
		require.InDelta(t, 0.8, light, 0.5)
	}
}

func TestContoursLieAtTheirLevel(t *testing.T) {
	f := field(t, func(x, y float64) float64 { return math.Sin(2*x) * math.Cos(3*y) })
	for level, line := range f.Contours()[1:] {
		require.NotEmpty(t, line)
		for i := 0; i < len(line); i += 2 {
			require.InDelta(t, float64(level+1)/terrain.Bands, f.Height(min(float64(line[i]), 1), min(float64(line[i+1]), 1)), 1e-5)
		}
	}
}

func TestTheRimOfAHemisphereIsLevel(t *testing.T) {
	const size = 61
	costAt := func(u, v float64) float64 { return -math.Sqrt(0.16 - (u-0.5)*(u-0.5) - (v-0.5)*(v-0.5)) }
	var costs []float64
	for _, v := range terrain.Corners(size) {
		for _, u := range terrain.Corners(size) {
			costs = append(costs, costAt(u, v))
		}
	}
	field := terrain.Scale{Low: -0.4}.Field(size, costs)
	rimmed, onRim := field.WithRim(costAt), 0
	for i := 1; i < len(costs); i++ {
		if math.IsNaN(costs[i-1]) && !math.IsNaN(costs[i]) {
			onRim++
			assert.InDelta(t, 1, rimmed.Heights[i], 0.02)
		}
	}
	assert.Greater(t, onRim, 40)
	assert.Equal(t, field.At(20, 30), rimmed.At(20, 30))
}
