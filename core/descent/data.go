package descent

import (
	"slices"

	"downhill/core/graph"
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

// interruption carries a pulse's error out of the work that it ends.
type interruption struct{ err error }

// Watched does work on the problem, and calls pulse between passes over the data and runs of steps.
// An error from pulse ends the work at once.
func (p *Problem) Watched(pulse func() error, work func()) (err error) {
	outer := p.beat
	p.beat = func() {
		if err := pulse(); err != nil {
			panic(interruption{err})
		}
	}
	defer func() {
		p.beat = outer
		switch failure := recover().(type) {
		case nil:
		case interruption:
			err = failure.err
		default:
			panic(failure)
		}
	}()
	work()
	return nil
}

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

// maxOnePass is the most parameters whose second derivatives are all averaged in one pass.
const maxOnePass = 24

// bendInOnePass is bend for as many directions as parameters, which would take a pass each.
func (p *Problem) bendInOnePass(at []float64, directions [][]float64) [][]float64 {
	count := len(at)
	if p.curvatures == nil {
		var triangle []*graph.Node
		for i, slope := range p.Gradient {
			triangle = append(triangle, graph.Gradient(slope, p.Params[:i+1])...)
		}
		p.curvatures = kernel.NewMap(p.Shared, p.Params, triangle)
	}
	triangle, matrix := kernel.Columns(count*(count+1)/2, 1), kernel.Columns(count, count)
	p.compute(p.curvatures, transpose([][]float64{at}, count), triangle)
	for i := range count {
		for j := range i + 1 {
			matrix[i][j], matrix[j][i], triangle = triangle[0][0], triangle[0][0], triangle[1:]
		}
	}
	bent := make([][]float64, len(directions))
	for i, d := range directions {
		bent[i] = applied(matrix, d)
	}
	return bent
}

// isSmooth reports whether a cost has neither kinks nor jumps.
func isSmooth(cost []*graph.Node) bool {
	return !slices.ContainsFunc(cost, func(n *graph.Node) bool {
		return n.Op == graph.Abs || n.Op == graph.Select || n.Op == graph.Floor
	})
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
