package play

import (
	"slices"

	"downhill/core/palette"
	"downhill/core/words"
	"downhill/game/golf"
	"downhill/game/golf/levels"
	"downhill/game/golf/sound"
)

// bag is what the player has chosen. Each ladder of rates remembers its own.
type bag struct {
	course *golf.Course
	chosen golf.Club
	rates  map[float64]float64      // by the ladder's lowest rung
	tried  map[golf.Club]golf.Fault // how each has fared
}

func newBag(course *golf.Course) bag {
	b := bag{course: course, chosen: golf.Club{Momentum: 0.9}, rates: map[float64]float64{}, tried: map[golf.Club]golf.Fault{}}
	if methods := course.Scene.Methods; len(methods) > 0 && methods[0].Settings["momentum"] > 0 {
		b.chosen.Momentum = methods[0].Settings["momentum"]
	}
	b.take(course.Usual)
	return b
}

func (b *bag) ladder() []float64 { return b.course.Ladder(b.chosen.Optimizer) }

func (b *bag) take(club golf.Club) {
	if club.Momentum == 0 {
		club.Momentum = b.chosen.Momentum
	}
	b.chosen = club
	b.rates[b.ladder()[0]] = club.Rate
}

func (b *bag) club() golf.Club {
	club := b.chosen
	club.Rate = b.rates[b.ladder()[0]]
	return b.course.Nearest(club)
}

// dial is a choice besides the rate.
type dial struct {
	id             string
	caption, value words.Phrase
	turn           func(int)
}

func turned[T comparable](list []T, now T, by int) T {
	return list[(slices.Index(list, now)+by+len(list))%len(list)]
}

// dials come in rows that keep their places, whatever is chosen.
func (b *bag) dials() [][]dial {
	course, club := b.course, b.club()
	var rule, feed []dial
	if len(course.Optimizers) > 1 {
		rule = append(rule, dial{"optimizer", words.Say("Optimizer"), golf.OptimizerTitle(club.Optimizer),
			func(by int) { b.chosen.Optimizer = turned(course.Optimizers, club.Optimizer, by) }})
	}
	if club.Momentum > 0 {
		rule = append(rule, dial{"momentum", words.Say("Momentum"), words.Say("%v", club.Momentum),
			func(by int) { b.chosen.Momentum = stepped(golf.Momenta, club.Momentum, by) }})
	}
	if len(course.BatchSizes) > 1 {
		feed = append(feed, dial{"batch", words.Say("Batch size"), words.Say("%v of %v rows", club.Batch, course.Fit.Problem.Rows()),
			func(by int) { b.chosen.Batch = stepped(course.BatchSizes, club.Batch, by) }})
	}
	if len(course.Schedules) > 1 {
		feed = append(feed, dial{"schedule", words.Say("Schedule"), golf.ScheduleTitle(club.Schedule),
			func(by int) { b.chosen.Schedule = turned(course.Schedules, club.Schedule, by) }})
	}
	return slices.DeleteFunc([][]dial{rule, feed}, func(row []dial) bool { return row == nil })
}

// stepped moves along a rising list, and stops at its ends.
func stepped[T int | float64](list []T, now T, by int) T {
	return list[min(max(golf.Rung(list, now)+by, 0), len(list)-1)]
}

const (
	padding     = 10
	dialHeight  = 44
	rateHeight  = 62
	swingHeight = 50
)

func (b *bag) bagHeight() float64 {
	return 2*padding + float64(len(b.dials()))*(dialHeight+6) + rateHeight + 6 + swingHeight
}

// newTool names the dial that this level of the tour brings, until the player has used it.
func (s *session) newTool() string {
	if s.position < 0 || s.club().Optimizer != s.course.Usual.Optimizer || s.club().Batch != s.course.Usual.Batch || s.club().Schedule != s.course.Usual.Schedule {
		return ""
	}
	return levels.Tour[s.position].Brings
}

func (s *session) composeBag(c *canvas, panel rect) {
	c.panel(panel)
	r := panel.grown(-padding)
	for _, row := range s.dials() {
		for i, d := range row {
			cell := rect{r.x, r.y, r.w, dialHeight}.column(i, len(row))
			if d.id == s.newTool() {
				c.pulse(cell, 12)
			}
			c.stepper(d.id, cell, d.caption, d.value, func(by int) { d.turn(by); s.play(sound.Tick) })
		}
		r.y += dialHeight + 6
	}
	s.composeRate(c, rect{r.x, r.y, r.w, rateHeight})
	s.composeButtons(c, rect{r.x, r.y + rateHeight + 6, r.w, swingHeight})
}

