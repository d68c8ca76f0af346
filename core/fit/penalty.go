package fit

import (
	"slices"

	"downhill/core/graph"
)

// Penalised lists the positions in Params of those that the L1 and L2 penalties count.
func (m *Model) Penalised() []int32 {
	var counted []int32
	for i := range m.Params {
		if m.isPenalised(i) {
			counted = append(counted, int32(i))
		}
	}
	return counted
}

// isPenalised reports whether the penalties count a parameter. A preset's biases go free.
func (m *Model) isPenalised(param int) bool {
	return !slices.ContainsFunc(m.sums, func(s weightedSum) bool { return s.bias == param }) && (m.outputs == nil || m.outputs[0] != param)
}

// penalised adds the penalties on parameters in the user's units, so that scaling does not move the optimum.
func (f *Fit) penalised(cost *graph.Node, params []*graph.Node) *graph.Node {
	for i, param := range params {
		if f.Spec.L1 > 0 && f.Model.isPenalised(i) {
			cost = cost.Add(param.Abs().Times(f.Spec.L1))
		}
		if f.Spec.L2 > 0 && f.Model.isPenalised(i) {
			cost = cost.Add(param.Mul(param).Times(f.Spec.L2 / 2))
		}
	}
	return cost
}
