package fit

import (
	"cmp"
	"slices"
	"strings"

	"downhill/core/formula"
	"downhill/core/table"
	"downhill/core/words"
)

// selector is Table.Select or Table.Take.
type selector func(target table.Ref, features []table.Ref) (*table.Selection, error)

// bind chooses the columns, and reads the model in their terms.
func (f *Fit) bind(t *table.Table, choose selector) (err error) {
	name := nameIn(Models, cmp.Or(f.Spec.Model, "linear"))
	if f.Spec.Degree > 0 && (name == "" || name == "network") {
		return words.In("degree", words.Say("It applies only to linear, polynomial and logistic models."))
	}
	if name == "" {
		return f.bindTyped(t, choose)
	}
	if f.Data, err = choose(f.Spec.Target, f.Spec.Features); err != nil {
		return err
	}
	degree := cmp.Or(f.Spec.Degree, 1)
	if name == "polynomial" {
		degree = cmp.Or(f.Spec.Degree, 2)
	}
	if degree*len(f.Data.Features) > table.MaxColumns {
		return words.In("degree", words.Say("A model can have at most %v weights. Lower the degree, or choose fewer features.", table.MaxColumns))
	}
	if f.Model, err = presetModel(name, degree, f.FeatureNames()); err != nil {
		return words.In("model", err)
	}
	return nil
}

// bindTyped takes as features the columns that the formula names. If it names none, then x, or
// x1, x2 and so on, stand for the chosen features.
func (f *Fit) bindTyped(t *table.Table, choose selector) error {
	parsed, err := formula.Parse(f.Spec.Model, formula.Vocabulary{Known: t.Names(), IgnoreCase: true, Open: true})
	if err != nil {
		return words.In("model", err)
	}
	m, target, features := &Model{Formula: parsed}, f.Spec.Target, f.Spec.Features
	var named []table.Ref
	for position, column := range t.Names() {
		switch name := formula.Canonical(column); {
		case slices.Contains(parsed.Free, name) && !slices.Contains(m.Inputs, name):
			m.Inputs, named = append(m.Inputs, name), append(named, table.Position(position))
			if len(features) > 0 && !slices.ContainsFunc(features, func(r table.Ref) bool { i, err := t.Find(r); return err == nil && i == position }) {
				return words.In("model", words.Say("The model reads the column %v, which is not among the features. Add it to them.", column))
			}
		case name == parsed.Statements[len(parsed.Statements)-1].Name && target == table.Ref{}:
			target = table.Position(position)
		}
	}
	if named != nil {
		features = named
	}
	if f.Data, err = choose(target, features); err != nil {
		return err
	}
	if named == nil {
		m.Inputs = numberedInputs(len(f.Data.Features))
	}
	m.Params = slices.DeleteFunc(slices.Clone(parsed.Free), func(name string) bool { return slices.Contains(m.Inputs, name) })
	switch {
	case len(m.Params) == len(parsed.Free) && isWord(f.Spec.Model):
		return words.In("model", words.Say("This is neither a model's name nor a formula over the columns.").Then(words.Suggest(f.Spec.Model, namesOf(Models))))
	case len(m.Params) == len(parsed.Free):
		return words.In("model", words.Say("The model reads no column. Use one of %v in it.", words.List(f.FeatureNames())))
	case len(m.Params) == 0:
		return words.In("model", words.Say("The model has no parameter to learn. Use a name that is not a column's, such as a or b."))
	}
	for _, name := range m.Params {
		if column := words.Nearest(name, t.Names()); column != "" && len(name) > 3 {
			f.notes = append(f.notes, words.Say("%v is taken as a parameter. If you meant the column, write %v.", name, formula.Quote(column)))
		}
	}
	for _, column := range m.Inputs {
		if letter := strings.ToLower(column); len(m.Inputs) > 1 && len(letter) == 1 && letter != column && !strings.Contains(f.Spec.Model, column) {
			f.notes = append(f.notes, words.Say("%v is taken as the column %v. If you meant a parameter, give it another name.", letter, column))
		}
	}
	f.Model = m
	return nil
}
