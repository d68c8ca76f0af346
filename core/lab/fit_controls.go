package lab

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"downhill/core/control"
	"downhill/core/fit"
	"downhill/core/formula"
	"downhill/core/scene"
	"downhill/core/table"
	"downhill/core/words"
)

func (l *Lab) fitControls() *control.Control {
	f := l.subject.fit
	return control.Of(control.Group, "fit", l.tableChooser(), l.syntheticControls(),
		l.filePicker("file", words.Say("Open a file, or drop one here")),
		l.panel("paste", words.Say("Paste a table"), func() []*control.Control {
			return []*control.Control{textField("pasted", words.Say("Rows from a spreadsheet"), l.upload.pasted, func(text string) error {
				if l.upload.pasted = text; strings.TrimSpace(text) != "" {
					l.Load(words.Say("The pasted table").String(), []byte(text))
				}
				return nil
			})}
		}),
		l.summaryPanel(), l.columnControls(), l.modelControls(),
		control.Of(control.Row, "feeding",
			switchField("scale", words.Say("Scale the features"), f.Spec.Scale, func(on bool) error { return l.respec(func(s *fit.Spec) { s.Scale = on }) }),
			l.batchChooser()),
		l.panel("training", words.Say("Loss and training"), l.trainingControls))
}

func (l *Lab) tableChooser() *control.Control {
	data := l.scene.Data
	var options []control.Option
	for _, e := range fit.Examples() {
		options = append(options, control.Option{Value: e.Name, Label: e.Title})
	}
	for _, shape := range fit.Shapes {
		options = append(options, control.Option{Value: shape.Name, Label: words.Say("Made up: %v", shape.Title)})
	}
	chosen := cmp.Or(data.Example, options[0].Value)
	if data.Synthetic != nil {
		chosen = cmp.Or(data.Synthetic.Shape, fit.Shapes[0].Name)
	}
	if data.Table != nil || !slices.ContainsFunc(options, func(o control.Option) bool { return o.Value == chosen }) {
		chosen, options = ownChoice, append(options, control.Option{Value: ownChoice, Label: words.Say("Your data")})
		if data.Name != "" {
			options[len(options)-1].Label = verbatim(data.Name)
		}
	}
	return selectField("table", words.Say("Data"), chosen, options, l.chooseTable)
}

// suited says which model shows each made-up shape well.
var suited = map[string]fit.Spec{
	"curve": {Model: "polynomial", Degree: 3, Scale: true}, "wave": {Model: "network", Scale: true},
	"classes": {Model: "logistic"}, "ring": {Model: "logistic", Degree: 2, Scale: true},
}

func (l *Lab) chooseTable(name string) error {
	if example, err := scene.FindExample(name); err == nil {
		if name == "portland" { // the lecture's start puts the line far outside the plot
			example.Spec.Start = map[string]float64{"theta0": 500, "theta1": -0.2}
		}
		return l.openData(scene.Data{Example: name, Spec: example.Spec}, example.Method)
	}
	if name == ownChoice {
		return nil
	}
	return l.openData(scene.Data{Synthetic: &fit.Synthetic{Shape: name, Rows: 40, Noise: 0.5}, Spec: suited[name]})
}

func (l *Lab) syntheticControls() *control.Control {
	if l.scene.Data.Synthetic == nil || l.scene.Data.Table != nil {
		return nil
	}
	now := *l.scene.Data.Synthetic
	set := func() error {
		return l.refit(false, func(s *scene.Scene) { s.Data.Synthetic = &now })
	}
	return control.Of(control.Row, "synthetic",
		wholeField("rows", words.Say("Rows"), l.subject.table.Rows(), 1, fit.MaxSyntheticRows, func(v int) error { now.Rows = v; return set() }),
		numberField("noise", words.Say("Noise"), now.Noise, func(v float64) error { now.Noise = v; return set() }),
		percentField("outliers", words.Say("Outliers %%"), now.Outliers, func(v float64) error { now.Outliers = v; return set() }),
		wholeField("data-seed", words.Say("Seed"), now.Seed, 0, math.MaxInt32, func(v int) error { now.Seed = v; return set() }))
}

func percentField(id string, label words.Phrase, share float64, set func(float64) error) *control.Control {
	return numberField(id, label, 100*share, func(percent float64) error {
		if percent < 0 || percent > 100 {
			return words.Say("It must be from %v to %v.", 0, 100)
		}
		return set(percent / 100)
	})
}

