package word2vec

import (
	"math"
	"slices"

	"downhill/core/splitmix"
)

// The uses of a seed.
const (
	forStart = iota
	forSubsampling
	forNegatives
)

// stretchTokens is about how many tokens are paired at a time. The rate changes between stretches.
const stretchTokens = 256

// pair is a word and a word of its context, by their places among the corpus's tokens.
type pair struct{ word, context int32 }

// pairing slides the window over a corpus.
type pairing struct {
	*Corpus
	settings  Settings
	stretches []int     // where each begins among the tokens, and where the last ends; they hold whole sentences
	keeps     []float64 // each word's chance of being kept, if some are not

	kept  []int32 // the places in the latest stretch that subsampling has left, its stops among them
	pairs []pair
	draws []uint64
}

func newPairing(c *Corpus, s Settings) *pairing {
	p := &pairing{Corpus: c, settings: s, stretches: []int{0}}
	for at := 0; at < len(c.Tokens); {
		at = min(at+stretchTokens, len(c.Tokens)-1)
		at += slices.Index(c.Tokens[at:], Stop) + 1
		p.stretches = append(p.stretches, at)
	}
	if s.Subsample > 0 {
		for _, count := range c.Counts {
			rarity := s.Subsample * float64(c.Length) / float64(count)
			p.keeps = append(p.keeps, math.Sqrt(rarity)+rarity) // as in word2vec's code; its paper has only the root
		}
	}
	return p
}

// pairUp finds the pairs of one stretch in one epoch.
func (p *pairing) pairUp(epoch, stretch int) {
	first, end := p.stretches[stretch], p.stretches[stretch+1]
	kept := slices.Grow(p.kept[:0], end-first)
	if p.keeps != nil {
		p.draws = slices.Grow(p.draws[:0], end-first)[:end-first]
		stream := splitmix.New(p.settings.Seed, forSubsampling, epoch).After(first)
		stream.Fill(p.draws)
	}
	for i, token := range p.Tokens[first:end] {
		if p.keeps == nil || token == Stop || float64(p.draws[i]>>11)/(1<<53) < p.keeps[token] {
			kept = append(kept, int32(first+i))
		}
	}

	window, count, start := p.settings.Window, 0, 0
	pairs := slices.Grow(p.pairs[:0], 2*window*len(kept))[:2*window*len(kept)]
	for stop, place := range kept {
		if p.Tokens[place] != Stop {
			continue
		}
		sentence := kept[start:stop]
		for i, word := range sentence {
			for _, context := range sentence[max(i-window, 0):min(i+window+1, len(sentence))] {
				if context != word {
					pairs[count] = pair{word, context}
					count++
				}
			}
		}
		start = stop + 1
	}
	p.kept, p.pairs = kept, pairs[:count]
}
