//go:build js

package simd_test

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestDotsGiveThePortableBits(t *testing.T) {
	for seed := range word2vecSeeds {
		w := bothWays(t, func() []float64 { return learnWords(t, seed) })
		require.Zero(t, w.refused, "seed %v", seed)
		require.Positive(t, w.calls, "seed %v", seed)
	}
}
