// Package api is what the JavaScript API and the command line offer: requests as JSON, checked and run.
package api

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"math"
	"slices"
	"strconv"

	"downhill/core/numeric"
	"downhill/core/optimizer"
	"downhill/core/words"
)

// Named is a JSON object whose order matters.
type Named[T any] struct {
	Names  []string
	Values []T
}

// Point gives each parameter a number.
type Point = Named[Number]

func pointOf(names []string, values []float64) Point {
	p := Point{Names: names}
	for _, value := range values {
		p.Values = append(p.Values, Number(value))
	}
	return p
}

func floats(p Point) []float64 {
	values := make([]float64, len(p.Values))
	for i, value := range p.Values {
		values[i] = float64(value)
	}
	return values
}

// UnmarshalJSON keeps the names in order.
func (n *Named[T]) UnmarshalJSON(data []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	if open, _ := decoder.Token(); open != json.Delim('{') {
		return words.Say("It must be an object with an entry for each name.")
	}
	n.Names = []string{}
	for decoder.More() {
		key, err := decoder.Token()
		if err != nil {
			return err
		}
		name, _ := key.(string)
		var value T
		if err := decoder.Decode(&value); err != nil {
			return words.In(name, explain(err))
		}
		n.Names, n.Values = append(n.Names, name), append(n.Values, value)
	}
	return nil
}

// MarshalJSON writes the names in order.
func (n Named[T]) MarshalJSON() ([]byte, error) {
	out := []byte{'{'}
	for i, name := range n.Names {
		entry, err := json.Marshal(map[string]T{name: n.Values[i]})
		if err != nil {
			return nil, err
		}
		if i > 0 {
			out = append(out, ',')
		}
		out = append(out, entry[1:len(entry)-1]...)
	}
	return append(out, '}'), nil
}

// Number is finite when read. When written, it is null if it is not finite.
type Number float64

// UnmarshalJSON refuses null, which is what JSON makes of NaN.
func (n *Number) UnmarshalJSON(data []byte) error {
	value, err := strconv.ParseFloat(string(data), 64)
	if err != nil {
		return words.Say("It must be a finite number.")
	}
	*n = Number(value)
	return nil
}

// MarshalJSON writes the shortest digits that read back exactly.
func (n Number) MarshalJSON() ([]byte, error) {
	if !numeric.IsFinite(float64(n)) {
		return []byte("null"), nil
	}
	return strconv.AppendFloat(nil, float64(n), 'g', -1, 64), nil
}

func explain(err error) error {
	mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok {
		return err
	}
	switch mismatch.Type.Kind().String() {
	case "string":
		return words.Say("It must be text.")
	case "bool":
		return words.Say("It must be true or false.")
	case "slice", "array":
		return words.Say("It must be a list.")
	}
	return words.Say("It must be a finite number.")
}

// options maps each option's name to where its value goes.
type options map[string]any

// read fills in the options that the request gives, and refuses any other.
func (o options) read(request []byte, required ...string) error {
	var given Named[json.RawMessage]
	if err := given.UnmarshalJSON(request); err != nil {
		return words.Say("The options must be an object, such as { cost: \"x^2\" }.")
	}
	for i, name := range given.Names {
		target, ok := o[name]
		if !ok {
			return words.Say("There is no option %v.", name).Then(words.Suggest(name, slices.Sorted(maps.Keys(o))))
		}
		if string(given.Values[i]) == "null" {
			return words.In(name, words.Say("It cannot be null, NaN or infinite."))
		}
		if err := json.Unmarshal(given.Values[i], target); err != nil {
			return words.In(name, explain(err))
		}
	}
	for _, name := range required {
		if !slices.Contains(given.Names, name) {
			return words.Say("The option %v is missing.", name)
		}
	}
	return nil
}

// whole is an option that takes a whole number in a range.
type whole struct {
	value, least, most int
	given              bool
}

func (w *whole) UnmarshalJSON(data []byte) error {
	value, err := strconv.ParseFloat(string(data), 64)
	if err != nil || value != math.Floor(value) || value < float64(w.least) || value > float64(w.most) {
		return words.Say("It must be a whole number from %v to %v.", w.least, w.most)
	}
	w.value, w.given = int(value), true
	return nil
}

// positive is an option that takes a number above zero.
type positive float64

func (p *positive) UnmarshalJSON(data []byte) error {
	if err := (*Number)(p).UnmarshalJSON(data); err != nil || *p <= 0 {
		return words.Say("It must be a number above 0.")
	}
	return nil
}

// setting is an option that goes into a method's settings.
type setting struct {
	method *optimizer.Method
	name   string
}

func (s *setting) UnmarshalJSON(data []byte) error {
	var value Number
	if s.method.Settings == nil {
		s.method.Settings = map[string]float64{}
	}
	err := value.UnmarshalJSON(data)
	s.method.Settings[s.name] = float64(value)
	return err
}

// withMethod adds the options that choose how to descend.
func (o options) withMethod(m *optimizer.Method) options {
	o["optimizer"], o["learningRate"], o["schedule"], o["oneByOne"] = &m.Optimizer, (*positive)(&m.LearningRate), &m.Schedule, &m.OneByOne
	for _, s := range optimizer.Settings {
		o[s.Name] = &setting{m, s.Name}
	}
	return o
}

func checkMethod(m optimizer.Method) error {
	recipe, err := m.Recipe()
	if err != nil {
		return err
	}
	return checkSettings(m, recipe)
}

// checkSettings refuses a setting that would silently do nothing.
func checkSettings(m optimizer.Method, recipe optimizer.Recipe) error {
	for _, name := range slices.Sorted(maps.Keys(m.Settings)) {
		if !recipe.Uses(name) {
			return words.Say("%v has no effect here, because neither this optimizer nor its schedule uses it.", name)
		}
	}
	return nil
}
