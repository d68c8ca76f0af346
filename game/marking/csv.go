package marking

import (
	"slices"
	"strconv"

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
		row := []string{table.TextCell(m.File), table.NameCell(m.Name), strconv.FormatBool(m.Solved), table.TextCell(m.Message.String())}
		if r := m.Round; r != nil {
			row = append(row, strconv.Itoa(r.Score), strconv.Itoa(r.Par), strconv.Itoa(r.Stars), strconv.Itoa(r.Strokes))
		} else if isGame {
			row = append(row, "", "", "", "")
		}
		rows = append(rows, row)
	}
	return table.Sheet(rows)
}
