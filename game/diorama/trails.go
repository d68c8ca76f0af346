package diorama

import (
	"math"

	"downhill/core/palette"
	"downhill/core/picture"
)

// trail is how much of a ball's path has been painted on the ground. Each frame adds only what is new.
type trail struct {
	steps     int
	last      [3]float64 // where the paint ends
	travelled float64
}

// raised is how much nearer than the land a mark on it counts as, so that it is not half buried.
const raised = 0.025

func (v *View) spot(u, w, height float64) spot {
	x, y, near := v.lens.Project(u, w, height)
	return spot{x, y, near + raised}
}

// trailsRanAhead reports whether paint must come off, because the clock has gone back.
func (v *View) trailsRanAhead() bool {
	for i, t := range v.trails {
		if b := &v.cast.Balls[i]; t.steps > int(v.clock.Step(b.Start, b.Steps())) {
			return true
		}
	}
	return false
}

func (v *View) clearTrails() {
	v.trails = v.trails[:0]
	for i := range v.cast.Balls {
		v.trails = append(v.trails, trail{last: place(&v.land.Field, &v.cast.Balls[i], 0)})
	}
}

func (v *View) extendTrails() {
	field, pixel := &v.land.Field, float32(v.unit/v.lens.Scale)
	for i := range v.trails {
		t, b := &v.trails[i], &v.cast.Balls[i]
		for reached := int(v.clock.Step(b.Start, b.Steps())); t.steps < reached; {
			t.steps++
			p := b.Path[3*t.steps:]
			// Steps too short to see are merged, and a swing that repeats itself is painted once.
			if t.steps < b.Steps() && apart(p, float32(t.last[0]), float32(t.last[1])) < 2*pixel {
				continue
			}
			f := newFlight(field, t.last, place(field, b, t.steps))
			t.last, t.travelled = f.to, t.travelled+min(f.length, 1)
			creeps := apart(p, b.Path[3*t.steps-3], b.Path[3*t.steps-2]) < pixel
			if t.steps < 4 || creeps || apart(p, b.Path[3*t.steps-6], b.Path[3*t.steps-5]) > pixel/2 {
				v.stroke(&f, 1, b.Trail)
				v.dots(&f, b)
			}
		}
	}
}

func apart(p []float32, u, v float32) float32 { return max(p[0]-u, u-p[0], p[1]-v, v-p[1]) }

// stroke draws a flight up to a share of the way.
func (v *View) stroke(f *flight, upTo float64, colour palette.Colour) {
	first, last := f.inView()
	if last = min(last, upTo); first >= last {
		return
	}
	pieces := int(min(math.Ceil((f.length*(last-first)+f.hop)*v.lens.Scale/(7*v.unit)), 40))
	v.points = v.points[:0]
	for k := range pieces + 1 {
		v.points = append(v.points, v.spot(f.at(first+(last-first)*float64(k)/float64(max(pieces, 1)))))
	}
	width := 1.15
	if f.hop > 0 {
		width = 0.85
	}
	v.marks.line(solid(colour, width*v.unit, 0.55*v.unit), v.points...)
}

// dots marks both ends of a step, the first again because the new stroke covers it.
func (v *View) dots(f *flight, b *picture.Ball) {
	if length := f.length * v.lens.Scale / v.unit; length > 4 {
		for _, end := range [2][3]float64{f.from, f.to} {
			if presence(end[0], end[1]) > 0 {
				v.marks.disc(v.spot(end[0], end[1], end[2]), solid(b.Trail.Mix(palette.White, 0.75), min(0.6+length/9, 2.1)*v.unit, 0.8*v.unit))
			}
		}
	}
}
