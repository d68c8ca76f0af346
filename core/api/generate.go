package api

import (
	"math"

	"downhill/core/fit"
)

// Generate makes up a table.
func Generate(call Call) (Reply, error) {
	var (
		s          fit.Synthetic
		rows, seed = whole{least: 1, most: fit.MaxSyntheticRows}, whole{most: math.MaxUint32}
	)
	if err := (options{"shape": &s.Shape, "rows": &rows, "noise": &s.Noise, "outliers": &s.Outliers, "seed": &seed}).read(call.Options); err != nil {
		return Reply{}, err
	}
	s.Rows, s.Seed = rows.value, seed.value
	t, err := s.Table()
	if err != nil {
		return Reply{}, err
	}
	return Reply{Result: map[string]any{"data": string(t.CSV())}}, nil
}
