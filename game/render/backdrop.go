package render

import (
	"image"
	"slices"

	"downhill/core/figure"
	"downhill/core/palette"
	"downhill/game/raster"
)

// backdrop keeps the lowest layers of a figure painted for as long as they stay the same.
type backdrop struct {
	canvas raster.Canvas
	latest *figure.Figure
	kept   int // of its layers
}

func (b *backdrop) paint(f *figure.Figure, scale float64, paper palette.Colour) *image.RGBA {
	same := 0
	isAlike := b.latest != nil && b.latest.Raster == f.Raster && b.latest.Width == f.Width && b.latest.Height == f.Height
	for isAlike && same < min(len(f.Layers), len(b.latest.Layers)) && f.Layers[same] == b.latest.Layers[same] {
		same++
	}
	if !isAlike || same < b.kept {
		b.canvas, b.kept = raster.New(f.Width, f.Height, scale, paper), 0
		b.canvas.Raster(f.Raster)
	}
	b.canvas.Layers(f.Layers[b.kept:same]...)
	b.latest, b.kept = &figure.Figure{Width: f.Width, Height: f.Height, Raster: f.Raster, Layers: slices.Clone(f.Layers)}, same
	front := b.canvas.Clone()
	front.Layers(f.Layers[same:]...)
	return front.Image
}
