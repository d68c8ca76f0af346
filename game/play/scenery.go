package play

import (
	"math"

	"downhill/core/palette"
	"downhill/game/golf"
)

// outline draws a loop of places on whatever is seen there.
func (s *stage) outline(c *canvas, pieces int, width, edge float64, colour palette.Colour, place func(share float64) golf.Place) {
	var buffer [66]xy
	for k := range pieces + 1 {
		buffer[k] = s.project(s.surface(place(float64(k) / float64(pieces))))
	}
	c.line(width, edge, colour, buffer[:pieces+1]...)
}

// ring lays a circle on the ground.
func (s *stage) ring(c *canvas, at golf.Place, radius, width float64, colour palette.Colour) {
	s.outline(c, 28, width, 0, colour, func(share float64) golf.Place {
		sin, cos := math.Sincos(2 * math.Pi * share)
		return golf.Place{U: at.U + radius*cos/s.lens.Width, V: at.V + radius*sin/s.lens.Depth}
	})
}

// roundSquare goes once round the unit square as share goes from 0 to 1.
func roundSquare(share float64) (u, v float64) {
	return clamp(4*share, 0, 1) - clamp(4*share-2, 0, 1), clamp(4*share-1, 0, 1) - clamp(4*share-3, 0, 1)
}

// composeBounds marks the edge of the course with lights, while the fog hides it.
func (s *stage) composeBounds(c *canvas) {
	const lights = 48
	for i := 0; i < lights && s.dawn < 1; i++ {
		u, v := roundSquare(float64(i) / lights)
		at := s.project(s.surface(golf.Place{U: u, V: v}))
		c.glow(at, 7, 7, azure.Fade(0.4*(1-s.dawn)))
		c.glow(at, 2.4, 2.4, paper.Fade(1-s.dawn))
	}
}

func (s *stage) composeTee(c *canvas, colour palette.Colour) {
	tee := s.course.Tee
	for side := range 4 {
		s.outline(c, 12, 2, 0.9, colour, func(share float64) golf.Place {
			u, v := roundSquare((float64(side) + share) / 4)
			return golf.Place{U: tee[0].At(u), V: tee[1].At(v)}
		})
	}
}

// composeHole opens the cup and raises its flag, as rise goes from 0 to 1.
func (s *stage) composeHole(c *canvas, hole golf.Place, rise float64) {
	if rise <= 0 {
		return
	}
	foot, radius := s.project(s.ground(hole)), max(min(s.course.Cup, 0.02)*s.lens.Scale, 0.9*s.ballRadius())*eased(3*rise)
	for range 5 {
		c.glow(foot, 1.25*radius, 1.25*radius*s.flattening(), night)
	}
	c.ellipse(foot, radius, radius*s.flattening(), 1.6, paper)
	top := xy{X: foot.X, Y: foot.Y - 58*eased(rise)}
	c.line(2, 0.6, paper, foot, top)
	wave := 2.5 * math.Sin(5*c.time)
	c.wedge(xy{X: top.X + 1, Y: top.Y + 10*eased(rise)}, xy{X: top.X + 1 + 30*eased(2*rise-1), Y: top.Y + 10*eased(rise) + wave}, 19*eased(rise), 0.6, palette.Hex(0xff3d5a))
}

// composeConfetti throws some from a spot, some seconds ago.
func (s *stage) composeConfetti(c *canvas, from spot, pieces int, seconds float64) {
	const lasts = 3.2
	if seconds <= 0 || seconds > lasts || s.still {
		return
	}
	origin := s.project(from)
	for i := range pieces {
		sin, cos := math.Sincos(math.Pi * (1.08 + 0.84*scatter(i, 0)))
		reach := (60 + 250*scatter(i, 1)) * (1 - math.Exp(-3.2*seconds))
		at := xy{X: origin.X + 0.9*reach*cos + 7*math.Sin(4*seconds+float64(i)), Y: origin.Y + reach*sin + 26*seconds*seconds}
		dy, dx := math.Sincos(float64(i) + (4+8*scatter(i, 2))*seconds)
		colour := [...]palette.Colour{amber, ember, paper, azure, orchid}[i%5].Fade(lasts - seconds)
		c.line(3.5, 0, colour, xy{X: at.X - 4*dx, Y: at.Y - 3*dy}, xy{X: at.X + 4*dx, Y: at.Y + 3*dy})
	}
}

// composeAim draws the first step of the coming stroke, and returns its tip.
func (s *stage) composeAim(c *canvas, from spot, to golf.Place) xy {
	const pieces = 24
	end, colour := s.landing(from, to), paper
	if min(to.U, to.V, 1-to.U, 1-to.V) < 0 {
		colour = coral
	}
	var points [pieces + 1]xy
	for k := range points {
		points[k] = s.project(s.surface(from.towards(end, float64(k)/pieces).place()))
	}
	tip, last := points[pieces], pieces
	for last > 0 && math.Hypot(tip.X-points[last].X, tip.Y-points[last].Y) < 11 {
		last--
	}
	dx, dy := tip.X-points[0].X, tip.Y-points[0].Y
	if length, radius := math.Hypot(dx, dy), s.ballRadius(); length > radius+9 {
		c.line(3, 0.8, colour, points[:last+1]...)
		c.wedge(points[last], tip, 12, 0.8, colour)
	} else if length > 1e-6 { // the ball would cover it, so a smaller head shows only the direction
		at := func(away float64) xy {
			return xy{X: points[0].X + away*dx/length, Y: points[0].Y - 0.7*radius + away*dy/length}
		}
		size := 4 + 5*length/(radius+9)
		c.wedge(at(radius+2), at(radius+2+size), size+1, 0.6, colour)
	}
	return tip
}
