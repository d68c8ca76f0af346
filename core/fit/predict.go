package fit

import (
	"slices"

	"downhill/core/formula"
	"downhill/core/table"
	"downhill/core/words"
)

// Predict applies a model's formula to a table. Each name in it is one of the parameters, or else a column.
func Predict(model string, params map[string]float64, t *table.Table) ([]float64, error) {
	m, known := &Model{}, t.Names()
	for name := range params {
		m.Params = append(m.Params, formula.Canonical(name))
	}
	var err error
	if m.Formula, err = formula.Parse(model, formula.Vocabulary{Known: slices.Concat(known, m.Params), Open: true}); err != nil {
		return nil, words.In("model", err)
	}
	for _, s := range m.Statements { // in the order that they are read, which for a preset is that of its features
		s.Value.Walk(func(e *formula.Expr) {
			if e.Kind == formula.Name && slices.Contains(m.Free, e.Name) && !slices.Contains(m.Params, e.Name) && !slices.Contains(m.Inputs, e.Name) {
				m.Inputs = append(m.Inputs, e.Name)
			}
		})
	}
	if len(m.Inputs) == 0 {
		return nil, words.In("model", words.Say("The model reads no column. Use one of %v in it.", words.List(known)))
	}
	columns, err := findColumns(t, m.Inputs, true)
	if err != nil {
		return nil, err
	}
	point, err := m.point(params, make([]float64, len(m.Params)))
	return m.Predict(point, columns), err
}

// PredictOn applies the model, with parameters in the user's units, to the same features in another table.
func (f *Fit) PredictOn(t *table.Table, params []float64) ([]float64, error) {
	columns, err := findColumns(t, f.FeatureNames(), f.unnamed)
	if err != nil {
		return nil, err
	}
	for _, feature := range f.Data.Features {
		if position, err := t.Find(table.Name(feature.Name)); err == nil && t.Columns[position].Labels != nil && !slices.Equal(t.Columns[position].Labels, feature.Labels) {
			return nil, words.Say("Column %v holds other words than it did in training. Use the same ones.", feature.Name)
		}
	}
	return f.Model.Predict(params, columns), nil
}

// findColumns goes by name. A table without names of its own must have just those columns, in order.
// If byNumber, x or x1, x2 and so on stand for the columns of a table that has no such names.
func findColumns(t *table.Table, names []string, byNumber bool) ([][]float64, error) {
	numbered, headings := numberedInputs(len(names)), t.Names()
	isNumbered := func(name string) bool { return slices.Contains(numbered, name) }
	columns := make([][]float64, len(names))
	for i, name := range names {
		ref, spelt := table.Name(name), slices.IndexFunc(headings, func(column string) bool { return formula.Canonical(column) == name })
		switch fits := len(names) == len(headings); {
		case fits && byNumber && isNumbered(name) && (t.Unnamed || !slices.ContainsFunc(headings, isNumbered)):
			ref = table.Position(slices.Index(numbered, name))
		case fits && t.Unnamed:
			ref = table.Position(i)
		case spelt >= 0:
			ref = table.Position(spelt)
		}
		position, err := t.FindUsable(ref)
		if err != nil {
			return nil, err
		}
		columns[i] = t.Columns[position].Values
	}
	return columns, nil
}
