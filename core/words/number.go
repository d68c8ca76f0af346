package words

import (
	"math"
	"strconv"
	"strings"
)

// Number writes x to four significant digits.
func Number(x float64) string { return Digits(x, 4) }

// Digits writes x to the given number of significant digits, or to all that it has if that is -1.
func Digits(x float64, digits int) string {
	size := math.Abs(x)
	var text string
	switch {
	case math.IsNaN(x):
		return "?"
	case x == 0:
		return "0"
	case math.IsInf(x, 0):
		text = "∞"
	case 1e-4 <= size && size < 1e6:
		if digits > 0 && size < math.Pow10(digits) {
			size, _ = strconv.ParseFloat(strconv.FormatFloat(size, 'g', digits, 64), 64)
		} else if digits > 0 {
			size = math.Round(size)
		}
		text = strconv.FormatFloat(size, 'f', -1, 64)
	default:
		mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(size, 'e', max(digits-1, -1), 64), "e")
		if strings.Contains(mantissa, ".") {
			mantissa = strings.TrimSuffix(strings.TrimRight(mantissa, "0"), ".")
		}
		power, _ := strconv.Atoi(exponent)
		text = mantissa + "e" + strings.Replace(strconv.Itoa(power), "-", "−", 1)
	}
	if x < 0 {
		return "−" + text
	}
	return text
}
