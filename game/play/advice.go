package play

import "downhill/core/words"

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
