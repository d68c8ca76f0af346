package widget

import (
	"image"
	"slices"

	"downhill/core/control"
	"downhill/core/figure"
	"downhill/core/palette"
	"downhill/game/raster"
)

// sheet is a figure as pixels. It keeps a picture of the lower layers, which seldom change.
type sheet struct {
	control  *control.Control
	figure   figure.Figure
	edition  int // grows when the figure changes
	reported [2]float64

	whole, base raster.Canvas
	drawn       figure.Figure // on whole
	baseLayers  int
	paper       palette.Colour

	x, y   float64 // of the keyboard's cursor
	stop   int
	isHeld bool
}

// sharedLayers counts those at the bottom that two figures have in common, or is -1 if not even their ground is the same.
func sharedLayers(a, b *figure.Figure) (count int) {
	if a.Width != b.Width || a.Height != b.Height || a.Raster != b.Raster {
		return -1
	}
	for count < min(len(a.Layers), len(b.Layers)) && a.Layers[count] == b.Layers[count] {
		count++
	}
	return count
}

func isSame(a, b *figure.Figure) bool {
	return sharedLayers(a, b) >= 0 && slices.Equal(a.Layers, b.Layers)
}

func (s *sheet) show(c *control.Control) {
	if s.control = c; !isSame(&s.figure, c.Figure) {
		s.figure = *c.Figure
		s.edition++
	}
}

func (s *sheet) picture(scale float64, paper palette.Colour) *image.RGBA {
	f, shared := &s.figure, sharedLayers(&s.figure, &s.drawn)
	if scale != s.base.Scale || paper != s.paper {
		shared = -1
	} else if isSame(f, &s.drawn) {
		return s.whole.Image
	}
	if shared < s.baseLayers {
		s.base, s.baseLayers, s.paper = raster.New(f.Width, f.Height, scale, paper), 0, paper
		s.base.Raster(f.Raster)
	}
	shared = max(shared, 0)
	s.base.Layers(f.Layers[s.baseLayers:shared]...)
	s.whole, s.baseLayers, s.drawn = s.base.Clone(), shared, *f
	s.whole.Layers(f.Layers[shared:]...)
	return s.whole.Image
}
