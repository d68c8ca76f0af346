// Package figure lays out flat figures as lists of shapes, to be drawn as SVG or as pixels.
// Lengths are CSS pixels, with y downwards.
package figure

import (
	"math"

	"downhill/core/palette"
)

// Figure is drawn raster first, then layer by layer. Layers and rasters are never altered, so a
// view can skip those that it has already drawn.
type Figure struct {
	Width, Height float64
	Raster        *Raster
	Layers        []*Layer
}

// Rect is a rectangle by its top left corner.
type Rect struct{ X, Y, Width, Height float64 }

// Contains reports whether a point is inside.
func (r Rect) Contains(x, y float64) bool {
	return r.X <= x && x <= r.X+r.Width && r.Y <= y && y <= r.Y+r.Height
}

// Overlaps reports whether two share more than an edge.
func (r Rect) Overlaps(o Rect) bool {
	return r.X < o.X+o.Width && o.X < r.X+r.Width && r.Y < o.Y+o.Height && o.Y < r.Y+r.Height
}

// Raster is RGBA pixels, row by row from the bottom, stretched over a box.
type Raster struct {
	Box           Rect
	Columns, Rows int
	Pixels        []byte
	Crisp         bool // cells are shown as blocks
}

// Layer is shapes that change together.
type Layer struct {
	Clip   Rect // none if it has no width
	Shapes []Shape
}

// Add appends shapes.
func (l *Layer) Add(shapes ...Shape) { l.Shapes = append(l.Shapes, shapes...) }

// Kind says how a shape uses its points.
type Kind uint8

// The kinds of Shape.
const (
	Line     Kind = iota // through all of them; a NaN lifts the pen
	Segments             // between each two
	Polygon
	Dots  // Width across, at each
	Label // at the first
)

// Shape is something drawn.
type Shape struct {
	Kind    Kind
	Points  []float32 // x, y
	Colour  palette.Colour
	Width   float64        // of a line or a dot; a label's font size
	Outline palette.Colour // a thin rim, or a halo round a label
	Dashed  bool
	Text    string
	Anchor  float64 // the share of a label that lies before its point: 0, 0.5 or 1
	Upwards bool    // a label reads from the bottom up
}

// The lengths of a dashed line's parts, and what an outline adds to the width of a line or a dot.
const (
	Dash = 4
	Gap  = 5
	Rim  = 1.6
)

// Points converts coordinates.
func Points(xy ...float64) []float32 {
	points := make([]float32, len(xy))
	for i, value := range xy {
		points[i] = float32(value)
	}
	return points
}

// Stroke is a line through points.
func Stroke(colour palette.Colour, width float64, xy ...float64) Shape {
	return Shape{Kind: Line, Points: Points(xy...), Colour: colour, Width: width}
}

// Dot is one disc with a rim.
func Dot(x, y, width float64, colour, outline palette.Colour) Shape {
	return Shape{Kind: Dots, Points: Points(x, y), Width: width, Colour: colour, Outline: outline}
}

// Text is a label, centred on y.
func Text(text string, x, y, size, anchor float64, colour palette.Colour) Shape {
	return Shape{Kind: Label, Points: Points(x, y), Text: text, Width: size, Anchor: anchor, Colour: colour}
}

// Box is a filled rectangle.
func Box(r Rect, colour palette.Colour) Shape {
	return Shape{Kind: Polygon, Colour: colour, Points: Points(r.X, r.Y, r.X+r.Width, r.Y, r.X+r.Width, r.Y+r.Height, r.X, r.Y+r.Height)}
}

// Rimmed returns the shape with an outline.
func (s Shape) Rimmed(outline palette.Colour) Shape {
	s.Outline = outline
	return s
}

// InDashes returns the line dashed.
func (s Shape) InDashes() Shape {
	s.Dashed = true
	return s
}

// TextWidth estimates a label's width generously, since the typeface is the viewer's.
func TextWidth(text string, size float64) float64 { return 0.58 * size * float64(len([]rune(text))) }

// Rounded is a box whose corners are cut in so many facets.
func Rounded(r Rect, radius float64, facets int, fill palette.Colour) Shape {
	shape, across := Shape{Kind: Polygon, Colour: fill}, radius
	if facets == 1 {
		across /= 2
	}
	for corner := range 4 {
		x, y := r.X+r.Width-across, r.Y+r.Height-radius
		if corner == 1 || corner == 2 {
			x = r.X + across
		}
		if corner >= 2 {
			y = r.Y + radius
		}
		for i := range facets + 1 {
			angle := (float64(corner) + float64(i)/float64(facets)) * math.Pi / 2
			shape.Points = append(shape.Points, float32(x+across*math.Cos(angle)), float32(y+radius*math.Sin(angle)))
		}
	}
	return shape
}
