package table

import (
	"math"
	"slices"

	"downhill/core/words"
)

// Summary is plain sentences, a line for each point.
type Summary []words.Phrase

// Phrase joins the lines.
func (s Summary) Phrase() words.Phrase {
	return s.join(func(a, b words.Phrase) words.Phrase { return words.Say("%v\n%v", a, b) })
}

func (s Summary) String() string { return s.Phrase().String() }

func (s Summary) join(pair func(a, b words.Phrase) words.Phrase) (joined words.Phrase) {
	for i, line := range s {
		if i > 0 {
			line = pair(joined, line)
		}
		joined = line
	}
	return joined
}

// Summary says what was read. A Selection's summary starts with these lines.
func (t *Table) Summary() Summary {
	columns := append(Summary{countColumns(len(t.Columns))}, t.format...).join(func(a, b words.Phrase) words.Phrase { return words.Say("%v, %v", a, b) })
	return append(Summary{words.Say("Read %v and %v.", countRows(t.Rows()), columns)}, t.notes...)
}

func (t *Table) summarise(s *Selection, chosen []int, byDefault bool) Summary {
	lines := append(t.Summary(),
		words.Say("Predicting %v from %v, with %v.", quote(s.Target.Name), list(namesOf(s.Features)), countRows(s.Rows)))
	for _, position := range chosen {
		if c := &t.Columns[position]; len(c.Labels) == 2 {
			lines = append(lines, words.Say("In %v, %v is 1 and %v is 0.", quote(c.Name), quote(c.Labels[1]), quote(c.Labels[0])))
		}
	}
	if first := &t.Columns[chosen[1]]; byDefault && len(chosen) > 2 && t.Rows() > 10 && countsRows(first.Values) {
		lines = append(lines, words.Say("Column %v goes up by one on each row. If it only numbers the rows, leave it out of the features.",
			quote(first.Name)))
	}
	return append(lines, t.explainLeftOut(chosen)...)
}

func (t *Table) explainLeftOut(chosen []int) Summary {
	var lines Summary
	var unchosen, others []string
	for i := range t.Columns {
		switch c := &t.Columns[i]; {
		case slices.Contains(chosen, i):
		case c.Kind == Numeric:
			unchosen = append(unchosen, c.Name)
		case len(lines) < maxListed:
			lines = append(lines, words.Say("Left out %v, which %v.", quote(c.Name), c.whyUnused()))
		default:
			others = append(others, c.Name)
		}
	}
	if len(others) > 0 {
		lines = append(lines, words.Say("Left out for such reasons too: %v.", list(others)))
	}
	if len(unchosen) > 0 {
		lines = append(lines, words.Say("Left out as not chosen: %v.", list(unchosen)))
	}
	return lines
}

func (c *Column) whyUnused() words.Phrase {
	switch {
	case c.Kind == Index:
		return words.Say("only numbers the rows")
	case len(c.Labels) == 2:
		return words.Say("holds the text %v (choose it to use them as 0 and 1)", list(c.Labels))
	case c.example == "":
		return words.Say("has no values")
	case isDate(c.example):
		return words.Say("holds dates or times such as %v", quote(c.example))
	}
	return words.Say("holds text such as %v", quote(c.example))
}

// whyUnlabelled finds the slip in a column that was meant to hold two values.
func (c *Column) whyUnlabelled() words.Phrase {
	if c.thirdWord.count == 0 || isDate(c.example) {
		return words.Phrase{}
	}
	return words.Say("This one has a third, %v.", c.thirdWord.place())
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
func (t *Table) whyText(except ...int) words.Phrase {
	text := t.positions(Text, except...)
	if len(text) == 0 {
		return words.Phrase{}
	}
	c := &t.Columns[text[len(text)-1]]
	return words.Say("Column %v %v.", quote(c.Name), c.whyUnused())
}

func (t *Table) explainDropped(chosen []int, drop []bool, dropped int) Summary {
	if dropped == 0 {
		return nil
	}
	heading := words.Say("Dropped %v:", countRows(dropped))
	if dropped > maxGaps {
		heading = words.Say("Dropped %v, of which the first %v are:", countRows(dropped), maxGaps)
	}
	lines := Summary{heading}
	for row := 0; row < len(drop) && len(lines) <= maxGaps; row++ {
		if drop[row] {
			i := slices.IndexFunc(chosen, func(position int) bool { return math.IsNaN(t.Columns[position].Values[row]) })
			lines = append(lines, t.explainGap(&t.Columns[chosen[i]], row))
		}
	}
	return lines
}

func (t *Table) explainGap(c *Column, row int) words.Phrase {
	i := slices.IndexFunc(c.gaps, func(g gap) bool { return g.row == row })
	if i < 0 {
		return words.Say("Row %v has no value for %v.", row+1, quote(c.Name))
	}
	g := c.gaps[i]
	_, isNumber := parseNumber([]byte(g.cell))
	switch {
	case g.width > 0:
		return words.Say("Line %v has %v, but the table has %v.", g.line, countCells(g.width), countColumns(len(t.Columns)))
	case g.cell == "":
		return words.Say("Line %v has no value for %v.", g.line, quote(c.Name))
	case isMissing([]byte(g.cell)):
		return words.Say("Line %v has no value for %v, only %v.", g.line, quote(c.Name), quote(g.cell))
	case isNumber:
		return words.Say("Line %v has %v for %v, with a different unit or decimal mark from the rest.", g.line, quote(g.cell), quote(c.Name))
	}
	return words.Say("Line %v has %v for %v, which is not a number.", g.line, quote(g.cell), quote(c.Name))
}
