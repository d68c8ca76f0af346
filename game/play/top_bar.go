package play

import "downhill/core/words"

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
