// Package levels holds the game's courses: the tour, and those made from a date or a seed.
package levels

import (
	"cmp"
	"strings"

	"downhill/core/descent"
	"downhill/core/scene"
	"downhill/core/words"
	"downhill/game/golf"
)

// Level names a course. Stored replays hold it, so what an ID stands for never changes.
type Level struct {
	ID    string       // of the tour, or daily/DATE, or endless/SEED/NUMBER
	Scene *scene.Scene // in place of an ID
}

// Prepare makes the course, with its par. Outside the tour that takes a solver, which calls the pulse.
func (l Level) Prepare(pulse descent.Pulse) (*golf.Course, error) {
	if l.Scene != nil {
		return golf.Prepare(*l.Scene, pulse)
	}
	if stop := Find(l.ID); stop != nil {
		return stop.open()
	}
	if date, ok := strings.CutPrefix(l.ID, dailyPrefix); ok {
		return daily(date, pulse)
	}
	if seed, number, ok := l.Endless(); ok {
		return generate(uint64(seed), uint64(number), min(number-1, hardest), pulse)
	}
	return nil, words.Say("There is no level %v. It may be from a newer Downhill.", l.ID[:min(len(l.ID), 60)])
}

// Title is the level's name.
func (l Level) Title() words.Phrase {
	if l.Scene != nil && l.Scene.Level != nil && l.Scene.Level.Title != "" {
		return words.Say("%v", l.Scene.Level.Title)
	}
	if stop := Find(l.ID); stop != nil {
		return stop.Title
	}
	if date, ok := strings.CutPrefix(l.ID, dailyPrefix); ok {
		return words.Say("Daily, %v", date)
	}
	if seed, number, ok := l.Endless(); ok {
		return words.Say("Hole %v of seed %v", number, seed)
	}
	return words.Say("From the lab")
}

// Hint is one line that is shown before the first stroke.
func (l Level) Hint() words.Phrase {
	if stop := Find(l.ID); stop != nil {
		return stop.Hint
	}
	if l.Scene != nil && cmp.Or(l.Scene.Level, &scene.Level{}).Hint != "" {
		return words.Say("%v", l.Scene.Level.Hint)
	}
	return words.Say("The hole is the lowest point. Only the gradient knows the way.")
}
