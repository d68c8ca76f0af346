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

func (l *Lab) subjectControls() *control.Control {
	sub := l.subject
	var options []control.Option
	for _, s := range surface.All {
		options = append(options, control.Option{Value: s.Name, Label: s.Title})
	}
	chosen, about := sub.surface.Name, sub.surface.About
	if sub.typed {
		options = append(options, control.Option{Value: ownChoice, Label: words.Say("Your formula")})
		chosen, about = ownChoice, words.Phrase{}
	}
	var dial *control.Control
	if d := sub.surface.Dial; d != nil && !sub.typed {
		dial = logSlider("dial", d.Title, d.Position(l.scene.Dial), d.Least, d.Most, func(value float64) error {
			return l.edit(func(s *scene.Scene) { s.Dial = value })
		})
	}
	return control.Of(control.Group, "subject",
		selectField("surface", words.Say("Surface"), chosen, options, l.chooseSurface),
		note("about", about), dial,
		textField("cost", words.Say("Cost"), sub.text, l.typeCost),
		l.drawn.reading.get(sub, func() *control.Control { return mathLines("reading", sub.problem.Formula.Typeset()...) }),
		l.panel("ranges", words.Say("Range in view"), l.rangeControls))
}

// startAfresh clears what belongs to one surface, and keeps the choice of optimizers.
func startAfresh(s *scene.Scene) {
	s.Dial, s.Cost, s.Starts, s.Camera = 0, "", nil, nil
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
			for i, axis := range old.axes[:min(len(problem.Names), 2)] {
				s.Range[problem.Names[axis]] = old.plane.Ranges[i]
			}
		} else {
			startAfresh(s)
		}
		s.Cost = text
	})
}

func (l *Lab) rangeControls() []*control.Control {
	sub := l.subject
	var rows []*control.Control
	for side, param := range sub.axes[:min(len(sub.scale), 2)] {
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
