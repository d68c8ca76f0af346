package table

import (
	"bytes"
	"unicode/utf8"
)

// maxUnitBytes keeps phrases that merely start with a number from passing as measurements.
const maxUnitBytes = 8

// affixes is what stands around the digits of a number.
type affixes struct {
	signed, negative, bracketed bool
	currency                    rune
	unit                        []byte
}

func isMinus(r rune) bool { return r == '-' || r == '−' || r == '–' || r == '－' }

func isCurrency(r rune) bool {
	return r == '$' || r >= '¢' && r <= '¥' || r >= '₠' && r <= '⃀' || r == '฿' || r == '￥'
}

// readPrefix returns the text from the first character that cannot come before a number.
func (a *affixes) readPrefix(text []byte) []byte {
	for len(text) > 0 && !isDigit(text[0]) {
		r, size := utf8.DecodeRune(text)
		switch {
		case isSpace(r) || r == '\u200b' || r == '\ufeff':
		case !a.signed && (r == '+' || r == '(' || isMinus(r)):
			a.signed, a.negative, a.bracketed = true, r != '+', r == '('
		case a.currency == 0 && isCurrency(r):
			a.currency = r
		case a.unit == nil && r == utf8.RuneError:
			// A legacy £ or a legacy minus: as a unit, it passes only where the whole column has it.
			a.unit = text[:size]
		case a.unit == nil && currencyCodeLength(text) > 0:
			size = currencyCodeLength(text)
			a.unit = text[:size]
		default:
			return text
		}
		text = text[size:]
	}
	return text
}

func currencyCodeLength(text []byte) int {
	for _, code := range [...]string{"R$", "US$", "A$", "C$", "CHF ", "EUR ", "USD ", "GBP ", "Rs ", "Rs. ", "kr "} {
		if len(text) > len(code) && text[0] == code[0] && string(text[:len(code)]) == code {
			return len(code)
		}
	}
	return 0
}

// readSuffix reports whether all of text can follow a number.
func (a *affixes) readSuffix(text []byte) bool {
	for len(text) > 0 {
		r, size := utf8.DecodeRune(text)
		switch {
		case isSpace(r) || r == '\u200b':
		case a.bracketed && r == ')':
			a.bracketed = false
		case !a.signed && isMinus(r):
			a.signed, a.negative = true, true
		case a.currency == 0 && isCurrency(r):
			a.currency = r
		case a.unit == nil && unitLength(text) > 0 && !isMinus(r):
			size = unitLength(text)
			a.unit = text[:size]
		default:
			return false
		}
		text = text[size:]
	}
	return !a.bracketed
}

// unitLength measures a leading "%", "kg", "°C", "km/h" or "m2".
func unitLength(text []byte) int {
	n := 0
	for n < len(text) {
		b := text[n]
		letter := b|0x20 >= 'a' && b|0x20 <= 'z' || b >= utf8.RuneSelf || b == '%'
		if !letter && (n == 0 || b != '/' && (text[n-1] != 'm' || b != '2' && b != '3')) {
			break
		}
		n++
	}
	// A bare "e" is an exponent that was cut short, and "th" makes an ordinal.
	if unit := text[:n]; n > maxUnitBytes || bytes.EqualFold(unit, []byte("e")) || string(unit) == "th" {
		return 0
	}
	return n
}
