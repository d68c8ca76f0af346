// Package splitmix is the SplitMix64 generator. Any epoch or step can have a stream of its own at no
// cost, and it needs no 128-bit product, which WebAssembly lacks.
package splitmix

// Stream is a place in a sequence of random numbers.
type Stream uint64

const stride = 0x9e3779b97f4a7c15

// New gives each use of a seed its own streams, so that changing one choice leaves the others as they were.
func New(seed, use, index int) Stream {
	s := Stream(seed)
	s = Stream(s.Next() + uint64(use))
	s = Stream(s.Next() + uint64(index))
	return Stream(s.Next())
}

// After returns the stream as it will be after so many draws.
func (s Stream) After(draws int) Stream { return s + Stream(draws)*stride }

// Fill draws many numbers in one call, since calls are dear in WebAssembly.
func (s *Stream) Fill(draws []uint64) {
	state := *s
	for i := range draws {
		state += stride
		z := uint64(state)
		z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
		z = (z ^ z>>27) * 0x94d049bb133111eb
		draws[i] = z ^ z>>31
	}
	*s = state
}

// Next draws one number.
func (s *Stream) Next() uint64 {
	var draw [1]uint64
	s.Fill(draw[:])
	return draw[0]
}

// Between returns a number from low up to high.
func (s *Stream) Between(low, high float64) float64 {
	return low + float64((high-low)*float64(float64(s.Next()>>11)/(1<<53)))
}
