package fit

import (
	"cmp"
	"slices"

	"downhill/core/descent"
	"downhill/core/kernel"
)

// sampler is the descent.Batches of a fit. A step's rows depend on the seed and its number alone.
type sampler struct {
	rows       []int32
	size, seed int
	sampling   string

	order   []int32 // of the rows in one epoch
	ordered int     // which epoch that is
	taken   kernel.Batches
}

func (f *Fit) newSampler() *sampler {
	rows, sampling := f.Problem.Rows(), nameIn(Samplings, cmp.Or(f.Spec.Sampling, Samplings[0].Name))
	if f.Spec.BatchSize == 0 || f.Spec.BatchSize >= rows && sampling != "replacement" {
		return nil
	}
	return &sampler{rows: f.Problem.RowList(), size: min(f.Spec.BatchSize, rows), seed: f.Spec.Seed, sampling: sampling, ordered: -1}
}

func (s *sampler) Size() int { return s.size }

func (s *sampler) perEpoch() int { return (len(s.rows) + s.size - 1) / s.size }

func (s *sampler) Take(done, steps int) *kernel.Batches {
	rows, ends := s.taken.Rows[:0], slices.Grow(s.taken.Ends[:0], steps)[:steps]
	for taken := 0; taken < steps; {
		epoch, batch := (done+taken)/s.perEpoch(), (done+taken)%s.perEpoch()
		count, order := min(steps-taken, s.perEpoch()-batch), s.orderOf(epoch)
		fillEnds(ends[taken:taken+count], int32(len(rows)), int32(s.size))
		rows = append(rows, order[batch*s.size:min((batch+count)*s.size, len(order))]...)
		taken += count
		ends[taken-1] = int32(len(rows)) // an epoch's last batch may be short
	}
	s.taken = kernel.Batches{Rows: rows, Ends: ends}
	return &s.taken
}

func fillEnds(ends []int32, end, size int32) {
	for i := range ends {
		end += size
		ends[i] = end
	}
}

// orderOf lists the rows of an epoch, batch after batch.
func (s *sampler) orderOf(epoch int) []int32 {
	if s.sampling == "ordered" {
		return s.rows
	}
	if epoch == s.ordered {
		return s.order
	}
	length := len(s.rows)
	if s.sampling == "replacement" {
		length = s.size * s.perEpoch()
	}
	s.order, s.ordered = slices.Grow(s.order[:0], length)[:length], epoch
	newRandom(s.seed, forBatches, epoch).pick(s.order, s.rows, s.sampling == "replacement")
	return s.order
}

// BatchesPerEpoch counts the steps in one epoch.
func (f *Fit) BatchesPerEpoch() int {
	if f.sampler == nil {
		return 1
	}
	return f.sampler.perEpoch()
}

// Position gives the epoch and the batch of a step. All three count from 1, and step 1 leaves the start.
func (f *Fit) Position(step int) (epoch, batch int) {
	return (step-1)/f.BatchesPerEpoch() + 1, (step-1)%f.BatchesPerEpoch() + 1
}

// Batch lists the rows of Data that a step learns from. Step 1 leaves the start.
func (f *Fit) Batch(step int) []int32 {
	if f.sampler == nil {
		return f.Problem.RowList()
	}
	return slices.Clone(f.sampler.Take(max(step, 1)-1, 1).Rows)
}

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

// IsStochastic reports whether a step may see other rows than the next, as even a batch of full size does with replacement.
func (f *Fit) IsStochastic() bool { return f.sampler != nil }
