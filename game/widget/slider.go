package widget

import (
	"math"

	"downhill/core/control"
	"downhill/core/figure"
)

func (u *UI) slider(c *control.Control, box figure.Rect) float64 {
	label, reading, font, line := c.Label.String(), c.Text.String(), u.plain(1), 1.7*u.em
	track := rect(box.X, box.Y+1.4*u.em, box.Width, line)
	if c.ID == "rate" && u.screen.Lab.Find("exact-rate") != nil {
		reading = ""
	}
	middle, room := box.Y+0.65*u.em, box.Width-font.Width(reading)
	if styleOf(c).inline {
		box.X, box.Width, middle = box.X+u.em/2, box.Width-u.em/2, box.Y+line/2
		before := u.bold(0.9).Width(label) + 0.7*u.em
		track = rect(box.X+before, box.Y, box.Width-before-max(font.Width(reading)+0.7*u.em, 7*u.em), line)
	}
	u.write(shortened(label, u.bold(0.9), room), box.X, middle, u.bold(0.9), u.Muted)
	u.write(reading, box.X+box.Width-font.Width(reading), middle, font, u.Ink)
	u.track(c, track)
	height := track.Y + track.Height - box.Y
	if c.Limit == nil {
		return height
	}
	limit := run{c.Limit.Label.String(), u.plain(0.86), u.Muted}
	if c.Number > c.Limit.Number {
		limit.colour = u.alarm
	}
	_, more := u.flow(below(box, height), limit)
	return height + more
}

func (u *UI) track(c *control.Control, box figure.Rect) {
	knob, middle, value := 1.15*u.em, box.Y+box.Height/2, c.Number
	if u.held == c.ID { // the lab's answer may lag behind the hand
		value = u.grip
	}
	xOf := func(value float64) float64 {
		return box.X + knob/2 + (box.Width-knob)*min(max((value-c.Least)/max(c.Most-c.Least, 1e-300), 0), 1)
	}
	colour := u.Accent
	u.fill(rect(box.X, middle-2, box.Width, 4), 2, inkOf(c, u.Paper.Mix(u.edge, 0.55)))
	u.fill(rect(box.X, middle-2, xOf(value)-box.X, 4), 2, inkOf(c, colour))
	if c.Limit != nil {
		x := xOf(c.Limit.Number)
		u.fill(rect(x, middle-2, box.X+box.Width-x, 4), 0, u.Paper.Mix(u.alarm, 0.55))
		if u.fill(rect(x-1, middle-8, 2, 16), 0, u.alarm); value > c.Limit.Number {
			colour = u.alarm
		}
	}
	thumb := rect(xOf(value)-knob/2, middle-knob/2, knob, knob)
	u.fill(inset(thumb, -2, -2), knob, u.Paper)
	u.fill(thumb, knob, inkOf(c, colour))

	u.offer(c, box, 3, Hand, func(e Event) bool {
		if (e.Kind == Down || e.Kind == Move) && u.held == c.ID {
			notches := math.Round((e.X - e.box.X - knob/2) / (e.box.Width - knob) * (c.Most - c.Least) / c.Step)
			if to := min(max(c.Least+notches*c.Step, c.Least), c.Most); to != u.grip || e.Kind == Down {
				u.grip = to
				u.act(c, control.Input{Number: to}, true)
			}
			return true
		}
		if notches, ok := sliderKeys[e.Text]; ok && e.isKey(e.Text) {
			u.act(c, c.Nudged(notches), false)
		} else if e.Kind != Up {
			return false
		}
		u.host.Act(c, control.Input{ID: "page:end-gesture"}, false)
		return true
	})
}

var sliderKeys = map[string]int{
	"ArrowLeft": -1, "ArrowDown": -1, "ArrowRight": 1, "ArrowUp": 1, "PageDown": -10, "PageUp": 10, "Home": math.MinInt32, "End": math.MaxInt32,
}
