package fit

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

// IsLogisticRegression reports whether the cost is the log loss of the logistic model.
func (f *Fit) IsLogisticRegression() bool {
	return f.Model.Preset == "logistic" && nameIn(Losses, f.lossText()) == "log"
}
