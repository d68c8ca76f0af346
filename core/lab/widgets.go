package lab

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"downhill/core/control"
	"downhill/core/descent"
	"downhill/core/formula"
	"downhill/core/scene"
	"downhill/core/sweep"
	"downhill/core/words"
)

func button(id string, label words.Phrase, press func() error) *control.Control {
	return &control.Control{ID: id, Kind: control.Button, Label: label, Act: func(control.Input) error { return press() }}
}

func note(id string, text words.Phrase) *control.Control {
	if text.IsZero() {
		return nil
	}
	return &control.Control{ID: id, Kind: control.Note, Text: text}
}

// verbatim is text that needs no translation, such as a name or a number.
func verbatim(value any) words.Phrase { return words.Say("%v", value) }

func mathLines(id string, lines ...formula.Math) *control.Control {
	c := &control.Control{ID: id, Kind: control.Math}
	const mostElements = 800 // a browser takes 50 ms to set a thousand
	for _, line := range formula.Abridged(lines, mostElements) {
		c.Math = append(c.Math, control.Typeset(line))
	}
	return c
}

func textField(id string, label words.Phrase, value string, set func(string) error) *control.Control {
	return &control.Control{ID: id, Kind: control.Text, Label: label, Value: value, Act: func(in control.Input) error { return set(in.Value) }}
}

func selectField(id string, label words.Phrase, value string, options []control.Option, set func(string) error) *control.Control {
	c := textField(id, label, value, set)
	c.Kind, c.Options = control.Select, options
	return c
}

// numberField takes any constant formula, such as 1e-3 or 2pi, and a decimal comma.
func numberField(id string, label words.Phrase, value float64, set func(float64) error) *control.Control {
	shown := strconv.FormatFloat(value, 'g', 6, 64)
	if size := math.Abs(value); size >= 1e-4 && size < 1e9 {
		shown = strings.Replace(words.Digits(value, 6), "−", "-", 1)
	}
	c := textField(id, label, shown, func(typed string) error {
		number, err := readNumber(typed)
		if err != nil {
			return err
		}
		return set(number)
	})
	c.Kind = control.Number
	return c
}

func readNumber(typed string) (float64, error) {
	if whole, fraction, _ := strings.Cut(strings.TrimSpace(typed), ","); len(fraction) == 3 && strings.Trim(whole, "-−0") != "" {
		return 0, words.Say("%v could mean two things. Write it with a point, or with no separator.", typed)
	}
	problem, err := descent.Parse(strings.Replace(typed, ",", ".", 1), []string{})
	if err != nil {
		return 0, words.Say("This must be a number.")
	}
	value := problem.Costs(nil)[0]
	if math.IsNaN(value) || math.IsInf(value, 0) {
		return 0, words.Say("This must be a number.")
	}
	return value, nil
}

// wholeField takes a whole number from least to most.
func wholeField(id string, label words.Phrase, value, least, most int, set func(int) error) *control.Control {
	return numberField(id, label, float64(value), func(typed float64) error {
		if typed < float64(least) || typed > float64(most) || typed != math.Floor(typed) {
			return words.Say("It must be a whole number from %v to %v.", least, most)
		}
		return set(int(typed))
	})
}

func switchField(id string, label words.Phrase, on bool, set func(bool) error) *control.Control {
	return &control.Control{ID: id, Kind: control.Toggle, Label: label, On: on, Act: func(in control.Input) error { return set(in.On) }}
}

// logSlider sets a positive number, to two digits.
func logSlider(id string, label words.Phrase, value, least, most float64, set func(float64) error) *control.Control {
	const step = 0.02
	return &control.Control{ID: id, Kind: control.Slider, Label: label, Text: verbatim(value), Step: step,
		Number: math.Log10(value), Least: math.Floor(math.Log10(least)/step) * step, Most: math.Ceil(math.Log10(most)/step) * step,
		Act: func(in control.Input) error {
			rounded := sweep.Round(math.Pow(10, in.Number))
			// One notch from the keyboard can be less than the last digit.
			if away := in.Number - math.Log10(value); rounded == value && math.Abs(away) > step/2 {
				rounded = sweep.Round(value * math.Pow(1.1, math.Copysign(1, away)))
			}
			return set(min(max(rounded, least), most))
		}}
}

// toggle is a switch that the scene remembers.
func (l *Lab) toggle(id string, label words.Phrase) *control.Control {
	return switchField(id, label, l.scene.Show[id], func(on bool) error { return l.edit(func(s *scene.Scene) { s.Show[id] = on }) })
}

// panel describes its content only while it is open.
func (l *Lab) panel(id string, label words.Phrase, content func() []*control.Control) *control.Control {
	c := l.toggle(id, label)
	if c.Kind = control.Panel; c.On {
		c.Children = cmp.Or(control.Of(control.Group, "", content()...), c).Children
	}
	return c
}

// progress shows how far the named job has got, while it runs.
func (l *Lab) progress(name string, label words.Phrase) *control.Control {
	running := l.jobs.running(name)
	if running == nil {
		return nil
	}
	return &control.Control{ID: name + "-progress", Kind: control.Progress, Label: label, Number: running.progress}
}

// sizeOf returns the size that the view gave a figure, or else a usual one.
func (l *Lab) sizeOf(id string) (width, height float64) {
	size := cmp.Or(l.sizes[id], [2]float64{420, 300})
	return size[0], size[1]
}

// exactly writes a number of a table, or says why there is none.
func exactly(x float64, digits int) words.Phrase {
	if math.IsNaN(x) {
		return words.Say("no value")
	}
	return verbatim(words.Digits(x, digits))
}

func titled(group *control.Control, label words.Phrase) *control.Control {
	if group != nil {
		group.Label = label
	}
	return group
}

// invitation is a text that asks for a click, or none in print.
func (l *Lab) invitation(text words.Phrase) words.Phrase {
	if l.viewer.Print {
		return words.Phrase{}
	}
	return text
}

// prepend is here because slices.Insert would add 2 KB to the download.
func prepend[T any](one T, others []T) []T { return append([]T{one}, others...) }
