package scene

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"downhill/core/numeric"
	"downhill/core/optimizer"
	"downhill/core/table"
	"downhill/core/terrain"
	"downhill/core/words"
)

// attributeOrder puts each attribute after those that it builds on.
var attributeOrder = strings.Fields(wordAttributes + " surface dial cost example target features model batch-size optimizer learning-rate momentum schedule steps range start show only hide lock")

// With returns the scene as an element's attributes change it.
func (s Scene) With(attributes map[string]string) (Scene, error) {
	s = s.Clone()
	for _, name := range slices.Sorted(maps.Keys(attributes)) {
		if !slices.Contains(attributeOrder, name) {
			return s, words.Say("There is no attribute %v.", name).Then(words.Suggest(name, attributeOrder))
		}
	}
	for _, name := range attributeOrder {
		if text, given := attributes[name]; given {
			if err := s.set(name, strings.TrimSpace(text)); err != nil {
				return s, words.In(name, err)
			}
		}
	}
	return s, nil
}

// Words splits an attribute at spaces and commas.
func Words(text string) []string { return strings.Fields(strings.ReplaceAll(text, ",", " ")) }

func (s *Scene) set(name, text string) (err error) {
	if isOwn, err := s.setWord2vec(name, text); isOwn {
		return err
	}
	list := Words(text)
	switch name {
	case "surface":
		s.Surface, s.Cost, s.Data = text, "", nil
	case "cost":
		s.Cost, s.Data = text, nil
	case "dial":
		s.Dial, err = numberIn(text)
	case "example":
		example, err := FindExample(text)
		s.Data, s.Methods = &Data{Example: text, Spec: example.Spec}, []optimizer.Method{example.Method}
		*s = s.Clone()
		return err
	case "target", "features", "model", "batch-size":
		return s.Data.set(name, text)
	case "optimizer", "learning-rate", "momentum", "schedule":
		return s.setMethods(name, text)
	case "steps":
		s.Steps, err = countIn(text)
	case "range":
		return eachPair(text, "x = -5..5, y = 0..2", func(param, value string) (err error) {
			var r terrain.Interval
			low, high, _ := strings.Cut(value, "..")
			if r[0], err = numberIn(low); err == nil {
				r[1], err = numberIn(high)
			}
			s.Range[param] = r
			return err
		})
	case "start":
		return s.setStarts(text)
	case "show":
		clear(s.Show)
		for _, id := range list {
			s.Show[id] = true
		}
	case "only":
		s.Controls.Only = list
	case "hide":
		s.Controls.Hide = list
	case "lock":
		s.Controls.Lock = list
	}
	return err
}

func (d *Data) set(name, text string) (err error) {
	switch {
	case d == nil:
		return words.Say("It needs a table. Give one with data or example.")
	case name == "target":
		d.Target = table.Name(text)
	case name == "model":
		d.Model = text
	case name == "batch-size":
		d.BatchSize, err = countIn(text)
	default:
		d.Features = nil
		for _, feature := range strings.Split(text, ",") {
			d.Features = append(d.Features, table.Name(strings.TrimSpace(feature)))
		}
	}
	return err
}

// setMethods takes one value for all the optimizers, or one for each.
func (s *Scene) setMethods(name, text string) (err error) {
	values := strings.Split(text, ",")
	if strings.ContainsAny(text, "=(") || name == "schedule" { // a formula, whose commas are its own
		values = []string{text}
	}
	if name == "optimizer" {
		first := s.Methods[0]
		s.Methods = slices.Repeat([]optimizer.Method{first}, len(values))
		*s = s.Clone()
		s.Selected = nil
	}
	if len(values) != 1 && len(values) != len(s.Methods) {
		return words.Say("It needs one number, or one for each optimizer. Write decimals with a point.")
	}
	for i := 0; i < len(s.Methods) && err == nil; i++ {
		switch m, value := &s.Methods[i], strings.TrimSpace(values[i%len(values)]); name {
		case "optimizer":
			m.Optimizer = value
		case "schedule":
			m.Schedule = value
		case "momentum":
			m.Settings[name], err = numberIn(value)
		default:
			if m.LearningRate, err = numberIn(value); err == nil && m.LearningRate <= 0 {
				return words.Say("The rate must be above 0.")
			}
		}
	}
	return err
}

func (s *Scene) setStarts(text string) error {
	s.Starts, s.Selected = nil, nil
	for _, point := range strings.FieldsFunc(text, func(r rune) bool { return r == ';' }) {
		start := map[string]float64{}
		s.Starts = append(s.Starts, start)
		if err := eachPair(point, "x = 1, y = 2", func(param, value string) (err error) {
			start[param], err = numberIn(value)
			return err
		}); err != nil {
			return err
		}
	}
	return nil
}

func eachPair(text, example string, take func(name, value string) error) error {
	for _, pair := range strings.Split(text, ",") {
		name, value, _ := strings.Cut(pair, "=")
		if take(strings.TrimSpace(name), value) != nil {
			return words.Say("Write it like this: %v.", example)
		}
	}
	return nil
}

func numberIn(text string) (float64, error) {
	value, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(text), "−", "-", 1), 64)
	if err != nil || !numeric.IsFinite(value) {
		return 0, words.Say("This must be a number.")
	}
	return value, nil
}

func countIn(text string) (int, error) {
	count, err := strconv.Atoi(text)
	if err != nil || count < 1 {
		return 0, words.Say("It must be a whole number above 0.")
	}
	return count, nil
}
