package diorama

import (
	"cmp"
	"math"
	"slices"

	"downhill/core/palette"
	"downhill/core/picture"
)

// pose is where a ball is in this frame.
type pose struct {
	ball         int
	u, v, height float64
	centre       spot
	turn, course float64
}

func (v *View) ballRadius() float64 { return min(max(0.0135*v.lens.Scale, 6.5*v.unit), 14*v.unit) }

// markActors collects all that moves or stands on the ground.
func (v *View) markActors() {
	v.drawRain()
	v.tags = v.tags[:0]
	v.poses, v.raised = v.poses[:0], append(v.raised[:0], make([]bool, len(v.cast.Flags))...)
	for i := range v.cast.Balls {
		v.pose(i)
	}
	for i := range v.cast.Balls {
		v.drawStart(i)
	}
	if v.hovering {
		v.ring(v.hoverU, v.hoverV, 1.1*v.ballRadius(), solid(palette.White, 0.8*v.unit, 0.5*v.unit))
	}
	for i := range v.poses {
		v.drawShadow(&v.poses[i])
	}
	for i, flag := range v.cast.Flags {
		if v.raised[i] {
			v.drawFlag(flag)
		}
	}
	slices.SortFunc(v.poses, func(a, b pose) int { return cmp.Or(cmp.Compare(a.centre.near, b.centre.near), a.ball-b.ball) })
	for i := range v.poses {
		p := &v.poses[i]
		if p.ball == v.cue.Selected {
			v.drawStrokes(p)
		}
		colour := v.cast.Balls[p.ball].Colour.Fade(presence(p.u, p.v))
		v.marks.disc(p.centre, brush{colour, v.ballRadius(), p.turn, p.course})
		v.tagBall(p)
	}
}

// pose places a ball part of the way through a step, and draws its trail up to there.
func (v *View) pose(index int) {
	b, t, field := &v.cast.Balls[index], &v.trails[index], &v.land.Field
	step, share := math.Modf(v.clock.Step(b.Start, b.Steps()))
	if int(step) == b.Steps() {
		if b.Flag >= 0 {
			v.raised[b.Flag] = true
		}
		step, share = max(step-1, 0), 1
	}
	f := newFlight(field, place(field, b, int(step)), place(field, b, min(int(step)+1, b.Steps())))
	p := pose{ball: index}
	if p.u, p.v, p.height = f.at(share); presence(p.u, p.v) <= 0 {
		return
	}
	travelled := t.travelled
	if share < 1 {
		v.stroke(&f, share, b.Trail)
		travelled += share * min(f.length, 1)
	}
	radius := v.ballRadius() / v.lens.Scale
	p.centre = v.spot(p.u, p.v, p.height+0.8*radius/v.lens.Relief)
	p.centre.near += radius
	from, to := v.spot(f.from[0], f.from[1], p.height), v.spot(f.to[0], f.to[1], p.height)
	// It turns more slowly than it would, or the band would blur.
	p.turn, p.course = math.Mod(0.5+0.45*travelled/radius, 2*math.Pi), math.Atan2(to.y-from.y, to.x-from.x)
	if f.length < 1e-4 {
		p.course = 1
	}
	v.poses = append(v.poses, p)
}

// groundAt is the land's height at a place, or at the nearest edge, or else as given.
func (v *View) groundAt(u, w, otherwise float64) float64 {
	if height := v.land.Field.Height(min(max(u, 0), 1), min(max(w, 0), 1)); !math.IsNaN(height) {
		return height
	}
	return otherwise
}

func (v *View) drawShadow(p *pose) {
	ground := v.land.Field.Height(p.u, p.v)
	if math.IsNaN(ground) {
		return
	}
	lift := p.height - ground
	size := (1.9 + 3*lift) * v.ballRadius() / v.lens.Scale
	var corners [4]spot
	for i := range corners {
		u, w := p.u+(float64(i%2*2-1)+0.25)*size/v.lens.Width, p.v+(float64(i/2*2-1)-0.1)*size/v.lens.Depth
		corners[i] = v.spot(u, w, v.groundAt(u, w, ground))
	}
	v.marks.patch(corners, brush{colour: palette.Night.Fade(0.62 / (1 + 2*lift)), radius: 100, style: SoftStyle})
}

