// Package table reads a student's data file into numeric columns, and says in plain words what it
// made of the file.
package table

import (
	"math"
	"slices"

	"downhill/core/numeric"
	"downhill/core/words"
)

// Kind says what a column is good for.
type Kind int

// The kinds of column.
const (
	Numeric Kind = iota // measurements
	Text                // words, dates or nothing at all
	Index               // numbers that only identify the rows
)

func (k Kind) String() string {
	switch k {
	case Text:
		return "text"
	case Index:
		return "index"
	default:
		return "numeric"
	}
}

// Column is a named run of values, with NaN for each missing or unreadable cell.
type Column struct {
	Name   string
	Kind   Kind
	Values []float64
	// Labels holds the words that 0 and 1 stand for in a text column with just two values.
	// Any other text column has no labels, and only NaN as values.
	Labels []string

	example   string   // the first cell of a text column
	thirdWord sighting // what keeps a text column from having labels
	gaps      []gap    // the first few NaNs in a column that came from a file
}

// gap explains a NaN, so that the file itself need not be kept.
type gap struct {
	row, line int
	cell      string
	width     int // the row's count of cells, where that is the fault
}

// Usable reports whether the column has numbers to learn from.
func (c *Column) Usable() bool { return c.Kind != Text || len(c.Labels) == 2 }

// Table is a list of equally long columns with distinct names.
type Table struct {
	Columns []Column
	Unnamed bool // whether the file had no header

	format Summary // how the file was laid out; empty for a table built in code
	notes  Summary // every choice that was made on the student's behalf
}

// New builds a table that shares the columns' values. Blank and repeated names are made distinct.
func New(columns ...Column) (*Table, error) {
	if len(columns) == 0 {
		return nil, words.Say("A table needs at least one column.")
	}
	t := &Table{Columns: slices.Clone(columns)}
	if err := CheckSize(t.Rows(), len(columns)); err != nil {
		return nil, err
	}
	nameColumns(t.Columns)
	for i := range t.Columns {
		c := &t.Columns[i]
		c.gaps = nil // the rows may have been edited since they were read
		if len(c.Values) != t.Rows() {
			return nil, words.Say("Column %v has %v but column %v has %v. Give every column the same number.",
				quote(c.Name), countRows(len(c.Values)), quote(t.Columns[0].Name), t.Rows())
		}
		if err := checkValues(c); err != nil {
			return nil, err
		}
	}
	return t, nil
}

func checkValues(c *Column) error {
	labelled := len(c.Labels) > 0
	if labelled && len(c.Labels) != 2 {
		return words.Say("Column %v must have two labels or none, not %v.", quote(c.Name), len(c.Labels))
	}
	if !labelled && hasFiniteSum(c.Values) {
		return nil
	}
	for row, value := range c.Values {
		if math.IsInf(value, 0) {
			return words.Say("Row %v of column %v is infinite. Use a finite number.", row+1, quote(c.Name))
		}
		if labelled && value != 0 && value != 1 && !math.IsNaN(value) {
			return words.Say("Row %v of column %v is %v. In a column with labels, use 0 or 1.", row+1, quote(c.Name), value)
		}
	}
	return nil
}

// hasFiniteSum rules out NaN and infinity far more quickly than testing each value.
func hasFiniteSum(values []float64) bool {
	sum := 0.0
	for ; len(values) >= 16; values = values[16:] {
		v := (*[16]float64)(values)
		sum += (v[0] + v[1] + v[2] + v[3]) + (v[4] + v[5] + v[6] + v[7]) + ((v[8] + v[9] + v[10] + v[11]) + (v[12] + v[13] + v[14] + v[15]))
	}
	for _, value := range values {
		sum += value
	}
	return numeric.IsFinite(sum)
}

// Rows counts the rows, those with missing cells included.
func (t *Table) Rows() int {
	if len(t.Columns) == 0 {
		return 0
	}
	return len(t.Columns[0].Values)
}

// Names lists the columns' names in order.
func (t *Table) Names() []string { return namesOf(t.Columns) }

func namesOf(columns []Column) []string {
	names := make([]string, len(columns))
	for i := range columns {
		names[i] = columns[i].Name
	}
	return names
}
