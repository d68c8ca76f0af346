package lab

import (
	"fmt"
	"slices"

	"downhill/core/control"
	"downhill/core/descent"
	"downhill/core/scene"
	"downhill/core/surface"
	"downhill/core/words"
)

// ownChoice is the option that stands for something typed.
const ownChoice = "own"

func (l *Lab) sourceControls(toFormula, toData func() error) *control.Control {
	source := func(id string, label words.Phrase, on bool, choose func() error) *control.Control {
		c := button(id, label, choose)
		if c.Kind, c.On = control.Toggle, on; on {
			c.Act = nil
		}
		return c
	}
	isFit, isWords := l.subject.fit != nil, l.part != nil
	return control.Of(control.Row, "source",
		source("from-formula", words.Say("A formula"), !isFit && !isWords, toFormula),
		source("from-data", words.Say("Fit to data"), isFit, toData),
		source("from-words", words.Say("Words"), isWords, l.turnToWords))
}

func (l *Lab) subjectControls() *control.Control {
	chosen := l.formulaControls
	if l.subject.fit != nil {
		chosen = l.fitControls
	}
	return control.Of(control.Group, "subject", l.sourceControls(l.leaveData, l.returnToData),
		l.uploadControls(), chosen(), l.sliceControls(), l.panel("ranges", words.Say("Range in view"), l.rangeControls))
}

func (l *Lab) formulaControls() *control.Control {
	sub := l.subject
	var options []control.Option
	for _, s := range surface.All {
		options = append(options, control.Option{Value: s.Name, Label: s.Title})
	}
	shown := sub.surface
	if shown == nil {
		options = append(options, control.Option{Value: ownChoice, Label: words.Say("Your formula")})
		shown = &surface.Surface{Name: ownChoice}
	}
	var dial *control.Control
	if d := shown.Dial; d != nil {
		dial = logSlider("dial", d.Title, d.Position(l.scene.Dial), d.Least, d.Most, func(value float64) error {
			return l.edit(func(s *scene.Scene) { s.Dial = value })
		})
	}
	return control.Of(control.Group, "formula",
		selectField("surface", words.Say("Surface"), shown.Name, options, l.chooseSurface),
		note("about", shown.About), dial,
		textField("cost", words.Say("Cost"), sub.text, l.typeCost),
		l.drawn.reading.get(sub, func() *control.Control { return mathLines("reading", sub.problem.Formula.Typeset()...) }))
}

// startAfresh clears what belongs to one surface, and keeps the choice of optimizers.
func startAfresh(s *scene.Scene) {
	s.Dial, s.Cost, s.Data, s.Slice, s.Starts, s.Camera = 0, "", nil, nil, nil, nil
	s.Still, s.Word2vec = false, nil
	clear(s.Range)
	for i := range s.Methods {
		s.Methods[i].LearningRate = 0
	}
}

func (l *Lab) chooseSurface(name string) error {
	if name == ownChoice {
		return nil
	}
	return l.edit(func(s *scene.Scene) {
		startAfresh(s)
		s.Surface = name
	})
}

// typeCost keeps the balls and the view while the parameters stay the same, so paths follow the typing.
func (l *Lab) typeCost(text string) error {
	problem, err := descent.Parse(text, nil)
	if err != nil {
		return err
	}
	old := l.subject
	return l.edit(func(s *scene.Scene) {
		if slices.Equal(problem.Names, old.problem.Names) {
			old.holdView(s)
		} else {
			startAfresh(s)
		}
		s.Cost = text
	})
}

func (l *Lab) rangeControls() []*control.Control {
	sub := l.subject
	var rows []*control.Control
	for side, param := range sub.axes {
		end := func(which int, label words.Phrase) *control.Control {
			r := sub.plane.Ranges[side]
			return numberField(fmt.Sprint("range-", side, "-", which), label, r[which], func(value float64) error {
				r[which] = value
				return l.edit(func(s *scene.Scene) { s.Range[sub.problem.Names[param]] = r })
			})
		}
		rows = append(rows, control.Of(control.Row, fmt.Sprint("range-", side),
			end(0, words.Say("%v from", sub.label(param))), end(1, words.Say("%v to", sub.label(param)))))
	}
	return rows
}
