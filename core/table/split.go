package table

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"strings"

	"downhill/core/words"
)

// separator is the byte between cells, or one of the three constants below.
type separator byte

const (
	spaces      separator = ' '  // any run of spaces and tabs
	wideSpaces  separator = '\v' // two or more spaces, so that a cell may hold single ones
	noSeparator separator = '\n' // one column
)

func (s separator) isSpaces() bool { return s == spaces || s == wideSpaces }

func (s separator) name() words.Phrase {
	switch s {
	case ',':
		return words.Say("commas")
	case ';':
		return words.Say("semicolons")
	case '\t':
		return words.Say("tabs")
	case '|':
		return words.Say("pipes")
	case spaces, wideSpaces:
		return words.Say("spaces")
	default:
		return words.Say("%v", quote(string(rune(s))))
	}
}

// cell is a place in the text, less any quotes and padding. Offsets spare the hot loop from the
// write barriers that slices would need.
type cell struct {
	start, end int
	quoted     bool
}

// splitter cuts text into rows of cells without copying it. It stands in for encoding/csv, which
// allocates for every row and knows neither runs of spaces nor a lone CR.
type splitter struct {
	text      []byte
	separator separator
	offset    int // where the next row starts
	line      int // the line that it starts on
	cells     []cell
}

func isLineEnd(b byte) bool { return b == '\n' || b == '\r' }

func (s *splitter) done() bool { return s.offset >= len(s.text) }

func (s *splitter) bytes(c cell) []byte { return s.text[c.start:c.end] }

func (s *splitter) string(c cell) string { return unescape(s.bytes(c), c.quoted) }

func unescape(text []byte, quoted bool) string {
	if quoted {
		return strings.ReplaceAll(string(text), `""`, `"`)
	}
	return string(text)
}

// next splits one row. The cells are valid until the following call.
func (s *splitter) next() []cell {
	// Cutting the text short bounds the work on a file without line ends.
	text := s.text[:min(len(s.text), s.offset+maxRowBytes+1)]
	i, sep, spaced := s.offset, byte(s.separator), s.separator.isSpaces()
	padding := sep
	if spaced {
		padding = '\n'
	}
	cells := s.cells[:0]
	for {
		for i < len(text) && text[i] <= ' ' && text[i] != padding && !isLineEnd(text[i]) {
			i++
		}
		if spaced && (i == len(text) || isLineEnd(text[i])) {
			break
		}
		c := cell{start: i}
		if i < len(text) && text[i] == '"' {
			c, i = s.quotedCell(text, i)
		}
		if !c.quoted {
			if spaced {
				i = endOfWord(text, i, s.separator)
			} else {
				for i < len(text) && text[i] != sep && (text[i] > '\r' || !isLineEnd(text[i])) {
					i++
				}
			}
			c.end = i
			for c.end > c.start && text[c.end-1] <= ' ' {
				c.end--
			}
		}
		// One cell past the limit is enough to refuse the row.
		if len(cells) <= MaxColumns || c.end > c.start && len(cells) == MaxColumns+1 {
			cells = append(cells, c)
		}
		if i == len(text) || isLineEnd(text[i]) {
			break
		}
		i++
	}
	s.cells = cells
	s.endLine(i)
	return cells
}

func endOfWord(text []byte, i int, sep separator) int {
	for i < len(text) && (text[i] > ' ' || sep == wideSpaces && text[i] == ' ' && i+1 < len(text) && text[i+1] > ' ') {
		i++
	}
	return i
}

// quotedCell reads the cell whose quote opens at open, and says where it stops. A quote that is not
// closed at the end of a cell is an ordinary character, so that it cannot swallow the rows below.
func (s *splitter) quotedCell(text []byte, open int) (c cell, stop int) {
	lines := 0
	for i := open + 1; i < len(text); i++ {
		if b := text[i]; b != '"' {
			if b == '\r' || b == '\n' && text[i-1] != '\r' {
				lines++
			}
			continue
		}
		stop = i + 1
		if stop < len(text) && text[stop] == '"' {
			i++
			continue
		}
		spaced := s.separator.isSpaces()
		for !spaced && stop < len(text) && text[stop] == ' ' {
			stop++
		}
		if stop == len(text) || isLineEnd(text[stop]) || text[stop] == byte(s.separator) || spaced && text[stop] <= ' ' {
			s.line += lines
			return cell{start: open + 1, end: i, quoted: true}, stop
		}
		break
	}
	return cell{start: open}, open
}

func (s *splitter) endLine(i int) {
	if i+1 < len(s.text) && s.text[i] == '\r' && s.text[i+1] == '\n' {
		i++
	}
	s.offset = min(i+1, len(s.text))
	s.line++
}

// skipRemark passes over the next line if it is a comment, a ruled line or a code fence.
func (s *splitter) skipRemark() bool {
	rest := s.text[s.offset:]
	if first := rest[0]; first >= '0' && first <= '9' {
		return false
	}
	if !isComment(rest) && !isRule(rest) {
		return false
	}
	s.endLine(s.offset + len(firstLine(rest)))
	return true
}

// isComment spares "#N/A", "#12" and a column that is called "#".
func isComment(text []byte) bool {
	if len(text) < 3 {
		return false
	}
	switch string(text[:2]) {
	case "# ", "% ", "//", "``", "#\n", "#\r":
		return true
	case "##":
		return text[2] != '#' || len(bytes.Trim(firstLine(text), "# ")) == 0 || bytes.HasPrefix(text, []byte("### "))
	}
	return false
}

func isRule(text []byte) bool {
	ruled := false
	for i, b := range text {
		switch b {
		case '\n', '\r':
			return ruled
		case '-', '=':
			ruled = ruled || i > 1 && text[i-1] == b && text[i-2] == b
		case '|', '+', ':', ' ':
		default:
			return false
		}
	}
	return ruled
}

func firstLine(text []byte) []byte {
	for i, b := range text {
		if isLineEnd(b) {
			return text[:i]
		}
	}
	return text
}

// filled counts the cells up to the last that holds something.
func filled(cells []cell) int {
	n := len(cells)
	for n > 0 && cells[n-1].start == cells[n-1].end {
		n--
	}
	return n
}

// countLines counts the lines that end within text[from:to] and are not empty, eight bytes at a time.
func countLines(text []byte, from, to int) int {
	const ones, low = 0x0101010101010101, 0x7f7f7f7f7f7f7f7f
	lines, afterEnd := 0, uint64(0)
	if from == 0 || isLineEnd(text[from-1]) {
		afterEnd = 0x80
	}
	for ; from+8 <= to; from += 8 {
		word := binary.LittleEndian.Uint64(text[from:])
		lf, cr := word^(ones*'\n'), word^(ones*'\r')
		ends := ^((lf&low + low) | lf | low) | ^((cr&low + low) | cr | low) // the top bit of each line end
		lines += bits.OnesCount64(ends &^ (ends<<8 | afterEnd))
		afterEnd = ends >> 56
	}
	for ; from < to; from++ {
		if isLineEnd(text[from]) && from > 0 && !isLineEnd(text[from-1]) {
			lines++
		}
	}
	return lines
}
