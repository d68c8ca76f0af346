package marking

import (
	"bytes"
	"encoding/csv"
	"strconv"
	"strings"
	"unicode"

	"downhill/core/table"
)

// CSV has a row for each mark. Its headings are the same in every language.
func CSV(marks []Mark) []byte {
	rows := [][]string{{"file", "name", "solved", "message"}}
	for _, m := range marks {
		rows = append(rows, []string{text(m.File), name(m.Name), strconv.FormatBool(m.Solved), text(m.Message.String())})
	}
	var file bytes.Buffer
	_ = csv.NewWriter(&file).WriteAll(rows) // a buffer takes everything
	return file.Bytes()
}

// text keeps a cell on one line, where neither a spreadsheet nor a terminal obeys it.
func text(cell string) string {
	return table.Inert(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, cell))
}

// name also guards such as 007 and 1/2, which a spreadsheet would change into a number or a date.
func name(cell string) string {
	if cell = strings.TrimSpace(text(cell)); strings.IndexFunc(cell, unicode.IsDigit) == 0 {
		return "'" + cell
	}
	return cell
}
