package table

import (
	"slices"
	"strings"
	"unicode/utf8"

	"downhill/core/words"
)

// table turns what was read into the result.
func (r *reader) table() (*Table, error) {
	if r.rows == 0 {
		return nil, words.Say("The file has only the line %v and no rows of data. Add rows of numbers below it.",
			quote(strings.Join(r.names, ", ")))
	}
	if err := r.refuseWrongDecimal(); err != nil {
		return nil, err
	}
	t := &Table{Unnamed: r.names == nil}
	var sources []*columnReader
	for i := range r.columns {
		source, name := &r.columns[i], ""
		if i < len(r.names) {
			name = tidy(r.names[i])
		}
		if name == "" && source.numbers == 0 && source.unreadable.count == 0 {
			continue // left by a leading or trailing separator
		}
		column := source.column(name, r.rows)
		if r.names != nil && column.Kind == Numeric && isIndex(name, column.Values, len(t.Columns) == 0) {
			column.Kind = Index
		}
		t.Columns, sources = append(t.Columns, column), append(sources, source)
	}
	if err := refuseWords(t); err != nil {
		return nil, err
	}
	if r.names == nil {
		nameByRole(t.Columns)
	}
	nameColumns(t.Columns)
	r.describe(t)
	for i, source := range sources {
		if t.Columns[i].Kind == Text {
			continue
		}
		if source.isAmbiguous() && !source.settled {
			return nil, &AmbiguousError{Column: t.Columns[i].Name, Line: source.doubts.line, Value: source.doubts.text}
		}
		t.notes = append(t.notes, source.notes(t.Columns[i].Name)...)
		if holdsDayNumbers(&t.Columns[i]) {
			t.notes = append(t.notes, words.Say("Column %v seems to hold dates, which are read as plain numbers.", quote(t.Columns[i].Name)))
		}
	}
	if len(t.notes) > 2*maxListed {
		t.notes = append(t.notes[:2*maxListed], words.Say("Not shown: %v more of this kind.", len(t.notes)-2*maxListed))
	}
	return t, nil
}

// holdsDayNumbers spots dates written as 20240131, or as a spreadsheet's count of days.
func holdsDayNumbers(c *Column) bool {
	return c.Values[0] > 10_000 && slices.ContainsFunc(nameWords(c.Name), func(word string) bool {
		return among(word, " date datum fecha timestamp ")
	})
}

func refuseWords(t *Table) error {
	if len(t.Columns) == 0 {
		return words.Say("Every cell in the file is empty or marked as missing. Choose a file with rows of numbers.")
	}
	if slices.ContainsFunc(t.Columns, func(c Column) bool { return c.Usable() }) {
		return nil
	}
	for _, c := range slices.Backward(t.Columns) {
		if c.example != "" {
			return words.Say("No column of the file holds numbers; one starts with %v. Put one number in each cell, with commas, semicolons, tabs or spaces between the cells.", quote(c.example))
		}
	}
	return nil
}

// describe notes what was decided about the file as a whole.
func (r *reader) describe(t *Table) {
	note := func(p words.Phrase) { t.notes = append(t.notes, p) }
	if r.separator != noSeparator {
		t.format = append(t.format, words.Say("separated by %v", r.separator.name()))
	}
	if slices.ContainsFunc(r.columns, func(c columnReader) bool { return c.isNumeric() && c.usesDecimalComma() }) {
		t.format = append(t.format, words.Say("with decimal commas"))
	}
	if r.names == nil {
		note(words.Say("Found no header, so the columns are called %v.", list(t.Names())))
	} else {
		t.format = append(t.format, words.Say("under the header on line %v", r.headerLine))
	}
	if r.above.count > 0 {
		note(words.Say("Skipped %v above the table, starting with %v.", countOfLines(r.above.count), r.above.place()))
		if r.names == nil && r.separator == ',' && r.width == 2 && r.decimal == 0 && r.columns[0].points.count+r.columns[1].points.count == 0 {
			note(words.Say("If this is one column with decimal commas, set the decimal mark to comma."))
		}
	}
	if r.prose.count > 0 {
		note(words.Say("Skipped %v of text among the rows, starting with %v.", countOfLines(r.prose.count), r.prose.place()))
	}
	if r.end < len(r.text) {
		note(words.Say("Skipped the totals from line %v on: %v.", r.endLine, quote(excerpt(firstLine(r.text[r.end:])))))
	}
	if r.total.count > 0 {
		note(words.Say("Kept the row that starts with %v. If it sums other rows, delete it from the file.", r.total.place()))
	}
	if r.shortRows.count > 0 {
		note(words.Say("Took the last cells as empty in %v with too few, starting with %v.", countRows(r.shortRows.count), r.shortRows.place()))
	}
	if !utf8.Valid(r.text) {
		note(words.Say("The file's encoding is not UTF-8, so some letters show as \ufffd. To see them, save the file as CSV UTF-8."))
	}
}
