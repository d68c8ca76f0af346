package fog

import "math"

// clouds makes the fog's own relief and shading, which are the same over any land.
func clouds(size int, width, depth float64) (billows, shades []float32) {
	billows, shades = make([]float32, size*size), make([]float32, size*size)
	cells := float64(size - 1)
	for k := range billows {
		x, y := float64(k%size)/cells*width, float64(k/size)/cells*depth
		billows[k] = float32(0.1*puffs(5.3*x+3*y, 5.3*y-3*x) + 0.045*puffs(13*x-5*y+40, 13*y+5*x) - 0.09)
	}
	at := func(i, j int) float32 { return billows[min(max(j, 0), size-1)*size+min(max(i, 0), size-1)] }
	for k, here := range billows {
		i, j := k%size, k/size
		moonward := (at(i+1, j) - at(i-1, j)) + 0.6*(at(i, j-1)-at(i, j+1))
		shades[k] = min(max(0.48+6.5*here+0.085*float32(cells)*moonward, 0), 1)
	}
	return billows, shades
}

// puffs is a heap of domes, one somewhere in each unit square, blended where they meet.
func puffs(x, y float64) float64 {
	const sharpness = 7
	sum := 0.0
	for k := range 9 {
		i, j := math.Floor(x)+float64(k%3-1), math.Floor(y)+float64(k/3-1)
		hash := uint32(int32(i))*0x9e3779b1 ^ uint32(int32(j))*0x85ebca77
		hash = (hash ^ hash>>15) * 0x2c1b3c6d
		dx, dy := i+float64(hash>>8&255)/255-x, j+float64(hash>>16&255)/255-y
		sum += math.Exp(sharpness * (0.6 + 0.35*float64(hash>>24)/255 - 1.5*(dx*dx+dy*dy)))
	}
	return math.Log1p(sum) / sharpness
}
