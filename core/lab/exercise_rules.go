package lab

import (
	"cmp"
	"slices"

	"downhill/core/exercise"
	"downhill/core/optimizer"
	"downhill/core/scene"
	"downhill/core/terrain"
	"downhill/core/word2vec"
	"downhill/core/words"
)

// leave is what a student may change: freedoms, and each setting by its name.
type leave map[exercise.Freedom]bool

// declared is what an exercise leaves free, whatever the scene's controls say.
func declared(e *exercise.Exercise) leave {
	may := leave{}
	for _, free := range e.Allowed() {
		may[free] = true
	}
	for _, s := range optimizer.Settings {
		may[exercise.Freedom(s.Name)] = may[exercise.Settings]
	}
	return may
}

// leave takes from that whatever the scene locks or hides every control for.
func (l *Lab) leave() leave {
	may, s := declared(l.scene.Exercise), l.scene
	if l.part != nil {
		return l.part.leave(may)
	}
	needs := func(free exercise.Freedom, reachable bool) { may[free] = may[free] && reachable }
	method := func(ids ...string) bool { return l.isFree(append(ids, "side", "method")...) }
	fit := func(id string) bool { return s.Data != nil && l.isFree("side", "subject", "fit", "feeding", id) }
	needs(exercise.Start, !names(s.Controls.Lock, "start") &&
		(l.isFree("stage", "landscape") || l.isFree("figures", "map") || l.isFree("side", "results", "start") || l.hasSliders()))
	needs(exercise.Rate, method("rates", "rate") || method("rates", "exact-rate"))
	needs(exercise.Optimizer, method("optimizer"))
	needs(exercise.Schedule, method("details", "schedule"))
	needs(exercise.Scale, fit("scale") && (s.Slice == nil || s.Slice.Params != nil)) // a slanting slice is in one scale's units
	needs(exercise.Batches, fit("batch-size") || s.Data != nil && l.isFree("side", "subject", "fit", "training", "length", "epochs"))
	for _, setting := range optimizer.Settings {
		needs(exercise.Freedom(setting.Name), method("details", setting.Name))
	}
	return may
}

// grant returns a method with those parts of another that may change.
func (may leave) grant(m, wanted optimizer.Method) optimizer.Method {
	isPreset := func(presets []optimizer.Preset, name string) bool {
		return name == "" || slices.ContainsFunc(presets, func(p optimizer.Preset) bool { return p.Name == name })
	}
	if may[exercise.Rate] {
		m.LearningRate = wanted.LearningRate
	}
	if may[exercise.Optimizer] && isPreset(optimizer.Optimizers, wanted.Optimizer) {
		m.Optimizer = wanted.Optimizer
	}
	if may[exercise.Schedule] && isPreset(optimizer.Schedules, wanted.Schedule) {
		m.Schedule = wanted.Schedule
	}
	settings := map[string]float64{}
	for _, s := range optimizer.Settings {
		from := m.Settings
		if may[exercise.Freedom(s.Name)] {
			from = wanted.Settings
		}
		if value, given := from[s.Name]; given {
			settings[s.Name] = value
		}
	}
	m.Settings = settings
	return m
}

// fixed names all that decides a scene's runs and may not change, but for its own table.
func (may leave) fixed(s scene.Scene) string {
	if word2vec.Linked && s.Word2vec != nil {
		return exercise.Digest(may.fixedOfWords(*s.Word2vec))
	}
	s = s.Clone()
	for i, m := range s.Methods {
		s.Methods[i] = may.grant(m, optimizer.Method{})
	}
	if may[exercise.Start] || len(s.Starts) == 0 {
		s.Starts = nil
	}
	if d := s.Data; d != nil {
		d.Table, d.Name, d.Scale = nil, "", d.Scale && !may[exercise.Scale]
		if may[exercise.Batches] {
			d.BatchSize, d.Epochs = 0, 0
		}
	}
	parts := []any{s.Surface, s.Dial, s.Cost, s.Data, s.Slice, s.Range, s.Methods, s.Starts, s.Steps}
	if s.Still {
		parts = append(parts, s.Still)
	}
	return exercise.Digest(parts)
}

func tableOf(s scene.Scene) *scene.Table { return cmp.Or(s.Data, &scene.Data{}).Table }

// settle writes out what the lab chose for an exercise, and leaves out settings that say nothing, so
// that the exercise is the same however it was written or stored.
func (l *Lab) settle() {
	s, pinned := &l.scene, l.Pinned()
	if s.Word2vec = pinned.Word2vec; l.part != nil {
		return
	}
	s.Surface, s.Dial, s.Data, s.Methods, s.Starts, s.Steps = pinned.Surface, pinned.Dial, pinned.Data, pinned.Methods, pinned.Starts, pinned.Steps
	if s.Slice = pinned.Slice; s.Data == nil || !declared(s.Exercise)[exercise.Scale] {
		s.Range = pinned.Range
	}
	for i, r := range l.racers {
		for _, setting := range optimizer.Settings {
			if settings := s.Methods[i].Settings; r.Update.Uses(setting.Name) && settings[setting.Name] == r.Update.Value(optimizer.Method{}, setting, r.steps) {
				delete(settings, setting.Name)
			}
		}
	}
}

// fingerprint names an exercise. Rewording the task or a hint leaves it the same.
func fingerprint(s scene.Scene) string {
	e := s.Exercise
	parts := []any{e.Goal, e.Steps, e.Allowed(), declared(e).fixed(s), tableOf(s)}
	if e.Goal == exercise.Below {
		parts = append(parts, e.Cost)
	}
	return exercise.Digest(parts)
}

var errFixed = words.Say("The exercise does not let you change that.")

// confine keeps an edit within the open exercise. Every edit passes through it, whatever the control.
func (l *Lab) confine(s scene.Scene) (scene.Scene, error) {
	e, old := s.Exercise, l.scene
	if e != nil && s.Data != nil && declared(e)[exercise.Scale] {
		s.Range = map[string]terrain.Interval{} // the view must follow the scale
	}
	if e != nil && e.IsQuestion() && len(s.Starts)*len(s.Methods) != 1 {
		return s, words.Say("A prediction or a step by hand needs exactly one ball.")
	}
	if e == nil || e != old.Exercise {
		return s, nil
	}
	if len(s.Methods) != len(old.Methods) || tableOf(s) != tableOf(old) {
		return s, errFixed
	}
	// Choosing an optimizer or scaling resets the rate, which must stay if it is fixed.
	may, kept, all := l.leave(), s.Clone(), leave{}
	for i, m := range old.Methods {
		kept.Methods[i] = may.grant(m, s.Methods[i])
	}
	if now := all.fixed(kept); may.fixed(kept) != may.fixed(old) || now != all.fixed(s) && now == all.fixed(old) {
		return s, errFixed
	}
	return kept, nil
}

func (l *Lab) mayMoveStarts() bool { return l.scene.Exercise == nil || l.leave()[exercise.Start] }
