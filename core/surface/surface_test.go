package surface_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/core/basin"
	"downhill/core/descent"
	"downhill/core/optimizer"
	"downhill/core/surface"
	"downhill/core/terrain"
)

func parse(t *testing.T, s *surface.Surface) (p *descent.Problem, scale, radius []float64) {
	p, err := descent.Parse(s.Formula(0), nil)
	require.NoError(t, err)
	require.Len(t, s.View, len(p.Names))
	for _, r := range s.View {
		scale, radius = append(scale, r.Size()), append(radius, r.Size()/1000)
	}
	return p, scale, radius
}

func TestListedMinimaAreMinimaInView(t *testing.T) {
	assert.GreaterOrEqual(t, len(surface.All), 14)
	for _, s := range surface.All {
		p, scale, radius := parse(t, s)
		require.NotEmpty(t, s.Minima, s.Name)
		for _, listed := range s.Minima {
			pit, ok := p.Polish(listed, radius, scale)
			require.True(t, ok, "%v at %v", s.Name, listed)
			assert.InDeltaSlice(t, listed, pit.At, 1e-6, s.Name)
			for i, r := range s.View {
				assert.InDelta(t, 0.5, r.Share(listed[i]), 0.45, s.Name)
			}
		}
	}
}

func TestNothingInViewIsLowerThanTheFirstMinimum(t *testing.T) {
	for _, s := range surface.All {
		p, _, _ := parse(t, s)
		plane := terrain.Slice(s.Start, 0, 1, [2]terrain.Interval{s.View[0], s.View[len(s.View)-1]})
		costs, err := p.CostGrid(plane, terrain.Corners(201), terrain.Corners(201), nil)
		require.NoError(t, err)
		assert.GreaterOrEqual(t, slices.Min(costs), p.Costs(s.Minima[0])[0]-1e-9, s.Name)
	}
}

func TestTheUsualRateIsStableAndGetsSomewhere(t *testing.T) {
	for _, s := range surface.All {
		p, scale, _ := parse(t, s)
		method := optimizer.Method{LearningRate: s.Rate}
		runner, err := descent.NewRunner(p, method)
		require.NoError(t, err)
		result, err := runner.Run(s.Start, method, descent.Options{Steps: 30_000, Scale: scale, Tolerance: 1e-4})
		require.NoError(t, err)
		want := map[string]descent.Status{"saddle": descent.Stalled, "portland": descent.Unfinished}[s.Name]
		if want == "" {
			want = descent.Converged
		}
		assert.Equal(t, want, result.Status, s.Name)
	}
}

func TestEveryStartOnTheHillsEndsInOneOfFourValleys(t *testing.T) {
	hills, err := surface.Find("")
	require.NoError(t, err)
	p, scale, _ := parse(t, hills)
	method := optimizer.Method{LearningRate: hills.Rate}
	runner, err := descent.NewRunner(p, method)
	require.NoError(t, err)
	found, err := basin.Find(runner, basin.Request{Plane: terrain.Slice(hills.Start, 0, 1, [2]terrain.Interval(hills.View)), Scale: scale, Size: 40, Steps: 500, Method: method})
	require.NoError(t, err)
	require.Len(t, found.Minima, 4)
	assert.NotContains(t, found.Labels, int32(basin.None))
}

func TestPortlandIsTheLecturesCost(t *testing.T) {
	houses, err := surface.Find("Portland")
	require.NoError(t, err)
	p, _, _ := parse(t, houses)
	assert.InDelta(t, 448.219035, p.Costs(houses.Minima[0])[0], 1e-6)
	assert.InDelta(t, 8.41e-7, 2/p.Steepest(houses.Start), 1e-9)

	_, err = surface.Find("himelblau")
	assert.ErrorContains(t, err, "Did you mean himmelblau?")
}
