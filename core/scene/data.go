package scene

import (
	"slices"

	"downhill/core/fit"
	"downhill/core/table"
	"downhill/core/words"
)

// Data is a table, and what to learn from it. The table is the first of these that is given: Table,
// Synthetic, Example.
type Data struct {
	Table     *Table         `json:"table,omitempty"`
	Name      string         `json:"name,omitempty"` // of the file that Table was read from
	Synthetic *fit.Synthetic `json:"synthetic,omitempty"`
	Example   string         `json:"example,omitempty"`
	fit.Spec
}

// Table is CSV text in JSON. It is never altered, only replaced.
type Table struct{ *table.Table }

// MarshalText writes CSV.
func (t Table) MarshalText() ([]byte, error) { return t.CSV(), nil }

// UnmarshalText reads any table that a file could hold.
func (t *Table) UnmarshalText(text []byte) (err error) {
	t.Table, err = table.Read(text, table.Options{})
	return err
}

// Open returns the table.
func (d Data) Open() (*table.Table, error) {
	if d.Table != nil {
		return d.Table.Table, nil
	}
	if d.Synthetic != nil {
		return d.Synthetic.Table()
	}
	example, err := FindExample(d.Example)
	if err != nil {
		return nil, words.In("example", err)
	}
	return table.Read([]byte(example.CSV), table.Options{})
}

// FindExample returns the named table of the lectures. The empty name is the first's.
func FindExample(name string) (fit.Example, error) {
	examples := fit.Examples()
	if i := slices.IndexFunc(examples, func(e fit.Example) bool { return name == "" || e.Name == name }); i >= 0 {
		return examples[i], nil
	}
	var names []string
	for _, e := range examples {
		names = append(names, e.Name)
	}
	return fit.Example{}, words.Say("There is no example %v.", name).Then(words.Suggest(name, names))
}
