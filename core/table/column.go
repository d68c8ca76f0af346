package table

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"downhill/core/words"
)

// columnReader turns one column's cells into values.
type columnReader struct {
	values   []float64
	required byte // the decimal mark that the student chose, or 0
	settled  bool // whether the file gives reason for spelling.mark
	assumed  bool // whether custom alone does
	spelling
	tally
}

// spelling is how a column writes its numbers.
type spelling struct {
	mark byte   // the decimal mark by which a cell such as "1,234" is read
	unit string // what every number carries
}

// tally is what one pass has seen in a column.
type tally struct {
	numbers    int
	unreadable sighting

	points, commas, doubts sighting // numbers that prove each decimal mark, and those that could have either
	contrary               sighting // numbers that go against the required mark
	doubtfulMark           byte
	currency               rune

	bare, withUnit int // numbers with no unit, and with firstUnit
	firstUnit      string

	labels       [][]byte // the distinct words so far, while there are at most two and no numbers
	labelsQuoted [2]bool
	unlabelled   bool
	thirdWord    sighting

	missingGaps, wordGaps []gap
}

// isRoutine reports whether a plain number would teach nothing new about the column.
func (c *columnReader) isRoutine(mark byte, doubtful bool) bool {
	switch {
	case c.numbers == 0 || c.unit != "":
		return false
	case doubtful:
		return mark == c.mark && c.doubts.count > 0
	case mark == '.':
		return c.points.count > 0
	}
	return mark == 0 || c.commas.count > 0
}

func (c *columnReader) take(text []byte, quoted bool, row, line int) {
	if n, ok := parseNumber(text); ok {
		c.dropLabels(row)
		if c.admit(n, text, line) {
			c.values[row] = n.valueWith(c.mark)
			c.numbers++
			return
		}
	} else if isMissing(text) {
		if len(c.missingGaps) < maxGaps {
			c.missingGaps = append(c.missingGaps, gap{row: row, line: line, cell: excerpt(bytes.TrimSpace(text))})
		}
		c.values[row] = math.NaN()
		return
	}
	c.unreadable.add(line, text)
	if len(c.wordGaps) < maxGaps {
		c.wordGaps = append(c.wordGaps, gap{row: row, line: line, cell: excerpt(text)})
	}
	c.values[row] = c.label(bytes.TrimSpace(text), quoted, row, line)
}

func (c *columnReader) skip(g gap) {
	c.values[g.row] = math.NaN()
	if len(c.missingGaps) < maxGaps {
		c.missingGaps = append(c.missingGaps, g)
	}
}

// admit reports whether a number is comparable with the rest of the column, and tallies its spelling.
func (c *columnReader) admit(n number, text []byte, line int) bool {
	if len(n.unit) == 0 {
		c.bare++
	} else if c.firstUnit == "" || c.firstUnit == string(n.unit) {
		if c.withUnit++; c.firstUnit == "" {
			c.firstUnit = string(n.unit)
		}
	}
	if c.currency == 0 {
		c.currency = n.currency
	}
	if c.required != 0 && n.mark != 0 && n.mark != c.required {
		c.contrary.add(line, text)
		return false
	}
	if string(n.unit) != c.unit || n.currency != 0 && n.currency != c.currency {
		return false
	}
	switch {
	case n.mark == '.':
		c.points.add(line, text)
	case n.mark == ',':
		c.commas.add(line, text)
	case n.doubt != 0:
		if c.doubts.add(line, text); c.doubts.count == 1 {
			c.doubtfulMark = n.doubt
		} else if n.doubt != c.doubtfulMark {
			c.doubtfulMark = 0
		}
	}
	return true
}

// label gives a word's value: 0 or 1 while the column could be two-valued, and NaN afterwards.
func (c *columnReader) label(word []byte, quoted bool, row, line int) float64 {
	if c.unlabelled {
		return math.NaN()
	}
	for i, label := range c.labels {
		// Legacy letters all fold to the same replacement character.
		if bytes.Equal(label, word) || bytes.EqualFold(label, word) && utf8.Valid(word) {
			return float64(i)
		}
	}
	if len(c.labels) == 2 {
		c.thirdWord.add(line, word)
		c.dropLabels(row)
		return math.NaN()
	}
	c.labelsQuoted[len(c.labels)] = quoted
	c.labels = append(c.labels, word)
	return float64(len(c.labels) - 1)
}

func (c *columnReader) dropLabels(rows int) {
	if !c.unlabelled {
		c.unlabelled, c.labels = true, nil
		blank(c.values[:rows])
	}
}

func blank(values []float64) {
	nan := math.NaN()
	for i := range values {
		values[i] = nan
	}
}

func (c *columnReader) isNumeric() bool { return c.numbers > 0 && c.numbers >= c.unreadable.count }

func (c *columnReader) column(name string, rows int) Column {
	column := Column{Name: name, Values: c.values[:rows:rows], gaps: c.missingGaps}
	if c.isNumeric() {
		column.gaps = slices.Concat(c.missingGaps, c.wordGaps)
		return column
	}
	column.Kind, column.example, column.thirdWord = Text, c.unreadable.text, c.thirdWord
	if len(c.labels) < 2 {
		blank(column.Values)
		return column
	}
	column.Labels = []string{tidy(unescape(c.labels[0], c.labelsQuoted[0])), tidy(unescape(c.labels[1], c.labelsQuoted[1]))}
	if standsForZero(column.Labels[1], column.Labels[0]) {
		slices.Reverse(column.Labels)
		for i, value := range column.Values {
			if !math.IsNaN(value) {
				column.Values[i] = 1 - value
			}
		}
	}
	return column
}

// standsForZero puts a denial first, and otherwise follows the alphabet, so that the order of the
// rows makes no difference.
func standsForZero(label, other string) bool {
	label, other = strings.ToLower(label), strings.ToLower(other)
	if denies(label, other) != denies(other, label) {
		return denies(label, other)
	}
	return label < other
}

func denies(label, other string) bool {
	first, _, _ := strings.Cut(strings.NewReplacer("-", " ", "_", " ").Replace(label), " ")
	return among(first, " no n not non nein nee nej nie нет false rejected bad ") || label == "un"+other || label == "in"+other
}

// notes says what was decided about the column's numbers.
func (c *columnReader) notes(name string) (notes Summary) {
	name = quote(name)
	if c.unit == "%" {
		notes = append(notes, words.Say("In %v, percentages are read as written, so %v is 50.", name, "50%"))
	} else if c.unit != "" {
		notes = append(notes, words.Say("In %v, the numbers are read without their %v.", name, quote(c.unit)))
	}
	if c.points.count > 0 && c.commas.count > 0 {
		notes = append(notes, words.Say("In %v, both decimal marks occur: a point in %v and a comma in %v.", name, c.points.place(), c.commas.place()))
	}
	if c.isAmbiguous() && (c.assumed || c.doubtfulMark != c.mark) {
		notes = append(notes, words.Say("In %v, %v is read as %v. If that is wrong, set the decimal mark to %v.",
			name, c.doubts.place(), readWith(c.doubts.text, c.mark), decimalOf(otherMark(c.mark))))
	}
	return notes
}
