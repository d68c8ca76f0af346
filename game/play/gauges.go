package play

import (
	"math"
	"slices"

	"downhill/core/words"
)

func (s *session) budgetRect(c *canvas) rect {
	if c.isWide() {
		width := min(c.width-320, 380)
		return rect{max((c.width-width)/2, 210), 8, width, 50}
	}
	return rect{6, 52, c.width - 12, 50}
}

func (s *session) composeGauges(c *canvas) {
	budget := s.budgetRect(c)
	s.composeBudget(c, budget)
	card := rect{6, budget.y + budget.h + 6, 116, 58}
	isRoomy := c.width > 900 && c.height > 560
	if isRoomy {
		card = rect{10, 64, 190, 110}
	}
	if len(s.mine.hops) > 0 {
		s.composeCosts(c, card)
	}
	if card.x = c.width - card.x - card.w; c.isWide() && !isRoomy {
		card.x = 128
	}
	s.composeData(c, card)
	if isRoomy && c.showsFocus {
		keys := words.Say("Arrows choose · Enter swings · R tries again · Q and E turn the view").String()
		c.box(rect{10, c.height - 34, c.measure(keys, small) + 20, 24}, 12, night.Fade(0.82))
		c.text(keys, small, 20, c.height-22, 0, muted)
	}
}

// composeBudget fills a bar with what is spent, and marks where each star is lost.
func (s *session) composeBudget(c *canvas, r rect) {
	c.box(r, 14, night.Fade(0.82))
	round, spent := s.round, s.spent()
	bar := rect{r.x + 12, r.y + 25, r.w - 24, 7}
	x := func(amount float64) float64 { return bar.x + bar.w*min(amount/float64(round.Budget), 1) }
	c.box(bar, 3.5, slate)
	if m := s.move(); !s.rolling {
		c.box(rect{bar.x, bar.y, x(spent+float64(round.Fee(m)+round.Price(m))) - bar.x, bar.h}, 3.5, ember.Fade(0.4))
	}
	c.box(rect{bar.x, bar.y, x(spent) - bar.x, bar.h}, 3.5, ember)
	for stars := 1; stars <= 3; stars++ {
		limit, colour := float64(round.Allowance(stars)), amber
		if spent > limit {
			colour = muted.Fade(0.35)
		}
		c.box(rect{x(limit) - 1, bar.y - 2, 2, bar.h + 4}, 1, colour)
		for i := range stars {
			c.icon(star, xy{X: x(limit) + 10*(float64(i)-float64(stars-1)/2), Y: bar.y + 16}, 11, 1, colour)
		}
	}
	left := words.Say("%v of %v gradients", int(spent), round.Budget)
	if round.CountsRows() {
		left = words.Say("%v of %v rows", int(spent), round.Budget)
	}
	right := words.Say("Par %v", round.Par.Score)
	if s.rival != nil && s.rival.Holed {
		right = words.Say("%v · %v", words.Say("Rival %v", s.rival.Spent), right)
		c.disc(xy{X: x(float64(s.rival.Spent)), Y: bar.centre().Y}, 4.5, 1, orchid)
	}
	c.text(left.String(), style{13, true}, bar.x, r.y+13, 0, paper)
	c.text(right.String(), style{13, false}, bar.x+bar.w, r.y+13, 1, muted)
}

// composeCosts draws the loss curve, scaled only to what the ball has met.
func (s *session) composeCosts(c *canvas, r rect) {
	c.box(r, 12, night.Fade(0.82))
	costs := []float64{s.startCost}
	for _, h := range s.mine.hops[:s.landed] {
		if !math.IsNaN(h.cost) {
			costs = append(costs, h.cost)
		}
	}
	now := costs[len(costs)-1]
	if !s.rolling {
		now = s.round.Costs(s.round.From(s.move()))[0]
	}
	c.text(words.Say("cost").String(), small, r.x+9, r.y+13, 0, muted)
	c.text(words.Number(now), style{13, true}, r.x+r.w-9, r.y+13, 1, paper)
	low, high := slices.Min(costs), slices.Max(costs)
	plot, last := rect{r.x + 10, r.y + 26, r.w - 20, r.h - 35}, xy{}
	for i, cost := range costs {
		at := xy{X: plot.x + plot.w*float64(i)/float64(max(len(s.mine.hops), 1)), Y: plot.y + plot.h*(high-cost)/max(high-low, 1e-300)}
		if i > 0 {
			c.line(1.6, 0, ember, last, at)
		}
		last = at
	}
	c.disc(last, 2.5, 0, paper)
}
