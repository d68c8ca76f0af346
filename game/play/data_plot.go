package play

import (
	"slices"

	"downhill/game/golf"
)

// composeData shows a fit to one feature: the rows, those of the current batch, and the model so far.
func (s *session) composeData(c *canvas, r rect) {
	const mostRows = 256
	f := s.round.Fit
	if f == nil || len(f.Data.Features) != 1 || f.Data.Rows > mostRows {
		return
	}
	point, batch := s.round.From(s.move()), []int32(nil)
	if s.rolling {
		if h, _ := s.mine.moment(); !h.out {
			point, batch = h.point, h.rows
		}
	}
	c.box(r, 12, night.Fade(0.82))
	xs, ys, plot := f.Data.Features[0].Values, f.Data.Target.Values, r.grown(-9)
	left, right, low, high := slices.Min(xs), slices.Max(xs), slices.Min(ys), slices.Max(ys)
	low, high = low-0.25*(high-low), high+0.25*(high-low)
	at := func(x, y float64) xy {
		return xy{X: plot.x + plot.w*(x-left)/max(right-left, 1e-300), Y: plot.y + plot.h*clamp((high-y)/max(high-low, 1e-300), 0, 1)}
	}
	radius := clamp(0.5*r.h/float64(len(xs)), 1.4, 3.5)
	for row := range xs {
		c.disc(at(xs[row], ys[row]), radius, 0, muted)
	}
	for _, row := range batch {
		c.disc(at(xs[row], ys[row]), radius+1.2, 0, amber)
	}
	if s.model.xs == nil || s.model.at != point {
		s.model = model{at: point}
		for i := range 33 {
			s.model.xs = append(s.model.xs, between(left, right, float64(i)/32))
		}
		s.model.ys = f.Model.Predict(s.round.UserParams(point), [][]float64{s.model.xs})
	}
	for i, y := range s.model.ys[1:] {
		if before := s.model.ys[i]; max(y, before) > low && min(y, before) < high {
			c.line(2, 0, ember, at(s.model.xs[i], before), at(s.model.xs[i+1], y))
		}
	}
}

// model is a fit's curve at one point.
type model struct {
	at     golf.Point
	xs, ys []float64
}
