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
// of the model on standardised features. The features of a model that is made of no weighted sums
// cannot be changed, so for it the stretch does all the work.
type scaling struct {
	features     []extent // of what the sums weigh
	target       extent
	sums         []weightedSum
	units, zeros []float64
	offset       float64 // taken off both the target and the bias
}

// farOffset is how many spreads from zero a column must lie for rounding to blur its differences.
const farOffset = 1e5

func (e extent) isFar() bool { return math.Abs(e.centre) > farOffset*e.spread }

// makesRavine reports whether a feature's weight curves a thousand times more or less than the bias.
func (e extent) makesRavine() bool { return !e.constant && (e.size() > 30 || e.spread < 1.0/30) }

// scaling learns the scales from the training rows, once.
func (f *Fit) scaling() *scaling {
	if f.scales != nil {
		return f.scales
	}
	m, p := f.Model, f.plain.cost
	s := &scaling{sums: m.sums, units: slices.Repeat([]float64{1}, len(m.Params)), zeros: make([]float64, len(m.Params))}
	weighed := p.Columns[:len(m.Inputs)]
	if m.Preset == "" {
		if s.sums = f.asSum(); s.sums != nil {
			_, weighed = termsOf(f.plain.prediction, p.Params, s.sums[0])
		}
	}
	extents := f.extents(slices.Concat(weighed, p.Columns[len(m.Inputs):]))
	s.features, s.target = extents[:len(weighed)], extents[len(weighed)]

	switch {
	case s.sums == nil:
		at, isLinear := f.start, f.isLinear()
		if isLinear {
			at = s.zeros
		}
		for i, influence := range f.influences(f.plain, at) {
			if unit := 1 / influence; unit > 0 && !math.IsInf(unit, 0) {
				s.units[i] = unit
			}
			if !isLinear { // a parameter with next to no influence at the start may have much more further on
				s.units[i] = min(s.units[i], 100*cmp.Or(math.Abs(at[i]), 1)/s.target.spread)
			}
		}
	case m.outputs != nil:
		for _, param := range m.outputs {
			s.units[param] = s.target.spread
		}
		s.zeros[m.outputs[0]] = s.target.centre
	case s.target.isFar() && f.isLinear() && nameIn(Losses, f.lossText()) != "":
		s.offset = s.target.centre // the named losses see only the error
	}
	if m.sums != nil && len(m.sums[0].weights[0]) > 1 {
		for i := range s.features { // within -1 and 1, no high power dwarfs the rest
			e := &s.features[i]
			e.spread = max(e.spread, f.farthest(f.Data.Features[i].Values, e.centre))
		}
	}
	f.scales = s
	return s
}

// extents gives the mean and the standard deviation of each column, or of any function of the columns.
func (f *Fit) extents(columns []*graph.Node) []extent {
	data, first := f.plain.cost.Shared, []int32{0}
	if f.Training != nil {
		first = f.Training[:1]
	}
	// Measuring from one of the values keeps the digits of timestamps, and gives a constant no spread at all.
	inputs := nodes(columns[0].Graph().Input, make([]string, len(columns)))
	var values, moments, distances []*graph.Node
	for i, column := range columns {
		offset := column.Sub(inputs[i])
		values, moments = append(values, column.Mean()), append(moments, offset.Mean(), offset.Mul(offset).Mean())
		distances = append(distances, offset.Abs().Mean())
	}
	origins := means(data, first, nil, values, nil)
	measured, extents := means(data, f.Training, inputs, moments, origins), make([]extent, len(columns))
	var fallback []float64
	for i, origin := range origins {
		mean, square := measured[2*i], measured[2*i+1]
		e := extent{centre: origin + mean, spread: math.Sqrt(square - float64(mean*mean))}
		if !(square > 1e-300 && square < 1e300) { // the squares do not fit
			if fallback == nil {
				fallback = means(data, f.Training, inputs, distances, origins)
			}
			e.spread = fallback[i]
		}
		if e.spread == 0 {
			e.spread, e.constant = cmp.Or(math.Abs(origin), 1), true
		} else if !(e.size() <= math.MaxFloat64) { // the verdict will say why
			e = extent{spread: 1}
		}
		extents[i] = e
	}
	return extents
}

func (f *Fit) farthest(column []float64, from float64) float64 {
	distance := 0.0
	for _, row := range f.plain.cost.RowList() {
		distance = max(distance, math.Abs(column[row]-from))
	}
	return distance
}

func (s *scaling) standardise(columns []*graph.Node) []*graph.Node {
	scaled := make([]*graph.Node, len(columns))
	for i, e := range s.features {
		scaled[i] = columns[i].Plus(-e.centre).Times(1 / e.spread)
	}
	return scaled
}

func (s *scaling) stretch(coordinates []*graph.Node) []*graph.Node {
	params := make([]*graph.Node, len(coordinates))
	for i, coordinate := range coordinates {
		params[i] = coordinate.Times(s.units[i]).Plus(s.zeros[i])
	}
	return params
}

func (s *scaling) toUser(coordinates []*graph.Node) []*graph.Node {
	return s.substitute(s.stretch(coordinates), s.offset, func(e extent) (float64, float64) { return 1 / e.spread, -e.centre / e.spread })
}

func (s *scaling) fromUser(params []*graph.Node) []*graph.Node {
	coordinates := s.substitute(slices.Clone(params), -s.offset, func(e extent) (float64, float64) { return e.spread, e.centre })
	for i, stretched := range coordinates {
		coordinates[i] = stretched.Plus(-s.zeros[i]).Times(1 / s.units[i])
	}
	return coordinates
}

// substitute rewrites each polynomial in z = slope*x + shift as one in x, and adds an offset to it.
func (s *scaling) substitute(params []*graph.Node, offset float64, line func(extent) (slope, shift float64)) []*graph.Node {
	for _, sum := range s.sums {
		params[sum.bias] = params[sum.bias].Plus(offset)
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
