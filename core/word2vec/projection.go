package word2vec

import (
	"math"
	"slices"

	"downhill/core/kernel"
	"downhill/core/terrain"
)

// Projection is a plane among the vectors, and the part of it that is in view.
type Projection struct{ terrain.Plane }

// At returns the coordinates of a point's shadow.
func (p Projection) At(point []float64) (a, b float64) {
	return kernel.Dot(point, p.U) - kernel.Dot(p.Origin, p.U), kernel.Dot(point, p.V) - kernel.Dot(p.Origin, p.V)
}

// Through returns the plane through an origin in which some points lie furthest from it, with just those in view.
func Through(origin []float64, points [][]float64) Projection {
	offsets := make([][]float64, len(points))
	for i, point := range points {
		offsets[i] = slices.Clone(point)
		for k := range origin {
			offsets[i][k] -= origin[k]
		}
	}
	u, v, _ := terrain.MainDirections(offsets)
	if len(origin) == 1 || math.IsNaN(v[0]) {
		clear(v)
	}
	p := Projection{terrain.Plane{Origin: slices.Clone(origin), U: u, V: v, ReadU: u, ReadV: v}}
	p.Hold(points...)
	return p
}

// Hold widens the view to take in some points.
func (p *Projection) Hold(points ...[]float64) {
	for _, point := range points {
		a, b := p.At(point)
		for side, value := range []float64{a, b} {
			p.Ranges[side] = terrain.Interval{min(p.Ranges[side][0], value), max(p.Ranges[side][1], value)}
		}
	}
}

// Principal returns the plane in which the directions of some words differ most. Its axes point as
// those of an older one do, if there is one, and otherwise so that the first word is up and to the left.
func (m *Model) Principal(list []int, older *Projection) Projection {
	mean, points := make([]float64, m.Settings.Dimensions), make([][]float64, len(list))
	for i, word := range list {
		points[i] = m.Direction(word)
		for k, value := range points[i] {
			mean[k] += value / float64(len(list))
		}
	}
	p := Through(mean, points)
	if len(mean) <= 2 { // the directions can then come from anywhere on a circle
		p.Hold([]float64{1, 0}[:len(mean)], []float64{-1, 0}[:len(mean)], []float64{0, 1}[:len(mean)], []float64{0, -1}[:len(mean)])
	}
	across, up := p.At(points[0])
	agreement := [2]float64{-across, up}
	if older != nil {
		agreement = [2]float64{kernel.Dot(p.U, older.U), kernel.Dot(p.V, older.V)}
	}
	for side := range agreement {
		if agreement[side] < 0 {
			p.Mirror(side)
		}
	}
	return p
}

// Mirror turns one axis round.
func (p *Projection) Mirror(side int) {
	axis := [][]float64{p.U, p.V}[side]
	for k := range axis {
		axis[k] = -axis[k]
	}
	p.Ranges[side] = terrain.Interval{-p.Ranges[side][1], -p.Ranges[side][0]}
}

// Spanned returns the plane through three points, with the way from the first to the third across it,
// and the second above that.
func Spanned(a, b, c []float64) Projection {
	u, v := slices.Clone(c), slices.Clone(b)
	add := func(to []float64, by float64, from []float64) {
		for k := range to {
			to[k] += float64(by * from[k])
		}
	}
	normalise := func(vector []float64) {
		length := Length(vector)
		for k := range vector {
			if vector[k] /= length; length < 1e-9 {
				vector[k] = 0
			}
		}
	}
	add(u, -1, a)
	normalise(u)
	add(v, -1, a)
	add(v, -kernel.Dot(u, v), u)
	normalise(v)
	p := Projection{terrain.Plane{Origin: a, U: u, V: v, ReadU: u, ReadV: v}}
	p.Hold(b, c)
	return p
}
