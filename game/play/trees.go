package play

import (
	"math"

	"downhill/core/palette"
	"downhill/game/golf"
)

// plant puts copses on the high ground, for scale. They say nothing that the ground's colour does not.
func (s *stage) plant() {
	const copses, perCopse, treeLine = 34, 4, 0.56
	for i := range copses * perCopse {
		at := s.ground(golf.Place{U: scatter(i/perCopse, 11) + 0.08*(scatter(i, 12)-0.5), V: scatter(i/perCopse, 13) + 0.08*(scatter(i, 14)-0.5)})
		tee := golf.Place{U: clamp(at.u, s.course.Tee[0][0], s.course.Tee[0][1]), V: clamp(at.v, s.course.Tee[1][0], s.course.Tee[1][1])}
		if at.height > treeLine && min(at.u, at.v, 1-at.u, 1-at.v) > 0.02 && s.course.Apart(at.place(), tee) > 0.03 && !math.IsNaN(s.land.Field.Height(at.u, at.v)) {
			s.trees = append(s.trees, at)
		}
	}
}

// exposure is 1 for a spot in plain sight, and falls to 0 as nearer ground comes before it.
func (s *stage) exposure(at spot) float64 {
	x, y, near := s.lens.Project(at.u, at.v, at.height)
	exposure := 1.0
	for _, nearer := range [...]float64{0.02, 0.05, 0.1, 0.17} {
		u, v, height := s.lens.Unproject(x, y, near+nearer)
		if ground := s.fog.Seen.Height(u, v); !math.IsNaN(ground) {
			exposure = min(exposure, 1+40*(height-ground))
		}
	}
	return exposure
}

func (s *stage) composeTrees(c *canvas) {
	needles := s.land.Theme.Wall.Mix(palette.Hex(0x14594a), 0.78)
	for i, at := range s.trees {
		shown := min(5*(s.fog.Clearness(at.u, at.v)-0.8), 1)
		if shown <= 0 {
			continue
		}
		if shown = min(shown, s.exposure(at)); shown <= 0 {
			continue
		}
		foot, size := s.project(at), (0.02+0.012*scatter(i, 15))*s.lens.Scale*eased(shown)
		c.glow(xy{X: foot.X + 0.25*size, Y: foot.Y}, 0.6*size, 0.3*size, night.Fade(0.4))
		c.wedge(foot, xy{X: foot.X, Y: foot.Y - 0.8*size}, 0.56*size, 0, needles)
		c.wedge(xy{X: foot.X, Y: foot.Y - 0.38*size}, xy{X: foot.X, Y: foot.Y - 1.1*size}, 0.42*size, 0, needles.Lit(1.25))
	}
}
