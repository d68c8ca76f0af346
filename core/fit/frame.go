package fit

import (
	"slices"

	"downhill/core/descent"
	"downhill/core/formula"
	"downhill/core/graph"
	"downhill/core/kernel"
)

// frame is the fit in one system of coordinates.
type frame struct {
	cost, loss *descent.Problem
	prediction *graph.Node
	// to and from convert to and from the user's units. They are nil if those are the frame's.
	to, from *kernel.Map
}

// newFrame builds the cost in scaled coordinates, or in the user's if s is nil.
func (f *Fit) newFrame(s *scaling) *frame {
	g, data := f.newData()
	params := nodes(g.Input, f.Model.Params)
	inputs, target := data.Columns[:len(f.Model.Inputs)], data.Columns[len(f.Model.Inputs)]
	fr, stretched, users := &frame{}, params, params
	if s != nil {
		stretched, users = s.stretch(params), s.toUser(params)
		fr.to, fr.from = kernel.NewMap(kernel.Shared{}, params, users), kernel.NewMap(kernel.Shared{}, params, s.fromUser(params))
	}
	switch {
	case s == nil || s.sums == nil:
		fr.prediction = f.Model.build(g, stretched, inputs)
	case f.Model.Preset != "":
		fr.prediction = f.Model.build(g, stretched, s.standardise(inputs))
	default:
		rest, terms := termsOf(f.Model.build(g, params, inputs), params, s.sums[0])
		fr.prediction = rest.Add(stretched[s.sums[0].bias])
		for i, term := range s.standardise(terms) {
			fr.prediction = fr.prediction.Add(stretched[s.sums[0].weights[i][0]].Mul(term))
		}
	}
	if s != nil && s.offset != 0 {
		target = target.Plus(-s.offset)
	}
	loss := f.Loss.Build(g, formula.Scope{"yhat": fr.prediction, "y": target}).Mean()
	fr.loss = descent.NewProblem(f.Model.Params, params, loss, data)
	fr.cost = fr.loss.On(f.Training)
	if cost := f.penalised(loss, users); cost != loss {
		fr.cost = descent.NewProblem(f.Model.Params, params, cost, data).On(f.Training)
	}
	fr.cost.Shown = fr.ToUser
	return fr
}

// scaledFrame is where answers are found and checked, even when descent moves in the user's units.
func (f *Fit) scaledFrame() *frame {
	if f.scaled == nil {
		f.scaled = f.newFrame(f.scaling())
	}
	return f.scaled
}

// ToUser converts a point to the user's units.
func (fr *frame) ToUser(at []float64) []float64 { return converted(fr.to, at) }

// FromUser converts a point from the user's units.
func (fr *frame) FromUser(params []float64) []float64 { return converted(fr.from, params) }

func converted(m *kernel.Map, point []float64) []float64 {
	if m == nil {
		return slices.Clone(point)
	}
	return m.At(point, len(point))
}

// PathToUser returns the parameters of a path in the user's units, row after row.
func (fr *frame) PathToUser(p descent.Path) []float64 {
	count, rows := len(fr.cost.Params), p.Len()
	if fr.to == nil && p.Width == count {
		return p.Values
	}
	columns, values := kernel.Columns(count, rows), make([]float64, count*rows)
	for j, column := range columns {
		for i := range column {
			column[i] = p.Values[i*p.Width+j]
		}
	}
	if fr.to != nil {
		scaled := columns
		columns = kernel.Columns(count, rows)
		fr.to.Run(scaled, columns)
	}
	for j, column := range columns {
		for i, value := range column {
			values[i*count+j] = value
		}
	}
	return values
}

// means computes nodes on some rows, or else all, at one setting of the inputs.
func means(data kernel.Shared, rows []int32, inputs, outputs []*graph.Node, at []float64) []float64 {
	values := make([]float64, len(outputs))
	kernel.NewMap(data, inputs, outputs).RunOn(rows, slices.Collect(slices.Chunk(at, 1)), slices.Collect(slices.Chunk(values, 1)))
	return values
}

// influences says how much the predictions move for a unit of each parameter: their root mean square slopes.
func (f *Fit) influences(fr *frame, at []float64) []float64 {
	p := fr.cost
	slopes := rowSlopes(fr.prediction, p.Params)
	for i, slope := range slopes {
		slopes[i] = slope.Mul(slope).Mean().Sqrt()
	}
	return means(p.Shared, f.Training, p.Params, slopes, at)
}
