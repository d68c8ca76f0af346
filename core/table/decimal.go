package table

import (
	"math"
	"strconv"
	"strings"

	"downhill/core/words"
)

// Decimal names a decimal mark. The marks themselves, "." and ",", are accepted too.
type Decimal string

// The decimal marks.
const (
	DecimalPoint Decimal = "point"
	DecimalComma Decimal = "comma"
)

func (d Decimal) mark() (byte, error) {
	switch d {
	case "":
		return 0, nil
	case DecimalPoint, ".":
		return '.', nil
	case DecimalComma, ",":
		return ',', nil
	}
	return 0, words.Say(`The decimal mark cannot be %v. Use "point" or "comma".`, quote(string(d)))
}

func decimalOf(mark byte) Decimal {
	if mark == ',' {
		return DecimalComma
	}
	return DecimalPoint
}

// AmbiguousError is the refusal to guess what a number such as "1,234" means.
// Reading again with Options.Decimal resolves it.
type AmbiguousError struct {
	Column string
	Line   int
	Value  string
}

func (e *AmbiguousError) Error() string { return e.Phrase().String() }

// Phrase names the value and its two readings.
func (e *AmbiguousError) Phrase() words.Phrase {
	return words.Say("The value %v on line %v, in column %v, could mean two things, and the rest of the file does not settle which. Set the decimal mark to point to read it as %v, or to comma to read it as %v.",
		quote(e.Value), e.Line, quote(e.Column), readWith(e.Value, '.'), readWith(e.Value, ','))
}

// readWith spells out what a doubtful number is under one decimal mark.
func readWith(text string, mark byte) string {
	n, _ := parseNumber([]byte(text))
	return strconv.FormatFloat(n.valueWith(mark), 'f', -1, 64)
}

func (n number) valueWith(mark byte) float64 {
	if n.doubt == 0 || n.doubt == mark {
		return n.value
	}
	return math.Round(n.value * 1000) // exact, as there are three places and at most six digits
}

// provenMark gives the one decimal mark that there is proof of, or 0.
func provenMark(points, commas int) byte {
	switch {
	case points > 0 && commas == 0:
		return '.'
	case commas > 0 && points == 0:
		return ','
	}
	return 0
}

// isAmbiguous reports whether the column has doubtful numbers that its own cells do not explain.
func (c *columnReader) isAmbiguous() bool {
	return c.doubts.count > 0 && c.required == 0 && provenMark(c.points.count, c.commas.count) == 0
}

func (c *columnReader) usesDecimalComma() bool {
	return c.commas.count > 0 || c.doubts.count > 0 && c.mark == ','
}

// settleSpellings chooses each column's unit and decimal mark from the last pass, and reports
// whether that pass therefore read anything wrongly.
func (r *reader) settleSpellings() (changed bool) {
	points, commas := 0, 0
	for i := range r.columns {
		if c := &r.columns[i]; c.isNumeric() {
			points, commas = points+c.points.count, commas+c.commas.count
		}
	}
	for i := range r.columns {
		c := &r.columns[i]
		before := c.spelling
		c.unit = ""
		// Among words or many units, a few cells such as "12A" are codes.
		if c.withUnit > c.bare && 2*c.withUnit >= c.numbers+c.unreadable.count {
			c.unit = c.firstUnit
		}
		c.settleMark(provenMark(points, commas), r.separator)
		changed = changed || c.unit != before.unit || c.mark != before.mark && c.doubts.count > 0
	}
	return changed
}

func (c *columnReader) settleMark(fileMark byte, sep separator) {
	c.settled, c.assumed = true, false
	own := provenMark(c.points.count, c.commas.count)
	switch {
	case c.required != 0:
		c.mark = c.required
	case own != 0:
		c.mark = own
	case c.points.count > 0:
		c.settled = false // the column contradicts itself
	case fileMark != 0:
		c.mark = fileMark
	case c.doubtfulMark == '.' && sep == ',':
		c.mark = '.'
	// Semicolons and tabs come from spreadsheets, which group thousands. Programs do not.
	case c.doubtfulMark == '.' && sep != ';' && sep != '\t',
		// These currencies go with a decimal point, and prices do not have three places.
		c.doubtfulMark == ',' && sep != ';' && strings.ContainsRune("$£¥₹", c.currency):
		c.mark, c.assumed = '.', true
	default:
		c.settled = false
	}
}

// refuseWrongDecimal catches a chosen mark that the file plainly does not use.
func (r *reader) refuseWrongDecimal() error {
	var contrary *sighting
	for i := range r.columns {
		c := &r.columns[i]
		if c.points.count+c.commas.count > 0 {
			return nil
		}
		if contrary == nil && c.contrary.count > 1 && 2*c.contrary.count > c.unreadable.count {
			contrary = &c.contrary
		}
	}
	if contrary == nil {
		return nil
	}
	return words.Say("The decimal mark is set to %v, but the file has numbers such as %v. Set it to %v, or leave it unset.",
		decimalOf(r.decimal), contrary.place(), decimalOf(otherMark(r.decimal)))
}