func faultColour(fault golf.Fault) palette.Colour {
	switch fault {
	case golf.Overshot, golf.Rattled:
		return coral
	case golf.Crawled:
		return azure
	case "":
		return paper
	}
	return amber
}

// composeRate draws the slider. Dots under it recall how each rate has fared with the other settings.
func (s *session) composeRate(c *canvas, r rect) {
	ladder, club := s.ladder(), s.club()
	rung, last := golf.Rung(ladder, club.Rate), len(ladder)-1
	set := func(to int) {
		if to = min(max(to, 0), last); ladder[to] != s.club().Rate {
			s.rates[ladder[0]] = ladder[to]
			s.play(sound.Tick)
		}
	}
	bar := rect{r.x + 48, r.y + 38, r.w - 96, 6}
	c.add(control{id: "rate", rect: r, label: words.Say("%v: %v", words.Say("Learning rate"), club.Rate), turn: func(by int) { set(rung + by) },
		slide: func(share float64) { set(int((share*r.w-48)/bar.w*float64(last) + 0.5)) }}, 12)
	c.text(words.Say("Learning rate").String(), body, r.x+6, r.y+12, 0, muted)
	c.text(words.Number(club.Rate), style{20, true}, r.x+r.w-6, r.y+12, 1, amber)
	at := func(rung int) xy { return xy{X: bar.x + bar.w*float64(rung)/float64(max(last, 1)), Y: bar.centre().Y} }
	c.box(bar, 3, slate)
	c.box(rect{bar.x, bar.y, at(rung).X - bar.x, bar.h}, 3, amber)
	for i, rate := range ladder {
		club.Rate = rate
		if fault, ok := s.tried[club]; ok {
			c.disc(xy{X: at(i).X, Y: at(i).Y + 16}, 2.5, 0, faultColour(fault))
		}
	}
	if s.position == 0 && len(s.round.Legs) > 0 && len(s.tried) == 1 && s.club() == s.course.Usual && !s.rolling {
		c.pulse(rect{at(rung).X - 11, at(rung).Y - 11, 22, 22}, 13)
	}
	c.disc(at(rung), 11, 1, paper)
	for side, i := range []icon{minus, plus} {
		k := control{id: "rate" + string(rune('0'+side)), rect: rect{r.x + float64(side)*(r.w-36), r.y + 20, 36, 42}, hidden: true, press: func() { set(rung + 2*side - 1) }}
		c.disc(k.centre(), 15, 0, lit(slate, c.add(k, 0)))
		c.icon(i, k.centre(), 16, 1, paper)
	}
}

func (s *session) composeButtons(c *canvas, r rect) {
	const firstRestarts = 2 // the chapter that brings them
	m, played := s.move(), len(s.round.Legs) > 0
	if played {
		side := rect{r.x, r.y, 0.27 * r.w, r.h}
		if (s.position < 0 || levels.Tour[s.position].Chapter >= firstRestarts) && (s.rolling || s.round.CanRestart()) {
			label, remark := words.Say("Restart"), words.Say("costs %v", s.round.Restart)
			if s.teeing {
				label, remark = words.Say("Cancel"), words.Say("play on")
			}
			if s.remark.Fault == golf.Trapped || s.remark.Fault == golf.Stalled {
				c.pulse(side, 12)
			}
			c.twoLineButton("restart", side, label, remark, false, s.toggleTee)
			side.x += side.w + 6
		}
		c.twoLineButton("give-up", side, words.Say("Give up"), words.Say("lift the fog"), false, s.giveUp)
		r.x, r.w = side.x+side.w+6, r.x+r.w-side.x-side.w-6
	} else if s.position == 0 {
		c.pulse(r, 12)
	}
	if s.rolling {
		c.button("swing", r, words.Say("Skip"), false, s.swing)
		return
	}
	steps := words.Say("takes one step")
	if count := s.round.Price(m) / max(m.Batch, 1); count != 1 {
		steps = words.Say("takes %v steps", count)
	}
	c.twoLineButton("swing", r, words.Say("Swing"), steps, true, s.swing)
}
