package play

import (
	"math"

	"downhill/core/words"
	"downhill/game/golf"
	"downhill/game/golf/levels"
	"downhill/game/golf/sound"
)

// lantern is how far one gradient lights the ground, where the land's longer side is 1.
const lantern = 0.125

// session is the screen on which a level is played, however many times.
type session struct {
	*Game
	level    levels.Level
	position int // in the tour, or -1
	stage    *stage
	rival    *golf.Round // nil without a challenge
	bag
	tee    golf.Spot
	misses int
	model  model
	attempt
}

// attempt is what a retry starts afresh.
type attempt struct {
	round      *golf.Round
	mine       *track
	theirs     *track
	teeing     bool    // the next stroke starts from the tee
	rolling    bool    // the latest stroke is still being shown
	landed     int     // the hops that have been lit and sounded
	sounded    float64 // when in the track the last note was
	stopped    float64 // seconds since the ball came to rest
	zoom       float64
	startCost  float64
	remark     golf.Miss
	aimed      golf.Move
	aimedAfter int // strokes
	aim        golf.Place
	ending     *ending
}

func (g *Game) begin(level levels.Level, course *golf.Course, rival *golf.Round) {
	s := &session{Game: g, level: level, position: levels.Position(level.ID), rival: rival, tee: golf.Middle, bag: newBag(course)}
	country := len(course.Scene.Cost)
	if s.position >= 0 {
		country = levels.Tour[s.position].Chapter
	}
	s.stage = newStage(course, country%len(countries), g.host.Still)
	g.show(s, "")
	s.retry()
}

// retry keeps the start and the club of the last attempt's first stroke, to be adjusted.
func (s *session) retry() {
	s.hurry()
	course := s.stage.course
	if s.round != nil && len(s.round.Legs) > 0 {
		s.take(s.round.Legs[0].Club)
	}
	s.attempt = attempt{round: course.NewRound(), mine: s.stage.trackOf(nil, ember), teeing: true, zoom: 1, stopped: 1}
	if s.rival != nil {
		s.theirs = s.stage.trackOf(s.rival.Legs, orchid)
	}
	s.stage.fog.Close()
	s.stage.fog.Light(course.Tee[0], course.Tee[1], 0.7*lantern)
	s.stage.goHome()
	s.stage.wantedDawn, s.canvas.focus = 0, "rate"
	s.follow()
	s.report(words.Say("%v. %v %v.", s.level.Title(), s.level.Hint(), words.Say("Par %v", course.Par.Score)).Then(s.standing()))
}

func (s *session) standing() words.Phrase {
	return words.Say("Spent %v of %v. The cost is %v.", s.round.Spent, s.round.Budget, s.round.Costs(s.round.From(s.move()))[0])
}

// move is the coming stroke.
func (s *session) move() golf.Move {
	if s.teeing {
		return golf.Move{Tee: &s.tee, Club: s.club()}
	}
	return golf.Move{Club: s.club()}
}

// swing plays a stroke, or else hurries the one that is being shown.
func (s *session) swing() {
	if s.rolling {
		s.hurry()
		return
	}
	if err := s.round.Play(s.move()); err != nil {
		s.Tell(words.Say("%v", err))
		return
	}
	leg := s.round.Legs[len(s.round.Legs)-1]
	if len(s.round.Legs) == 1 {
		s.startCost = s.round.Costs(leg.Path[0])[0]
	}
	s.mine.extend(leg)
	s.teeing, s.rolling, s.remark = false, true, golf.Miss{}
	s.zoom = s.zoomOn(leg, 0)
	s.play(sound.Swing)
	if s.stage.still {
		s.hurry()
	}
}

// hurry shows the rest of a stroke at once. One that ends the round is then saved.
func (s *session) hurry() {
	if s.rolling {
		s.mine.time = s.mine.end()
		s.roll(0)
	}
}

