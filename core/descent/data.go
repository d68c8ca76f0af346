package descent

import (
	"slices"

	"downhill/core/kernel"
)

// Batches chooses the data rows of each step.
type Batches interface {
	// Size is the number of rows in a full batch.
	Size() int
	// Take returns the rows of the steps that follow the first done. They are valid until the next call.
	Take(done, steps int) *kernel.Batches
}

// On returns the same cost on some of the data's rows, or on all if rows is nil. Nothing is copied.
func (p *Problem) On(rows []int32) *Problem {
	part := *p
	part.picked = rows
	return &part
}

// Rows counts the data rows, if there are any.
func (p *Problem) Rows() int {
	if p.picked != nil || len(p.Data) == 0 {
		return len(p.picked)
	}
	return len(p.Data[0])
}

// RowList returns a new list of the data rows.
func (p *Problem) RowList() []int32 {
	if p.picked != nil {
		return slices.Clone(p.picked)
	}
	rows := make([]int32, p.Rows())
	for i := range rows {
		rows[i] = int32(i)
	}
	return rows
}

// isCostly reports whether passes over the data are worth saving.
func (p *Problem) isCostly() bool { return p.Rows() >= 1000 }

// compute runs a map on the problem's rows.
func (p *Problem) compute(m *kernel.Map, inputs, outputs [][]float64) {
	p.spend(len(outputs[0]))
	if p.beat == nil || p.Rows()*len(p.Params) < 1000 {
		m.RunOn(p.picked, inputs, outputs)
		return
	}
	lane := func(columns [][]float64, i int) [][]float64 {
		one := make([][]float64, len(columns))
		for j, column := range columns {
			one[j] = column[i : i+1]
		}
		return one
	}
	for i := range outputs[0] {
		p.beat()
		m.RunOn(p.picked, lane(inputs, i), lane(outputs, i))
	}
}

// nextBatches returns the rows for as many of the next steps as one call of the kernel can take.
func (r *run) nextBatches(done, steps int) (*kernel.Batches, int) {
	switch {
	case r.Batches != nil:
		return r.Batches.Take(done, steps), steps
	case r.picked != nil:
		return &kernel.Batches{Rows: r.picked, Ends: []int32{int32(len(r.picked))}}, 1
	}
	return nil, steps
}
