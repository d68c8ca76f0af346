package play

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"downhill/core/palette"
	"downhill/core/words"
	"downhill/game/golf"
	"downhill/game/golf/levels"
	"downhill/game/golf/replay"
)

// verdict is the result's text, broken into lines.
type verdict struct{ why, par []string }

const headHeight = 62

func (v verdict) height() float64 {
	return headHeight + body.leading()*float64(len(v.why)) + small.leading()*float64(len(v.par)) + 12
}

func (s *session) verdict(c *canvas, width float64) (v verdict) {
	why := s.ending.miss.Why
	switch {
	case s.round.Holed && s.rival != nil && (!s.rival.Holed || s.round.Spent < s.rival.Spent):
		why = words.Say("You beat your rival.")
	case s.round.Holed && s.rival != nil && s.round.Spent == s.rival.Spent:
		why = words.Say("You tied with your rival.")
	case s.round.Holed && s.rival != nil:
		why = words.Say("Your rival spent less.")
	case s.round.Holed && s.position >= 0:
		why = levels.Tour[s.position].Lesson
	}
	if _, _, isEndless := s.level.Endless(); isEndless && s.round.Holed && s.counts() {
		why = words.Say("Holes in your longest run: %v.", s.keeper.Endless.Longest)
	}
	if s.ending.improved {
		why = words.Say("A new best!").Then(why)
	}
	v.why = c.wrap(why.String(), body, width)
	if s.round.Holed && s.round.Stars() < 3 || s.misses > 1 && !s.round.Holed { // the first miss is the player's to think over
		v.par = c.wrap(words.Say("Par played: %v.", describe(s.course, s.course.Par.Moves)).String(), small, width)
	}
	return v
}

// describe lists the clubs of some moves, with only what can be chosen.
func describe(course *golf.Course, moves []golf.Move) string {
	var clubs []string
	for _, m := range moves {
		parts := []string{words.Say("rate %v", m.Rate).String()}
		if m.Momentum > 0 {
			parts = append(parts, words.Say("momentum %v", m.Momentum).String())
		}
		if len(course.Optimizers) > 1 && m.Optimizer != "momentum" {
			parts = slices.Insert(parts, 0, golf.OptimizerTitle(m.Optimizer).String())
		}
		if len(course.BatchSizes) > 1 {
			parts = append(parts, words.Say("batch %v", m.Batch).String())
		}
		if m.Schedule != "constant" {
			parts = append(parts, golf.ScheduleTitle(m.Schedule).String())
		}
		clubs = append(clubs, strings.Join(parts, ", "))
	}
	return strings.Join(slices.Compact(clubs), " → ")
}

func (s *session) headline() (words.Phrase, palette.Colour) {
	switch r := s.round; {
	case !r.Holed:
		return s.ending.miss.Fault.Title(), faultColour(s.ending.miss.Fault)
	case len(r.Legs) == 1:
		return words.Say("Hole in one!"), amber
	case r.Spent < r.Par.Score:
		return words.Say("Under par!"), amber
	case r.Spent == r.Par.Score:
		return words.Say("Par!"), amber
	}
	return words.Say("In the hole!"), paper
}

func (s *session) composeVerdict(c *canvas, v verdict, r rect) {
	headline, colour := s.headline()
	x, room := r.x+4, r.w-8
	if s.round.Holed {
		room -= 104
		for i := range 3 {
			at, age := xy{X: r.x + r.w - 86 + 33*float64(i), Y: r.y + 19}, s.ending.age-starsAt-starsGap*float64(i)
			if c.icon(star, at, 32, 1, slate); i < s.round.Stars() && age > 0 {
				c.icon(star, at, 32, 1+1.2*math.Exp(-9*age)*math.Cos(16*age), amber)
			}
		}
	}
	c.fitted(headline.String(), heading, x, r.y+18, 0, room, colour)
	key := func(label words.Phrase, colour palette.Colour) {
		c.line(3, 0, colour, xy{X: x, Y: r.y + 47}, xy{X: x + 14, Y: r.y + 47})
		c.text(label.String(), style{14, true}, x+19, r.y+47, 0, paper)
		x += 34 + c.measure(label.String(), style{14, true})
	}
	score := func(round *golf.Round) any {
		if !round.Holed {
			return "–"
		}
		return round.Spent
	}
	key(words.Say("You %v", score(s.round)), ember)
	key(words.Say("Par %v", s.course.Par.Score), ice)
	if s.rival != nil {
		key(words.Say("Rival %v", score(s.rival)), orchid)
	}
	c.lines(v.par, small, r.x+4, c.lines(v.why, body, r.x+4, r.y+headHeight, paper)+3, muted)
}

// action is a button that a screen may or may not have.
type action struct {
	id    string
	label words.Phrase
	press func()
}

func (c *canvas) row(r rect, main string, actions []action) {
	for i, a := range actions {
		c.button(a.id, r.column(i, len(actions)), a.label, a.id == main, a.press)
	}
}

func (s *session) composeWaysOn(c *canvas, r rect) {
	ways, main := []action{{"again", words.Say("Try again"), s.retry}}, "again"
	if next := s.next(); next != nil {
		label := words.Say("Skip it")
		if s.round.Holed || s.keeper.Levels[s.level.ID].Stars > 0 {
			label = words.Say("Next hole")
		}
		if ways = append(ways, action{"next", label, func() { s.load(replay.Replay{Level: *next}) }}); s.round.Holed {
			main = "next"
		}
	} else if s.round.Holed {
		ways, main = append(ways, action{"next", words.Say("Done"), s.leave}), "next"
	}
	c.row(r, main, ways)

	var others []action
	played := replay.Replay{Level: s.level, Moves: s.round.Moves()}
	saveReplay := func() {
		s.host.SaveFile("downhill-"+strings.ReplaceAll(cmp.Or(s.level.ID, "replay"), "/", "-")+".json", played.Write())
	}
	if s.host.CopyLink != nil {
		others = append(others, action{"challenge", words.Say("Challenge"), func() {
			if fragment, err := played.Fragment(); err == nil {
				s.host.CopyLink(fragment)
			} else {
				s.Tell(words.Say("This level has too much data for a link. Save the replay, and share that file."))
			}
		}})
	}
	if s.host.SaveFile != nil && s.level.Scene != nil {
		others = append(others, action{"save", words.Say("Save replay"), saveReplay})
	}
	if _, _, isEndless := s.level.Endless(); isEndless {
		others = append(others, action{"seed", words.Say("New seed"), s.newEndless})
	}
	if s.host.OpenInLab != nil {
		others = append(others, action{"lab", words.Say("Open in lab"), func() { s.host.OpenInLab(s.round.InLab()) }})
	}
	c.row(rect{r.x, r.y + r.h + 6, r.w, 38}, "", others)
}