// zoomOn comes nearer if a stroke, from some step on, keeps to a small patch.
func (s *session) zoomOn(leg golf.Leg, step int) float64 {
	if leg.Out {
		return 1
	}
	reach := 0.0
	for _, p := range leg.Path[step:] {
		reach = max(reach, s.round.Apart(s.round.Place(p), s.round.Place(leg.Path[step])))
	}
	return clamp(0.15/reach, 1, 1.5)
}

// roll shows more of the latest stroke. Each landing lights the ground and sounds its height.
func (s *session) roll(seconds float64) {
	t := s.mine
	t.time = min(t.time+seconds, t.end())
	for landed := t.landed(); s.landed < landed; s.landed++ {
		h := &t.hops[s.landed]
		if h.out {
			s.play(sound.Out)
			continue
		}
		radius := lantern
		if h.rows != nil { // a smaller batch sheds less light
			radius *= 0.55 + 0.45*math.Sqrt(float64(len(h.rows))/float64(s.round.Fit.Problem.Rows()))
		}
		if s.stage.fog.LightAt(h.to.u, h.to.v, radius); t.time-s.sounded > 0.06 && s.landed == landed-1 {
			s.play(sound.Cue(sound.NoteAt(h.to.height)))
			s.sounded = t.time
		}
	}
	if t.time < t.end() {
		return
	}
	s.rolling, s.stopped, s.remark = false, 0, s.round.Remark()
	leg := s.round.Legs[len(s.round.Legs)-1]
	s.tried[leg.Club], s.zoom = s.remark.Fault, s.zoomOn(leg, len(leg.Path)/3)
	if leg.Out {
		s.remark.Why = s.remark.Why.Then(words.Say("It comes back, for %v from your budget.", s.round.Restart))
	}
	switch {
	case s.round.IsOver():
		s.finish()
	case s.remark.Fault != "":
		s.report(words.Say("%v. %v", s.remark.Fault.Title(), s.remark.Why).Then(s.standing()))
	default:
		s.report(s.standing())
	}
}

// spent is what the budget shows, which keeps pace with the ball.
func (s *session) spent() float64 {
	if !s.rolling {
		return float64(s.round.Spent)
	}
	h, share := s.mine.moment()
	price := max(s.round.Legs[len(s.round.Legs)-1].Batch, 1)
	return float64(h.spent) - (1-share)*float64(price)
}

// ball is where the ball is drawn. It bounces a little as it stops.
func (s *session) ball() spot {
	if s.rolling {
		return s.mine.ball()
	}
	at := s.stage.ground(s.round.Place(s.round.From(s.move())))
	if len(s.mine.hops) > 0 && s.stopped < 0.8 && !s.stage.still {
		last := s.mine.hops[len(s.mine.hops)-1]
		at.height += 0.3 * last.arc * math.Exp(-6*s.stopped) * math.Abs(math.Sin(13*s.stopped))
	}
	return at
}

func (s *session) follow() {
	closeness := 1.2
	if !s.canvas.isWide() {
		closeness = 1.55
	}
	switch tee := s.round.Tee; {
	case s.teeing: // the camera holds still while the ball is placed
		s.stage.watch(s.stage.ground(golf.Place{U: tee[0].At(0.5), V: tee[1].At(0.5)}), min(closeness, 1/max(tee[0].Size(), tee[1].Size(), 0.1)))
	case s.rolling:
		at := s.ball()
		s.stage.watch(s.stage.surface(golf.Place{U: clamp(at.u, 0, 1), V: clamp(at.v, 0, 1)}), closeness*s.zoom)
	default:
		s.stage.watch(s.stage.ground(s.round.Place(s.round.Ball)), closeness*s.zoom)
	}
}

func (s *session) advance(seconds float64) bool {
	moving := s.rolling || s.stopped < 1
	if s.stopped += seconds; s.rolling {
		s.roll(seconds)
	}
	if s.ending != nil {
		moving = s.advanceEnding(seconds) || moving
	} else if s.follow(); s.theirs != nil {
		s.theirs.seek(s.spent())
	}
	return s.stage.advance(seconds) || moving
}
