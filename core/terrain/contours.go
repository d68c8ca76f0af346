package terrain

// Bands is how many contour intervals there are from height 0 to 1. Every IndexEvery-th line is bolder.
const (
	Bands      = 24
	IndexEvery = 4
)

// Contours returns the lines at each height k/Bands, as segments u1, v1, u2, v2, indexed by k.
func (f *Field) Contours() [][]float32 {
	lines := make([][]float32, Bands)
	cell := 1 / float32(f.Size-1)
	for j := range f.Size - 1 {
		for i := range f.Size - 1 {
			index := j*f.Size + i
			h := [4]float32{f.Heights[index], f.Heights[index+1], f.Heights[index+f.Size+1], f.Heights[index+f.Size]}
			low, high := h[0], h[0]
			for _, corner := range h[1:] {
				if corner < low {
					low = corner
				} else if corner > high {
					high = corner
				}
			}
			if isHole(h[0] + h[1] + h[2] + h[3]) {
				continue
			}
			for k := int(low*Bands) + 1; k < Bands && k <= int(high*Bands); k++ {
				lines[k] = appendCrossings(lines[k], h, float32(k), f.Rising(index), float32(i), float32(j), cell)
			}
		}
	}
	return lines
}

// appendCrossings walks round a cell's edges, and joins the points at which they cross a level.
func appendCrossings(line []float32, h [4]float32, level float32, rising bool, i, j, cell float32) []float32 {
	us, vs := [5]float32{0, 1, 1, 0, 0}, [5]float32{0, 0, 1, 1, 0}
	// With four crossings, the corners off the diagonal are cut off.
	first := 0
	if !rising {
		first = 1
	}
	for n := range 4 {
		edge := (first + n) % 4
		a, b := h[edge]*Bands, h[(edge+1)%4]*Bands
		if (a < level) != (b < level) {
			t := (level - a) / (b - a)
			line = append(line, (i+us[edge]+t*(us[edge+1]-us[edge]))*cell, (j+vs[edge]+t*(vs[edge+1]-vs[edge]))*cell)
		}
	}
	return line
}

// FloorContours returns two more contours below the first, as segments. A bowl is so level near its
// bottom that they would otherwise leave it bare.
func (f *Field) FloorContours() []float32 {
	floor := Field{Size: f.Size, Heights: make([]float32, len(f.Heights))}
	for i, height := range f.Heights {
		floor.Heights[i] = min(height*Bands, 1)
	}
	lines := floor.Contours()
	return append(lines[Bands/9], lines[4*Bands/9]...)
}
