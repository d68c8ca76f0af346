package terrain

import "math"

// Field is a square grid of heights from 0 to 1, row by row from v = 0. It is NaN where the cost
// has no value. Each cell is two flat triangles.
type Field struct {
	Size    int
	Heights []float32
	Scale   Scale
}

// NewField scales a square grid of costs. It reports false if none is finite.
// A bowl is bent only slightly, or it would look like a funnel.
func NewField(size int, costs []float64, isBowl bool) (*Field, bool) {
	scale, ok := FitScale(costs)
	if isBowl {
		scale.Bend = min(scale.Bend, 4)
	}
	return scale.Field(size, costs), ok
}

// Field makes land of a square grid of costs.
func (s Scale) Field(size int, costs []float64) *Field {
	f := &Field{size, make([]float32, len(costs)), s}
	for i, cost := range costs {
		f.Heights[i] = s.drawnHeight(cost)
	}
	return f
}

func (s Scale) drawnHeight(cost float64) float32 { return float32(min(max(s.Height(cost), 0), 1)) }

// At returns the height at a grid point, or at the nearest one inside the grid.
func (f *Field) At(i, j int) float32 {
	return f.Heights[min(max(j, 0), f.Size-1)*f.Size+min(max(i, 0), f.Size-1)]
}

// Rising reports whether the cell at a grid index is split from its first corner to its last.
// The more level diagonal is chosen, so that a valley's floor is not saw-toothed.
func (f *Field) Rising(index int) bool {
	a, b := f.Heights[index]-f.Heights[index+f.Size+1], f.Heights[index+1]-f.Heights[index+f.Size]
	return a*a <= b*b
}

// Height returns the height of the triangles at a place, or NaN if there is no land there.
func (f *Field) Height(u, v float64) float64 {
	if !(0 <= u && u <= 1 && 0 <= v && v <= 1) {
		return math.NaN()
	}
	x, y := u*float64(f.Size-1), v*float64(f.Size-1)
	i, j := min(int(x), f.Size-2), min(int(y), f.Size-2)
	x, y = x-float64(i), y-float64(j)
	index := j*f.Size + i
	h00, h10 := float64(f.Heights[index]), float64(f.Heights[index+1])
	h01, h11 := float64(f.Heights[index+f.Size]), float64(f.Heights[index+f.Size+1])
	switch rising := f.Rising(index); {
	case math.IsNaN(h00 + h10 + h01 + h11):
		return math.NaN()
	case rising && x >= y:
		return h00 + x*(h10-h00) + y*(h11-h10)
	case rising:
		return h00 + y*(h01-h00) + x*(h11-h01)
	case x+y <= 1:
		return h00 + x*(h10-h00) + y*(h01-h00)
	}
	return h11 + (1-x)*(h01-h11) + (1-y)*(h10-h11)
}

// Relief is how tall the land is drawn, as a share of its width.
const Relief = 0.29

// Light returns how brightly each grid point is lit, where level open ground is 1. As on a map,
// the sun is in the north-west; it is a little to the west so that it also lights the near slopes.
func (f *Field) Light() []float32 {
	const sunX, sunY, sunZ = -0.62, 0.18, 0.76
	light := make([]float32, len(f.Heights))
	perCell := float32(Relief*float64(f.Size-1)) / 2
	around := max(f.Size/16, 1)
	for j := range f.Size {
		for i := range f.Size {
			h := f.Heights[j*f.Size+i]
			dx := difference(f.At(i-1, j), h, f.At(i+1, j), i == 0 || i == f.Size-1) * perCell
			dy := difference(f.At(i, j-1), h, f.At(i, j+1), j == 0 || j == f.Size-1) * perCell
			facing := (sunZ - dx*sunX - dy*sunY) / float32(math.Sqrt(float64(1+dx*dx+dy*dy))) / sunZ
			// A hollow sees less of the sky.
			hollow := (f.At(i-around, j)+f.At(i+around, j)+f.At(i, j-around)+f.At(i, j+around))/4 - h
			if isHole(hollow) {
				hollow = 0
			}
			if light[j*f.Size+i] = 0.66 + 0.34*facing - min(max(0.9*hollow, -0.04), 0.1); isHole(h) {
				light[j*f.Size+i] = 1
			}
		}
	}
	return light
}

func isHole(height float32) bool { return math.IsNaN(float64(height)) }

// difference is the change over two cells, judged from one side at an edge or a hole.
func difference(before, here, after float32, edge bool) float32 {
	if isHole(before) {
		before, edge = here, true
	}
	if isHole(after) {
		after, edge = here, true
	}
	if edge {
		return 2 * (after - before)
	}
	return after - before
}

// Hollows returns the grid points, as indices, that are lower than all their neighbours.
func (f *Field) Hollows() []int {
	var hollows []int
	for index, h := range f.Heights {
		i, j, lowest := index%f.Size, index/f.Size, !isHole(h)
		for k := 0; k < 9 && lowest; k++ {
			di, dj := k%3-1, k/3-1
			// On level ground, the first point stands for the rest.
			inside := i+di >= 0 && i+di < f.Size && j+dj >= 0 && j+dj < f.Size
			lowest = !inside || !(f.At(i+di, j+dj) < h || k < 4 && f.At(i+di, j+dj) == h)
		}
		if lowest {
			hollows = append(hollows, index)
		}
	}
	return hollows
}
