package diorama

import (
	"math"

	"downhill/core/palette"
)

// XY is a point on the screen.
type XY struct{ X, Y float64 }

func (p XY) spot() spot { return spot{p.X, p.Y, inFront} }

// Sketch collects marks that no land hides. The zero value is ready to use.
type Sketch struct {
	marks marks
	spots []spot
}

// Triangles returns all that has been collected.
func (s *Sketch) Triangles() ([]Vertex, []uint32) { return s.marks.vertices, s.marks.indices }

// Clear empties the sketch.
func (s *Sketch) Clear() {
	s.marks.vertices, s.marks.indices = s.marks.vertices[:0], s.marks.indices[:0]
}

// Disc has a dark outline of the given width.
func (s *Sketch) Disc(at XY, radius, outline float64, colour palette.Colour) {
	s.marks.disc(at.spot(), solid(colour, radius, outline))
}

// Glow is an ellipse that fades from its centre to its edge.
func (s *Sketch) Glow(at XY, across, down float64, colour palette.Colour) {
	s.marks.patch([4]spot{{at.X - across, at.Y - down, inFront}, {at.X + across, at.Y - down, inFront},
		{at.X - across, at.Y + down, inFront}, {at.X + across, at.Y + down, inFront}}, brush{colour: colour, radius: 100, style: SoftStyle})
}

// Ball has rolled through an angle, in the direction of course.
func (s *Sketch) Ball(at XY, radius, turn, course float64, colour palette.Colour) {
	s.marks.disc(at.spot(), brush{colour, radius, math.Mod(turn, 2*math.Pi), course})
}

// Line joins points.
func (s *Sketch) Line(radius, outline float64, colour palette.Colour, points ...XY) {
	s.spots = s.spots[:0]
	for _, p := range points {
		s.spots = append(s.spots, p.spot())
	}
	s.marks.line(solid(colour, radius, outline), s.spots...)
}

// Wedge is a triangle, from the middle of its base to its tip.
func (s *Sketch) Wedge(base, tip XY, radius, outline float64, colour palette.Colour) {
	s.marks.wedge(base.spot(), tip.spot(), solid(colour, radius, outline))
}

// Sheet fills four corners, given in reading order, and shades from one colour at the top to another.
func (s *Sketch) Sheet(corners [4]XY, top, bottom palette.Colour) {
	for i, corner := range corners {
		b := solid([2]palette.Colour{top, bottom}[i/2], 10, 0)
		s.marks.vertex(corner.spot(), 0, 0, &b)
	}
	s.marks.join()
}

// Box is a rectangle with round corners.
func (s *Sketch) Box(from, to XY, radius float64, colour palette.Colour) {
	radius = min(radius, (to.X-from.X)/2, (to.Y-from.Y)/2)
	s.marks.card(spot{(from.X + to.X) / 2, from.Y + radius, inFront}, to.Y-radius, to.X-from.X-4*radius/3, radius, colour)
}
