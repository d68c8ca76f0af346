package table

import (
	"bytes"
	"slices"
)

// content is what a cell holds, as far as the table's layout is concerned.
type content byte

const (
	nothing content = iota
	placeholder
	wording
	figure
)

// record outlines one of the first rows.
type record struct {
	offset, line int
	contents     []content
	filled       int // cells up to the last that holds something
	figures      int
	weight       int // how much the row speaks for its separator
	afterBlank   bool
}

// sample is the top of the file as one separator splits it.
type sample struct {
	longLine  int // the first that passes the limit, and so was cut in two
	text      []byte
	separator separator
	records   []record
	whole     bool // whether it reaches the end of the file

	width   int    // the count of cells in a typical row of data
	rows    int    // records of that width with a number
	weight  int    // their weights, summed
	numeric []bool // the columns in which those mostly hold numbers
}

func takeSample(s splitter, maxRecords int) *sample {
	m := &sample{text: s.text, separator: s.separator}
	afterBlank, size := false, 0
	for !s.done() && len(m.records) < maxRecords && (size < maxRecords*512 || len(m.records) < 5) {
		if s.skipRemark() {
			continue
		}
		r := record{offset: s.offset, line: s.line, afterBlank: afterBlank}
		cells := s.next()
		if s.offset-r.offset > maxRowBytes && m.longLine == 0 {
			m.longLine = r.line
		}
		if afterBlank = filled(cells) == 0; afterBlank {
			continue
		}
		r.outline(&s, cells)
		m.records = append(m.records, r)
		size += s.offset - r.offset
	}
	m.whole = s.done()
	m.findWidth()
	m.findNumericColumns()
	return m
}

func (r *record) outline(s *splitter, cells []cell) {
	r.contents, r.filled = make([]content, len(cells)), filled(cells)
	for i, c := range cells {
		if r.contents[i] = contentOf(s.bytes(c)); r.contents[i] == figure {
			r.figures++
			// Counting bytes favours the separator that leaves numbers whole.
			r.weight += c.end - c.start + 1
		}
	}
	// Spaces also split prose, whose odd numbers should count for little, and a sentence's for nothing.
	if s.separator.isSpaces() && 2*r.figures < len(cells) {
		r.weight = min(r.weight, 1)
		if last := cells[len(cells)-1]; len(cells) > 5 && s.text[last.end-1] == '.' {
			r.weight = 0
		}
	}
}

func contentOf(text []byte) content {
	if len(text) == 0 {
		return nothing
	}
	// "12 kg" is a measurement, but "1st" and "3D" may well be names.
	if n, ok := parseNumber(text); ok && (len(n.unit) == 0 || bytes.ContainsAny(text, " %$\ufffd") || isUnit(string(n.unit))) {
		return figure
	}
	if isMissing(text) {
		return placeholder
	}
	return wording
}

func (m *sample) findWidth() {
	weights := map[int]int{}
	for _, r := range m.records {
		width := len(r.contents)
		if width > 1 || m.separator == noSeparator {
			if weights[width] += r.weight; weights[width] > m.weight {
				m.width, m.weight = width, weights[width]
			}
		}
	}
}

func (m *sample) findNumericColumns() {
	balance, figures := make([]int, m.width), make([]int, m.width)
	for _, r := range m.records {
		if len(r.contents) != m.width || r.figures == 0 {
			continue
		}
		m.rows++
		for i, c := range r.contents {
			switch c {
			case figure:
				figures[i]++
				balance[i]++
			case wording:
				balance[i]--
			}
		}
	}
	m.numeric = make([]bool, m.width)
	for i := range m.numeric {
		m.numeric[i] = figures[i] > 0 && balance[i] >= 0
	}
}

// isEven reports whether every record splits into the same number of cells, and more than one.
func (m *sample) isEven() bool {
	width := len(m.records[0].contents)
	return width > 1 && !slices.ContainsFunc(m.records, func(r record) bool { return len(r.contents) != width })
}

// inNumericColumns counts a record's cells of one content in the columns where numbers belong.
func (m *sample) inNumericColumns(r record, wanted content) int {
	n := 0
	for i, c := range r.contents[:min(len(r.contents), m.width)] {
		if c == wanted && m.numeric[i] {
			n++
		}
	}
	return n
}

// isData reports whether a record is beyond doubt a row of the table.
func (m *sample) isData(r record) bool {
	return len(r.contents) == m.width && m.inNumericColumns(r, figure) > 0 && m.inNumericColumns(r, wording) == 0
}

// isWordy reports whether a record has words where the data has numbers.
func (m *sample) isWordy(r record) bool { return m.inNumericColumns(r, wording) > r.figures }

func (m *sample) split(r record, sep separator) (*splitter, []cell) {
	s := &splitter{text: m.text, separator: sep, offset: r.offset}
	return s, s.next()
}

// strings gives a record's cells, up to the last that holds something.
func (m *sample) strings(r record, sep separator) []string {
	s, cells := m.split(r, sep)
	texts := make([]string, filled(cells))
	for i := range texts {
		texts[i] = s.string(cells[i])
	}
	return texts
}
