package lab

import (
	"math"
	"slices"

	"downhill/core/control"
	"downhill/core/picture"
	"downhill/core/scene"
	"downhill/core/words"
)

// longAgo is when a ball was dropped that has arrived, however long its run has since become.
const longAgo = -1000

// retime fits the clock to changed runs. What had arrived stays arrived.
func (l *Lab) retime() {
	c, count := &l.clock, len(l.scene.Starts)
	ended := c.Time >= c.End
	c.Dropped = append(slices.Clone(c.Dropped[:min(len(c.Dropped), count)]), make([]float64, max(count-len(c.Dropped), 0))...)
	if ended {
		l.finish()
	} else {
		l.findEnd()
	}
}

func (l *Lab) findEnd() {
	c := &l.clock
	c.End = 0
	for _, b := range l.balls {
		c.End = max(c.End, c.Dropped[b.start]+picture.TimeAt(float64(b.steps())))
	}
	if rain := l.rain(); len(rain.Steps) > 0 {
		c.End = max(c.End, c.Rained+picture.TimeAt(float64(rain.Steps[len(rain.Steps)-1])))
	}
	c.Time = min(c.Time, c.End)
}

// align says that everything was dropped at one time.
func (l *Lab) align(dropped float64) {
	l.clock.Dropped, l.clock.Rained = slices.Repeat([]float64{dropped}, len(l.scene.Starts)), dropped
	l.findEnd()
}

func (l *Lab) finish() {
	l.align(longAgo)
	l.clock.Speed = 0
}

func (l *Lab) play() {
	if l.findEnd(); l.viewer.Still {
		l.finish()
	} else if l.clock.Time < l.clock.End {
		l.clock.Speed = 1
	}
}

func (l *Lab) replay() {
	if l.part != nil {
		l.part.replay()
	}
	l.clock.Time = 0
	l.align(0)
	l.play()
}

// release sets one start's balls rolling, and lets the others roll on.
func (l *Lab) release(start int) {
	l.clock.Dropped = slices.Clone(l.clock.Dropped)
	l.clock.Dropped[start] = l.clock.Time
	l.play()
}

// seek pauses with every ball at the same step.
func (l *Lab) seek(step int) {
	if l.part != nil {
		l.part.seek(step)
	}
	if step >= l.lastStep() {
		l.finish()
		return
	}
	l.align(0)
	l.clock.Time, l.clock.Speed = picture.TimeAt(float64(max(step, 0))), 0
}

func (l *Lab) togglePlay() {
	switch {
	case l.IsPlaying():
		// Stop on a step, since the points between are not on the path.
		if l.clock.Speed = 0; len(l.balls) > 0 && l.cursor() < l.lastStep() {
			l.clock.Time = l.clock.Dropped[l.start] + picture.TimeAt(float64(l.cursor()))
		}
	case l.clock.Time >= l.clock.End:
		l.clock.Time = 0
		l.align(0)
		fallthrough
	default:
		l.clock.Speed = 1 // asked for, so even if the viewer prefers no motion
	}
}

// lastStep is the length of the longest run from the selected start.
func (l *Lab) lastStep() int {
	last := 0
	for _, b := range l.race() {
		last = max(last, b.steps())
	}
	return last
}

// cursor is the step that the selected start has reached.
func (l *Lab) cursor() int { return int(l.clock.Step(l.start, l.lastStep())) }

func (l *Lab) stepOf(b *ball) int { return int(l.clock.Step(b.start, b.steps())) }

func (l *Lab) hasArrived(b *ball) bool { return l.stepOf(b) == b.steps() }

func (l *Lab) playbackControls() *control.Control {
	cursor, last, empty := 0, l.lastStep(), len(l.balls) == 0
	if !empty {
		cursor = l.cursor()
	}
	row := transport(cursor, last, empty, l.IsPlaying(), l.togglePlay, l.seek)
	play := row.Children[0]
	play.Disabled = empty && len(l.rain().Steps) == 0
	if l.scene.Still {
		play.Act = func(control.Input) error {
			defer l.replay()
			return l.edit(func(s *scene.Scene) { s.Still = false })
		}
	}
	return row
}

// transport is the buttons and the slider that play a run.
func transport(cursor, last int, empty, playing bool, togglePlay func(), seek func(step int)) *control.Control {
	seeker := func(id, icon string, label words.Phrase, to int) *control.Control {
		c := button(id, label, func() error { seek(to); return nil })
		c.Icon, c.Disabled = icon, empty
		return c
	}
	play := button("play", words.Say("Play"), func() error { togglePlay(); return nil })
	if play.Icon, play.Disabled = "play", empty; playing {
		play.Label, play.Icon = words.Say("Pause"), "pause"
	}
	return control.Of(control.Row, "playback", play,
		seeker("rewind", "first", words.Say("Back to the start"), 0),
		seeker("back", "back", words.Say("Step back"), cursor-1),
		seeker("forward", "forward", words.Say("Step forward"), cursor+1),
		&control.Control{ID: "cursor", Kind: control.Slider, Label: words.Say("Step"), Text: words.Say("%v of %v", cursor, last),
			Number: float64(cursor), Most: float64(last), Step: 1, Disabled: empty, On: playing,
			Act: func(in control.Input) error { seek(int(math.Round(in.Number))); return nil }})
}
