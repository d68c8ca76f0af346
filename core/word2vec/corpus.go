package word2vec

import (
	"cmp"
	"slices"
	"strings"

	"downhill/core/descent"
	"downhill/core/words"
)

// Stop stands after each sentence among a corpus's tokens. No window reaches past one.
const Stop = -1

// maxSentence cuts up a text that has no full stops, as word2vec's authors do.
const maxSentence = 1000

// Corpus is a text as numbers. It is never altered.
type Corpus struct {
	Words  []string // the commonest first, and then in order of appearance
	Counts []int
	Tokens []int32 // places in Words, and Stop
	Length int     // the tokens that are words
	Rare   int     // tokens left out, because their words are under the minimum count

	places map[string]int
}

// Read finds the words of a text, and leaves out those that it has fewer than minCount times.
func Read(text string, minCount int, pulse descent.Pulse) (*Corpus, error) {
	if err := CheckBytes(int64(len(text))); err != nil {
		return nil, err
	}
	all, err := scan(text, pulse.Part(0, 0.8))
	if err == nil {
		err = all.fold(pulse.Part(0.8, 1))
	}
	if err != nil {
		return nil, err
	}
	switch {
	case strings.TrimSpace(text) == "":
		return nil, words.Say("The text is empty. Give it some sentences to learn from.")
	case len(all.Words) < 2:
		return nil, words.Say("The text has fewer than two different words. Words must have spaces between them.")
	}
	c := all.without(minCount)
	if len(c.Words) < 2 {
		return nil, words.Say("Fewer than two words occur at least %v times. Lower the minimum count, or use more text.", minCount)
	}
	for i, token := range c.Tokens[1:] {
		if token != Stop && c.Tokens[i] != Stop {
			return c, nil
		}
	}
	return nil, words.Say("No sentence has two words, so no word has a context. A full stop or a new line ends a sentence.")
}

func (c *Corpus) stop() {
	if last := len(c.Tokens) - 1; last >= 0 && c.Tokens[last] != Stop {
		c.Tokens = append(c.Tokens, Stop)
	}
}

// without leaves out the rare words, and sorts the others.
func (c *Corpus) without(minCount int) *Corpus {
	var order []int
	for word, count := range c.Counts {
		if count >= minCount {
			order = append(order, word)
		}
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(c.Counts[b]-c.Counts[a], a-b) })
	kept := &Corpus{places: make(map[string]int, len(order)), Tokens: make([]int32, 0, len(c.Tokens)+len(c.Tokens)/maxSentence)}
	renamed := slices.Repeat([]int32{Stop}, len(c.Words))
	for place, word := range order {
		renamed[word], kept.places[c.Words[word]] = int32(place), place
		kept.Words, kept.Counts, kept.Length = append(kept.Words, c.Words[word]), append(kept.Counts, c.Counts[word]), kept.Length+c.Counts[word]
	}
	sentence := 0
	for _, token := range c.Tokens {
		if token == Stop || sentence == maxSentence {
			kept.stop()
			sentence = 0
		}
		if token != Stop && renamed[token] != Stop {
			kept.Tokens, sentence = append(kept.Tokens, renamed[token]), sentence+1
		}
	}
	kept.Rare = c.Length - kept.Length
	return kept
}

// Place returns that of a word in Words, however it is written.
func (c *Corpus) Place(word string) (place int, found bool) {
	place, found = c.places[Fold(word)]
	return place, found
}

// Find is Place, with an error that offers a word that the vocabulary has.
func (c *Corpus) Find(word string) (int, error) {
	if place, found := c.Place(word); found {
		return place, nil
	}
	const longest, searched = 40, 5000
	word = string([]rune(word)[:min(len([]rune(word)), longest)])
	missing := words.Say("The vocabulary has no word “%v”.", word)
	if nearest := words.Nearest(word, c.Words[:min(len(c.Words), searched)]); nearest != "" {
		missing = missing.Then(words.Say("Did you mean %v?", nearest))
	}
	return 0, missing
}

// FindAll is Find for each of some words.
func (c *Corpus) FindAll(list ...string) (places []int, err error) {
	places = make([]int, len(list))
	for i := 0; i < len(list) && err == nil; i++ {
		places[i], err = c.Find(list[i])
	}
	return places, err
}
