package table

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// CSV writes the table as comma-separated UTF-8 that Read turns back into the same names and bits.
// A missing value is NA, and so is every cell of a text column without labels. Reading it back
// takes at least one number.
func (t *Table) CSV() []byte {
	var text []byte
	// Quotes on every name mark the line as a header even if it looks like data.
	quoteNames := slices.ContainsFunc(t.Columns, func(c Column) bool { return !isPlainWord(c.Name) })
	for i, c := range t.Columns {
		_, namesSeparator := namedSeparator([]byte(c.Name))
		if namesSeparator || strings.Contains(c.Name, ",") && contentOf([]byte(c.Name)) == figure {
			c.Name = " " + c.Name // quotes alone would not mark "sep=;" or "1,5" as a name
		}
		text = append(appendWord(text, c.Name, quoteNames), t.after(i))
	}
	for row := range t.Rows() {
		for i := range t.Columns {
			text = append(t.Columns[i].appendCell(text, row), t.after(i))
		}
	}
	return text
}

func (t *Table) after(column int) byte {
	if column == len(t.Columns)-1 {
		return '\n'
	}
	return ','
}

func (c *Column) appendCell(text []byte, row int) []byte {
	value := c.Values[row]
	switch size := math.Abs(value); {
	case math.IsNaN(value):
		return append(text, "NA"...)
	case len(c.Labels) == 2:
		label := c.Labels[int(value)]
		return appendWord(text, label, !isPlainWord(label))
	case size != 0 && (size < 1e-6 || size >= 1e21):
		return strconv.AppendFloat(text, value, 'e', -1, 64)
	}
	return strconv.AppendFloat(text, value, 'f', -1, 64)
}

func appendWord(text []byte, word string, quoted bool) []byte {
	if quoted {
		word = `"` + strings.ReplaceAll(word, `"`, `""`) + `"`
	}
	return append(text, word...)
}

func isPlainWord(word string) bool {
	for i := range len(word) {
		if b := word[i]; (b|0x20 < 'a' || b|0x20 > 'z') && b != '_' && (i == 0 || !isDigit(b)) {
			return false
		}
	}
	return !isMissing([]byte(word))
}

// Sheet writes rows of text as CSV. The core's download has no room for encoding/csv.
func Sheet(rows [][]string) (text []byte) {
	for _, row := range rows {
		for _, cell := range row {
			text = append(appendWord(text, cell, strings.ContainsAny(cell, "\",\r\n")), ',')
		}
		text[len(text)-1] = '\n'
	}
	return text
}
