// Package word2vec learns word vectors from a text by skip-gram: stochastic gradient descent on how
// well a word's vector predicts the words around it.
//
// Sums of products here round each product, with float64(), so that a run gives the same bits everywhere.
package word2vec

import (
	"cmp"
	"math"

	"downhill/core/words"
)

// Limits. Together they keep a run well inside the memory that WebAssembly can address.
const (
	MaxBytes        = 50_000_000
	MaxTokens       = 10_000_000
	MaxSpellings    = 1_000_000  // different tokens in a text
	MaxNumbers      = 10_000_000 // words times dimensions
	MaxSoftmaxWords = 2000

	MaxDimensions = 1000
	MaxWindow     = 50
	MaxNegatives  = 50
	MaxEpochs     = 10_000
	MaxSeed       = math.MaxUint32
	MaxShown      = 200
)

// Settings decide a run, given its text. A zero stands for the usual value.
type Settings struct {
	Dimensions   int     `json:"dimensions,omitempty"`
	Window       int     `json:"window,omitempty"` // words on each side
	Negatives    int     `json:"negatives,omitempty"`
	Softmax      bool    `json:"softmax,omitempty"` // over the whole vocabulary, in place of negatives
	MinCount     int     `json:"minCount,omitempty"`
	Subsample    float64 `json:"subsample,omitempty"` // the frequency above which words are thinned; 0 keeps all
	Epochs       int     `json:"epochs,omitempty"`
	LearningRate float64 `json:"learningRate,omitempty"`
	Schedule     string  `json:"schedule,omitempty"` // a name in Schedules, or a formula
	Seed         int     `json:"seed,omitempty"`
}

// Spec is word2vec's part of a scene. Its text and its lists are never altered, only replaced.
type Spec struct {
	Text *string `json:"text,omitempty"` // or else the built-in corpus
	Name string  `json:"name,omitempty"` // of the file that Text was read from
	Settings

	Word    string   `json:"word,omitempty"`    // the one selected
	Analogy []string `json:"analogy,omitempty"` // a is to b as c is to what? A fourth is the answer wanted.
	Words   []string `json:"words,omitempty"`   // those on the map
}

// Filled gives the usual values for a text of so many bytes. A large one can spare its rare words,
// and needs fewer epochs and a gentler rate.
func (s Settings) Filled(bytes int) Settings {
	minCount, rate, epochs := 1, 0.1, min(max(2_500_000/max(bytes, 1), 5), 100)
	if bytes > 500_000 {
		minCount, rate = 5, 0.025
	}
	s.Dimensions, s.Window, s.Negatives = cmp.Or(s.Dimensions, 16), cmp.Or(s.Window, 3), cmp.Or(s.Negatives, 5)
	s.MinCount, s.Epochs = cmp.Or(s.MinCount, minCount), cmp.Or(s.Epochs, epochs)
	s.LearningRate, s.Schedule = cmp.Or(s.LearningRate, rate), cmp.Or(s.Schedule, linear)
	return s
}

// Check refuses settings that are past a limit, or that make no sense.
func (s Settings) Check() error {
	for _, field := range []struct {
		name               string
		value, least, most int
	}{
		{"dimensions", s.Dimensions, 1, MaxDimensions}, {"window", s.Window, 1, MaxWindow}, {"negatives", s.Negatives, 1, MaxNegatives},
		{"minCount", s.MinCount, 1, MaxTokens}, {"epochs", s.Epochs, 1, MaxEpochs}, {"seed", s.Seed, 0, MaxSeed},
	} {
		if field.value < 0 || field.value > field.most {
			return words.In(field.name, words.Say("It must be a whole number from %v to %v.", field.least, field.most))
		}
	}
	switch {
	case !(s.Subsample >= 0 && s.Subsample <= 1):
		return words.In("subsample", words.Say("It must be a frequency from 0 to 1, such as 0.001. With 0, every word is kept."))
	case !(s.LearningRate >= 0 && s.LearningRate <= math.MaxFloat64):
		return words.In("learningRate", words.Say("It must be a number above 0."))
	}
	_, err := readSchedule(s.Schedule)
	return err
}

// CheckBytes refuses a text that is too large, so that a caller need not load it to find out.
func CheckBytes(size int64) error {
	if size > MaxBytes {
		return words.Say("The text is larger than the limit of %v MB. Use a part of it.", MaxBytes/1_000_000)
	}
	return nil
}
