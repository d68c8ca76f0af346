package table

import "strings"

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
