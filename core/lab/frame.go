package lab

import (
	"fmt"
	"math"
	"slices"

	"downhill/core/control"
	"downhill/core/formula"
	"downhill/core/scene"
	"downhill/core/terrain"
	"downhill/core/words"
)

var usualRange = terrain.Interval{-5, 5}

// frame chooses the plane in view, and the rate and start that suit it.
func (sub *subject) frame(s scene.Scene) error {
	names := sub.problem.Names
	ranges := slices.Repeat([]terrain.Interval{usualRange}, len(names))
	if sub.surface != nil {
		copy(ranges, sub.surface.View)
	} else if sub.fit != nil {
		copy(ranges, sub.view)
	}
	centre := make([]float64, len(names))
	for i, name := range names {
		if centre[i] = ranges[i].At(0.5); s.Range[name] != (terrain.Interval{}) {
			ranges[i] = s.Range[name]
		}
		if sub.scale = append(sub.scale, ranges[i].Size()); sub.fit == nil {
			centre[i] = ranges[i].At(0.5)
		}
	}
	if err := sub.slice(s.Slice, centre, ranges); err != nil {
		return words.In("slice", err)
	}
	switch {
	case sub.surface != nil:
		sub.rate, sub.example = sub.surface.Rate, sub.surface.Start
	case sub.fit != nil:
		sub.rate, sub.example = sub.gentleRate, sub.fit.Start()
	default:
		sub.rate, sub.example = sub.problem.ExampleFor(sub.plane, sub.scale)
	}
	return nil
}

func (sub *subject) slice(chosen *scene.Slice, centre []float64, ranges []terrain.Interval) error {
	names := sub.problem.Names
	if sub.axes = []int{0, 1}[:min(len(names), 2)]; chosen != nil && chosen.Params == nil {
		return sub.sliceAlong(chosen)
	}
	if sub.fit != nil && len(names) > 2 { // the weights say more than the bias, which comes first
		sub.axes = []int{1, 2}
	}
	if chosen != nil {
		sub.axes = nil
		for _, name := range chosen.Params {
			sub.axes = append(sub.axes, slices.Index(names, formula.Canonical(name)))
		}
		if len(sub.axes) != 2 || slices.Contains(sub.axes, -1) || sub.axes[0] == sub.axes[1] {
			return words.Say("It must name two different parameters, from %v.", words.List(names))
		}
	}
	i, j := sub.axes[0], sub.axes[len(sub.axes)-1]
	sub.plane, sub.labels = terrain.Slice(centre, i, j, [2]terrain.Interval{ranges[i], ranges[j]}), [2]words.Phrase{verbatim(sub.label(i)), verbatim(sub.label(j))}
	return nil
}

// sliceAlong takes directions that are at right angles, and of length 1, in units of the scale.
func (sub *subject) sliceAlong(chosen *scene.Slice) error {
	count := len(sub.scale)
	if len(chosen.Origin) != count || len(chosen.U) != count || len(chosen.V) != count || count < 2 || !(chosen.Reach > 1e-100 && chosen.Reach < 1e100) {
		return words.Say("Its origin and both its directions need a number for each parameter, and its reach must be above 0.")
	}
	side := terrain.Interval{-chosen.Reach, chosen.Reach}
	sub.plane = terrain.Plane{Origin: chosen.Origin, Ranges: [2]terrain.Interval{side, side}}
	for i, size := range sub.scale {
		p := &sub.plane
		p.U, p.V = append(p.U, chosen.U[i]*size), append(p.V, chosen.V[i]*size)
		p.ReadU, p.ReadV = append(p.ReadU, chosen.U[i]/size), append(p.ReadV, chosen.V[i]/size)
	}
	sub.axes, sub.labels = nil, [2]words.Phrase{words.Say("first direction"), words.Say("second direction")}
	return nil
}

// holdView writes the ranges in view into a scene, so that they stay as its cost changes.
func (sub *subject) holdView(s *scene.Scene) {
	for side, param := range sub.axes {
		s.Range[sub.problem.Names[param]] = sub.plane.Ranges[side]
	}
}

// mainPlane returns the plane through a path's end in which the path varies most.
func (sub *subject) mainPlane(b *ball) *scene.Slice {
	end, count := b.at(b.steps()), len(sub.scale)
	if b.costs[b.steps()] > b.costs[0] {
		end = b.at(0)
	}
	var offsets [][]float64
	for step := 0; step <= b.steps(); step += 1 + step/50 {
		offset := make([]float64, count)
		for i, value := range b.at(step) {
			offset[i] = min(max((value-end[i])/sub.scale[i], -3), 3)
		}
		offsets = append(offsets, offset)
	}
	u, v, reach := terrain.MainDirections(offsets)
	return &scene.Slice{Origin: end, U: u, V: v, Reach: math.Max(1.25*reach, 1e-3)}
}

func (l *Lab) sliceControls() *control.Control {
	sub := l.subject
	names := sub.problem.Names
	if len(names) < 3 {
		return nil
	}
	choose := func(slice *scene.Slice) error { return l.edit(func(s *scene.Scene) { s.Slice = slice }) }
	main := switchField("main-plane", words.Say("The path's main plane"), sub.axes == nil, func(on bool) error {
		if on && len(l.balls) > 0 {
			return choose(sub.mainPlane(l.selected()))
		}
		return choose(nil)
	})
	main.Disabled = len(l.balls) == 0 && !main.On
	var options []control.Option
	for i, name := range names {
		options = append(options, control.Option{Value: name, Label: verbatim(sub.label(i))})
	}
	var fields []*control.Control
	for side, param := range sub.axes {
		label := []words.Phrase{words.Say("Slice across"), words.Say("and along")}[side]
		fields = append(fields, selectField(fmt.Sprint("slice-", side), label, names[param], options, func(name string) error {
			pair := []string{names[sub.axes[0]], names[sub.axes[1]]}
			if pair[1-side] == name {
				pair[1-side] = pair[side]
			}
			pair[side] = name
			return choose(&scene.Slice{Params: pair})
		}))
	}
	return control.Of(control.Group, "slice", control.Of(control.Row, "slice-axes", fields...), main)
}

// sliceNote says that the land is not the whole surface, if it is not.
func (l *Lab) sliceNote() words.Phrase {
	sub, shadows := l.subject, words.Say("Paths are shown by their shadows on it.")
	switch count := len(sub.scale); {
	case count < 3:
		return words.Phrase{}
	case sub.axes == nil:
		return words.Say("A slice of %v parameters, in the plane where the path moves most.", count).Then(shadows)
	case sub.fit != nil:
		return words.Say("A slice of %v parameters, the others held at their best values.", count).Then(shadows)
	default:
		return words.Say("A slice of %v parameters, the others held at the middle of their ranges.", count).Then(shadows)
	}
}
