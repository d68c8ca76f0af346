package table

import (
	"math"
	"slices"

	"downhill/core/words"
)

// Selection is the data for one fit, without any NaN.
// Its values are the table's own when no row was dropped, so copy them before changing them.
type Selection struct {
	Target   Column
	Features []Column
	Rows     int // rows kept
	Dropped  int // rows with a missing or unreadable cell in a chosen column
	Summary  Summary
}

// Select picks the columns to learn from. The zero target is the last numeric column that is not
// among the features. No features means every other numeric column, less any index.
func (t *Table) Select(target Ref, features []Ref) (*Selection, error) {
	return t.selection(target, features, false)
}

// Take is Select for a table that is not needed again. It drops rows in place, and so copies nothing.
func (t *Table) Take(target Ref, features []Ref) (*Selection, error) {
	return t.selection(target, features, true)
}

func (t *Table) selection(target Ref, features []Ref, inPlace bool) (*Selection, error) {
	chosen, err := t.choose(target, features)
	if err != nil {
		return nil, err
	}
	drop, dropped := t.incompleteRows(chosen)
	if t.Rows() == 0 {
		return nil, words.Say("The table has no rows. Add some values for %v.", list(t.Names()))
	}
	reasons := t.explainDropped(chosen, drop, dropped)
	if dropped == t.Rows() {
		return nil, words.Say("No row has a number in every chosen column. Fill in the cells, or choose other columns.\n%v",
			reasons.Phrase())
	}
	columns := make([]Column, len(chosen))
	for i, position := range chosen {
		c := t.Columns[position]
		columns[i] = Column{Name: c.Name, Kind: c.Kind, Labels: c.Labels, Values: c.Values}
	}
	s := &Selection{Target: columns[0], Features: columns[1:], Rows: t.Rows() - dropped, Dropped: dropped}
	s.Summary = append(t.summarise(s, chosen, len(features) == 0), reasons...)
	for i := range columns {
		columns[i].Values = keep(columns[i].Values, drop, dropped, inPlace)
	}
	s.Target = columns[0]
	return s, nil
}

// choose gives the positions of the target and then of the features.
func (t *Table) choose(target Ref, features []Ref) ([]int, error) {
	var chosen []int
	for _, ref := range features {
		position, err := t.FindUsable(ref)
		if err != nil {
			return nil, err
		}
		if slices.Contains(chosen, position) {
			return nil, words.Say("Column %v is among the features twice. List it once.", quote(t.Columns[position].Name))
		}
		chosen = append(chosen, position)
	}
	position, err := t.FindTarget(target, chosen)
	if err != nil {
		return nil, err
	}
	name := quote(t.Columns[position].Name)
	if slices.Contains(chosen, position) {
		return nil, words.Say("Column %v is both the target and a feature. Take it out of the features.", name)
	}
	if len(chosen) == 0 {
		chosen = t.positions(Numeric, position)
	}
	if len(chosen) == 0 {
		chosen = t.positions(Index, position) // a count of the rows is all there is to predict from
	}
	if len(chosen) == 0 {
		return nil, words.Say("There is no numeric column to predict %v from. Add one, or name the features.", name).Then(t.whyText(position))
	}
	return append([]int{position}, chosen...), nil
}

// FindTarget is FindUsable, but chooses a column that is no feature if target is the zero Ref.
func (t *Table) FindTarget(target Ref, features []int) (int, error) {
	if target != (Ref{}) {
		return t.FindUsable(target)
	}
	numeric := t.positions(Numeric, features...)
	// In "hours, passed", the only numeric column is needed as the feature.
	if len(numeric) == 0 || len(numeric) == 1 && len(features) == 0 {
		for _, position := range slices.Backward(t.positions(Text, features...)) {
			if t.Columns[position].Usable() && (len(numeric) == 0 || position > numeric[0]) {
				return position, nil
			}
		}
	}
	if len(numeric) == 0 {
		return 0, words.Say("No numeric column is left to be the target. Add one, or choose fewer features.").Then(t.whyText(features...))
	}
	return numeric[len(numeric)-1], nil
}

// FindUsable is Find for a column that must have numbers.
func (t *Table) FindUsable(ref Ref) (int, error) {
	position, err := t.Find(ref)
	if err == nil && !t.Columns[position].Usable() {
		c := &t.Columns[position]
		err = words.Say("Column %v cannot be used, as it %v. Choose a column of numbers, or one with just two values such as yes and no.",
			quote(c.Name), c.whyUnused()).Then(c.whyUnlabelled())
	}
	return position, err
}

func (t *Table) positions(kind Kind, except ...int) []int {
	var positions []int
	for i := range t.Columns {
		if t.Columns[i].Kind == kind && !slices.Contains(except, i) {
			positions = append(positions, i)
		}
	}
	return positions
}

// incompleteRows marks the rows with a NaN in a chosen column. It gives nil if there are none.
func (t *Table) incompleteRows(chosen []int) (drop []bool, dropped int) {
	for _, position := range chosen {
		if hasFiniteSum(t.Columns[position].Values) {
			continue
		}
		for row, value := range t.Columns[position].Values {
			if !math.IsNaN(value) {
				continue
			}
			if drop == nil {
				drop = make([]bool, t.Rows())
			}
			if !drop[row] {
				drop[row] = true
				dropped++
			}
		}
	}
	return drop, dropped
}

func keep(values []float64, drop []bool, dropped int, inPlace bool) []float64 {
	if dropped == 0 {
		return values
	}
	kept := values[:0]
	if !inPlace {
		kept = make([]float64, 0, len(values)-dropped)
	}
	for row, value := range values {
		if !drop[row] {
			kept = append(kept, value)
		}
	}
	return kept
}