func (l *Lab) summaryPanel() *control.Control {
	f := l.subject.fit
	label := words.Say("What was read: %v rows", f.Data.Rows)
	if f.Data.Dropped > 0 {
		label = words.Say("What was read: %v rows, and %v dropped", f.Data.Rows, f.Data.Dropped)
	}
	var lines []*control.Control
	for i, line := range f.Summary() {
		lines = append(lines, note(fmt.Sprint("summary-", i), line))
	}
	// What was made of the user's own file is shown unasked.
	open, chosen := l.scene.Show["summary"]
	panel := l.toggle("summary", label)
	if panel.Kind, panel.On = control.Panel, open || !chosen && l.scene.Data.Name != ""; panel.On {
		panel.Children = lines
	}
	return panel
}

func (l *Lab) columnControls() *control.Control {
	const mostShown = 100
	t, f := l.subject.table, l.subject.fit
	var targets []control.Option
	var features []*control.Control
	for i, c := range t.Columns {
		if !c.Usable() {
			continue
		}
		targets = append(targets, control.Option{Value: c.Name, Label: verbatim(c.Name)})
		if c.Name != f.Data.Target.Name && f.Model.Preset != "" && len(features) < mostShown {
			features = append(features, switchField(fmt.Sprint("feature-", i), verbatim(c.Name), slices.Contains(f.FeatureNames(), c.Name), func(on bool) error {
				return l.useFeature(c.Name, on)
			}))
		}
	}
	chooser := titled(control.Of(control.Row, "features", features...), words.Say("From the features"))
	return control.Of(control.Group, "columns", selectField("target", words.Say("Predict"), f.Data.Target.Name, targets, func(name string) error {
		return l.respec(func(s *fit.Spec) {
			usual := usualSpec(t, table.Name(name))
			if s.Target, s.Features, s.Start = usual.Target, usual.Features, nil; f.Model.Preset == "linear" || f.Model.Preset == "logistic" || f.Model.Preset == "" {
				s.Model, s.Loss = usual.Model, ""
			}
		})
	}), chooser)
}

func (l *Lab) useFeature(name string, on bool) error {
	f := l.subject.fit
	var features []table.Ref
	for _, c := range l.subject.table.Columns {
		if c.Name == name && on || c.Name != name && slices.Contains(f.FeatureNames(), c.Name) {
			features = append(features, table.Name(c.Name))
		}
	}
	if len(features) == 0 {
		return words.Say("A model needs one feature at least.")
	}
	return l.respec(func(s *fit.Spec) { s.Target, s.Features, s.Start = table.Name(f.Data.Target.Name), features, nil })
}

// fitChoice offers presets. If the chosen name is none of them, it stands for typed text.
func fitChoice(id string, label words.Phrase, presets []fit.Preset, chosen string, set func(string) error) *control.Control {
	var options []control.Option
	for _, p := range presets {
		options = append(options, control.Option{Value: p.Name, Label: p.Title})
	}
	if preset, ok := fit.Find(presets, chosen); ok {
		return selectField(id, label, preset.Name, options, set)
	}
	return selectField(id, label, ownChoice, append(options, control.Option{Value: ownChoice, Label: words.Say("Your formula")}), set)
}

func (l *Lab) modelControls() *control.Control {
	f := l.subject.fit
	setModel := func(text string) error {
		return l.respec(func(s *fit.Spec) {
			if s.Target = table.Name(f.Data.Target.Name); text == "logistic" || s.Model == "logistic" {
				s.Loss = ""
			}
			s.Model, s.Degree, s.Start = text, 0, nil
			if _, isPreset := fit.Find(fit.Models, text); !isPreset {
				s.Features = nil
				if f.Model.Preset == "logistic" {
					s.Loss = cmp.Or(f.Spec.Loss, "log")
				}
			}
		})
	}
	var degree *control.Control
	if p := f.Model.Preset; p == "polynomial" || p == "logistic" {
		field := wholeField
		if l.isAskedFor("degree") {
			field = wholeSlider
		}
		degree = field("degree", words.Say("Degree"), (len(f.Model.Params)-1)/len(f.Model.Inputs), 1, fit.MaxDegree, func(v int) error {
			return l.respec(func(s *fit.Spec) { s.Degree, s.Start = v, nil })
		})
	}
	text := f.Spec.Model
	if f.Model.Preset != "" {
		text = words.Clipped(f.Model.String(), 12_000) // which is too long to be read back in any case
	}
	reading := l.drawn.reading.get(l.subject.dataset, func() *control.Control {
		lines := f.Model.Typeset()
		if last := len(lines) - 1; f.Model.Statements[last].Name == "" {
			lines[last] = formula.Row(formula.Symbol("yhat"), formula.Operator("="), lines[last])
		}
		return mathLines("reading", lines...)
	})
	return control.Of(control.Group, "model-controls",
		control.Of(control.Row, "model-row", fitChoice("model", words.Say("Model"), fit.Models, cmp.Or(f.Model.Preset, ownChoice), setModel), degree),
		textField("model-text", words.Say("Its formula"), text, setModel), reading)
}

