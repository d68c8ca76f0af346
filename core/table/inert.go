package table

import (
	"strings"
	"unicode"
)

// Inert puts an apostrophe wherever a spreadsheet would begin to run a text as a formula: at its
// start, and after a semicolon, a tab or a line's end, at which some split a cell despite its quotes.
func Inert(text string) string {
	var inert strings.Builder
	begins := true
	for _, r := range text {
		if begins && strings.ContainsRune("=+-@＝＋－＠", r) {
			inert.WriteByte('\'')
		}
		begins = strings.ContainsRune(";\t\r\n", r) || begins && (r <= ' ' || r == '"')
		inert.WriteRune(r)
	}
	return inert.String()
}

// TextCell keeps a user's text on one line, where neither a spreadsheet nor a terminal obeys it.
func TextCell(cell string) string {
	return Inert(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, cell))
}

// NameCell also guards such as 007 and 1/2, which a spreadsheet would change into a number or a date.
func NameCell(cell string) string {
	if cell = strings.TrimSpace(TextCell(cell)); strings.IndexFunc(cell, unicode.IsDigit) == 0 {
		return "'" + cell
	}
	return cell
}
