package play

import (
	"math"

	"downhill/game/golf"
	"downhill/game/golf/levels"
	"downhill/game/golf/sound"
)

// The moments of an ending, in seconds.
const (
	liftsAt  = 0.8
	readyAt  = 1 // until then Enter does nothing, since it may be meant for the stroke
	starsAt  = 1.2
	starsGap = 0.35
	racesAt  = 2.2
	restsAt  = 20
)

// ending is the fog lifting, the flight over the land, and the result.
type ending struct {
	age      float64
	miss     golf.Miss
	improved bool
	par      *track
	from     golf.Place // the fog lifts outwards from here
	race     float64    // seconds in which the balls run their rounds again, side by side
}

func (s *session) giveUp() {
	if s.hurry(); s.ending == nil {
		s.finish()
	}
}

func (s *session) finish() {
	par, _ := s.course.Replay(s.course.Par.Moves) // it was played to find par
	s.teeing, s.stage.turned, s.stage.magnify = false, false, 1
	s.ending = &ending{miss: s.round.Miss(), par: s.stage.trackOf(par.Legs, ice), from: s.round.Place(s.round.Ball)}
	if s.counts() {
		s.ending.improved = s.keeper.Note(s.level, s.round)
	}
	s.ending.race = clamp(s.ending.par.end(), 2, 5)
	if s.round.Holed {
		s.play(sound.Drop)
	} else {
		s.misses++
		s.play(sound.Miss)
	}
	s.canvas.focus = ""
	s.save()
}

// counts is false of a friend's endless seed, which must not end the player's own run.
func (s *session) counts() bool {
	seed, _, isEndless := s.level.Endless()
	own := s.keeper.Endless
	return !isEndless || s.rival == nil && (own.Holed == 0 || seed == own.Seed || s.newSeed != nil && seed == *s.newSeed)
}

// next is the level after this one, if the player may go on to it.
func (s *session) next() *levels.Level {
	if seed, number, ok := s.level.Endless(); ok && s.round.Holed {
		return new(levels.Endless(seed, number+1))
	}
	if s.position >= 0 && s.position+1 < len(levels.Tour) && s.keeper.IsOpen(s.position+1) {
		return &levels.Level{ID: levels.Tour[s.position+1].ID}
	}
	return nil
}

func (s *session) advanceEnding(seconds float64) bool {
	e, stage := s.ending, s.stage
	before := e.age
	if e.age += seconds; stage.still {
		e.age += restsAt
	}
	if before < readyAt && readyAt <= e.age {
		if s.canvas.focus = "again"; s.round.Holed {
			s.canvas.focus = "next"
		}
		s.report(s.round.Summary())
	}
	for i := range s.round.Stars() {
		if at := starsAt + starsGap*float64(i); before < at && at <= e.age && !stage.still {
			s.play(sound.Star + sound.Cue(i))
		}
	}
	if e.age < liftsAt {
		stage.watch(stage.ground(e.from), max(stage.goal.zoom, 1.9))
		return true
	}
	if lifted := e.age - liftsAt; lifted < 3 || stage.wantedDawn == 0 {
		stage.fog.LightAt(e.from.U, e.from.V, lantern+0.5*lifted*(1+lifted))
	}
	stage.wantedDawn = 1
	stage.watch(spot{0.5, 0.5, 0.4}, 0.88)
	if !stage.turned && !stage.still && e.age < restsAt { // once round, slowing to a stop
		turn := func(age float64) float64 { return 360 * math.Sin(math.Pi/2*max(age-liftsAt, 0)/(restsAt-liftsAt)) }
		stage.goal.yaw += turn(e.age) - turn(before)
		stage.goal.pitch = stage.home.Pitch - 9*math.Sin(math.Pi*e.age/restsAt)
	}
	spent := max(e.age-racesAt, 0) / e.race * float64(s.course.Par.Score)
	if e.age > racesAt+3*e.race {
		spent = math.Inf(1)
	}
	if e.par.seek(spent); s.theirs != nil {
		s.theirs.seek(spent)
	}
	return before < restsAt
}

func (s *session) composeEnding(c *canvas) {
	text := s.verdict(c, s.panelFor(c, 0).w-2*padding-8)
	panel := s.panelFor(c, 2*padding+text.height()+46+6+38)
	s.stage.compose(c, frameBeside(c, panel, 10).grown(-6))
	s.composeReveal(c)
	c.newLayer()
	s.composeTopBar(c)
	panel.y += (panel.h + 12) * (1 - eased((s.ending.age-0.5)/0.5))
	c.panel(panel)
	r := panel.grown(-padding)
	s.composeVerdict(c, text, r)
	s.composeWaysOn(c, rect{r.x, r.y + text.height(), r.w, 46})
}

// composeReveal draws the hole, and the player's path beside the ghosts'.
func (s *session) composeReveal(c *canvas) {
	e, stage := s.ending, s.stage
	stage.composeBounds(c)
	stage.composeTrees(c)
	stage.composeTee(c, paper.Fade(0.6))
	ghosts := []*track{e.par}
	if s.theirs != nil {
		ghosts = append(ghosts, s.theirs)
	}
	if e.age < racesAt {
		ghosts = nil
	}
	for _, ghost := range ghosts {
		ghost.composeTrail(c, 2.4)
	}
	s.mine.composeTrail(c, 3)

	ball, size, hole := stage.ground(e.from), 1.0, s.course.NearestHole(e.from)
	for _, other := range s.course.Holes[:min(len(s.course.Holes), 8)] {
		if other != hole {
			stage.composeHole(c, other, e.age-racesAt)
		}
	}
	if s.round.Holed { // it circles the cup, and drops
		stage.composeHole(c, hole, e.age+0.1)
		sin, cos := math.Sincos(14 * e.age)
		ball, size = ball.towards(stage.ground(hole), eased(e.age/0.5)), 1-eased((e.age-0.3)/0.35)
		swirl := 0.012 * math.Sin(math.Pi*min(e.age/0.6, 1))
		ball.u, ball.v = ball.u+swirl*cos, ball.v+swirl*sin
		for i := range 3 {
			if age := e.age - 0.45 - 0.18*float64(i); age > 0 && age < 1 {
				stage.ring(c, hole, 0.16*math.Sqrt(age), 2.5, amber.Fade(1-age))
			}
		}
		stage.composeConfetti(c, stage.ground(hole), 40*s.round.Stars(), e.age-0.5)
	} else {
		stage.composeHole(c, hole, e.age-racesAt+0.6)
	}
	if size > 0 {
		s.mine.composeBall(c, ball, size)
	}
	for _, ghost := range ghosts {
		if ghost.time < ghost.end() {
			ghost.composeBall(c, ghost.ball(), 0.85)
		}
	}
}
