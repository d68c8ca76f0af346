package table

import (
	"fmt"
	"math"
	"slices"
)

// Summary says what was read, a line for each point. A Selection's summary starts with these lines.
func (t *Table) Summary() []string {
	read := fmt.Sprintf("Read %s and %s%s.", count(t.Rows(), "row"), count(len(t.Columns), "column"), t.format)
	return append([]string{read}, t.notes...)
}

func (t *Table) summarise(s *Selection, chosen []int, byDefault bool) []string {
	lines := append(t.Summary(),
		fmt.Sprintf("Predicting %s from %s, with %s.", quote(s.Target.Name), list(namesOf(s.Features)), count(s.Rows, "row")))
	for _, position := range chosen {
		if c := &t.Columns[position]; len(c.Labels) == 2 {
			lines = append(lines, fmt.Sprintf("In %s, %s is 1 and %s is 0.", quote(c.Name), quote(c.Labels[1]), quote(c.Labels[0])))
		}
	}
	if first := &t.Columns[chosen[1]]; byDefault && len(chosen) > 2 && t.Rows() > 10 && countsRows(first.Values) {
		lines = append(lines, fmt.Sprintf("Column %s goes up by one on each row. If it only numbers the rows, leave it out of the features.",
			quote(first.Name)))
	}
	return append(lines, t.explainLeftOut(chosen)...)
}

func (t *Table) explainLeftOut(chosen []int) []string {
	var lines, unchosen, others []string
	for i := range t.Columns {
		switch c := &t.Columns[i]; {
		case slices.Contains(chosen, i):
		case c.Kind == Numeric:
			unchosen = append(unchosen, c.Name)
		case len(lines) < maxListed:
			lines = append(lines, fmt.Sprintf("Left out %s, which %s.", quote(c.Name), c.whyUnused()))
		default:
			others = append(others, c.Name)
		}
	}
	if len(others) > 0 {
		lines = append(lines, fmt.Sprintf("Left out for such reasons too: %s.", list(others)))
	}
	if len(unchosen) > 0 {
		lines = append(lines, fmt.Sprintf("Left out as not chosen: %s.", list(unchosen)))
	}
	return lines
}

func (c *Column) whyUnused() string {
	switch {
	case c.Kind == Index:
		return "only numbers the rows"
	case len(c.Labels) == 2:
		return fmt.Sprintf("holds the text %s (choose it to use them as 0 and 1)", list(c.Labels))
	case c.example == "":
		return "has no values"
	case isDate(c.example):
		return "holds dates or times such as " + quote(c.example)
	}
	return "holds text such as " + quote(c.example)
}

// whyUnlabelled finds the slip in a column that was meant to hold two values.
func (c *Column) whyUnlabelled() string {
	if c.thirdWord.count == 0 || isDate(c.example) {
		return ""
	}
	return fmt.Sprintf(" This one has a third, %s.", &c.thirdWord)
}

// isDate recognises digits in three groups, or two around a colon.
func isDate(text string) bool {
	groups := 1
	for i := range len(text) {
		switch b := text[i]; {
		case isDigit(b):
		case b == ':' && i > 0:
			return true
		case b == '-' || b == '/' || b == '.':
			groups++
		default:
			return groups == 3 && (b == ' ' || b == 'T')
		}
	}
	return groups == 3
}

// whyText points at a column that the student may have meant to be numeric.
func (t *Table) whyText(except ...int) string {
	text := t.positions(Text, except...)
	if len(text) == 0 {
		return ""
	}
	c := &t.Columns[text[len(text)-1]]
	return fmt.Sprintf(" Column %s %s.", quote(c.Name), c.whyUnused())
}

func (t *Table) explainDropped(chosen []int, drop []bool, dropped int) []string {
	if dropped == 0 {
		return nil
	}
	heading := fmt.Sprintf("Dropped %s:", count(dropped, "row"))
	if dropped > maxGaps {
		heading = fmt.Sprintf("Dropped %s, of which the first %d are:", count(dropped, "row"), maxGaps)
	}
	lines := []string{heading}
	for row := 0; row < len(drop) && len(lines) <= maxGaps; row++ {
		if drop[row] {
			i := slices.IndexFunc(chosen, func(position int) bool { return math.IsNaN(t.Columns[position].Values[row]) })
			lines = append(lines, t.explainGap(&t.Columns[chosen[i]], row))
		}
	}
	return lines
}

func (t *Table) explainGap(c *Column, row int) string {
	i := slices.IndexFunc(c.gaps, func(g gap) bool { return g.row == row })
	if i < 0 {
		return fmt.Sprintf("Row %d has no value for %s.", row+1, quote(c.Name))
	}
	g := c.gaps[i]
	_, isNumber := parseNumber([]byte(g.cell))
	switch {
	case g.width > 0:
		return fmt.Sprintf("Line %d has %s, but the table has %s.", g.line, count(g.width, "cell"), count(len(t.Columns), "column"))
	case g.cell == "":
		return fmt.Sprintf("Line %d has no value for %s.", g.line, quote(c.Name))
	case isMissing([]byte(g.cell)):
		return fmt.Sprintf("Line %d has no value for %s, only %s.", g.line, quote(c.Name), quote(g.cell))
	case isNumber:
		return fmt.Sprintf("Line %d has %s for %s, with a different unit or decimal mark from the rest.", g.line, quote(g.cell), quote(c.Name))
	}
	return fmt.Sprintf("Line %d has %s for %s, which is not a number.", g.line, quote(g.cell), quote(c.Name))
}
