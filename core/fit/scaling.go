package fit

import (
	"cmp"
	"math"
	"slices"

	"downhill/core/graph"
)

// extent is where a column's training rows lie.
type extent struct {
	centre, spread float64 // the spread is never 0
	constant       bool
}

func (e extent) size() float64 { return math.Abs(e.centre) + e.spread }

// scaling is a change of coordinates. Each coordinate is first stretched and shifted into a parameter
// of the model on standardised features. A typed model's features cannot be changed, so for it the
// stretch does all the work.
type scaling struct {
	features     []extent // nil for a typed model
	target       extent
	sums         []weightedSum
	units, zeros []float64
}

// scaling learns the scales from the training rows, once.
func (f *Fit) scaling() *scaling {
	if f.scales != nil {
		return f.scales
	}
	m, extents := f.Model, f.extents()
	s := &scaling{target: extents[len(m.Inputs)], sums: m.sums,
		units: slices.Repeat([]float64{1}, len(m.Params)), zeros: make([]float64, len(m.Params))}
	if m.Preset == "" {
		for i, influence := range f.influences(f.plain, f.start) {
			// A parameter with next to no influence at the start may have much more further on.
			if unit := 1 / influence; unit > 0 && !math.IsInf(unit, 0) {
				s.units[i] = unit
			}
			if !f.isLinear() {
				s.units[i] = min(s.units[i], 100*cmp.Or(math.Abs(f.start[i]), 1)/s.target.spread)
			}
		}
	} else {
		s.features = extents[:len(m.Inputs)]
		if len(m.sums[0].weights[0]) > 1 {
			f.widenToRange(s.features)
		}
	}
	for _, param := range m.outputs {
		s.units[param], s.zeros[m.outputs[0]] = s.target.spread, s.target.centre
	}
	f.scales = s
	return s
}

// extents gives the mean and the standard deviation of each feature, and then of the target.
func (f *Fit) extents() []extent {
	_, data := f.newData()
	first := 0
	if f.Training != nil {
		first = int(f.Training[0])
	}
	// Measuring from one of the values keeps the digits of timestamps, and gives a constant no spread at all.
	var outputs []*graph.Node
	var origins []float64
	inputs := nodes(data.Columns[0].Graph().Input, make([]string, len(data.Columns)))
	for i, column := range data.Columns {
		offset := column.Sub(inputs[i])
		outputs, origins = append(outputs, offset.Mean(), offset.Mul(offset).Mean()), append(origins, data.Data[i][first])
	}
	moments, extents := f.means(data, inputs, outputs, origins), make([]extent, len(origins))
	for i, origin := range origins {
		mean, square := moments[2*i], moments[2*i+1]
		extents[i] = extent{centre: origin + mean, spread: math.Sqrt(square - float64(mean*mean))}
		if e := &extents[i]; !(square > 1e-300 && square < 1e300) {
			e.centre, e.spread = origin, f.farthest(data.Data[i], origin) // the squares do not fit
		}
		if e := &extents[i]; e.spread == 0 {
			e.spread, e.constant = cmp.Or(math.Abs(origin), 1), true
		}
	}
	return extents
}

// widenToRange keeps scaled features between -1 and 1, so that no high power dwarfs the rest.
func (f *Fit) widenToRange(features []extent) {
	for i := range features {
		features[i].spread = max(features[i].spread, f.farthest(f.Data.Features[i].Values, features[i].centre))
	}
}

func (f *Fit) farthest(column []float64, from float64) float64 {
	distance := 0.0
	for _, row := range f.plain.cost.RowList() {
		distance = max(distance, math.Abs(column[row]-from))
	}
	return distance
}

func (s *scaling) stretch(coordinates []*graph.Node) []*graph.Node {
	params := make([]*graph.Node, len(coordinates))
	for i, coordinate := range coordinates {
		params[i] = coordinate.Times(s.units[i]).Plus(s.zeros[i])
	}
	return params
}

func (s *scaling) toUser(coordinates []*graph.Node) []*graph.Node {
	return s.substitute(s.stretch(coordinates), func(e extent) (float64, float64) { return 1 / e.spread, -e.centre / e.spread })
}

func (s *scaling) fromUser(params []*graph.Node) []*graph.Node {
	coordinates := s.substitute(slices.Clone(params), func(e extent) (float64, float64) { return e.spread, e.centre })
	for i, stretched := range coordinates {
		coordinates[i] = stretched.Plus(-s.zeros[i]).Times(1 / s.units[i])
	}
	return coordinates
}

// substitute rewrites each polynomial in z = slope*x + shift as one in x.
func (s *scaling) substitute(params []*graph.Node, line func(extent) (slope, shift float64)) []*graph.Node {
	for _, sum := range s.sums {
		for feature, weights := range sum.weights {
			slope, shift := line(s.features[feature])
			terms := append([]int{sum.bias}, weights...)
			for first := range weights { // Horner's rule, repeated, shifts a polynomial
				for k := len(terms) - 2; k >= first; k-- {
					params[terms[k]] = params[terms[k]].Add(params[terms[k+1]].Times(shift))
				}
			}
			factor := 1.0
			for _, weight := range weights {
				factor *= slope
				params[weight] = params[weight].Times(factor)
			}
		}
	}
	return params
}

// sizes gives each coordinate of a frame the least size by which its precision is judged: what it
// takes to move the predictions by the target's spread.
func (f *Fit) sizes(fr *frame) []float64 {
	s, size := f.scaling(), 1.0
	if f.Model.Preset != "logistic" && f.Model.Preset != "network" {
		size = s.target.spread
	}
	sizes := slices.Repeat([]float64{size}, len(s.units))
	if fr != f.plain {
		return sizes
	}
	for _, sum := range s.sums {
		for feature, weights := range sum.weights {
			share := 1.0
			for _, weight := range weights {
				share /= s.features[feature].size()
				sizes[weight] *= share
			}
		}
	}
	for i, unit := range s.units {
		sizes[i] *= unit
	}
	return sizes
}
