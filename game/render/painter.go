package render

import (
	"image"
	"slices"

	"downhill/core/palette"
	"downhill/core/picture"
	"downhill/game/diorama"
	"downhill/game/raster"
)

// painter is a diorama.Painter that needs no graphics card.
type painter struct {
	layers [diorama.Screen + 1]*image.RGBA
	depth  []float32
	tint   picture.Tint
}

// noLand is further than any mark.
const noLand = -2

func (p *painter) SetTint(tint *picture.Tint) { p.tint = *tint }

func (p *painter) SetDepth(size image.Point, vertices []diorama.Vertex, indices []uint32) {
	bounds := image.Rectangle{Max: size}
	for layer := diorama.Bare; layer <= diorama.Screen; layer++ {
		p.layers[layer] = image.NewRGBA(bounds)
	}
	p.depth = slices.Repeat([]float32{noLand}, size.X*size.Y)
	fill(bounds, vertices, indices, func(f *fragment) { p.depth[f.y*size.X+f.x] = f.at[6] })
}

func (p *painter) Clear(on diorama.Layer, paper palette.Colour) {
	if on == diorama.Large {
		p.layers[on] = image.NewRGBA(image.Rectangle{Max: p.layers[diorama.Bare].Rect.Max.Mul(2)})
	}
	raster.Canvas{Image: p.layers[on]}.Fill(paper)
}

func (p *painter) Copy(to, from diorama.Layer) {
	if from != diorama.Large {
		copy(p.layers[to].Pix, p.layers[from].Pix)
		return
	}
	small, large := p.layers[to], p.layers[from]
	for y := range small.Rect.Dy() {
		upper, lower := large.Pix[2*y*large.Stride:], large.Pix[(2*y+1)*large.Stride:]
		for i := range small.Stride {
			k := 2*i - i%4
			small.Pix[y*small.Stride+i] = byte((int(upper[k]) + int(upper[k+4]) + int(lower[k]) + int(lower[k+4]) + 2) / 4)
		}
	}
	p.layers[from] = nil
}

func (p *painter) Land(on diorama.Layer, vertices []diorama.Vertex, indices []uint32, lineWidth float64) {
	layer := p.layers[on]
	fill(layer.Rect, vertices, indices, func(f *fragment) {
		shadeLand(f, &p.tint, float32(lineWidth)).store(layer.Pix[f.y*layer.Stride+4*f.x:])
	})
}

func (p *painter) Marks(on diorama.Layer, vertices []diorama.Vertex, indices []uint32) {
	layer := p.layers[on]
	fill(layer.Rect, vertices, indices, func(f *fragment) {
		i, land := f.y*layer.Rect.Max.X+f.x, float32(noLand)
		if on >= diorama.Ground {
			land = p.depth[i]
		}
		if paint, opacity := shadeMark(f, land); opacity > 0 {
			rgbOf(layer.Pix[4*i:]).mix(paint, opacity).store(layer.Pix[4*i:])
		}
	})
}

func (p *painter) Write(on diorama.Layer, text string, size, x, y, anchor float64, colour palette.Colour) {
	font := lettering(size)
	raster.Canvas{Image: p.layers[on], Scale: 1}.Text(text, x-anchor*font.Width(text), y+0.35*font.Size, font, colour)
}

func (p *painter) Width(text string, size float64) float64 { return lettering(size).Width(text) }

// lettering is about as wide as the typeface for which a diorama leaves room.
func lettering(size float64) raster.Font { return raster.Font{Size: 0.92 * size} }
