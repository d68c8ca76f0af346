package table

import "math"

// Options adjusts Read. The zero value suits nearly every file.
type Options struct {
	// Decimal is the decimal mark. It is worked out from the file when left empty.
	Decimal Decimal
	// Progress is called every few milliseconds of work with a fraction that rises to 1.
	// An error from it stops the read, and is returned as it is.
	Progress func(fraction float64) error
}

// Read makes a table of a file's bytes, which it neither changes nor keeps.
func Read(data []byte, options Options) (*Table, error) {
	decimal, err := options.Decimal.mark()
	if err != nil {
		return nil, err
	}
	if err := CheckBytes(int64(len(data))); err != nil {
		return nil, err
	}
	r := reader{decimal: decimal, progress: &meter{listener: options.Progress}}
	if r.text, err = decode(data, r.progress); err != nil {
		return nil, err
	}
	if err := refuseBinary(r.text); err != nil {
		return nil, err
	}
	if r.layout, err = findLayout(r.text, decimal, r.progress); err != nil {
		return nil, err
	}
	if err := r.read(); err != nil {
		return nil, err
	}
	t, err := r.table()
	if err != nil {
		return nil, err
	}
	if err := r.progress.report(1); err != nil {
		return nil, err
	}
	return t, nil
}

// reader fills the columns from the rows that the layout points at.
type reader struct {
	layout
	text     []byte
	decimal  byte // the mark that the student chose, or 0
	progress *meter
	columns  []columnReader
	end      int // where the rows of data stop

	rows, endLine           int
	shortRows, prose, total sighting
}

func (r *reader) read() error {
	r.end = findTotals(r.text, r.layout)
	if err := r.allocate(); err != nil {
		return err
	}
	// A trial on the first rows nearly always settles the spellings, so the whole is read just once.
	if err := r.readRows(smallSample); err != nil {
		return err
	}
	r.settleSpellings()
	// The rest of the file can overturn a unit, and the cells which that lets in can overturn a mark.
	for range 3 {
		if err := r.readRows(math.MaxInt); err != nil {
			return err
		}
		if !r.settleSpellings() {
			break
		}
	}
	return nil
}

// allocate sizes the columns once, from a count of the lines.
func (r *reader) allocate() error {
	const step = 16 * bytesPerReport
	lines := 0
	if r.offset < r.end && !isLineEnd(r.text[r.end-1]) {
		lines = 1
	}
	for from := r.offset; from < r.end; from += step {
		to := min(from+step, r.end)
		lines += countLines(r.text, from, to)
		if err := CheckSize(lines, r.width); err != nil {
			return err
		}
		if err := r.progress.report(startOfRows * float64(to) / float64(r.end)); err != nil {
			return err
		}
	}
	r.columns = make([]columnReader, r.width)
	for i := range r.columns {
		r.columns[i] = columnReader{values: make([]float64, lines), spelling: spelling{mark: '.'}, required: r.decimal}
		if err := r.progress.report(0); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) readRows(limit int) error {
	for i := range r.columns {
		r.columns[i].tally = tally{}
	}
	r.rows, r.shortRows, r.prose, r.total = 0, sighting{}, sighting{}, sighting{}
	s := splitter{text: r.text[:r.end], separator: r.separator, offset: r.offset, line: r.line}
	nextReport := s.offset + bytesPerReport
	for !s.done() && r.rows < limit {
		if s.offset >= nextReport {
			nextReport = s.offset + bytesPerReport
			if err := r.progress.report(startOfRows + (1-startOfRows)*float64(s.offset)/float64(r.end)); err != nil {
				return err
			}
		}
		if s.skipRemark() {
			continue
		}
		start, line := s.offset, s.line
		cells := s.next()
		if s.offset-start > maxRowBytes {
			return longRowError(line)
		}
		if filled(cells) > 0 {
			r.readRow(cells, line)
		}
	}
	r.endLine = s.line
	return nil
}

func (r *reader) readRow(cells []cell, line int) {
	if len(cells) != r.width && !r.admitOddRow(cells, line) {
		return
	}
	for i := range r.columns {
		column := &r.columns[i]
		if i >= len(cells) {
			column.take(nil, false, r.rows, line)
			continue
		}
		text := r.text[cells[i].start:cells[i].end]
		// Nearly every cell is a plain number, spelt in a way that the column has already seen.
		if value, mark, doubtful, ok := plainNumber(text); ok && column.isRoutine(mark, doubtful) {
			column.values[r.rows] = value
			column.numbers++
			column.bare++
			continue
		}
		column.take(text, cells[i].quoted, r.rows, line)
		if i == 0 && r.total.count == 0 && hasTotal(text) {
			r.total.add(line, text)
		}
	}
	r.rows++
}

// admitOddRow reports whether the cells of a row of the wrong width can be trusted to be in their
// columns. If not, it deals with the row.
func (r *reader) admitOddRow(cells []cell, line int) bool {
	width, first := filled(cells), r.text[cells[0].start:cells[0].end]
	switch {
	case len(first) > 0 && first[0] == '#' && !isMissing(first),
		r.width > 1 && len(cells) == 1 && contentOf(first) == wording:
		r.prose.add(line, r.text[cells[0].start:cells[width-1].end])
		return false
	// Between spaces, there is no telling which cell is the absent one.
	case width > r.width || width < r.width && r.separator.isSpaces():
		for i := range r.columns {
			r.columns[i].skip(gap{row: r.rows, line: line, width: width})
		}
		r.rows++
		return false
	case len(cells) < r.width && r.isNamed(len(cells)):
		r.shortRows.add(line, r.text[cells[0].start:cells[width-1].end])
	}
	return true
}

func (r *reader) isNamed(column int) bool {
	return r.names == nil || column < len(r.names) && r.names[column] != ""
}
