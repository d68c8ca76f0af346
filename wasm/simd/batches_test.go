//go:build js

package simd_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"downhill/core/kernel"
)

// Batches of one row have a module of their own, and others leave up to three rows over.
func TestEveryBatchSizeGivesThePortableBits(t *testing.T) {
	const steps = 12
	for seed := range 27 {
		w := bothWays(t, func() []float64 {
			r, batches := seeded(seed), &kernel.Batches{}
			data := numbers(r, 20)
			for range steps {
				for range 1 + seed%9 {
					batches.Rows = append(batches.Rows, int32(r.IntN(len(data))))
				}
				batches.Ends = append(batches.Ends, int32(len(batches.Rows)))
			}
			o := objective(randomCost(r, "x", "y", "a")+" + (a*x - y)^2 + a*y", data)
			return traced(t, o, randomMethod(r), numbers(r, 2), steps, batches)
		})
		require.Positive(t, w.calls, "seed %v", seed)
	}
}
