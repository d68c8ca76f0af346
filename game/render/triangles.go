package render

import (
	"image"
	"math"
	"runtime"
	"sync"

	"downhill/game/diorama"
)

// varying is what a vertex hands to a shader: the source's x and y, a colour, and four custom numbers.
type varying [10]float32

func varyingOf(v *diorama.Vertex) varying {
	return varying{v.SrcX, v.SrcY, v.ColorR, v.ColorG, v.ColorB, v.ColorA, v.Custom0, v.Custom1, v.Custom2, v.Custom3}
}

// fragment is one pixel of a triangle.
type fragment struct {
	x, y         int
	at           varying
	across, down varying // how much at changes in a pixel
}

// fill shades each pixel whose centre a triangle covers, in the triangles' order. As on a graphics
// card, a pixel on a shared edge belongs to just one.
func fill(bounds image.Rectangle, vertices []diorama.Vertex, indices []uint32, shade func(*fragment)) {
	bands := runtime.GOMAXPROCS(0)
	var group sync.WaitGroup
	for i := range bands {
		band := image.Rect(0, bounds.Dy()*i/bands, bounds.Dx(), bounds.Dy()*(i+1)/bands)
		group.Go(func() {
			var f fragment
			for i := 0; i < len(indices); i += 3 {
				f.triangle(band, &vertices[indices[i]], &vertices[indices[i+1]], &vertices[indices[i+2]], shade)
			}
		})
	}
	group.Wait()
}

func (f *fragment) triangle(bounds image.Rectangle, a, b, c *diorama.Vertex, shade func(*fragment)) {
	if b.DstY < a.DstY {
		a, b = b, a
	}
	if c.DstY < b.DstY {
		b, c = c, b
	}
	if b.DstY < a.DstY {
		a, b = b, a
	}
	bx, by, cx, cy := b.DstX-a.DstX, b.DstY-a.DstY, c.DstX-a.DstX, c.DstY-a.DstY
	area := bx*cy - cx*by
	if size := math.Abs(float64(area)); !(size > 1e-9 && size < math.MaxFloat32) {
		return
	}
	top, bottom := firstCentre(a.DstY, bounds.Min.Y, bounds.Max.Y), firstCentre(c.DstY, bounds.Min.Y, bounds.Max.Y)
	if top == bottom {
		return
	}
	atA, atB, atC := varyingOf(a), varyingOf(b), varyingOf(c)
	for i := range atA {
		toB, toC := atB[i]-atA[i], atC[i]-atA[i]
		f.across[i], f.down[i] = (toB*cy-toC*by)/area, (toC*bx-toB*cx)/area
	}
	for f.y = top; f.y < bottom; f.y++ {
		y, from, to := float32(f.y)+0.5, a, b
		if y >= b.DstY {
			from, to = b, c
		}
		one, other := crossing(a, c, y), crossing(from, to, y)
		left, right := firstCentre(min(one, other), bounds.Min.X, bounds.Max.X), firstCentre(max(one, other), bounds.Min.X, bounds.Max.X)
		for i := range atA {
			f.at[i] = atA[i] + f.across[i]*(float32(left)+0.5-a.DstX) + f.down[i]*(y-a.DstY)
		}
		for f.x = left; f.x < right; f.x++ {
			shade(f)
			for i := range f.at {
				f.at[i] += f.across[i]
			}
		}
	}
}

// firstCentre returns the first pixel whose centre is not before an edge.
func firstCentre(edge float32, least, most int) int {
	return int(min(max(math.Ceil(float64(edge)-0.5), float64(least)), float64(most)))
}

func crossing(from, to *diorama.Vertex, y float32) float32 {
	return from.DstX + (to.DstX-from.DstX)*(y-from.DstY)/(to.DstY-from.DstY)
}
