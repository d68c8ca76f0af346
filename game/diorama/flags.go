package diorama

import (
	"math"
	"slices"

	"downhill/core/palette"
	"downhill/core/picture"
)

// flagTop returns the foot and the top of a flag's pole, which stands upright on the screen.
func (v *View) flagTop(flag picture.Flag) (foot, top spot, height float64) {
	ground := v.groundAt(flag.U, flag.V, 0)
	rise := (26 + 26*v.lens.Upright()) * v.unit
	foot, height = v.spot(flag.U, flag.V, ground), ground+rise/v.lens.Scale/v.lens.Relief
	return foot, spot{foot.x, foot.y - rise, v.spot(flag.U, flag.V, height).near}, height
}

func (v *View) drawFlag(flag picture.Flag) {
	foot, top, _ := v.flagTop(flag)
	v.marks.line(solid(palette.White, 0.5*v.unit, 0.7*v.unit), foot, top)
	base := spot{top.x + 0.6*v.unit, top.y + 7*v.unit, top.near}
	v.marks.wedge(base, spot{base.x + 22*v.unit, base.y, base.near}, solid(flag.Colour, 6.5*v.unit, 0.8*v.unit))
}

// labelFlags writes each cost above its flag, unless a hill or an earlier label is in the way.
func (v *View) labelFlags(on Layer) {
	size := 12.5 * v.unit * v.land.Theme.TextScale
	v.points = v.points[:0]
	for i, flag := range v.cast.Flags {
		if !v.raised[i] {
			continue
		}
		_, top, height := v.flagTop(flag)
		if v.flagSeen[i] == unknown {
			if v.flagSeen[i] = hidden; v.lens.Sees(&v.land.Field, flag.U, flag.V, height) {
				v.flagSeen[i] = seen
			}
		}
		at, width := spot{top.x, top.y - 0.95*size, inFront}, v.painter.Width(flag.Label, size)
		crowded := slices.ContainsFunc(v.points, func(other spot) bool {
			return math.Abs(other.x-at.x) < width+size && math.Abs(other.y-at.y) < 1.5*size
		})
		if v.flagSeen[i] == seen && !crowded {
			v.points = append(v.points, at)
			v.marks.card(at, at.y, width, 0.72*size, v.land.Theme.Paper)
			v.labels = append(v.labels, flag.Label)
		}
	}
	v.flush(on)
	for i, at := range v.points {
		v.painter.Write(on, v.labels[i], size, at.x, at.y, 0.5, v.land.Theme.Ink)
	}
	v.labels = v.labels[:0]
	v.writeTags(on)
}
