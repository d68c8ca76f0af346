package diorama

import (
	"math"

	"downhill/core/palette"
	"downhill/core/picture"
	"downhill/game/camera"
)

// mesh is the land as triangles, ordered from far to near so that nearer ones paint over them.
type mesh struct {
	land     *picture.Land
	vertices []Vertex
	points   [][3]float32 // u, v and height of each vertex
	indices  []uint32
	eye      [4]int // that the order was made for: its column, its row, and its two diagonals
}

// side is one of the four cut sides: where it starts on the grid, its direction, and how it is lit.
type side struct {
	i, j, di, dj int
	light        float32
}

var sides = [4]side{{0, 0, 1, 0, 0.95}, {0, 0, 0, 1, 1.04}, {0, 1, 1, 0, 0.96}, {1, 0, 0, 1, 0.8}}

func newMesh(land *picture.Land) *mesh {
	field := &land.Field
	count := len(field.Heights) + 8*field.Size
	m := &mesh{land: land, eye: [4]int{-9}, vertices: make([]Vertex, 0, count), points: make([][3]float32, 0, count)}
	add := func(index int, height float32, colour palette.Colour, light, isSide float32) {
		colour = colour.Lit(light)
		cells := float32(field.Size - 1)
		m.points = append(m.points, [3]float32{float32(index%field.Size) / cells, float32(index/field.Size) / cells, height})
		m.vertices = append(m.vertices, Vertex{
			ColorR: float32(colour.R) / 255, ColorG: float32(colour.G) / 255, ColorB: float32(colour.B) / 255, ColorA: height,
			Custom1: light, Custom2: isSide})
	}
	for index, light := range field.Light() {
		height := field.Heights[index]
		if isNaN(height) {
			height = 0
		}
		add(index, height, land.Theme.Ground(height), light, 0)
	}
	for _, s := range sides {
		for k := range field.Size {
			index := m.edge(s, k)
			height := m.points[index][2]
			add(index, height, land.Theme.Wall.Mix(land.Theme.Ground(height), 0.18), s.light, 1)
			add(index, camera.Floor, land.Theme.Wall, s.light*0.9, 1)
		}
	}
	return m
}

func isNaN(x float32) bool { return math.IsNaN(float64(x)) }

// edge returns the grid index of the k-th point along a side.
func (m *mesh) edge(s side, k int) int {
	size := m.land.Field.Size
	return (s.j*(size-1)+k*s.dj)*size + s.i*(size-1) + k*s.di
}

// project places the vertices, magnified for supersampling, and orders the triangles.
func (m *mesh) project(lens *camera.Lens, magnify float64, tintSize int) {
	for i, p := range m.points {
		x, y, near := lens.Project(float64(p[0]), float64(p[1]), float64(p[2]))
		v := &m.vertices[i]
		v.DstX, v.DstY, v.Custom0 = float32(x*magnify), float32(y*magnify), float32(near)
		v.SrcX, v.SrcY = p[0]*float32(tintSize), p[1]*float32(tintSize)
	}
	cells := float64(m.land.Field.Size - 1)
	u, v := lens.Eye()
	cell := func(share, most float64) int { return int(min(max(math.Floor(share*cells), -1), most*cells)) }
	if eye := [4]int{cell(u, 1), cell(v, 1), cell(u+v, 2), cell(u-v+1, 2) - int(cells)}; eye != m.eye {
		m.eye = eye
		m.order()
	}
}

// farToNear visits 0 to count-1, from both ends in towards eye.
func farToNear(count, eye int, visit func(int)) {
	for k := range min(max(eye, 0), count) {
		visit(k)
	}
	for k := count - 1; k >= max(eye, 0); k-- {
		visit(k)
	}
}

// order relies on this: in a grid of heights, a cell can hide only cells that lie further from the
// eye along both of the grid's directions.
func (m *mesh) order() {
	field := &m.land.Field
	size, cells := uint32(field.Size), field.Size-1
	m.indices = m.indices[:0]
	if m.land.IsCurve { // every row is alike, so one will do
		size *= uint32(cells)
	}
	farToNear(cells, m.eye[1], func(j int) {
		if m.land.IsCurve && j > 0 {
			return
		}
		farToNear(cells, m.eye[0], func(i int) {
			a := uint32(j*field.Size + i)
			b, c, d := a+1, a+size, a+size+1
			if isNaN(field.Heights[a] + field.Heights[b] + field.Heights[c] + field.Heights[d]) {
				return
			}
			first, second, swap := [3]uint32{a, b, c}, [3]uint32{b, d, c}, m.eye[2] <= i+j
			if field.Rising(int(a)) {
				first, second, swap = [3]uint32{a, b, d}, [3]uint32{a, d, c}, m.eye[3] >= i-j
			}
			if swap {
				first, second = second, first
			}
			m.indices = append(m.indices, first[0], first[1], first[2], second[0], second[1], second[2])
		})
	})

	// Nothing can hide a side that faces the eye.
	for n, faces := range [4]bool{m.eye[1] < 0, m.eye[0] < 0, m.eye[1] >= cells, m.eye[0] >= cells} {
		for k := 0; faces && k < cells; k++ {
			if !isNaN(field.Heights[m.edge(sides[n], k)] + field.Heights[m.edge(sides[n], k+1)]) {
				top := uint32(len(field.Heights) + 2*(n*field.Size+k))
				m.indices = append(m.indices, top, top+1, top+2, top+2, top+1, top+3)
			}
		}
	}
}
