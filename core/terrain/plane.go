// Package terrain turns a cost into land: a grid of heights, with its scale, light and contour lines.
//
// Places on the land are (u, v), each from 0 to 1 across the view.
package terrain

import "slices"

// Interval is a range of numbers, the lower first.
type Interval [2]float64

// Size is the interval's length.
func (i Interval) Size() float64 { return i[1] - i[0] }

// At returns the number a share of the way along.
func (i Interval) At(share float64) float64 { return i[0] + float64(share*i.Size()) }

// Share is the inverse of At.
func (i Interval) Share(x float64) float64 { return (x - i[0]) / i.Size() }

// Plane is the part of parameter space in view: the points Origin + a U + b V, for a in the first
// range and b in the second. With one parameter, V is zero.
type Plane struct {
	Origin, U, V []float64
	Ranges       [2]Interval
	// ReadU and ReadV give a and b from a point's offset. They are U and V if those are orthonormal.
	ReadU, ReadV []float64
}

// Slice is the plane through a point along two of its parameters. With one parameter, j is ignored.
func Slice(through []float64, i, j int, ranges [2]Interval) Plane {
	p := Plane{Origin: slices.Clone(through), U: make([]float64, len(through)), V: make([]float64, len(through)), Ranges: ranges}
	p.Origin[i], p.U[i] = 0, 1
	if len(through) > 1 {
		p.Origin[j], p.V[j] = 0, 1
	} else {
		p.Ranges[1] = Interval{-1, 1}
	}
	p.ReadU, p.ReadV = p.U, p.V
	return p
}

// IsCurve reports whether there is only one parameter.
func (p Plane) IsCurve() bool { return len(p.Origin) == 1 }

// Point returns the parameters at a place.
func (p Plane) Point(u, v float64) []float64 {
	point, a, b := make([]float64, len(p.Origin)), p.Ranges[0].At(u), p.Ranges[1].At(v)
	for i := range point {
		point[i] = p.Origin[i] + float64(a*p.U[i]) + float64(b*p.V[i])
	}
	return point
}

// Place returns where a point, or its shadow on the plane, lies.
func (p Plane) Place(point []float64) (u, v float64) {
	var a, b float64
	for i, origin := range p.Origin {
		a += (point[i] - origin) * p.ReadU[i]
		b += (point[i] - origin) * p.ReadV[i]
	}
	return p.Ranges[0].Share(a), p.Ranges[1].Share(b)
}

// FillGrid writes the points at each of us, for each of vs in turn, as a column for each parameter.
func (p Plane) FillGrid(columns [][]float64, us, vs []float64) {
	across := make([]float64, len(us))
	for i, origin := range p.Origin {
		for k, u := range us {
			across[k] = origin + float64(p.Ranges[0].At(u)*p.U[i])
		}
		for row, v := range vs {
			to, up := columns[i][row*len(us):][:len(us)], float64(p.Ranges[1].At(v)*p.V[i])
			switch {
			case up == 0:
				copy(to, across)
			case p.U[i] == 0:
				to[0] = across[0] + up
				for filled := 1; filled < len(to); filled *= 2 {
					copy(to[filled:], to[:filled])
				}
			default:
				for k, x := range across {
					to[k] = x + up
				}
			}
		}
	}
}

// Corners returns count evenly spaced shares from 0 to 1.
func Corners(count int) []float64 { return spaced(count, 0, float64(max(count-1, 1))) }

// Centres returns the shares at the centres of count cells.
func Centres(count int) []float64 { return spaced(count, 0.5, float64(count)) }

func spaced(count int, offset, divisor float64) []float64 {
	shares := make([]float64, count)
	for i := range shares {
		shares[i] = (float64(i) + offset) / divisor
	}
	return shares
}

// Sizes lists that of each range, of which a curve has one.
func (p Plane) Sizes() []float64 {
	if p.IsCurve() {
		return []float64{p.Ranges[0].Size()}
	}
	return []float64{p.Ranges[0].Size(), p.Ranges[1].Size()}
}
