package fog

import "math"

// clouds makes the fog's own relief and shading, which are the same over any land.
func clouds(size int, width, depth float64) (billows, shades []float32) {
	billows, shades = make([]float32, size*size), make([]float32, size*size)
	for k := range billows {
		x, y := float64(k%size)/float64(size-1)*width, float64(k/size)/float64(size-1)*depth
		here := Puffiness(x, y)
		billows[k] = float32(0.13 * (here - 0.5))
		shades[k] = float32(min(max(0.5+0.8*(here-0.5)+3*(here-Puffiness(x-0.012, y+0.008)), 0), 1))
	}
	return billows, shades
}

// Puffiness is about 0 to 1 everywhere, and looks like the top of a cloud.
func Puffiness(x, y float64) float64 {
	x, y = x+0.07*noise(5*x+9, 5*y), y+0.07*noise(5*x, 5*y+17)
	sum, share := 0.0, 0.55
	for range 4 {
		sum += share * noise(5.5*x+40, 5.5*y+40)
		x, y, share = 1.7*x+1.1*y, 1.7*y-1.1*x, share*0.47
	}
	return sum
}

func noise(x, y float64) float64 {
	i, j := math.Floor(x), math.Floor(y)
	corner := func(di, dj int32) float64 {
		hash := uint32(int32(i)+di)*0x9e3779b1 ^ uint32(int32(j)+dj)*0x85ebca77
		hash = (hash ^ hash>>15) * 0x2c1b3c6d
		return float64((hash^hash>>13)&0xffff) / 0xffff
	}
	x, y = x-i, y-j
	x, y = x*x*(3-2*x), y*y*(3-2*y)
	return (corner(0, 0)*(1-x)+corner(1, 0)*x)*(1-y) + (corner(0, 1)*(1-x)+corner(1, 1)*x)*y
}
