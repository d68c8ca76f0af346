package lab

import (
	"slices"

	"downhill/core/control"
	"downhill/core/exercise"
	"downhill/core/scene"
	"downhill/core/table"
	"downhill/core/words"
)

// mostLinkCells spares the work of packing a table that no link could hold.
const mostLinkCells = 200_000

// What embed code can hold, besides one drawing.
const (
	wholeLab      = "lab"
	exerciseAlone = "exercise"
)

// copyButton has the page pack the scene as a link, a tag or an iframe.
func (l *Lab) copyButton(form string, label words.Phrase) *control.Control {
	return button("copy-"+form, label, func() error {
		s, layout := l.shared(), "whole"
		l.sharing.outcome, l.sharing.ofResult = "", false
		_, text := s.WithoutText()
		if t := tableOf(s); text != nil && len(*text) > 5*mostLinkCells || t != nil && t.Rows()*len(t.Columns) > mostLinkCells {
			l.obey(control.Input{ID: "page:too-long"})
			return nil
		}
		switch part := l.controls.Find("embed-part"); {
		case form == "link" || part == nil || part.Value == wholeLab:
		case part.Value == exerciseAlone:
			s.Controls.Only, layout = l.exerciseNeeds(), "compact"
		default:
			s.Controls.Only, layout = []string{part.Value, "playback", "racers", "rate"}, "drawing"
			s.Controls.Lock = append(s.Controls.Lock, "points") // it has no Undo for a stray tap
		}
		l.cause(Effect{Kind: "copy-scene", Text: string(s.Write()), Detail: map[string]any{"form": form, "title": l.subjectTitle(), "layout": layout}})
		return nil
	})
}

// offerParts lets embed code hold less than the whole lab. The first option is the default.
func (l *Lab) offerParts(drawings []control.Option) {
	options := []control.Option{{Value: wholeLab, Label: words.Say("The whole lab")}}
	if l.scene.Exercise == nil {
		options = append(options, slices.DeleteFunc(slices.Clone(drawings), func(o control.Option) bool { return !slices.Contains(Names, o.Value) })...)
	} else if l.part == nil && len(l.scene.Controls.Only) == 0 {
		options = prepend(control.Option{Value: exerciseAlone, Label: words.Say("Just the exercise")}, options)
	}
	chosen := options[max(slices.IndexFunc(options, func(o control.Option) bool { return o.Value == l.sharing.part }), 0)]
	if embed := l.controls.Find("embed"); embed != nil && len(options) > 1 {
		embed.Children = prepend(selectField("embed-part", words.Say("What to show"), chosen.Value, options, func(id string) error { l.sharing.part = id; return nil }), embed.Children)
	}
}

// exerciseNeeds lists two drawings, and the controls that the student may work or must read.
func (l *Lab) exerciseNeeds() []string {
	e, may := l.scene.Exercise, l.leave()
	needs := []string{"map", "loss", "playback", "racers", "verdicts"}
	if l.subject.fit != nil && may[exercise.Start] {
		needs[1] = "data"
	} else if l.subject.fit != nil {
		needs[0] = "data"
	}
	if e.Goal == exercise.Predict {
		needs = append(needs, "map", "reading", "optimizer", "rate", "momentum", "schedule", "scale", "batch-size")
	}
	controls := [][]string{{"balls", "start"}, {"rates"}, {"momentum", "details"}, {"optimizer"}, {"details"}, {"scale"}, {"batch-size", "training"}}
	for i, free := range exercise.Freedoms {
		if may[free] {
			needs = append(needs, controls[i]...)
		}
	}
	slices.Sort(needs)
	return slices.Compact(needs)
}

// shared is the scene for other people.
func (l *Lab) shared() scene.Scene {
	s := l.untried(l.Pinned())
	if l.withholdsColumns() {
		l.dropUnusedColumns(&s)
	}
	return s
}

// canWithholdColumns is false of an exercise, whose columns are part of its fingerprint.
func (l *Lab) canWithholdColumns() bool { return l.scene.Exercise == nil && l.hasUnusedColumns() }

func (l *Lab) withholdsColumns() bool { return l.canWithholdColumns() && !l.sharing.allColumns }

func (l *Lab) columnsSwitch() *control.Control {
	if !l.canWithholdColumns() {
		return nil
	}
	return switchField("all-columns", words.Say("With unused columns"), l.sharing.allColumns, func(on bool) error {
		l.sharing.allColumns, l.sharing.outcome = on, ""
		return nil
	})
}

func (l *Lab) hasUnusedColumns() bool {
	t := tableOf(l.scene)
	return t != nil && len(t.Columns) > len(l.subject.fit.Data.Features)+1
}

// dropUnusedColumns keeps such as students' numbers or grades from being published unseen.
func (l *Lab) dropUnusedColumns(s *scene.Scene) {
	if !l.hasUnusedColumns() {
		return
	}
	f := l.subject.fit
	s.Data.Target, s.Data.Features = table.Name(f.Data.Target.Name), nil
	for _, name := range f.FeatureNames() {
		s.Data.Features = append(s.Data.Features, table.Name(name))
	}
	used, _ := table.New(slices.DeleteFunc(slices.Clone(l.subject.table.Columns), func(c table.Column) bool {
		return c.Name != f.Data.Target.Name && !slices.Contains(f.FeatureNames(), c.Name)
	})...) // they were sound together
	s.Data.Table = &scene.Table{Table: used}
}
