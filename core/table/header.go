package table

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"downhill/core/words"
)

// findHeader fills in the names, and returns the first records of the header and of the data.
func (m *sample) findHeader(l *layout) (top, body int) {
	first := m.firstData()
	// The first rows of data may be faulty, so the header need not be the record just above.
	header := first - 1
	for header >= 0 && !m.isWordy(m.records[header]) && (m.records[header].figures > 0 || len(m.records[header].contents) >= m.width) {
		header--
	}
	if header >= 0 {
		if l.names = m.namesIn(m.records[header], first); l.names != nil {
			return m.joinUpperRow(l, header)
		}
	}
	if m.hasNumbersAsNames(first) {
		l.names = m.strings(m.records[first], m.separator)
		return first, first + 1
	}
	body = first
	for body > header+1 && !m.records[body].afterBlank && len(m.records[body-1].contents) == m.width {
		body--
	}
	if l.names = m.namesInComment(m.records[body]); l.names != nil {
		l.headerLine = m.records[body].line - 1
	} else if header >= 0 && !m.records[header+1].afterBlank {
		l.fault = m.refuseShortHeader(m.records[header], m.records[first])
	}
	return body, body
}

// namesIn gives the names in a record, or nil if they do not fit the data.
func (m *sample) namesIn(r record, first int) []string {
	names := m.strings(r, m.separator)
	if m.separator.isSpaces() {
		if len(names) != m.width {
			names = m.regroupWords(r, names)
		}
		if len(names) > m.width {
			return nil
		}
	}
	switch {
	case len(names) == 1 && m.dataWidth() > 1:
		return nil // a title
	case len(names) == m.width-1 && len(r.contents) < m.width && m.dataWidth() == m.width && m.hasRowNames(first):
		return append([]string{""}, names...) // as R writes it
	case len(names) < m.dataWidth() && len(r.contents) < m.width:
		return nil
	}
	if name := names[0]; len(name) > 1 && name[0] == '#' {
		names[0] = name[1:]
	}
	return names
}

// dataWidth is the width of the data without its trailing separators.
func (m *sample) dataWidth() int {
	width := 0
	for _, r := range m.records {
		if len(r.contents) == m.width && r.figures > 0 {
			width = max(width, r.filled)
		}
	}
	return width
}

// regroupWords finds the names in a header whose words outnumber the columns.
func (m *sample) regroupWords(r record, parts []string) []string {
	if len(parts) == m.width+1 && strings.HasSuffix(parts[0], ":") {
		return parts[1:]
	}
	if wide := m.strings(r, wideSpaces); len(wide) == m.width {
		return wide
	}
	var names []string
	for _, word := range parts {
		if len(names) > 0 && isBracketed(word) {
			names[len(names)-1] += " " + word
		} else {
			names = append(names, word)
		}
	}
	return names
}

// hasRowNames reports whether the first column holds words, quoted cells or a count of the rows.
func (m *sample) hasRowNames(first int) bool {
	if _, cells := m.split(m.records[first], m.separator); cells[0].quoted || !m.numeric[0] {
		return true
	}
	var labels []string
	for _, r := range m.records[first:min(first+10, len(m.records))] {
		labels = append(labels, m.strings(r, m.separator)[0])
	}
	start, ok := countsUp(labels)
	return ok && start <= 1
}

func countsUp(cells []string) (start int, ok bool) {
	for i, text := range cells {
		n, err := strconv.Atoi(text)
		if i == 0 {
			start = n
		}
		if err != nil || n != start+i {
			return 0, false
		}
	}
	return start, len(cells) > 1
}

