package word2vec

import (
	_ "embed" // for the built-in corpus
	"strings"

	"downhill/core/words"
)

// BuiltIn is a small text, model-written so that its words fall into groups and its analogies hold.
// Stored scenes stand on it, so it can never change.
//
//go:embed corpus.txt
var BuiltIn string

// Group is some words of the built-in corpus that belong together. Training is never told of them.
type Group struct {
	Title words.Phrase
	Words []string
}

// Groups lists what the built-in corpus is about.
func Groups() []Group {
	return []Group{
		{words.Say("people"), strings.Fields("king queen prince princess man woman boy girl father mother")},
		{words.Say("places"), strings.Fields("france paris italy rome germany berlin spain madrid")},
		{words.Say("animals"), strings.Fields("dog puppy cat kitten cow calf sheep lamb")},
		{words.Say("food and drink"), strings.Fields("bread cheese rice cake tea coffee milk juice")},
	}
}

// Analogies hold in the built-in corpus. In each, the first is to the second as the third is to the fourth.
func Analogies() (all [][]string) {
	for line := range strings.SplitSeq("man king woman queen, boy prince girl princess, man father woman mother, "+
		"france paris italy rome, germany berlin spain madrid, dog puppy cat kitten, cow calf sheep lamb", ",") {
		all = append(all, strings.Fields(line))
	}
	return all
}

// Source returns the text that a spec learns from.
func (s *Spec) Source() string {
	if s.Text == nil {
		return BuiltIn
	}
	return *s.Text
}
