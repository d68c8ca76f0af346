package fit

import (
	"downhill/core/descent"
	"downhill/core/elementary"
	"downhill/core/graph"
)

// IsLogisticRegression reports whether the cost is the log loss of the logistic preset.
func (f *Fit) IsLogisticRegression() bool { return f.Model.Preset == "logistic" && f.hasLogLoss() }

// isLogistic reports whether the fit is logistic regression with no penalty, which may have no optimum.
// Its model may have been typed.
func (f *Fit) isLogistic() bool {
	logit := elementary.Logit(f.plain.prediction)
	return f.hasLogLoss() && f.Spec.L1 == 0 && f.Spec.L2 == 0 && logit != nil && degreeIn(f.plain.cost.Params, logit) <= 1
}

// separatesAll reports whether every training row is on its own class's side of the boundary.
func (f *Fit) separatesAll(at []float64) bool {
	p := f.Problem
	y, zero, one := p.Columns[len(p.Columns)-1], p.Cost.Const(0), p.Cost.Const(1)
	logit := elementary.Logit(f.prediction)
	right := logit.Above(0).And(y.Equal(one)).Or(logit.Below(0).And(y.Equal(zero)))
	return means(p.Shared, f.Training, p.Params, []*graph.Node{right.Select(zero, one).Mean()}, at)[0] == 0
}

// separatesSome looks for a direction that changes the predictions, but only of rows that are
// already certain. The curvature that it has at zero is then gone.
func separatesSome(p *descent.Problem, at []float64) bool {
	var atZero [][]float64
	for _, axis := range p.Axes(at) {
		if axis.Curvature > 1e-8 {
			continue
		}
		if atZero == nil {
			atZero = p.Hessian(make([]float64, len(at)))
		}
		curvature := 0.0
		for i, row := range atZero {
			for j, entry := range row {
				curvature += float64(axis.Direction[i] * entry * axis.Direction[j])
			}
		}
		if curvature > 1e6*max(axis.Curvature, 1e-16) {
			return true
		}
	}
	return false
}
