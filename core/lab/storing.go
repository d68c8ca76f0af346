package lab

import (
	"cmp"
	"maps"

	"downhill/core/formula"
	"downhill/core/optimizer"
	"downhill/core/scene"
	"downhill/core/table"
	"downhill/core/terrain"
)

// become takes up another scene, with its selection. On error nothing changes.
func (l *Lab) become(s scene.Scene) error {
	if err := s.Check(); err != nil {
		return err
	}
	old, selected := l.scene, cmp.Or(s.Selected, &scene.Selection{Start: len(s.Starts)})
	s = s.Clone()
	s.Schema, s.Version, s.Selected, s.PausedAt = "", 0, nil, nil
	wasOpen := l.subject != nil
	if err := l.derive(s); err != nil {
		return err
	}
	if wasOpen && (old.Word2vec == nil) != (s.Word2vec == nil) {
		l.upload.aside = &old
	} else if wasOpen && (old.Data == nil) != (s.Data == nil) {
		l.upload.left = &old
	}
	l.start, l.racer = max(min(selected.Start, len(s.Starts)-1), 0), min(selected.Method, len(l.racers)-1)
	l.refusal, l.editor, l.pointer, l.upload.err = refusal{}, editor{}, pointer{}, nil
	return nil
}

// withSelection says which ball is selected, unless that goes without saying.
func (l *Lab) withSelection(s scene.Scene) scene.Scene {
	if l.racer > 0 || l.start < len(s.Starts)-1 {
		s.Selected = &scene.Selection{Start: l.start, Method: l.racer}
	}
	return s
}

// withPause adds the step at which playback has been paused, if it has.
func (l *Lab) withPause(s scene.Scene) scene.Scene {
	if l.part != nil {
		s.PausedAt = l.part.pausedAt()
	}
	if len(l.balls) > 0 && !l.IsPlaying() && l.cursor() < l.lastStep() {
		s.PausedAt = new(l.cursor())
	}
	return s
}

// Pinned returns the scene for storing. All that the lab chose for it is written out, so that it
// replays exactly in a release that would choose otherwise.
func (l *Lab) Pinned() scene.Scene {
	s, sub := l.withPause(l.Scene()), l.subject
	if l.part != nil {
		return l.part.pinned(s)
	}
	s.Steps, s.Camera = cmp.Or(s.Steps, scene.UsualSteps), cmp.Or(s.Camera, new(sub.home()))
	var ranges []terrain.Interval
	if sub.surface != nil {
		s.Surface, ranges = sub.surface.Name, sub.surface.View
		if dial := sub.surface.Dial; dial != nil {
			s.Dial = dial.Position(s.Dial)
		}
	} else if sub.fit != nil {
		ranges = sub.view
		sub.pinColumns(s.Data)
	}
	for i, name := range sub.problem.Names {
		usual := usualRange
		if i < len(ranges) {
			usual = ranges[i]
		}
		s.Range[name] = cmp.Or(s.Range[name], usual)
	}
	if names := sub.problem.Names; len(names) > 2 && s.Slice == nil {
		s.Slice = &scene.Slice{Params: []string{names[sub.axes[0]], names[sub.axes[1]]}}
	}
	for i, given := range s.Starts {
		s.Starts[i] = sub.named(sub.plane.Point(0.5, 0.5))
		for name, value := range given {
			s.Starts[i][formula.Canonical(name)] = value
		}
	}
	for i, r := range l.racers {
		s.Methods[i] = r.pinned()
	}
	return s
}

func (r *racer) pinned() optimizer.Method {
	m, u := r.method, r.Update
	m.Optimizer, m.Settings = cmp.Or(u.Rule.Name, m.Optimizer), map[string]float64{}
	maps.Copy(m.Settings, r.method.Settings)
	for _, setting := range optimizer.Settings {
		// A period that follows the length of the run goes on doing so.
		if value := u.Value(m, setting, 1); u.Uses(setting.Name) && value == u.Value(m, setting, 2) {
			m.Settings[setting.Name] = value
		}
	}
	return m
}

// pinColumns names the columns, which are otherwise guessed from how the table looks.
func (sub *subject) pinColumns(data *scene.Data) {
	if data.Target = table.Name(sub.fit.Data.Target.Name); sub.fit.Model.Preset != "" {
		data.Features = nil
		for _, name := range sub.fit.FeatureNames() {
			data.Features = append(data.Features, table.Name(name))
		}
	}
}

// openFile opens a stored scene. Undo brings back the one that it replaces.
func (l *Lab) openFile(text []byte) error {
	before := l.Scene()
	s, err := scene.Read(text)
	if err == nil {
		err = l.Open(s)
	}
	if err == nil {
		l.keeper.replaced = &before
	}
	return err
}
