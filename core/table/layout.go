package table

import (
	"bytes"

	"downhill/core/words"
)

// layout is where the table stands in the file, and how its rows are cut.
type layout struct {
	separator    separator
	names        []string // nil without a header
	headerLine   int
	width        int
	offset, line int // the first row of data
	above        sighting
	fault        error // why the table cannot be read this way
}

// The first sample is small for speed. The second sees past a long preamble.
const smallSample, largeSample = 200, 5000

// findLayout tries each separator on the top of the file, and keeps the one that best explains it.
func findLayout(text []byte, decimal byte, progress *meter) (layout, error) {
	start := splitter{text: text, line: 1}
	candidates := []separator{'\t', ';', '|', ',', spaces, wideSpaces, noSeparator}
	if named, ok := namedSeparator(firstLine(text[:min(len(text), 64)])); ok {
		candidates = []separator{named}
		start.endLine(len(firstLine(text)))
	}
	var best *sample
	var found layout
	for _, size := range []int{smallSample, largeSample} {
		best = nil
		bestScore, tabRows := int64(0), 0
		for _, start.separator = range candidates {
			if err := progress.report(0); err != nil {
				return found, err
			}
			m := takeSample(start, size)
			if len(m.records) == 0 {
				return found, words.Say("The file has no data in it. Choose a file with rows of numbers.")
			}
			if m.separator == '\t' {
				tabRows = m.rows
			}
			if best != nil && m.separator.isSpaces() && (tabRows > 0 && tabRows >= m.rows || best.isEven() && (2*m.rows < len(m.records) || best.startsWithQuotedNames())) {
				continue // the spaces are inside cells
			}
			l := m.layout()
			if score := m.score(l, decimal); best == nil || score > bestScore {
				best, found, bestScore = m, l, score
			}
		}
		if best.whole || best.weight > len(best.records) {
			break
		}
	}
	if best.longLine > 0 {
		return found, longRowError(best.longLine)
	}
	return found, found.fault
}

// namedSeparator reads Excel's "sep=;" line.
func namedSeparator(line []byte) (separator, bool) {
	line = bytes.Trim(line, `"`)
	if len(line) < 5 || line[4] == '"' || !bytes.EqualFold(line[:4], []byte("sep=")) || len(bytes.Trim(line[5:], " ,;\t")) > 0 {
		return 0, false
	}
	return separator(line[4]), true
}

func (m *sample) score(l layout, decimal byte) int64 {
	// A row with numbers outweighs any count of columns, which only decides among tables of words.
	weight := int64(m.weight) * 2 * MaxColumns
	switch {
	case m.weight == 0 && m.separator.isSpaces():
		return 0
	case m.weight == 0:
		return int64(min(l.width, MaxColumns))
	case m.separator == noSeparator && decimal == ',':
		return 4 * weight
	case m.separator == noSeparator:
		return weight // "1,5" is more often two numbers than one
	case l.names != nil:
		return 8 * weight
	default:
		return 2 * weight
	}
}

func (m *sample) layout() layout {
	l := layout{separator: m.separator, width: m.width}
	top, body := 0, 1 // the first records of the header and of the data
	if m.weight == 0 || m.startsWithQuotedNames() {
		l.names = m.strings(m.records[0], m.separator)
	} else {
		top, body = m.findHeader(&l)
	}
	if l.names != nil && l.headerLine == 0 {
		l.headerLine = m.records[top].line
	}
	l.width = max(l.width, len(l.names))
	l.offset = len(m.text)
	if body < len(m.records) {
		l.offset, l.line = m.records[body].offset, m.records[body].line
	}
	for _, r := range m.records[:top] {
		l.above.add(r.line, firstLine(m.text[r.offset:]))
	}
	if l.fault == nil {
		l.fault = m.refuseSecondTable(l, body)
	}
	return l
}

// firstData finds the first record that is surely data. It passes over details such as "Rows,4"
// that happen to have the data's shape but come before the header.
func (m *sample) firstData() int {
	first, seen := -1, 0
	for i, r := range m.records {
		switch {
		case m.isData(r):
			if first < 0 {
				first = i
			}
			if seen++; r.figures > 1 {
				return first
			}
		case first >= 0 && m.isFullHeader(r) && 2*seen <= m.rows && (r.afterBlank || !m.isFullHeader(m.records[max(first-1, 0)])):
			first = -1
		}
	}
	if first >= 0 {
		return first
	}
	for i, r := range m.records {
		if len(r.contents) == m.width && r.figures > 0 {
			return i
		}
	}
	return 0
}

func (m *sample) isFullHeader(r record) bool {
	return m.width > 1 && r.filled == m.width && r.figures == 0 && m.isWordy(r)
}

// refuseSecondTable keeps the rows of two tables from being run together.
func (m *sample) refuseSecondTable(l layout, body int) error {
	for i := body + 1; i+1 < len(m.records); i++ {
		r := m.records[i]
		titled := r.afterBlank || m.records[i-1].filled == 1 && m.records[i-1].figures == 0
		if titled && m.isFullHeader(r) && m.inNumericColumns(r, wording) > 1 && m.isData(m.records[i+1]) {
			if names := m.strings(r, m.separator); list(names).String() != list(l.names).String() {
				return words.Say("A second table starts on line %v, with the columns %v. Keep one table in the file.",
					r.line, list(names))
			}
		}
	}
	return nil
}
