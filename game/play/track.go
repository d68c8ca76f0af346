package play

import (
	"math"
	"slices"

	"downhill/core/palette"
	"downhill/game/golf"
)

// hop is one step, as the ball travels it.
type hop struct {
	from, to   spot
	length     float64
	arc        float64 // how far it rises above the straight line; at 0 it rolls along the ground
	start, end float64 // seconds into the track
	point      golf.Point
	cost       float64
	spent      int
	rows       []int32
	first, out bool // of its stroke; it leaves the course
}

// track is a ball's journey, which can be shown up to any moment.
type track struct {
	stage  *stage
	colour palette.Colour
	hops   []hop
	time   float64
}

func (s *stage) trackOf(legs []golf.Leg, colour palette.Colour) *track {
	t := &track{stage: s, colour: colour}
	for _, leg := range legs {
		t.extend(leg)
	}
	return t
}

func (t *track) end() float64 {
	if len(t.hops) == 0 {
		return 0
	}
	return t.hops[len(t.hops)-1].end
}

// landing is where a step is shown to end. One that leaves the course is cut off a little beyond it.
func (s *stage) landing(from spot, to golf.Place) spot {
	const beyond = 0.22
	du, dv := to.U-from.u, to.V-from.v
	if !(math.Abs(du)+math.Abs(dv) < 1e300) {
		return from
	}
	share := 1.0
	for _, axis := range [2][2]float64{{from.u, du}, {from.v, dv}} {
		if axis[1] != 0 {
			share = min(share, max((-beyond-axis[0])/axis[1], (1+beyond-axis[0])/axis[1]))
		}
	}
	return s.surface(golf.Place{U: from.u + share*du, V: from.v + share*dv})
}

// extend adds a stroke. Long steps take longer than short ones, and no stroke takes long.
func (t *track) extend(leg golf.Leg) {
	const longestRoll, mostSeconds = 0.06, 3.2
	course, first, clock := t.stage.course, len(t.hops), t.end()
	costs, total := course.Costs(leg.Path...), 0.0
	for i := 1; i < len(leg.Path); i++ {
		h := hop{from: t.stage.ground(course.Place(leg.Path[i-1])), point: leg.Path[i], cost: costs[i], spent: leg.Spent[i], first: i == 1, out: leg.Out && i == len(leg.Path)-1}
		if h.to = t.stage.ground(course.Place(leg.Path[i])); h.out {
			h.to, h.cost = t.stage.landing(h.from, course.Place(leg.Path[i])), math.NaN()
			h.to.height = h.from.height - 0.25
		}
		if leg.Rows != nil {
			h.rows = leg.Rows[i-1]
		}
		h.length = course.Apart(h.from.place(), h.to.place())
		if dip := min(h.from.height, h.to.height) - t.stage.ground(h.from.towards(h.to, 0.5).place()).height; h.out || h.length > longestRoll || dip > 0.002 {
			h.arc = min(0.02+0.9*h.length, 0.42)
		}
		h.end = 0.05 + 0.95*math.Sqrt(h.length)
		t.hops, total = append(t.hops, h), total+h.end
	}
	for i := first; i < len(t.hops); i++ {
		h := &t.hops[i]
		h.start, h.end = clock, clock+h.end*min(1, mostSeconds/total)
		clock = h.end
	}
}

// landed counts the hops that have ended.
func (t *track) landed() int {
	count, _ := slices.BinarySearchFunc(t.hops, t.time, func(h hop, time float64) int {
		if h.end <= time {
			return -1
		}
		return 1
	})
	return count
}

// seek goes to the moment at which so much had been spent.
func (t *track) seek(spent float64) {
	before := 0.0
	for _, h := range t.hops {
		if float64(h.spent) > spent {
			t.time = between(h.start, h.end, clamp((spent-before)/(float64(h.spent)-before), 0, 1))
			return
		}
		before = float64(h.spent)
	}
	t.time = t.end()
}

// moment returns the hop under way, or else the last, and how much of it is done.
func (t *track) moment() (*hop, float64) {
	h := &t.hops[min(t.landed(), len(t.hops)-1)]
	return h, clamp((t.time-h.start)/(h.end-h.start), 0, 1)
}

func (t *track) along(h *hop, share float64) spot {
	at := h.from.towards(h.to, share)
	if h.arc == 0 {
		return t.stage.ground(at.place())
	}
	at.height += 4 * share * (1 - share) * h.arc
	return at
}

// ball is where the ball is. The track must have a hop.
func (t *track) ball() spot { return t.along(t.moment()) }

// composeTrail draws the path so far, with a dot for each gradient.
func (t *track) composeTrail(c *canvas, width float64) {
	var buffer [21]xy
	s, landed := t.stage, t.landed()
	for i := range min(landed+1, len(t.hops)) {
		h, upTo := &t.hops[i], 1.0
		if i == landed {
			_, upTo = t.moment()
		}
		pieces := int(clamp((h.length+h.arc)*s.lens.Scale/9, 1, 20))
		for k := range pieces + 1 {
			buffer[k] = s.project(t.along(h, upTo*float64(k)/float64(pieces)))
		}
		if colour := t.colour; h.out {
			c.line(0.6*width, 0, colour.Fade(0.45), buffer[:pieces+1]...)
		} else if h.arc > 0 {
			c.line(0.7*width, 0.5, colour, buffer[:pieces+1]...)
		} else {
			c.line(width, 0.5, colour, buffer[:pieces+1]...)
		}
	}
	for i := range min(landed+1, len(t.hops)) {
		if h := &t.hops[i]; h.first {
			c.disc(s.project(h.from), 1.5*width, 0.8, t.colour.Mix(palette.White, 0.4))
		} else if h.length*s.lens.Scale > 4 {
			c.disc(s.project(h.from), 0.8*width, 0.7, t.colour.Mix(palette.White, 0.75))
		}
	}
}

// roll says how far the ball has turned, and which way it goes on the screen.
func (t *track) roll() (turn, course float64) {
	if len(t.hops) == 0 {
		return 0.5, 1
	}
	h, share := t.moment()
	for _, done := range t.hops[:min(t.landed(), len(t.hops)-1)] {
		turn += done.length
	}
	from, to := t.stage.project(h.from), t.stage.project(h.to)
	return 0.5 + 35*(turn+share*h.length), math.Atan2(to.Y-from.Y, to.X-from.X)
}

func (s *stage) ballRadius() float64 { return clamp(0.0125*s.lens.Scale, 6.5, 11) }

// composeBall draws a track's ball at a spot, with its shadow, at a share of its size.
func (t *track) composeBall(c *canvas, at spot, size float64) {
	s := t.stage
	radius, below := size*s.ballRadius(), s.surface(at.place())
	if lift := at.height - below.height; lift > -0.05 && min(at.u, at.v, 1-at.u, 1-at.v) >= 0 {
		spread := (1.7 + 3*max(lift, 0)) * radius
		c.glow(s.project(below), spread, spread*s.flattening(), night.Fade(0.7/(1+4*max(lift, 0))))
	}
	centre := s.project(at)
	centre.Y -= 0.7 * radius
	c.glow(centre, 3.6*radius, 3.6*radius, t.colour.Mix(amber, 0.4).Fade(0.4*(1-s.dawn)))
	turn, course := t.roll()
	c.Ball(c.pixel(centre.X, centre.Y), radius*c.unit, turn, course, t.colour)
}
