package diorama

import (
	"math"

	"downhill/core/picture"
	"downhill/core/terrain"
)

// beyond is how far outside the land a ball is still drawn.
const beyond = 0.12

// flight is one step, as a ball travels it: along the ground, or in a hop over a valley that it overshoots.
type flight struct {
	field    *terrain.Field
	from, to [3]float64
	hop      float64 // how far it rises above the straight line
	length   float64
}

func place(field *terrain.Field, b *picture.Ball, step int) [3]float64 {
	p := [3]float64{float64(b.Path[3*step]), float64(b.Path[3*step+1]), float64(b.Path[3*step+2])}
	if ground := field.Height(p[0], p[1]); !math.IsNaN(ground) {
		p[2] = ground
	}
	return p
}

func newFlight(field *terrain.Field, from, to [3]float64) flight {
	f := flight{field: field, from: from, to: to, length: math.Hypot(to[0]-from[0], to[1]-from[1])}
	lowest := math.Inf(1)
	for t := 0.125; t < 1 && f.length > 0.01; t += 0.125 {
		if _, _, _, ground := f.straight(t); ground < lowest {
			lowest = ground
		}
	}
	if lowest < min(from[2], to[2])-0.002 || f.length > math.Sqrt2 { // a longer step may pass the land between two samples
		f.hop = min(0.02+0.55*f.length, 0.3)
	}
	return f
}

func (f *flight) straight(t float64) (u, v, height, ground float64) {
	u, v = f.from[0]+t*(f.to[0]-f.from[0]), f.from[1]+t*(f.to[1]-f.from[1])
	return u, v, f.from[2] + t*(f.to[2]-f.from[2]), f.field.Height(u, v)
}

// at returns the point a share of the way along.
func (f *flight) at(t float64) (u, v, height float64) {
	u, v, height, ground := f.straight(t)
	height += 4 * t * (1 - t) * f.hop
	if ground > height || f.hop == 0 && !math.IsNaN(ground) {
		height = ground
	}
	return u, v, height
}

// inView returns the shares of the way between which the flight is near enough the land to be drawn.
func (f *flight) inView() (first, last float64) {
	first, last = 0, 1
	for axis := range 2 {
		from, move := f.from[axis], f.to[axis]-f.from[axis]
		if move == 0 {
			move = 1e-12
		}
		a, b := (-beyond-from)/move, (1+beyond-from)/move
		first, last = max(first, min(a, b)), min(last, max(a, b))
	}
	return first, last
}

// presence fades from 1 on the land to 0 at the distance beyond it.
func presence(u, v float64) float64 { return 1 - max(0, -u, -v, u-1, v-1)/beyond }
