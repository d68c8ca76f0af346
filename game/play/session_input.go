package play

import (
	"math"

	"downhill/game/golf"
)

func (s *session) toggleTee() {
	if !s.rolling && s.ending == nil && s.round.CanRestart() {
		s.teeing, s.remark = !s.teeing, golf.Miss{}
	}
}

func (s *session) grab(x, y float64) bool {
	at, ok := s.stage.pick(x, y)
	return ok && s.teeing && s.round.Apart(at, s.round.Place(s.round.Start(s.round.SpotAt(at))))*s.stage.lens.Scale < 36
}

func (s *session) carry(x, y float64) {
	if at, ok := s.stage.pick(x, y); ok && s.teeing {
		s.tee, s.knowsTee = s.round.SpotAt(at), true
	}
}

// nudge moves the ball in the tee, along whichever side is nearest to a direction on the screen.
func (s *session) nudge(right, up float64) {
	sin, cos := math.Sincos(math.Round(s.stage.goal.yaw/90) * math.Pi / 2)
	if s.teeing {
		s.tee = golf.Spot{s.tee[0] + int(math.Round(right*cos+up*sin)), s.tee[1] + int(math.Round(up*cos-right*sin))}.Within()
		s.knowsTee = true
		s.report(s.standing())
	}
}

func (s *session) leave() {
	if s.hurry(); s.position >= 0 {
		if s.showMap(); s.keeper.IsOpen(s.position) {
			s.canvas.focus = s.level.ID
		}
	} else {
		s.showTitle()
	}
}

func (s *session) key(name string) {
	switch name {
	case "Enter", " ":
		if s.ending == nil {
			s.swing()
		}
	case "w":
		s.nudge(0, 1)
	case "a":
		s.nudge(-1, 0)
	case "s":
		s.nudge(0, -1)
	case "d":
		s.nudge(1, 0)
	case "t":
		s.toggleTee()
	case "r":
		s.retry()
	case "Escape":
		s.leave()
	}
}
