package descent

import (
	"math"
	"slices"

	"downhill/core/kernel"
	"downhill/core/numeric"
)

// moved returns from + by*direction.
func moved(from []float64, by float64, direction []float64) []float64 {
	to := make([]float64, len(from))
	for i := range to {
		to[i] = from[i] + float64(by*direction[i])
	}
	return to
}

func scaled(by float64, v []float64) []float64 { return moved(make([]float64, len(v)), by, v) }

// times multiplies element by element.
func times(a, b []float64) []float64 {
	product := make([]float64, len(a))
	for i := range a {
		product[i] = a[i] * b[i]
	}
	return product
}

// over divides element by element.
func over(a, b []float64) []float64 {
	quotient := make([]float64, len(a))
	for i := range a {
		quotient[i] = a[i] / b[i]
	}
	return quotient
}

func largest(v []float64) float64 {
	size := 0.0
	for _, x := range v {
		size = max(size, math.Abs(x))
	}
	return size
}

// unit returns v at length 1, or nil if it has no direction.
func unit(v []float64) []float64 {
	size := largest(v)
	if size == 0 || !numeric.IsFinite(size) {
		return nil
	}
	u := make([]float64, len(v))
	for i := range v {
		u[i] = v[i] / size // squares of very small or large numbers would not fit
	}
	return scaled(1/math.Sqrt(numeric.Dot(u, u)), u)
}

// distance is the largest difference between a and b in any parameter, in that parameter's units.
func distance(a, b, units []float64) float64 {
	size := 0.0
	for i := range units {
		size = max(size, math.Abs(a[i]-b[i])/units[i])
	}
	return size
}

func allFinite(v []float64) bool {
	return !slices.ContainsFunc(v, func(x float64) bool { return !numeric.IsFinite(x) })
}

func identity(size int) [][]float64 {
	rows := kernel.Columns(size, size)
	for i := range rows {
		rows[i][i] = 1
	}
	return rows
}

// transpose reads the first width entries of each row.
func transpose(rows [][]float64, width int) [][]float64 {
	columns := kernel.Columns(width, len(rows))
	for i, row := range rows {
		for j, column := range columns {
			column[i] = row[j]
		}
	}
	return columns
}

// scattered returns a fixed direction that is unlikely to line up with anything.
func scattered(size, seed int) []float64 {
	v := make([]float64, size)
	for i := range v {
		hash := uint32(seed*size+i+1) * 2654435761
		hash = (hash ^ hash>>15) * 2246822519
		v[i] = float64(int32(hash^hash>>13) | 1)
	}
	return unit(v)
}

// applied multiplies a matrix by a vector.
func applied(matrix [][]float64, v []float64) []float64 {
	product := make([]float64, len(matrix))
	for i, row := range matrix {
		product[i] = numeric.Dot(row, v)
	}
	return product
}
