package diorama

import (
	"image"

	"downhill/core/palette"
	"downhill/core/picture"
)

// Layer is one of the images that a painter keeps.
type Layer uint8

// The layers.
const (
	Large  Layer = iota // the land at twice the size, to be halved for smooth edges
	Bare                // the land and its axes
	Ground              // that, with the trails so far
	Screen              // that, with the balls and flags
)

// Vertex has the fields of ebiten's. The shaders in package landscape say what they mean.
type Vertex struct {
	DstX, DstY, SrcX, SrcY             float32
	ColorR, ColorG, ColorB, ColorA     float32
	Custom0, Custom1, Custom2, Custom3 float32
}

// Painter turns triangles and text into pixels, on a graphics card or without one.
type Painter interface {
	// SetTint gives the colours that the land is painted in from now on.
	SetTint(tint *picture.Tint)
	// SetDepth gives the size of the view, and the land that hides marks on Ground and Screen.
	SetDepth(size image.Point, vertices []Vertex, indices []uint32)
	// Clear fills Large or Bare.
	Clear(on Layer, paper palette.Colour)
	// Copy replaces one layer's pixels by another's.
	Copy(to, from Layer)
	// Land paints lit ground with its contour lines.
	Land(on Layer, vertices []Vertex, indices []uint32, lineWidth float64)
	// Marks paints lines, discs and balls.
	Marks(on Layer, vertices []Vertex, indices []uint32)
	// Write draws a text centred on y. anchor is the share of its width that lies left of x.
	Write(on Layer, text string, size, x, y, anchor float64, colour palette.Colour)
	// Width measures a text.
	Width(text string, size float64) float64
}
