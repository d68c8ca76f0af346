package table

import (
	"bytes"
	"strconv"
	"strings"
	"unicode/utf8"
	"unsafe"
)

// number is a cell that was read as a number.
type number struct {
	value float64
	// mark is the decimal mark that the spelling proves, or 0. Both "1.5" and "1,234,567" prove a point.
	mark byte
	// doubt is the mark in a spelling such as "1,234", which could be either kind. It is read as decimal.
	doubt    byte
	currency rune
	unit     []byte // what follows the number, such as "%" or "kg"
}

// maxNumberBytes is the length of the longest decorated number.
const maxNumberBytes = 64

func isDigit(b byte) bool { return b-'0' <= 9 }

func otherMark(mark byte) byte { return '.' + ',' - mark }

// parseNumber reads a number as people write one, with its signs, grouping and unit.
func parseNumber(text []byte) (n number, ok bool) {
	if value, mark, doubtful, ok := plainNumber(text); ok && doubtful {
		return number{value: value, doubt: mark}, true
	} else if ok || len(text) > maxNumberBytes {
		return number{value: value, mark: mark}, ok
	}
	var buffer [maxNumberBytes]byte
	var around affixes
	rest := around.readPrefix(text)
	spelling, rest := readDigits(buffer[:0], rest)
	if len(spelling) == 0 {
		return n, false
	}
	spelling, ok = n.readMarks(spelling)
	if !ok {
		return n, false
	}
	if length := exponentLength(rest); length > 0 {
		spelling, rest = append(spelling, rest[:length]...), rest[length:]
		if n.doubt != 0 {
			n.mark, n.doubt = n.doubt, 0
		}
	}
	if !around.readSuffix(rest) {
		return n, false
	}
	value, err := strconv.ParseFloat(unsafe.String(&spelling[0], len(spelling)), 64)
	if around.negative {
		value = -value
	}
	n.value, n.currency, n.unit = value, around.currency, around.unit
	return n, err == nil
}

// readDigits appends the leading digits and marks of text in ASCII, with ' for any mark that can
// only stand between thousands.
func readDigits(spelling, text []byte) (_, rest []byte) {
	for len(text) > 0 {
		if b := text[0]; isDigit(b) || b == '.' || b == ',' {
			spelling, text = append(spelling, b), text[1:]
			continue
		}
		r, size := utf8.DecodeRune(text)
		switch {
		case isWideDigit(r):
			spelling = append(spelling, byte(r-'０'+'0'))
		case r == '．':
			spelling = append(spelling, '.')
		// A legacy encoding's no-break space is an unreadable byte.
		case (isSpace(r) || r == '\'' || r == '’' || r == utf8.RuneError) && size < len(text) && isDigit(text[size]):
			spelling = append(spelling, '\'')
		default:
			return spelling, text
		}
		text = text[size:]
	}
	return spelling, text
}

// readMarks works out what the marks in spelling mean, and rewrites it in place for strconv.
func (n *number) readMarks(spelling []byte) ([]byte, bool) {
	first, last, marks := -1, -1, 0
	for i, b := range spelling {
		if !isDigit(b) {
			if marks++; marks == 1 {
				first = i
			}
			last = i
		}
	}
	if marks == 0 || marks == len(spelling) {
		return spelling, marks < len(spelling)
	}
	group, mark := spelling[first], spelling[last]
	whole := spelling
	switch {
	case mark == ',' && last == len(spelling)-1:
		return nil, false // the comma of a list
	case mark != '\'' && marks == 1:
		if isGrouped(spelling, mark) {
			n.doubt = mark
		} else {
			n.mark = mark
		}
		spelling[last] = '.'
		return spelling, true
	case mark != '\'' && mark != group:
		n.mark, whole = mark, spelling[:last]
	case group != '\'':
		n.mark = otherMark(group)
	}
	if !isGrouped(whole, group) {
		return nil, false
	}
	plain := spelling[:0]
	for i, b := range spelling {
		if isDigit(b) {
			plain = append(plain, b)
		} else if i == len(whole) {
			plain = append(plain, '.')
		}
	}
	return plain, true
}

// isGrouped accepts groups of three digits, and India's 12,34,567.
func isGrouped(whole []byte, group byte) bool {
	run, groups := 0, 0
	for _, b := range whole {
		if isDigit(b) {
			run++
			continue
		}
		fits := run == 3 || run == 2 && group == ',' || groups == 0 && run > 0 && run < 3
		if b != group || !fits {
			return false
		}
		run = 0
		groups++
	}
	return run == 3 && whole[0] != '0'
}

func exponentLength(text []byte) int {
	if len(text) < 2 || text[0] != 'e' && text[0] != 'E' {
		return 0
	}
	start := 1
	if text[1] == '-' || text[1] == '+' {
		start = 2
	}
	end := start
	for end < len(text) && isDigit(text[end]) {
		end++
	}
	if end == start {
		return 0
	}
	return end
}

func isWideDigit(r rune) bool { return r >= '０' && r <= '９' }

func isSpace(r rune) bool {
	return r == ' ' || r == '\u00a0' || r == '\u202f' || r == '\u2009' || r == '\u3000'
}

const missingWords = ` na n/a n.a. #n/a <na> nan -nan null none nil missing ? - -- --- – — − . .. ... \n `

// isMissing recognises the usual ways to say that there is no value.
func isMissing(text []byte) bool {
	text = bytes.TrimSpace(text)
	var buffer [10]byte
	if len(text) == 0 || len(text) > len(buffer)-2 {
		return len(text) == 0
	}
	word := append(buffer[:0], ' ')
	for _, b := range text {
		if b == ' ' {
			return false
		}
		if b >= 'A' && b <= 'Z' {
			b += 'a' - 'A'
		}
		word = append(word, b)
	}
	return strings.Contains(missingWords, string(append(word, ' ')))
}
