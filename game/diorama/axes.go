package diorama

import (
	"math"
	"strings"

	"downhill/core/palette"
	"downhill/core/picture"
	"downhill/game/camera"
)

func (v *View) onFloor(u, w float64) spot {
	at := v.spot(u, w, camera.Floor)
	at.near = inFront
	return at
}

// drawBase draws the land's shadow, and the floor that shows where the cost has no value.
func (v *View) drawBase(on Layer, magnify float64) {
	outline := func(spread, shift float64) (corners [4]spot) {
		for i := range corners {
			at := v.onFloor(0.5+(float64(i%2)-0.5)*(1+spread/v.lens.Width)+shift, 0.5+(float64(i/2)-0.5)*(1+spread/v.lens.Depth)-shift/3)
			corners[i] = spot{at.x * magnify, at.y * magnify, inFront}
		}
		return corners
	}
	for k := 1.0; k <= 7; k++ {
		// Only the rim shows, and software renderers are slow to fill the rest.
		inner, outer := outline(0, 0), outline(0.011*k, 0.0035*k)
		for _, edge := range [4][2]int{{0, 1}, {1, 3}, {3, 2}, {2, 0}} {
			v.marks.sheet([4]spot{inner[edge[0]], inner[edge[1]], outer[edge[0]], outer[edge[1]]}, palette.Night.Fade(0.022*v.lens.Upright()))
		}
	}
	if v.hasHoles {
		v.marks.sheet(outline(0, 0), v.land.Theme.Grid)
	}
	v.flush(on)
}

// drawAxes labels the two nearest edges of the base, and the height at the leftmost corner.
func (v *View) drawAxes(on Layer) {
	eyeU, eyeV := v.lens.Eye()
	nearU, nearV := 0.0, 0.0
	if eyeU > 1 {
		nearU = 1
	}
	if eyeV > 1 {
		nearV = 1
	}
	v.drawAxis(on, v.land.Axes[0], func(share float64) spot { return v.onFloor(share, nearV) }, v.onFloor(0.5, nearV+0.1*(nearV-0.5)), 1)
	if !v.land.IsCurve {
		v.drawAxis(on, v.land.Axes[1], func(share float64) spot { return v.onFloor(nearU, share) }, v.onFloor(nearU+0.1*(nearU-0.5), 0.5), 1)
	}

	u, w := 0.0, 0.0
	for _, corner := range [3][2]float64{{0, 1}, {1, 0}, {1, 1}} {
		if v.onFloor(corner[0], corner[1]).x < v.onFloor(u, w).x {
			u, w = corner[0], corner[1]
		}
	}
	up := func(height float64) spot {
		at := v.spot(u, w, height)
		at.near = inFront
		return at
	}
	if opacity := 4*v.lens.Upright() - 1.2; opacity > 0 {
		height := v.land.Axes[2]
		v.marks.line(solid(v.land.Theme.Muted.Fade(opacity), 0.5*v.unit, 0), v.onFloor(u, w), up(1))
		v.drawAxis(on, picture.Axis{Ticks: height.Ticks}, up, spot{up(0.5).x - 1, up(0.5).y, inFront}, opacity)
		title, remark, _ := strings.Cut(height.Label, "\n")
		x, y := up(1).x, up(1).y-1.4*v.titleSize()
		if remark != "" {
			v.painter.Write(on, remark, v.tickSize(), x, y, 0.9, v.land.Theme.Muted.Fade(opacity))
			y -= 1.1 * v.titleSize()
		}
		v.painter.Write(on, title, v.titleSize(), x, y, 1, v.land.Theme.Ink.Fade(opacity))
	}
}

func (v *View) tickSize() float64  { return 11.5 * v.unit * v.land.Theme.TextScale }
func (v *View) titleSize() float64 { return 14 * v.unit * v.land.Theme.TextScale }

// drawAxis draws ticks along a line, pointing from its middle towards outside.
func (v *View) drawAxis(on Layer, axis picture.Axis, along func(share float64) spot, outside spot, opacity float64) {
	middle, size, ink := along(0.5), v.tickSize(), v.land.Theme.Muted.Fade(opacity)
	length := max(math.Hypot(outside.x-middle.x, outside.y-middle.y), 1e-9)
	dx, dy := (outside.x-middle.x)/length, (outside.y-middle.y)/length
	anchor, widest, last := 0.5-0.5*min(max(1.5*dx, -1), 1), 0.0, spot{x: math.Inf(1)}
	for _, tick := range axis.Ticks {
		at, width := along(tick.Share), v.painter.Width(tick.Label, size)
		v.marks.line(solid(ink, 0.5*v.unit, 0), at, spot{at.x + 5*v.unit*dx, at.y + 5*v.unit*dy, inFront})
		if math.Abs(at.x-last.x) > width+size/2 || math.Abs(at.y-last.y) > 1.1*size {
			v.painter.Write(on, tick.Label, size, at.x+8*v.unit*dx, at.y+(6*v.unit+0.6*size)*dy, anchor, ink)
			last, widest = at, max(widest, width)
		}
	}
	v.flush(on)
	if axis.Label != "" {
		width := v.painter.Width(axis.Label, v.titleSize())
		x := min(max(middle.x+(widest+20*v.unit)*dx, anchor*width+2*v.unit), float64(v.size.X)-(1-anchor)*width-2*v.unit)
		v.painter.Write(on, axis.Label, v.titleSize(), x, middle.y+(2*size+12*v.unit)*dy, anchor, v.land.Theme.Ink)
	}
}