func (l *Lab) batchChooser() *control.Control {
	f := l.subject.fit
	options := []control.Option{{Value: "0", Label: words.Say("All rows")}}
	sizes := []int{1, 2, 4, 8, 16, 32, 64, 128, 256, 1024, 4096}
	if size := f.Spec.BatchSize; size > 0 && !slices.Contains(sizes, size) {
		sizes = append(sizes, size)
	}
	for _, size := range sizes {
		if size < f.Problem.Rows() || size == f.Spec.BatchSize {
			options = append(options, control.Option{Value: strconv.Itoa(size), Label: verbatim(size)})
		}
	}
	return selectField("batch-size", words.Say("Batch size"), strconv.Itoa(f.Spec.BatchSize), options, func(value string) error {
		size, err := strconv.Atoi(value)
		if err != nil {
			return err
		}
		return l.retrain(func(s *fit.Spec) {
			if s.BatchSize = size; size > 0 && s.Epochs == 0 && f.Problem.Rows() <= 500*size {
				s.Epochs = 10 // noise keeps such a run from ending by itself
			} else if size == 0 || s.Epochs*f.Problem.Rows() > scene.MaxSteps/2*size {
				s.Epochs = 0
			}
		})
	})
}

func (l *Lab) trainingControls() []*control.Control {
	f := l.subject.fit
	spec, lossName := f.Spec, f.Spec.Loss
	if lossName == "" && f.Model.Preset == "logistic" {
		lossName = "log"
	}
	lossName = cmp.Or(lossName, fit.Losses[0].Name)
	lossText := lossName
	if preset, ok := fit.Find(fit.Losses, lossName); ok {
		lossText = preset.Text
	}
	setLoss := func(text string) error { return l.respec(func(s *fit.Spec) { s.Loss = text }) }
	starts := slices.Concat([]fit.Preset{{Name: "usual", Title: words.Say("As suits the model")}}, fit.Starts)
	restart := func(change func(*fit.Spec)) error {
		return l.refit(true, func(s *scene.Scene) { s.Data.Start = nil; change(&s.Data.Spec) })
	}
	return []*control.Control{
		fitChoice("loss-kind", words.Say("Loss"), fit.Losses, lossName, setLoss),
		textField("loss-text", words.Say("For one row"), lossText, setLoss),
		control.Of(control.Row, "penalties",
			numberField("l1", words.Say("L1 penalty"), spec.L1, func(v float64) error { return l.respec(func(s *fit.Spec) { s.L1 = v }) }),
			numberField("l2", words.Say("L2 penalty"), spec.L2, func(v float64) error { return l.respec(func(s *fit.Spec) { s.L2 = v }) })),
		fitChoice("sampling", words.Say("Batches are"), fit.Samplings, cmp.Or(spec.Sampling, fit.Samplings[0].Name), func(v string) error {
			return l.retrain(func(s *fit.Spec) { s.Sampling = v })
		}),
		control.Of(control.Row, "length",
			wholeField("epochs", words.Say("Epochs (0: until done)"), spec.Epochs, 0, scene.MaxSteps, func(v int) error { return l.retrain(func(s *fit.Spec) { s.Epochs = v }) }),
			wholeField("seed", words.Say("Seed"), spec.Seed, 0, math.MaxInt32, func(v int) error {
				if spec.StartKind == "" && f.Model.Preset != "network" {
					return l.retrain(func(s *fit.Spec) { s.Seed = v })
				}
				return restart(func(s *fit.Spec) { s.Seed = v })
			})),
		fitChoice("start-kind", words.Say("Start"), starts, cmp.Or(spec.StartKind, "usual"), func(v string) error {
			return restart(func(s *fit.Spec) { s.StartKind = strings.TrimPrefix(v, "usual") })
		}),
		control.Of(control.Row, "split",
			percentField("validation", words.Say("Validation %%"), spec.Validation, func(v float64) error { return l.retrain(func(s *fit.Spec) { s.Validation = v }) }),
			percentField("test", words.Say("Test %%"), spec.Test, func(v float64) error { return l.retrain(func(s *fit.Spec) { s.Test = v }) })),
		wholeField("patience", words.Say("Stop after this many epochs with no gain (0: never)"), spec.Patience, 0, scene.MaxSteps, func(v int) error {
			return l.retrain(func(s *fit.Spec) { s.Patience = v })
		}),
	}
}
