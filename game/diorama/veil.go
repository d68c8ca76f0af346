package diorama

import (
	"downhill/core/picture"
	"downhill/game/camera"
)

// Veil is a land's mesh under fog. landscape/fog.kage says what its vertices mean.
type Veil struct{ mesh *mesh }

// NewVeil takes a land, and how bright the fog is at each grid point. Its light is harsher than the
// lab's, since a small patch must show its shape.
func NewVeil(land *picture.Land, cloud []float32) *Veil {
	m := newMesh(land)
	for k, at := range m.points {
		v := &m.vertices[k]
		if k >= len(cloud) {
			v.Custom2, v.Custom3 = 0.5, -1
			continue
		}
		colour := land.Theme.Ground(at[2]).Lit(min(max(0.95+1.8*(v.Custom1-0.99), 0.4), 1.04))
		v.ColorR, v.ColorG, v.ColorB = float32(colour.R)/255, float32(colour.G)/255, float32(colour.B)/255
		v.Custom2, v.Custom3 = cloud[k], min(at[0], at[1], 1-at[0], 1-at[1])
	}
	return &Veil{m}
}

// Shape gives the height at which each grid point is drawn, and how clear it is. The cut sides show
// by a share from 0 to 1.
func (v *Veil) Shape(heights, clearness []float32, sideShare float32) {
	m, size := v.mesh, v.mesh.land.Field.Size
	for k, height := range heights {
		if m.vertices[k].Custom1 = clearness[k]; height >= -1 { // and so not NaN
			m.points[k][2] = height
		}
	}
	for n, s := range sides {
		for k := range size {
			index, top := m.edge(s, k), len(heights)+2*(n*size+k)
			m.points[top][2] = m.points[index][2]
			m.vertices[top].Custom1, m.vertices[top+1].Custom1 = sideShare*clearness[index], sideShare*clearness[index]
		}
	}
}

// Project returns the triangles, from far to near.
func (v *Veil) Project(lens *camera.Lens, magnify float64) ([]Vertex, []uint32) {
	v.mesh.project(lens, magnify, 0)
	return v.mesh.vertices, v.mesh.indices
}
