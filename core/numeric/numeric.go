// Package numeric is the arithmetic on plain numbers that many packages share.
package numeric

import "math"

// IsFinite is false of NaN and the infinities.
func IsFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

// Dot rounds each product before adding it, so that it gives the same bits on any processor.
func Dot(a, b []float64) (sum float64) {
	for i := range a {
		sum += float64(a[i] * b[i])
	}
	return sum
}
