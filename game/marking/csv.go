package marking

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"downhill/core/table"
)

// CSV has a row for each mark. Its headings are the same in every language.
func CSV(marks []Mark) []byte {
	rows := [][]string{{"file", "name", "solved", "message"}}
	isGame := slices.ContainsFunc(marks, func(m Mark) bool { return m.Round != nil })
	if isGame {
		rows[0] = append(rows[0], "score", "par", "stars", "strokes")
	}
	for _, m := range marks {
		row := []string{text(m.File), name(m.Name), strconv.FormatBool(m.Solved), text(m.Message.String())}
		if r := m.Round; r != nil {
			row = append(row, strconv.Itoa(r.Score), strconv.Itoa(r.Par), strconv.Itoa(r.Stars), strconv.Itoa(r.Strokes))
		} else if isGame {
			row = append(row, "", "", "", "")
		}
		rows = append(rows, row)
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
