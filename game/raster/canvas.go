// Package raster paints figures, boxes and text into an image, with no display or graphics driver.
package raster

import (
	"image"
	"math"
	"slices"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"downhill/core/figure"
	"downhill/core/palette"
)

// Canvas takes lengths in CSS pixels, and paints only within its image's bounds.
type Canvas struct {
	Image *image.RGBA
	Scale float64 // pixels to a CSS pixel
}

// New returns a canvas that is filled with a colour.
func New(width, height, scale float64, paper palette.Colour) Canvas {
	c := Canvas{image.NewRGBA(image.Rect(0, 0, int(math.Round(width*scale)), int(math.Round(height*scale)))), scale}
	c.Fill(paper)
	return c
}

// Picture paints a whole figure.
func Picture(f *figure.Figure, scale float64, paper palette.Colour) *image.RGBA {
	c := New(f.Width, f.Height, scale, paper)
	c.Raster(f.Raster)
	c.Layers(f.Layers...)
	return c.Image
}

// Pixels rounds a rectangle's edges to the nearest pixels.
func (c Canvas) Pixels(r figure.Rect) image.Rectangle {
	at := func(length float64) int { return int(math.Round(length * c.Scale)) }
	return image.Rect(at(r.X), at(r.Y), at(r.X+r.Width), at(r.Y+r.Height))
}

// Within returns a canvas that paints only a part of this one.
func (c Canvas) Within(pixels image.Rectangle) Canvas {
	return Canvas{c.Image.SubImage(pixels).(*image.RGBA), c.Scale}
}

// Clone returns a canvas with pixels of its own.
func (c Canvas) Clone() Canvas {
	return Canvas{&image.RGBA{Pix: slices.Clone(c.Image.Pix), Stride: c.Image.Stride, Rect: c.Image.Rect}, c.Scale}
}

// Fill replaces every pixel, so a transparent colour erases.
func (c Canvas) Fill(colour palette.Colour) {
	draw.Draw(c.Image, c.Image.Rect, image.NewUniform(colour), image.Point{}, draw.Src)
}

// Raster paints a figure's pixels, if it has any.
func (c Canvas) Raster(r *figure.Raster) {
	if r == nil {
		return
	}
	cells := &image.NRGBA{Pix: r.Pixels, Stride: 4 * r.Columns, Rect: image.Rect(0, 0, r.Columns, r.Rows)}
	stretch := draw.ApproxBiLinear
	if r.Crisp {
		stretch = draw.NearestNeighbor
	}
	box := c.Pixels(r.Box)
	upright := f64.Aff3{float64(box.Dx()) / float64(r.Columns), 0, float64(box.Min.X), 0, -float64(box.Dy()) / float64(r.Rows), float64(box.Max.Y)}
	stretch.Transform(c.Image, upright, cells, cells.Rect, draw.Over, nil)
}

// Layers paints them as figure.Layer.SVG describes them.
func (c Canvas) Layers(layers ...*figure.Layer) {
	for _, layer := range layers {
		clipped := c
		if layer.Clip.Width > 0 {
			clipped = c.Within(c.Pixels(layer.Clip))
		}
		for _, shape := range layer.Shapes {
			clipped.Shape(shape)
		}
	}
}

// Shape paints one.
func (c Canvas) Shape(s figure.Shape) {
	switch {
	case len(s.Points) == 0:
	case s.Kind == figure.Label:
		c.label(s)
	case s.Kind == figure.Polygon:
		c.polygon(s.Points, s.Colour)
		c.stroke(figure.Shape{Points: slices.Concat(s.Points, s.Points[:2])}, s.Outline, max(s.Width, 1))
	default:
		c.stroke(s, s.Outline, s.Width+figure.Rim)
		c.stroke(s, s.Colour, s.Width)
	}
}

func (c Canvas) label(s figure.Shape) {
	font := Font{Size: s.Width}
	x, y := float64(s.Points[0]), float64(s.Points[1])
	back, down := s.Anchor*font.Width(s.Text), 0.35*font.Size
	if font.Upwards = s.Upwards; s.Upwards {
		x, y = x+down, y+back
	} else {
		x, y = x-back, y+down
	}
	if s.Outline.A > 0 {
		const copies, reach = 12, 1.5
		for i := range copies {
			dy, dx := math.Sincos(2 * math.Pi * float64(i) / copies)
			c.Text(s.Text, x+reach*dx, c.snap(y)+reach*dy, font, s.Outline)
		}
	}
	c.Text(s.Text, x, y, font, s.Colour)
}

func (c Canvas) snap(length float64) float64 { return math.Round(length*c.Scale) / c.Scale }

func (c Canvas) through(mask *image.Alpha, at image.Point, colour palette.Colour) {
	draw.DrawMask(c.Image, mask.Rect.Add(at), image.NewUniform(colour), image.Point{}, mask, mask.Rect.Min, draw.Over)
}
