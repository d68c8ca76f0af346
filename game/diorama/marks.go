package diorama

import (
	"math"

	"downhill/core/palette"
)

// spot is a point on the screen, with its nearness.
type spot struct{ x, y, near float64 }

// inFront is nearer than any land.
const inFront = 2

// The styles of mark.kage. A style of zero or more is a ball, turned by that angle.
const (
	SoftStyle     = -2
	OutlinedStyle = -1
)

// marks collects lines, discs and balls, which the land hides where it is nearer.
type marks struct {
	vertices []Vertex
	indices  []uint32
}

// brush is how a mark is painted.
type brush struct {
	colour  palette.Colour
	radius  float64
	style   float64
	outline float64 // its width; for a ball, the direction in which it rolls
}

func solid(colour palette.Colour, radius, outline float64) brush {
	return brush{colour, radius + outline, OutlinedStyle, outline}
}

// vertex adds a corner that lies dx, dy from the mark's centre line.
func (m *marks) vertex(at spot, dx, dy float64, b *brush) {
	m.vertices = append(m.vertices, Vertex{
		DstX: float32(at.x), DstY: float32(at.y), SrcX: float32(dx), SrcY: float32(dy),
		ColorR: float32(b.colour.R) / 255, ColorG: float32(b.colour.G) / 255, ColorB: float32(b.colour.B) / 255, ColorA: float32(b.colour.A) / 255,
		Custom0: float32(at.near), Custom1: float32(b.radius), Custom2: float32(b.style), Custom3: float32(b.outline)})
}

// join makes a quadrilateral of the last two pairs of vertices.
func (m *marks) join() {
	n := uint32(len(m.vertices))
	m.indices = append(m.indices, n-4, n-3, n-2, n-3, n-1, n-2)
}

func (m *marks) disc(at spot, b brush) {
	reach := b.radius + 1
	for _, corner := range [4][2]float64{{-reach, -reach}, {reach, -reach}, {-reach, reach}, {reach, reach}} {
		m.vertex(spot{at.x + corner[0], at.y + corner[1], at.near}, corner[0], corner[1], &b)
	}
	m.join()
}

// patch stretches a disc over four corners, given in reading order.
func (m *marks) patch(corners [4]spot, b brush) {
	for i, corner := range corners {
		m.vertex(corner, float64(i%2*2-1)*b.radius, float64(i/2*2-1)*b.radius, &b)
	}
	m.join()
}

// sheet fills four corners, given in reading order.
func (m *marks) sheet(corners [4]spot, colour palette.Colour) {
	b := solid(colour, 10, 0)
	for _, corner := range corners {
		m.vertex(corner, 0, 0, &b)
	}
	m.join()
}

func (m *marks) line(b brush, points ...spot) {
	for i, at := range points {
		from, to := points[max(i-1, 0)], points[min(i+1, len(points)-1)]
		dx, dy := to.x-from.x, to.y-from.y
		reach := b.radius + 1
		stretch := reach / max(math.Sqrt(dx*dx+dy*dy), 1e-9)
		m.vertex(spot{at.x - dy*stretch, at.y + dx*stretch, at.near}, reach, 0, &b)
		m.vertex(spot{at.x + dy*stretch, at.y - dx*stretch, at.near}, -reach, 0, &b)
		if i > 0 {
			m.join()
		}
	}
}

// wedge draws a triangle from the middle of its base to its tip, with smooth sides.
func (m *marks) wedge(base, tip spot, b brush) {
	m.line(b, base, tip)
	n := len(m.vertices)
	for i, side := range [2]float32{1, -1} {
		v := &m.vertices[n-2+i]
		thin := float32(b.outline+1) / float32(b.radius+1)
		v.DstX, v.DstY = float32(tip.x)+(v.DstX-float32(tip.x))*thin, float32(tip.y)+(v.DstY-float32(tip.y))*thin
		v.SrcX, v.Custom1 = side*float32(b.outline+1), float32(b.outline)
	}
}

// card draws a rounded box behind lines of text, from the middle of the first down to lastY.
func (m *marks) card(first spot, lastY, width, radius float64, colour palette.Colour) {
	b, half, reach := solid(colour, radius, 0), max(width/2-radius/3, 0), radius+1
	ys := [4]float64{first.y - reach, first.y, lastY, lastY + reach}
	for row := range 3 {
		for i, x := range [4]float64{-half - reach, -half, half, half + reach} {
			for _, y := range ys[row : row+2] {
				m.vertex(spot{first.x + x, y, first.near}, x-min(max(x, -half), half), y-min(max(y, first.y), lastY), &b)
			}
			if i > 0 {
				m.join()
			}
		}
	}
}
