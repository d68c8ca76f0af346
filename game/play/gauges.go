package play

import (
	"math"
	"slices"

	"downhill/core/words"
	"downhill/game/golf"
)

func (g *Game) composeSoundButton(c *canvas) {
	if g.host.Sound == nil {
		return
	}
	i, label := loud, words.Say("Mute")
	if g.keeper.Muted {
		i, label = silent, words.Say("Sound on")
	}
	c.iconButton("sound", xy{X: c.width - 28, Y: 28}, i, label, g.toggleSound)
}

func (s *session) composeTopBar(c *canvas) {
	title, room := s.level.Title(), c.width-156
	if s.position >= 0 {
		title = words.Say("%v. %v", s.position+1, title)
	}
	if s.budgetRect(c).y < 40 {
		room = s.budgetRect(c).x - 64
	}
	c.box(rect{10, 10, 60 + min(c.measure(title.String(), style{18, true}), room-12), 36}, 18, night.Fade(0.82))
	c.fitted(title.String(), style{18, true}, 54, 28, 0, room-12, paper)
	c.iconButton("back", xy{X: 28, Y: 28}, back, words.Say("Back"), s.leave)
	c.iconButton("retry", xy{X: c.width - 72, Y: 28}, again, words.Say("Try again"), s.retry)
	s.composeSoundButton(c)
}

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

// composeAdvice says one thing above the panel: the level's hint, or what the last stroke did.
func (s *session) composeAdvice(c *canvas, panel rect) {
	title, text := words.Phrase{}, words.Phrase{}
	switch played := len(s.round.Legs) > 0; {
	case s.rolling:
	case !played:
		text = s.level.Hint()
	case s.teeing:
		text = words.Say("Choose a new start in the tee.")
	case s.position == 0 && s.club() == s.course.Usual && len(s.tried) == 1:
		text = words.Say("Raise the learning rate for longer steps.")
	case s.newTool() != "":
		title, text = s.remark.Fault.Title(), s.level.Hint()
	case s.remark.Fault != "":
		title, text = s.remark.Fault.Title(), s.remark.Why
	}
	if text.IsZero() {
		return
	}
	lines := c.wrap(text.String(), body, panel.w-28)
	height := 16 + body.leading()*float64(len(lines))
	if !title.IsZero() {
		height += strong.leading()
	}
	r := rect{panel.x, panel.y - 6 - height, panel.w, height}
	if r.y < 62 { // a phone on its side
		r.x, r.y = 6, c.height-height-10
	}
	c.box(r, 14, night.Fade(0.86))
	top := r.y + 8
	if !title.IsZero() {
		top = c.lines([]string{title.String()}, strong, r.x+14, top, faultColour(s.remark.Fault))
	}
	c.lines(lines, body, r.x+14, top, paper)
}
