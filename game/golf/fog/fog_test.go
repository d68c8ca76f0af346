package fog_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/core/terrain"
	"downhill/game/golf/fog"
)

func TestUnlitGroundLeavesNoTraceInWhatIsSeen(t *testing.T) {
	const size = 41
	random := rand.New(rand.NewPCG(1, 2))
	light := func(heights []float32) *fog.Fog {
		f := fog.New(&terrain.Field{Size: size, Heights: heights}, 0.8)
		f.Light(terrain.Interval{0.1, 0.2}, terrain.Interval{0.1, 0.3}, 0.1)
		f.LightAt(0.6, 0.5, 0.15)
		for frames := 0; f.Advance(0.02); frames++ {
			require.Less(t, frames, 500, "it comes to rest")
		}
		return f
	}
	land := make([]float32, size*size)
	for i := range land {
		land[i] = random.Float32()
	}
	seen, other := light(land), slices.Clone(land)
	for i, lit := range seen.Clear {
		switch lit {
		case 0:
			other[i] = random.Float32()
		case 1:
			assert.Equal(t, land[i], seen.Seen.Heights[i])
		}
	}
	assert.Equal(t, []float64{1, 0}, []float64{seen.Clearness(0.6, 0.5), seen.Clearness(0.9, 0.9)})
	assert.Equal(t, seen.Seen.Heights, light(other).Seen.Heights)

	seen.LightAt(0.5, 0.5, 3)
	seen.Advance(1)
	assert.Equal(t, land, seen.Seen.Heights)
	seen.Close()
	seen.Advance(1)
	assert.Zero(t, slices.Max(seen.Clear))
}
