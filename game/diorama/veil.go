package diorama

import (
	"downhill/core/picture"
	"downhill/game/camera"
)

// Veil is a land's mesh under fog. landscape/fog.kage says what its vertices mean.
type Veil struct{ mesh *mesh }

// NewVeil prepares a land. Its light is harsher than the lab's, since a small patch must show its shape.
func NewVeil(land *picture.Land) *Veil {
	m := newMesh(land)
	for k, at := range m.points[:len(land.Field.Heights)] {
		v := &m.vertices[k]
		colour := land.Theme.Ground(at[2]).Lit(max(1+1.8*(v.Custom1-0.99), 0.4))
		v.ColorR, v.ColorG, v.ColorB = float32(colour.R)/255, float32(colour.G)/255, float32(colour.B)/255
	}
	return &Veil{m}
}

// Shape gives, for each grid point, the height at which it is drawn, how clear it is, and how bright
// the fog is. The cut sides show by a share from 0 to 1.
func (v *Veil) Shape(heights, clear, cloud []float32, sideShare float32) {
	m, size := v.mesh, v.mesh.land.Field.Size
	for k, height := range heights {
		if isNaN(height) {
			height = 0
		}
		at := m.points[k]
		m.points[k][2] = height
		m.vertices[k].Custom1, m.vertices[k].Custom2, m.vertices[k].Custom3 = clear[k], cloud[k], min(at[0], at[1], 1-at[0], 1-at[1])
	}
	for n, s := range sides {
		for k := range size {
			index, top := m.edge(s, k), len(heights)+2*(n*size+k)
			m.points[top][2] = m.points[index][2]
			for i := top; i < top+2; i++ {
				m.vertices[i].Custom1, m.vertices[i].Custom2, m.vertices[i].Custom3 = sideShare*clear[index], cloud[index], -1
			}
		}
	}
}

// Project returns the triangles, from far to near.
func (v *Veil) Project(lens *camera.Lens, magnify float64) ([]Vertex, []uint32) {
	v.mesh.project(lens, magnify, 0)
	return v.mesh.vertices, v.mesh.indices
}
