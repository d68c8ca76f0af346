package api

import (
	"downhill/core/fit"
	"downhill/core/table"
	"downhill/core/words"
)

// Predict applies a fitted model to new inputs.
func Predict(call Call) (Reply, error) {
	var (
		model   string
		params  Point
		data    source
		decimal table.Decimal
	)
	if err := (options{"model": &model, "params": &params, "data": &data, "decimal": &decimal}).read(call.Options, "model", "params", "data"); err != nil {
		return Reply{}, err
	}
	t, err := data.read(call.Data, decimal, call.Pulse)
	if err != nil {
		return Reply{}, words.In("data", err)
	}
	predictions, err := fit.Predict(model, byName(params), t)
	return Reply{Result: struct{}{}, Arrays: map[string]any{"predictions": predictions}}, err
}
