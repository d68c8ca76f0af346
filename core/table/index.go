package table

import (
	"math"
	"slices"
	"strings"
)

const indexNames = " index idx row rows rowid rowname rownames rownum rownumber no nr sno srno slno serialno obs observation unnamed0 "

// isIndex needs both the name and the values to say so: 1, 2, 3 under "x" is a real feature.
func isIndex(name string, values []float64, isFirst bool) bool {
	parts := nameWords(name)
	isID := len(parts) > 0 && parts[len(parts)-1] == "id" || strings.HasSuffix(name, "Id") || strings.HasSuffix(name, "ID") && name != strings.ToUpper(name)
	if !isID && name != "" && name != "#" && !among(strings.Join(parts, ""), indexNames) {
		return false
	}
	return countsRows(values) || (isID || isFirst) && areDistinctWholeNumbers(values)
}

// countsRows reports whether the values go up by one from 0 or 1.
func countsRows(values []float64) bool {
	if len(values) < 2 || values[0] != 0 && values[0] != 1 {
		return false
	}
	for i, value := range values {
		if value != values[0]+float64(i) {
			return false
		}
	}
	return true
}

// areDistinctWholeNumbers judges by the first rows, to spare a copy of the column.
func areDistinctWholeNumbers(values []float64) bool {
	head := slices.DeleteFunc(slices.Clone(values[:min(len(values), 1000)]), math.IsNaN)
	slices.Sort(head)
	for i, value := range head {
		if value < 0 || value != math.Trunc(value) || i > 0 && value == head[i-1] {
			return false
		}
	}
	return true
}
