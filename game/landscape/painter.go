package landscape

import (
	"image"
	"unsafe"

	"github.com/hajimehoshi/ebiten/v2"

	"downhill/core/palette"
	"downhill/core/picture"
	"downhill/core/terrain"
	"downhill/game/diorama"
	"downhill/game/lettering"
)

// painter is a diorama.Painter on the graphics card.
type painter struct {
	lettering.Pen
	shaders     shaders
	layers      [diorama.Screen + 1]*ebiten.Image
	depth, tint *ebiten.Image
	markOptions ebiten.DrawTrianglesShaderOptions
}

// This compiles only while the two have the same fields, on which native relies.
var _ = ebiten.Vertex(diorama.Vertex{})

func native(vertices []diorama.Vertex) []ebiten.Vertex {
	return unsafe.Slice((*ebiten.Vertex)(unsafe.SliceData(vertices)), len(vertices))
}

func (p *painter) SetTint(tint *picture.Tint) {
	if p.tint = Resized(p.tint, image.Pt(tint.Size, tint.Size)); p.tint != nil {
		p.tint.WritePixels(tint.Pixels)
	}
}

func (p *painter) SetDepth(size image.Point, vertices []diorama.Vertex, indices []uint32) {
	for _, layer := range []diorama.Layer{diorama.Bare, diorama.Ground} {
		p.layers[layer] = Resized(p.layers[layer], size)
	}
	p.depth = Resized(p.depth, size)
	p.depth.Clear()
	p.depth.DrawTrianglesShader32(native(vertices), indices, p.shaders.depth, &ebiten.DrawTrianglesShaderOptions{Blend: ebiten.BlendCopy})
}

func (p *painter) Clear(on diorama.Layer, paper palette.Colour) {
	if on == diorama.Large {
		p.layers[on] = Resized(p.layers[on], p.depth.Bounds().Size().Mul(2))
	}
	p.layers[on].Fill(paper)
}

func (p *painter) Copy(to, from diorama.Layer) {
	options := ebiten.DrawImageOptions{Blend: ebiten.BlendCopy}
	if from == diorama.Large {
		options.Filter, options.DisableMipmaps = ebiten.FilterLinear, true
		options.GeoM.Scale(0.5, 0.5)
	}
	p.layers[to].DrawImage(p.layers[from], &options)
}

func (p *painter) Land(on diorama.Layer, vertices []diorama.Vertex, indices []uint32, lineWidth float64) {
	options, tinted := ebiten.DrawTrianglesShaderOptions{Blend: ebiten.BlendCopy}, 0.0
	if p.tint != nil {
		options.Images[0], tinted = p.tint, 1
	}
	options.Uniforms = map[string]any{
		"Bands": float64(terrain.Bands), "IndexEvery": float64(terrain.IndexEvery), "LineWidth": lineWidth, "Tinted": tinted}
	p.layers[on].DrawTrianglesShader32(native(vertices), indices, p.shaders.land, &options)
}

func (p *painter) Marks(on diorama.Layer, vertices []diorama.Vertex, indices []uint32) {
	if p.markOptions.Images[0] = nil; on >= diorama.Ground {
		p.markOptions.Images[0] = p.depth
	}
	p.layers[on].DrawTrianglesShader32(native(vertices), indices, p.shaders.mark, &p.markOptions)
}

func (p *painter) Write(on diorama.Layer, text string, size, x, y, anchor float64, colour palette.Colour) {
	p.Pen.Write(p.layers[on], text, size, x, y, anchor, colour)
}