// joinUpperRow deals with two rows of words above the data: names over units, names over a faulty
// row, or groups over names.
func (m *sample) joinUpperRow(l *layout, header int) (top, body int) {
	lower := m.records[header]
	if header == 0 || lower.afterBlank || !m.isWordy(m.records[header-1]) || m.records[header-1].filled > m.width {
		return header, header + 1
	}
	upper := m.strings(m.records[header-1], m.separator)
	if len(upper) < m.dataWidth() || distinct(upper) < distinct(l.names) || strings.HasSuffix(upper[0], ":") {
		return header, header + 1
	}
	switch {
	case areUnits(l.names):
		for i, unit := range l.names[:min(len(l.names), len(upper))] {
			if unit = strings.Trim(unit, "()[] "); !isMissing([]byte(unit)) {
				upper[i] += " (" + unit + ")"
			}
		}
		l.names = upper
		return header - 1, header + 1
	case distinct(upper) > distinct(l.names) || m.width > 1 && m.inNumericColumns(lower, wording) == 1:
		l.names = upper
		return header - 1, header
	}
	return header, header + 1
}

func distinct(names []string) int {
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == "" })
	slices.Sort(names)
	return len(slices.Compact(names))
}

func areUnits(cells []string) bool {
	balance := 0
	for _, text := range cells {
		if isBracketed(text) || isUnit(text) {
			balance++
		} else if !isMissing([]byte(text)) {
			balance--
		}
	}
	return balance > 0
}

// hasNumbersAsNames recognises a header of years, and the 0, 1, 2, 3 that pandas writes.
func (m *sample) hasNumbersAsNames(first int) bool {
	if first+1 >= len(m.records) {
		return false
	}
	numbers := func(r record) []string {
		return m.strings(r, m.separator)[max(slices.Index(r.contents, figure), 0):]
	}
	r, next := m.records[first], m.records[first+1]
	start, ok := countsUp(numbers(r))
	if r.contents[0] == nothing && next.contents[0] == figure && ok && start == 0 {
		return true
	}
	_, nextCounts := countsUp(numbers(next))
	years := start >= 1800 && start <= 2100 && (r.figures > 2 || r.contents[0] != figure)
	return ok && !nextCounts && (years || start == 0 && r.figures > 3)
}

// startsWithQuotedNames recognises a header by its quotes, above rows whose numbers have none.
func (m *sample) startsWithQuotedNames() bool {
	if len(m.records) < 2 || len(m.records[0].contents) != m.width {
		return false
	}
	s, cells := m.split(m.records[0], m.separator)
	needlessly := false
	for i, c := range cells {
		if !c.quoted {
			return false
		}
		// A spreadsheet quotes a number for its comma, but never pads it.
		text := s.bytes(c)
		needlessly = needlessly || m.records[0].contents[i] != figure || !bytes.ContainsRune(text, ',') || text[0] == ' '
	}
	next := m.records[1]
	_, cells = m.split(next, m.separator)
	isBareValue := func(c cell) bool { return !c.quoted && c.end > c.start && contentOf(s.bytes(c)) != wording }
	return needlessly && len(cells) == m.width && !next.afterBlank && slices.ContainsFunc(cells, isBareValue)
}

// namesInComment reads the "# x y" that NumPy and gnuplot put on the line above the data.
func (m *sample) namesInComment(first record) []string {
	above := bytes.TrimSuffix(bytes.TrimSuffix(m.text[:first.offset], []byte("\n")), []byte("\r"))
	start := bytes.LastIndexAny(above, "\r\n") + 1
	if !bytes.HasPrefix(above[start:], []byte("# ")) {
		return nil
	}
	r := record{offset: start + 2}
	if bytes.HasPrefix(above[start:], []byte("# of ")) {
		r.offset = start
	}
	r.outline(m.split(r, m.separator))
	if r.filled != m.dataWidth() || !m.isWordy(r) {
		return nil
	}
	return m.strings(r, m.separator)
}

// refuseShortHeader catches rows that were cut in the wrong places, as unquoted "1,234" is.
func (m *sample) refuseShortHeader(header, data record) error {
	if m.separator.isSpaces() || header.filled < 2 || header.figures > 0 {
		return nil
	}
	return words.Say("Line %v names %v, but line %v has %v: %v. Give every column a name, and put quotes around values that contain %v. If line %v is a title, leave an empty line below it.",
		header.line, countColumns(header.filled), data.line, countCells(data.filled),
		quote(excerpt(firstLine(m.text[data.offset:]))), m.separator.name(), header.line)
}
