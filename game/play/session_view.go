package play

import (
	"math"

	"downhill/core/words"
)

func (s *session) compose(c *canvas) {
	if s.ending != nil {
		s.composeEnding(c)
		return
	}
	panel := s.panelFor(c, s.bagHeight())
	s.stage.compose(c, frameBeside(c, panel, 56))
	s.composeField(c)
	c.newLayer()
	s.composeGauges(c)
	c.newLayer()
	s.composeTopBar(c)
	s.composeAdvice(c, panel)
	s.composeBag(c, panel)
}

// panelFor places a panel at the bottom: on the right of a wide screen, and across a narrow one.
func (s *session) panelFor(c *canvas, height float64) rect {
	if c.isWide() {
		width := clamp(0.46*c.width, 280, 336)
		return rect{c.width - width - 10, c.height - height - 10, width, height}
	}
	width := min(c.width-12, 440)
	return rect{(c.width - width) / 2, c.height - height - 6, width, height}
}

// frameBeside is the room that is left for the land, with some reserved above a narrow screen's panel.
func frameBeside(c *canvas, panel rect, reserved float64) rect {
	if c.isWide() {
		return rect{0, 50, panel.x + max(c.width-900, 0)*0.6, c.height - 50}
	}
	return rect{0, 110, c.width, panel.y - 110 - reserved}
}

// composeField draws all that stands on the land during play.
func (s *session) composeField(c *canvas) {
	stage, ball := s.stage, s.ball()
	stage.composeBounds(c)
	stage.composeTrees(c)
	if s.teeing {
		stage.composeTee(c, paper)
	} else {
		stage.composeTee(c, paper.Fade(0.3))
	}
	s.mine.composeTrail(c, 3)
	for i := s.landed - 1; i >= max(s.landed-4, 0) && !stage.still; i-- {
		h, age := &s.mine.hops[i], s.mine.time-s.mine.hops[i].end
		if !s.rolling {
			age += s.stopped
		}
		if age < 0.7 && !h.out && h.length > 0.012 {
			stage.ring(c, h.to.place(), 0.6*lantern*math.Sqrt(age/0.7), 1.6, paper.Fade(0.8*(1-age/0.7)))
		}
	}
	if s.theirs != nil { // a rival who could be seen in the fog would lead the way to the hole
		if at := s.theirs.ball(); stage.fog.Clearness(at.u, at.v) > 0.6 {
			s.theirs.composeBall(c, at, 0.85)
		}
	}
	if m := s.move(); !s.rolling {
		key := m
		if key.Tee = nil; s.teeing || key != s.aimed || s.aimedAfter != len(s.round.Legs) {
			s.aim, s.aimed, s.aimedAfter = s.round.Place(s.round.Aim(m)), key, len(s.round.Legs)
		}
		if s.teeing {
			s.aimedAfter = -1
		}
		if tip := stage.composeAim(c, ball, s.aim); s.position == 0 && len(s.round.Legs) == 0 {
			c.tag(words.Say("first step").String(), xy{X: tip.X + 44, Y: tip.Y - 12}, night.Fade(0.8), paper)
		}
	}
	s.mine.composeBall(c, ball, 1)
	if s.teeing && !s.knowsTee && s.position != 0 {
		at, how := stage.project(ball), words.Say("drag to move")
		if c.showsFocus {
			how = words.Say("W A S D to move")
		}
		c.tag(how.String(), xy{X: at.X, Y: at.Y + 30}, night.Fade(0.8), paper)
	}
}
