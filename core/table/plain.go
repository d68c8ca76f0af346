package table

import (
	"strconv"
	"unsafe"
)

// powersOfTen holds those that a float64 has exactly.
var powersOfTen = [...]float64{1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11,
	1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22}

// plainNumber is the fast path, for numbers as programs print them. It gives the decimal mark, if
// any, and whether that could also stand between thousands. What it declines may still be a number.
func plainNumber(text []byte) (value float64, mark byte, doubtful, ok bool) {
	start := 0
	if len(text) > 0 && text[0] == '-' {
		start = 1
	}
	var mantissa uint64
	i := start
	for ; i < len(text) && isDigit(text[i]); i++ {
		mantissa = mantissa*10 + uint64(text[i]-'0')
	}
	whole, places := i-start, 0
	if i+1 < len(text) && (text[i] == '.' || text[i] == ',') && isDigit(text[i+1]) {
		mark = text[i]
		for i++; i < len(text) && isDigit(text[i]); i++ {
			mantissa = mantissa*10 + uint64(text[i]-'0')
		}
		places = i - start - whole - 1
	}
	if whole+places == 0 {
		return 0, 0, false, false
	}
	scale := places // the value is mantissa / 10^scale
	if i < len(text) {
		exponent, ok := plainExponent(text[i:])
		if !ok {
			return 0, 0, false, false
		}
		scale -= exponent
	} else {
		doubtful = places == 3 && whole >= 1 && whole <= 3 && text[start] != '0'
	}

	// With both operands exact, a single operation rounds correctly.
	switch {
	case whole+places > 19 || scale >= len(powersOfTen) || -scale >= len(powersOfTen):
	case mantissa <= 1<<53 && scale >= 0:
		value, ok = float64(mantissa)/powersOfTen[scale], true
	case mantissa <= 1<<53:
		value, ok = float64(mantissa)*powersOfTen[-scale], true
	case scale >= 0:
		value, ok = divideLong(mantissa, powersOfTen[scale])
	}
	if !ok && mark != ',' {
		var err error
		value, err = strconv.ParseFloat(unsafe.String(&text[start], len(text)-start), 64)
		ok = err == nil
	}
	if start == 1 {
		value = -value
	}
	return value, mark, doubtful, ok
}

// plainExponent reads all of text as something like "e-05".
func plainExponent(text []byte) (exponent int, ok bool) {
	if len(text) < 2 || len(text) > 5 || text[0]|0x20 != 'e' {
		return 0, false
	}
	digits := text[1:]
	if text[1] == '-' || text[1] == '+' {
		digits = text[2:]
	}
	for _, b := range digits {
		if !isDigit(b) {
			return 0, false
		}
		exponent = exponent*10 + int(b-'0')
	}
	if text[1] == '-' {
		exponent = -exponent
	}
	return exponent, len(digits) > 0
}

// divideLong divides a mantissa of over 53 bits by a power of ten, which covers the 17 to 19 digits
// that programs print. It corrects the rough quotient by its remainder, and gives up near a tie.
func divideLong(mantissa uint64, divisor float64) (float64, bool) {
	high, low := float64(mantissa&^0x7ff), float64(mantissa&0x7ff)
	quotient := high / divisor

	// Dekker's product: quotient*divisor is exactly product+excess. The conversions forbid fusing.
	const halver = 1<<27 + 1
	q, d := float64(quotient*halver), float64(divisor*halver)
	qHigh, dHigh := q-(q-quotient), d-(d-divisor)
	qLow, dLow := quotient-qHigh, divisor-dHigh
	product := float64(quotient * divisor)
	excess := float64(qHigh*dHigh) - product + float64(qHigh*dLow) + float64(qLow*dHigh) + float64(qLow*dLow)

	// The remainder is exact, so the correction is off by two roundings, far less than the margin.
	correction := (high - product - excess + low) / divisor
	const margin = 1.0 / (1 << 40)
	below, above := quotient+float64(correction*(1-margin)), quotient+float64(correction*(1+margin))
	return below, below == above
}
