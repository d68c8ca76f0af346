package api

import (
	"downhill/core/numeric"
	"downhill/core/words"
)

// Evaluation is the result of Evaluate.
type Evaluation struct {
	Value    Number       `json:"value"`
	Gradient Point        `json:"gradient"`
	Hessian  [][]Number   `json:"hessian,omitempty"`
	Message  words.Phrase `json:"message,omitzero"` // why a derivative is missing
}

// Evaluate computes a cost and its derivatives at a point.
func Evaluate(call Call) (Reply, error) {
	var (
		cost    string
		at      = Point{Names: []string{}}
		hessian bool
	)
	if err := (options{"cost": &cost, "at": &at, "hessian": &hessian}).read(call.Options, "cost"); err != nil {
		return Reply{}, err
	}
	problem, err := parseCost(cost, at.Names)
	if err != nil {
		return Reply{}, err
	}
	point := floats(at)
	value := problem.Costs(point)[0]
	result := Evaluation{Value: Number(value), Gradient: pointOf(at.Names, problem.Slopes(point)[0])}
	switch fault := problem.FaultAt(point); {
	case fault == nil:
	case numeric.IsFinite(value):
		result.Message = words.Say("The gradient has no value at %v: %v.", problem.Place(point), fault.Reason)
	case len(point) == 0:
		return Reply{}, words.Say("The cost has no value: %v.", fault.Reason)
	default:
		return Reply{}, words.Say("The cost has no value at %v: %v.", problem.Place(point), fault.Reason)
	}
	if hessian && len(point) > 0 {
		for _, row := range problem.Hessian(point) {
			result.Hessian = append(result.Hessian, pointOf(nil, row).Values)
			for _, entry := range row {
				if result.Message.IsZero() && !numeric.IsFinite(entry) {
					result.Message = words.Say("The curvature is not finite at %v.", problem.Place(point))
				}
			}
		}
	}
	return Reply{Result: result}, nil
}
