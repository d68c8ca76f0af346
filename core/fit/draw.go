package fit

import "downhill/core/descent"

// Draw returns the batches that the fit would train on with another batch size and seed, or nil if
// each would be all the rows.
func (f *Fit) Draw(batchSize, seed int) descent.Batches {
	other := *f
	other.Spec.BatchSize, other.Spec.Seed = batchSize, seed
	if s := other.newSampler(); s != nil {
		return s
	}
	return nil
}
