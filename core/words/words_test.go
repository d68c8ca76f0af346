package words_test

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/core/words"
)

func TestNumber(t *testing.T) {
	for want, x := range map[string]float64{
		"0": math.Copysign(0, -1), "0.1": 0.1, "−2.773": -2.772589, "1235": 1234.56, "123457": 123456.7, "10000": 9999.9,
		"1e6": 1e6, "0.0001": 1e-4, "8.41e−7": 8.41e-7, "1e10": 9.99999e9, "1.798e308": math.MaxFloat64,
		"∞": math.Inf(1), "−∞": math.Inf(-1), "?": math.NaN(),
	} {
		assert.Equal(t, want, words.Number(x))
	}
}

func TestDigitsCanBeReadBack(t *testing.T) {
	back := func(text string) float64 {
		x, err := strconv.ParseFloat(strings.ReplaceAll(text, "−", "-"), 64)
		require.NoError(t, err)
		return x
	}
	r := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		x, digits := math.Ldexp(r.NormFloat64(), r.IntN(80)-40), 1+r.IntN(12)
		require.Equal(t, x, back(words.Digits(x, -1)))
		require.InEpsilon(t, x, back(words.Digits(x, digits)), 5.01*math.Pow10(-digits))
	}
}

func TestPhrases(t *testing.T) {
	var nothing words.Phrase
	phrase := nothing.Then(words.Say("%v is %v.", "100%d", 2.0/3)).Then(nothing).Then(words.Say("Stop."))
	assert.Equal(t, "100%d is 0.6667. Stop.", phrase.String())
	text, err := json.Marshal([]words.Phrase{phrase, nothing})
	require.NoError(t, err)
	assert.JSONEq(t, `["100%d is 0.6667. Stop.", ""]`, string(text))

	inner := &json.SyntaxError{}
	require.ErrorIs(t, words.In("cost", inner), inner)
	require.EqualError(t, words.In("cost", words.Say("No.")), "cost: No.")
	assert.Equal(t, "a, b, c, d, e, f, g, h, i, j, k, l, …", words.List(strings.Split("abcdefghijklm", "")))
}

func TestNearest(t *testing.T) {
	names := []string{"adam", "adamw", "momentum", "x", "größe"}
	for typed, want := range map[string]string{
		"adma": "adam", "ADAMW": "adamw", "momentun": "momentum", "mmentm": "momentum", "X": "x", "gröse": "größe",
		"y": "", "": "", "newton": "", strings.Repeat("a", 1e6): "",
	} {
		assert.Equal(t, want, words.Nearest(typed, names))
	}
	assert.Equal(t, "Choose from adam, adamw.", words.Suggest("lion", names[:2]).String())
}

func TestClipped(t *testing.T) {
	assert.Equal(t, "größe", words.Clipped("größe", 5))
	assert.Equal(t, "grö…", words.Clipped("größe", 4))
}
