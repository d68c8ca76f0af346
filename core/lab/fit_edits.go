package lab

import (
	"slices"

	"downhill/core/fit"
	"downhill/core/optimizer"
	"downhill/core/scene"
)

// swap opens the scene that was left, and keeps this one to come back to.
func (l *Lab) swap() error {
	left, current := *l.upload.left, l.scene
	l.upload.left, l.upload.err = &current, nil
	return l.Open(left)
}

func (l *Lab) leaveData() error {
	if l.upload.left == nil {
		l.upload.left = &scene.Scene{}
	}
	return l.swap()
}

func (l *Lab) returnToData() error {
	if l.upload.left != nil {
		return l.swap()
	}
	return l.chooseTable("portland")
}

// openData starts on new data, with one ball. Any methods given replace the scene's.
func (l *Lab) openData(data scene.Data, methods ...optimizer.Method) error {
	before := l.scene
	err := l.refit(true, func(s *scene.Scene) {
		if startAfresh(s); len(methods) > 0 {
			s.Methods = methods
		}
		s.Data = &data
	})
	if err == nil && before.Word2vec != nil {
		l.upload.aside = &before
	} else if err == nil && before.Data == nil {
		l.upload.left = &before
	}
	return err
}

// respec changes the model or its cost, which calls for a new view and new rates.
func (l *Lab) respec(change func(spec *fit.Spec)) error {
	return l.refit(false, func(s *scene.Scene) {
		change(&s.Data.Spec)
		clear(s.Range)
		if s.Slice != nil && s.Slice.Params == nil {
			s.Slice = nil
		}
		for i := range s.Methods {
			s.Methods[i].LearningRate = 0
		}
	})
}

// retrain changes how the rows are fed. The surface stays much the same, and so do the rates.
func (l *Lab) retrain(change func(spec *fit.Spec)) error {
	return l.refit(false, func(s *scene.Scene) { change(&s.Data.Spec) })
}

// refit edits a scene with data, and plays it. The starts are kept if they still mean the same,
// and otherwise there is one, where the spec says.
func (l *Lab) refit(restart bool, change func(s *scene.Scene)) error {
	s, old := l.scene.Clone(), l.subject
	change(&s)
	d, err := newDataset(*s.Data, old)
	if err != nil {
		return err
	}
	if restart || !slices.Equal(d.fit.Model.Params, old.fit.Model.Params) || !slices.Equal(d.fit.FeatureNames(), old.fit.FeatureNames()) ||
		d.fit.Data.Target.Name != old.fit.Data.Target.Name || d.fit.Model.Preset != old.fit.Model.Preset {
		s.Slice, s.Starts = nil, []map[string]float64{(&subject{dataset: d, problem: d.fit.Problem}).named(d.fit.Start())}
		l.editor, l.pointer = editor{}, pointer{}
	}
	if err := l.deriveFrom(s, &subject{dataset: d}); err != nil {
		return err
	}
	l.upload.err = nil
	l.replay()
	return nil
}
