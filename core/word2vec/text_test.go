package word2vec_test

import (
	"errors"
	"maps"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/core/word2vec"
)

func spelt(c *word2vec.Corpus) string {
	var list []string
	for _, token := range c.Tokens {
		if token == word2vec.Stop {
			list = append(list, "|")
		} else {
			list = append(list, c.Words[token])
		}
	}
	return strings.Join(list, " ")
}

func TestWordsAndSentencesInAnyScript(t *testing.T) {
	for text, want := range map[string]string{
		"The cat sat. “The CAT,” she said—twice!":   "the cat sat | the cat she said twice |",
		"don’t re-run 3.14 (don't)\r\n\r\nnew line": "don't re-run 3.14 don't | new line |",
		"Кошка спит. КОШКА ест?":                    "кошка спит | кошка ест |",
		"बिल्ली सोती है। कुत्ता भौंकता है।":         "बिल्ली सोती है | कुत्ता भौंकता है |",
		"أين القطة؟ هي، هنا":                        "أين القطة | هي هنا |",
		"고양이가\u3000잔다":                              "고양이가 잔다 |",
		"ΟΔΟΣ οδος café cafe\u0301":                 "οδος οδος café café |",
		"a - b ... __proto__ <b>":                   "a b | proto <b> |",
	} {
		c, err := word2vec.Read(text, 1, nil)
		require.NoError(t, err, text)
		assert.Equal(t, want, spelt(c))
	}
}

func TestRareWordsGoAndTheCommonestComeFirst(t *testing.T) {
	c, err := word2vec.Read("b x a. y. a z a b c c", 2, nil)
	require.NoError(t, err)
	assert.Equal(t, "b a | a a b c c |", spelt(c))
	assert.Equal(t, []string{"a", "b", "c"}, c.Words)
	assert.Equal(t, []int{3, 2, 2}, c.Counts)
	assert.Equal(t, []int{7, 3}, []int{c.Length, c.Rare})
}

func TestManyWordsAreCountedAsAMapCountsThem(t *testing.T) {
	random, wanted, tokens := rand.New(rand.NewPCG(1, 2)), map[string]int{}, make([]string, 400_000)
	for i := range tokens {
		tokens[i] = strconv.FormatInt(random.Int64N(1<<(1+i%30)), 36)
		wanted[tokens[i]]++
	}
	c, err := word2vec.Read(strings.Join(tokens, " -- "), 1, nil)
	require.NoError(t, err)
	counts := map[string]int{}
	for i, word := range c.Words {
		counts[word] = c.Counts[i]
	}
	assert.True(t, maps.Equal(wanted, counts))
}

func TestBadTextsAndSettingsAreExplained(t *testing.T) {
	var many strings.Builder
	for i := range word2vec.MaxSoftmaxWords * 11 {
		many.WriteString(string(rune(0x4e00+i%200)) + string(rune(0x4e00+i/200)) + " ")
	}
	for _, c := range []struct {
		text string
		s    word2vec.Settings
		want string
	}{
		{" \n", word2vec.Settings{}, "The text is empty."},
		{"?! …", word2vec.Settings{}, "fewer than two different words"},
		{strings.Repeat("猫が寝る。", 100), word2vec.Settings{}, "spaces between them"},
		{"one\ntwo\nthree", word2vec.Settings{}, "No sentence has two words"},
		{"a b a", word2vec.Settings{MinCount: 2}, "Lower the minimum count"},
		{strings.Repeat(" ", word2vec.MaxBytes+1), word2vec.Settings{}, "limit of 50 MB"},
		{many.String(), word2vec.Settings{Softmax: true}, "at most 2000 words"},
		{many.String(), word2vec.Settings{Dimensions: 1000}, "at most 454 dimensions"},
		{"a b", word2vec.Settings{Window: -1}, "window: It must be a whole number from 1 to 50."},
		{"a b", word2vec.Settings{Subsample: 2}, "subsample: "},
		{"a b", word2vec.Settings{Subsample: 1e-300}, "Subsampling left no pairs"},
		{"a b", word2vec.Settings{Schedule: "linaer"}, "Did you mean linear?"},
		{"a b", word2vec.Settings{Schedule: "lr*(3 - t)"}, "In epoch 4 it gives a rate of −0.1."},
		{word2vec.BuiltIn, word2vec.Settings{LearningRate: 5}, "diverged in epoch 1"},
		{word2vec.BuiltIn, word2vec.Settings{LearningRate: 1e300, Softmax: true}, "diverged in epoch 1"},
		{"a b", word2vec.Settings{LearningRate: 1e100, Epochs: 1}, "diverged"},
	} {
		trainer, err := word2vec.Prepare(c.text, c.s, nil)
		if err == nil {
			_, err = trainer.Train(nil)
		}
		assert.ErrorContains(t, err, c.want)
	}
}

func TestDecode(t *testing.T) {
	for _, file := range []string{"é b", "\ufeffé b", "\xff\xfe\xe9\x00 \x00b\x00", "\xfe\xff\x00\xe9\x00 \x00b"} {
		text, err := word2vec.Decode([]byte(file))
		require.NoError(t, err)
		assert.Equal(t, "é b", text)
	}
	for _, file := range []string{"caf\xe9 noir", "PK\x03\x04\x00\x00"} {
		_, err := word2vec.Decode([]byte(file))
		assert.ErrorContains(t, err, "not plain text in UTF-8")
	}
}

func TestAPulseCancels(t *testing.T) {
	stop := errors.New("stop")
	_, err := word2vec.Read("a b", 1, func(float64) error { return stop })
	require.ErrorIs(t, err, stop)
	trainer := prepared(t, word2vec.BuiltIn, word2vec.Settings{})
	_, err = trainer.Train(func(done float64) error {
		if done > 0.01 {
			return stop
		}
		return nil
	})
	require.ErrorIs(t, err, stop)
	assert.Less(t, trainer.Epochs(), 2.0)
}
