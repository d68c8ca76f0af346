package landscape

import (
	"cmp"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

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

// drawActors draws all that moves or stands on the ground.
func (v *View) drawActors(on *ebiten.Image) {
	v.drawRain()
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
	}
	v.marks.flush(on, v.depth, v.shaders.mark)
	v.labelFlags(on)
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
	v.marks.patch(corners, brush{colour: palette.Night.Fade(0.62 / (1 + 2*lift)), radius: 100, style: softStyle})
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
func (v *View) labelFlags(on *ebiten.Image) {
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
		at, width := spot{top.x, top.y - 0.95*size, inFront}, v.pen.Width(flag.Label, size)
		crowded := slices.ContainsFunc(v.points, func(other spot) bool {
			return math.Abs(other.x-at.x) < width+size && math.Abs(other.y-at.y) < 1.5*size
		})
		if v.flagSeen[i] == seen && !crowded {
			v.points = append(v.points, at)
			v.card(at, at.y, width, 0.72*size, v.land.Theme.Paper)
			v.labels = append(v.labels, flag.Label)
		}
	}
	v.marks.flush(on, v.depth, v.shaders.mark)
	for i, at := range v.points {
		v.pen.Write(on, v.labels[i], size, at.x, at.y, 0.5, v.land.Theme.Ink)
	}
	v.labels = v.labels[:0]
}

// card draws a rounded box behind lines of text, from the middle of the first down to lastY.
func (v *View) card(first spot, lastY, width, radius float64, colour palette.Colour) {
	b, half, reach := solid(colour, radius, 0), max(width/2-radius/3, 0), radius+1
	ys := [4]float64{first.y - reach, first.y, lastY, lastY + reach}
	for row := range 3 {
		for i, x := range [4]float64{-half - reach, -half, half, half + reach} {
			for _, y := range ys[row : row+2] {
				v.marks.vertex(spot{first.x + x, y, first.near}, x-min(max(x, -half), half), y-min(max(y, first.y), lastY), &b)
			}
			if i > 0 {
				v.marks.join()
			}
		}
	}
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
