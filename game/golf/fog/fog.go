// Package fog hides a land, but for where it has been lit.
//
// Unlit ground is not merely painted over. Its heights are made up from those of the lit ground, so
// that neither a skyline nor a shadow can give it away.
package fog

import (
	"math"

	"downhill/core/terrain"
)

const (
	coarse = 15   // points along a side of the blanket
	level  = 0.42 // at which the blanket lies, far from any light
	fringe = 0.55 // the share of a light's radius over which it fades
)

// Fog is a land as the player may see it.
type Fog struct {
	// Seen has the true heights where Clear is 1, and those of the fog's top where it is 0.
	Seen  terrain.Field
	Clear []float32 // for each grid point
	Cloud []float32 // how bright the fog is there, from 0 to 1

	land         *terrain.Field
	width, depth float64
	wanted       []float32 // what Clear is on its way to
	billows      []float32
	blanket      [coarse * coarse]float32
	restless     bool
}

// New hides all of a land, whose v side is depth times as long as its u side.
func New(land *terrain.Field, depth float64) *Fog {
	count := len(land.Heights)
	f := &Fog{Seen: terrain.Field{Size: land.Size, Heights: make([]float32, count), Scale: land.Scale}, land: land,
		width: min(1, 1/depth), depth: min(1, depth), Clear: make([]float32, count), wanted: make([]float32, count)}
	f.billows, f.Cloud = clouds(land.Size, f.width, f.depth)
	for i := range f.blanket {
		f.blanket[i] = level
	}
	f.drape()
	return f
}

// Light clears the fog from a rectangle, and within a radius of it. The land's longer side is 1.
func (f *Fog) Light(across, along terrain.Interval, radius float64) {
	size, cells := f.land.Size, float64(f.land.Size-1)
	span := func(side terrain.Interval, length float64) (first, last int) {
		return int(max((side[0]-radius/length)*cells, 0)), int(min((side[1]+radius/length)*cells+1, cells))
	}
	firstI, lastI := span(across, f.width)
	firstJ, lastJ := span(along, f.depth)
	for j := firstJ; j <= lastJ; j++ {
		north := outside(along, float64(j)/cells) * f.depth
		for i := firstI; i <= lastI; i++ {
			if f.wanted[j*size+i] == 1 {
				continue
			}
			east := outside(across, float64(i)/cells) * f.width
			if light := float32((1 - math.Sqrt(east*east+north*north)/radius) / fringe); light > f.wanted[j*size+i] {
				f.wanted[j*size+i], f.restless = min(light, 1), true
			}
		}
	}
}

// outside is how far a number lies beyond an interval. It avoids max, which is a call in WebAssembly.
func outside(side terrain.Interval, x float64) float64 {
	if x < side[0] {
		return side[0] - x
	} else if x > side[1] {
		return x - side[1]
	}
	return 0
}

// LightAt clears the fog round a place.
func (f *Fog) LightAt(u, v, radius float64) {
	f.Light(terrain.Interval{u, u}, terrain.Interval{v, v}, radius)
}

// Close brings all the fog back.
func (f *Fog) Close() {
	clear(f.wanted)
	f.restless = true
}

// Clearness is 1 at a place that is fully lit, and 0 in the fog or off the land.
func (f *Fog) Clearness(u, v float64) float64 {
	if !(0 <= u && u <= 1 && 0 <= v && v <= 1) {
		return 0
	}
	cells := float64(f.land.Size - 1)
	return float64(f.Clear[int(v*cells+0.5)*f.land.Size+int(u*cells+0.5)])
}

// Advance lets seconds pass, and reports whether anything moved.
func (f *Fog) Advance(seconds float64) bool {
	if !f.restless {
		return false
	}
	step := float32(min(3.5*seconds, 1))
	f.restless = false
	for i, wanted := range f.wanted {
		if now := f.Clear[i]; now != wanted {
			f.Clear[i], f.restless = min(max(wanted, now-step), now+step), true
		}
	}
	if f.relax(1+int(min(50*seconds, 60))) > 0.001 {
		f.restless = true
	}
	f.drape()
	return true
}

// relax draws the blanket towards the lit ground and its own neighbours, and says how far it moved in a round.
func (f *Fog) relax(rounds int) (moved float32) {
	var weights, sums [coarse * coarse]float32
	size := f.land.Size
	for j := 0; j < size; j += 2 {
		for i := 0; i < size; i += 2 {
			if light, height := f.Clear[j*size+i], f.land.Heights[j*size+i]; light > 0 && height >= 0 {
				k := (j*(coarse-1)+size/2)/size*coarse + (i*(coarse-1)+size/2)/size
				weights[k], sums[k] = weights[k]+light, sums[k]+light*(height+0.04)
			}
		}
	}
	at := func(i, j int) float32 { return f.blanket[min(max(j, 0), coarse-1)*coarse+min(max(i, 0), coarse-1)] }
	before := f.blanket
	for range rounds {
		for k, old := range f.blanket {
			i, j := k%coarse, k/coarse
			goal := (at(i-1, j) + at(i+1, j) + at(i, j-1) + at(i, j+1) + 0.08*level + 3*sums[k]) / (4.08 + 3*weights[k])
			f.blanket[k] = old + 0.6*(goal-old)
		}
	}
	for k, old := range before {
		moved = max(moved, f.blanket[k]-old, old-f.blanket[k])
	}
	return moved / float32(rounds)
}

func (f *Fog) drape() {
	size := f.land.Size
	per := float32(coarse-1) / float32(size-1) * 0.9999
	var row [coarse]float32
	for j := range size {
		y := float32(j) * per
		for i := range row {
			below, above := f.blanket[int(y)*coarse+i], f.blanket[(int(y)+1)*coarse+i]
			row[i] = below + (y-float32(int(y)))*(above-below)
		}
		for i := range size {
			k, x := j*size+i, float32(i)*per
			height := row[int(x)] + (x-float32(int(x)))*(row[int(x)+1]-row[int(x)]) + f.billows[k]
			if light := f.Clear[k]; light >= 1 {
				height = f.land.Heights[k]
			} else if light > 0 && f.land.Heights[k] >= 0 {
				height += light * light * (3 - 2*light) * (f.land.Heights[k] - height)
			}
			f.Seen.Heights[k] = height
		}
	}
}