// ring lays a circle, whose radius is in pixels, on the ground.
func (v *View) ring(u, w, radius float64, b brush) {
	const pieces = 24
	size, centre := radius/v.lens.Scale, v.groundAt(u, w, 0)
	v.points = v.points[:0]
	for k := range pieces + 2 {
		sin, cos := math.Sincos(2 * math.Pi * float64(k) / pieces)
		u, w := u+cos*size/v.lens.Width, w+sin*size/v.lens.Depth
		v.points = append(v.points, v.spot(u, w, v.groundAt(u, w, centre)))
	}
	v.marks.line(b, v.points...)
}

// drawStart draws the handle by which a ball's start is dragged.
func (v *View) drawStart(index int) {
	b := &v.cast.Balls[index]
	p := place(&v.land.Field, b, 0)
	if index > 0 && v.cast.Balls[index-1].Start == b.Start || presence(p[0], p[1]) <= 0 {
		return
	}
	radius := 4.2 * v.unit
	if b.Start == v.touched {
		radius *= 1.4
	}
	at := v.spot(p[0], p[1], p[2])
	v.marks.disc(at, solid(palette.White, radius, 0.9*v.unit))
	v.marks.disc(at, solid(b.Colour, 0.55*radius, 0))
}

// drawStrokes draws the arrows and the lens at a ball, and on a curve its tangent.
func (v *View) drawStrokes(p *pose) {
	if v.land.IsCurve {
		const nudge, reach = 0.004, 0.16
		u := min(max(p.u, nudge), 1-nudge)
		slope := (v.groundAt(u+nudge, p.v, p.height) - v.groundAt(u-nudge, p.v, p.height)) / (2 * nudge)
		run, ground := reach/math.Hypot(1, slope*v.lens.Relief), v.groundAt(p.u, p.v, p.height)
		from, to := v.spot(p.u-run, p.v, ground-run*slope), v.spot(p.u+run, p.v, ground+run*slope)
		from.near, to.near = inFront, inFront
		v.marks.line(solid(v.land.Theme.Ink, 0.9*v.unit, 0), from, to)
	}
	for _, s := range v.cue.Strokes {
		v.points = v.points[:0]
		for i := 0; i < len(s.Offsets); i += 2 {
			u, w := p.u+float64(s.Offsets[i]), p.v+float64(s.Offsets[i+1])
			at := v.spot(u, w, p.height) // a step moves in the plane of the parameters
			at.near = inFront
			v.points = append(v.points, at)
		}
		v.tagStroke(s, v.points[0], v.points[1])
		b := solid(s.Colour, s.Width/2*v.unit, 0.7*v.unit)
		if s.IsArrow {
			from, tip := v.points[0], v.points[1]
			head := min(13*v.unit/max(math.Hypot(tip.x-from.x, tip.y-from.y), 1e-9), 1)
			v.points[1] = spot{tip.x + head*(from.x-tip.x), tip.y + head*(from.y-tip.y), inFront}
			v.marks.wedge(v.points[1], tip, solid(s.Colour, (3+s.Width)*v.unit, 0.7*v.unit))
		}
		v.marks.line(b, v.points...)
	}
}

func (v *View) drawRain() {
	count := len(v.rain.Colours)
	if count == 0 {
		return
	}
	from, to, share := v.rain.Between(picture.StepAt(v.clock.Time - v.clock.Rained))
	radius := min(max(0.0028*v.lens.Scale, 1.4*v.unit), 3*v.unit)
	for i, colour := range v.rain.Colours {
		u, w := float64(from[i]+share*(to[i]-from[i])), float64(from[count+i]+share*(to[count+i]-from[count+i]))
		if height := v.land.Field.Height(u, w); !math.IsNaN(height) {
			v.marks.disc(v.spot(u, w, height), solid(colour, radius, 0.5*v.unit))
		}
	}
}
