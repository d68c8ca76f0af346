package word2vec

import (
	"downhill/core/descent"
	"downhill/core/words"
)

const tokensPerBeat = 8192

// scan takes each spelling for a word of its own, or leaves an empty one if it has no word.
// Folding waits, so that a text is refused soon.
func scan(text string, pulse descent.Pulse) (*Corpus, error) {
	type reading struct{ isWord, ends bool }
	c, known, readings := &Corpus{Tokens: make([]int32, 0, len(text)/5)}, newSpellings(text), []reading{}
	for rest, count := text, 0; rest != ""; count++ {
		if count%tokensPerBeat == 0 {
			if err := pulse.Beat(1 - float64(len(rest))/float64(len(text))); err != nil {
				return nil, err
			}
		}
		var token string
		var newLine bool
		token, newLine, rest = nextToken(rest)
		end := len(text) - len(rest)
		number, isNew := known.number(end-len(token), end)
		if isNew {
			if number == MaxSpellings {
				return nil, words.Say("The text has more than the limit of %v different words. Use a part of it.", MaxSpellings)
			}
			readings = append(readings, reading{len(token) <= maxWordBytes && bare(token) != "", endsSentence(token)})
		}
		if newLine {
			c.stop()
		}
		if readings[number].isWord {
			c.Tokens = append(c.Tokens, int32(number))
			if c.Length++; c.Length > MaxTokens {
				return nil, words.Say("The text has more than the limit of %v words. Use a part of it.", MaxTokens)
			}
		}
		if readings[number].ends {
			c.stop()
		}
	}
	c.stop()
	c.Words = make([]string, len(readings))
	for number, r := range readings {
		if r.isWord {
			c.Words[number] = known.token(number)
		}
	}
	return c, nil
}

// fold makes one word of all its spellings, and counts it.
func (c *Corpus) fold(pulse descent.Pulse) error {
	spellings := c.Words
	places, renamed := make(map[string]int32, len(spellings)), make([]int32, len(spellings))
	c.Words = nil
	for i, spelling := range spellings {
		if i%tokensPerBeat == 0 {
			if err := pulse.Beat(float64(i) / float64(len(spellings))); err != nil {
				return err
			}
		}
		if spelling == "" {
			continue
		}
		word := Fold(spelling)
		place, found := places[word]
		if !found {
			place, c.Words = int32(len(c.Words)), append(c.Words, word)
			places[word] = place
		}
		renamed[i] = place
	}
	c.Counts = make([]int, len(c.Words))
	for i, token := range c.Tokens {
		if token != Stop {
			c.Tokens[i] = renamed[token]
			c.Counts[renamed[token]]++
		}
	}
	return nil
}
