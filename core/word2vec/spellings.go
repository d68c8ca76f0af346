package word2vec

import "math/rand/v2"

// spellings numbers the different tokens of a text, in order of appearance. A map would take several
// times as long in WebAssembly, where the collector must trace its keys and growing hashes them again.
type spellings struct {
	text    string
	seed    uint32 // so that no text is slow every time
	list    []spelling
	buckets []bucket // a power of two of them, at most half in use
}

type spelling struct{ start, end int32 } // in the text

type bucket struct {
	hash   uint32
	number int32 // counted from 1, so that 0 is a free bucket
}

func newSpellings(text string) *spellings {
	return &spellings{text: text, seed: rand.Uint32(), buckets: make([]bucket, 1024)}
}

func (s *spellings) token(number int) string { return s.text[s.list[number].start:s.list[number].end] }

// hash is FNV-1a, with the high bits folded into the low ones that choose a bucket.
func (s *spellings) hash(token string) uint32 {
	hash := s.seed
	for i := range len(token) {
		hash = (hash ^ uint32(token[i])) * 16777619
	}
	return hash ^ hash>>15
}

// number returns that of the token between two places in the text.
func (s *spellings) number(start, end int) (number int, isNew bool) {
	token := s.text[start:end]
	hash, mask := s.hash(token), uint32(len(s.buckets)-1)
	at := hash & mask
	for ; s.buckets[at].number != 0; at = (at + 1) & mask {
		if found := s.buckets[at]; found.hash == hash && s.token(int(found.number-1)) == token {
			return int(found.number - 1), false
		}
	}
	s.list = append(s.list, spelling{int32(start), int32(end)})
	if s.buckets[at] = (bucket{hash, int32(len(s.list))}); 2*len(s.list) > len(s.buckets) {
		s.grow()
	}
	return len(s.list) - 1, true
}

func (s *spellings) grow() {
	old := s.buckets
	s.buckets = make([]bucket, 4*len(old))
	mask := uint32(len(s.buckets) - 1)
	for _, used := range old {
		if used.number == 0 {
			continue
		}
		at := used.hash & mask
		for s.buckets[at].number != 0 {
			at = (at + 1) & mask
		}
		s.buckets[at] = used
	}
}
