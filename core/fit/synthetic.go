package fit

import (
	"cmp"
	"math"
	"slices"

	"downhill/core/formula"
	"downhill/core/kernel"
	"downhill/core/numeric"
	"downhill/core/table"
	"downhill/core/words"
)

// Synthetic is a recipe for made-up data. Its zero value is 40 points on a line.
type Synthetic struct {
	// Shape is the name of one of Shapes, or a formula for y. Each name in it becomes a column,
	// drawn evenly from -3 to 3. If y is only ever 0 or 1, the rows are two classes.
	Shape string `json:"shape,omitempty"`
	Rows  int    `json:"rows,omitempty"`
	// Noise is the standard deviation of what is added to y, or for classes to the inputs.
	Noise float64 `json:"noise,omitempty"`
	// Outliers is the share of the rows whose y is far off, or in the wrong class.
	Outliers float64 `json:"outliers,omitempty"`
	Seed     int     `json:"seed,omitempty"`
}

// Limits of made-up data.
const (
	MaxSyntheticRows  = 100_000
	maxSyntheticCells = 1_000_000
)

// Shapes are what made-up data follows.
var Shapes = []Preset{
	{"line", words.Say("A line"), "1 + 2x"},
	{"curve", words.Say("A curve"), "x^3/4 - x + 1"},
	{"wave", words.Say("A wave"), "2sin(1.5x)"},
	{"plane", words.Say("A plane"), "1 + 2x1 - x2"},
	{"classes", words.Say("Two classes"), "x1 + x2 > 0.5"},
	{"ring", words.Say("A class inside another"), "x1^2 + x2^2 < 4"},
}

func (s Synthetic) model() (*Model, error) {
	text := cmp.Or(s.Shape, Shapes[0].Name)
	if preset, ok := Find(Shapes, text); ok {
		text = preset.Text
	} else if isWord(text) && words.Nearest(text, namesOf(Shapes)) != "" {
		return nil, words.Say("There is no shape %v.", text).Then(words.Suggest(text, namesOf(Shapes)))
	}
	shape, err := formula.Parse(text, formula.Vocabulary{Open: true})
	if err != nil {
		return nil, err
	}
	if len(shape.Free) == 0 || slices.Contains(shape.Free, "y") {
		return nil, words.Say("A shape gives y from other names, as in 1 + 2x.")
	}
	return &Model{Formula: shape, Inputs: shape.Free}, nil
}

// Table makes the data. More noise or more outliers move the same points.
func (s Synthetic) Table() (*table.Table, error) {
	m, err := s.model()
	if err != nil {
		return nil, words.In("shape", err)
	}
	rows := cmp.Or(s.Rows, 40)
	switch most := min(MaxSyntheticRows, maxSyntheticCells/(len(m.Inputs)+1)); {
	case rows < 1 || rows > most:
		return nil, words.In("rows", words.Say("It must be a whole number from %v to %v.", 1, most))
	case !(s.Noise >= 0):
		return nil, words.In("noise", words.Say("It cannot be negative."))
	case !(s.Outliers >= 0 && s.Outliers <= 1):
		return nil, words.In("outliers", words.Say("It must be a share from 0 to 1."))
	}
	inputs, r := kernel.Columns(len(m.Inputs), rows), newRandom(s.Seed, forData, 0)
	for row := range rows {
		for _, input := range inputs {
			input[row] = r.Between(-3, 3)
		}
	}
	y := m.Predict(nil, inputs)
	if slices.ContainsFunc(y, func(value float64) bool { return !numeric.IsFinite(value) }) {
		return nil, words.In("shape", words.Say("It must have a value everywhere from -3 to 3."))
	}
	s.disturb(inputs, y)

	var columns []table.Column
	for i, input := range inputs {
		columns = append(columns, table.Column{Name: m.Inputs[i], Values: input})
	}
	return table.New(append(columns, table.Column{Name: "y", Values: y})...)
}

// disturb adds the noise and the outliers.
func (s Synthetic) disturb(inputs [][]float64, y []float64) {
	areClasses := !slices.ContainsFunc(y, func(value float64) bool { return value != 0 && value != 1 })
	span, noisy := cmp.Or(slices.Max(y)-slices.Min(y), 1), [][]float64{y}
	if areClasses {
		noisy = inputs
	}
	for i, column := range noisy {
		for row, z := range newRandom(s.Seed, forData, 2+i).normals(len(y)) {
			column[row] += float64(s.Noise * z)
		}
	}
	r := newRandom(s.Seed, forData, 1)
	for row := range y[:int(math.Round(s.Outliers*float64(len(y))))] { // the rows are in no order
		if leap := r.Between(-1, 1); areClasses {
			y[row] = 1 - y[row]
		} else {
			y[row] += float64(span * (leap + math.Copysign(0.5, leap)))
		}
	}
}
