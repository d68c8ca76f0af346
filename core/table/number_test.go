package table

import (
	"math"
	"math/rand"
	"strconv"
	"testing"
	"testing/quick"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func seeded(runs int) *quick.Config {
	return &quick.Config{MaxCount: runs, Rand: rand.New(rand.NewSource(1))}
}

func TestSpellings(t *testing.T) {
	for text, want := range map[string]float64{
		"+5": 5, ".5": 0.5, "5.": 5, "007": 7, "1E+3": 1000, "1,5e-1": 0.15, "１２.５": 12.5,
		"1,234.5": 1234.5, "1.234,5": 1234.5, "1 234,5": 1234.5, "1’234.5": 1234.5, "12,34,567": 1234567,
		"−5": -5, "5-": -5, "(5)": -5, "-$5": -5, "$-5": -5, "$ (1,000.25)": -1000.25, "R$ 5,25": 5.25, "12 %": 12,
	} {
		n, ok := parseNumber([]byte(text))
		assert.True(t, ok, text)
		assert.Equal(t, want, n.value, text)
	}
	for _, text := range []string{
		"", "-", ".", "$", "5,", "1e", "1e999", "inf", "0x10", "1_000", "--5", "(5", "(-5)", "1-2", "1/2", "<5", "about 5", "5 6",
		"1,23,4", "1.2.3", "1,234,56", "12 34", "0,123,456", "1.234.5,6", "2024-01-02", "31.01.2024", "12:30", "31 Jan 2024",
	} {
		_, ok := parseNumber([]byte(text))
		assert.False(t, ok, text)
	}
}

func agreesWithStrconv(text string) bool {
	want, err := strconv.ParseFloat(text, 64)
	n, ok := parseNumber([]byte(text))
	return ok == (err == nil) && (!ok || math.Float64bits(n.value) == math.Float64bits(want))
}

func TestRoundingOfAnyDigits(t *testing.T) {
	require.NoError(t, quick.Check(func(digits uint64, shift, point uint8, exponent int8) bool {
		text := strconv.FormatUint(digits>>(shift%24), 10)
		at := int(point) % len(text)
		text = text[:at] + "." + text[at:]
		return agreesWithStrconv(text) && agreesWithStrconv("-"+text+"e"+strconv.Itoa(int(exponent/4)))
	}, seeded(100_000)))
}

func TestRoundingAtAndBesideTies(t *testing.T) {
	require.NoError(t, quick.Check(func(bits uint64, places uint8) bool {
		// An odd 54-bit number over a power of two lies halfway between two floats.
		tie, scale := bits>>10|1<<53|1, int(places%4)
		for range scale {
			tie *= 5
		}
		for _, digits := range []uint64{tie - 1, tie, tie + 1} {
			if !agreesWithStrconv(strconv.FormatUint(digits, 10) + "e-" + strconv.Itoa(scale)) {
				return false
			}
		}
		return true
	}, seeded(20_000)))
}
