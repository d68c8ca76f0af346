// Package sound synthesises the game's sounds, as mono samples from −1 to 1.
package sound

import "math"

// Rate is the number of samples in a second.
const Rate = 32000

// Notes is how many pitches a step can have.
const Notes = 16

// Pitch is a note's frequency. The scale is pentatonic, so that any descent is a tune.
func Pitch(note int) float64 {
	return 196 * math.Exp2(float64(12*(note/5)+[5]int{0, 2, 4, 7, 9}[note%5])/12)
}

// NoteAt is the note for ground of a height from 0 to 1. Low ground gets more of them, since a ball
// spends most of its steps there.
func NoteAt(height float64) int {
	return int(math.Round(math.Sqrt(min(max(height, 0), 1)) * (Notes - 1)))
}

type mix []float32

// chime adds a struck bar: a tone with a fainter overtone that fades faster.
func (m mix) chime(at, pitch, seconds, loudness float64) mix {
	first, count := int(at*Rate), int(seconds*Rate)
	m = append(m, make(mix, max(first+count-len(m), 0))...)
	// Each partial is a damped rotation, which needs no sine for each sample.
	for _, partial := range [2]struct{ multiple, share, fade float64 }{{1, 1, 6}, {4, 0.22, 22}} {
		sin, cos := math.Sincos(2 * math.Pi * pitch * partial.multiple / Rate)
		damping, x, y := math.Exp(-partial.fade/float64(count)), loudness*partial.share, 0.0
		for i := range count {
			x, y = damping*(x*cos-y*sin), damping*(x*sin+y*cos)
			m[first+i] += float32(y * min(float64(i)/60, float64(count-i)/200, 1))
		}
	}
	return m
}

// rush adds a breath of noise that swells and fades.
func (m mix) rush(seconds, loudness float64) mix {
	count := int(seconds * Rate)
	m = append(m, make(mix, max(count-len(m), 0))...)
	random, smooth := uint32(1), 0.0
	for i := range count {
		share := float64(i) / float64(count)
		random = random*1664525 + 1013904223
		smooth += (0.03 + 0.2*share) * (float64(int32(random))/(1<<31) - smooth)
		m[i] += float32(loudness * smooth * 4 * share * (1 - share))
	}
	return m
}

func (m mix) tune(at, gap, seconds, loudness float64, notes ...int) mix {
	for i, note := range notes {
		m = m.chime(at+gap*float64(i), Pitch(note), seconds, loudness)
	}
	return m
}

// Cue is a sound. Those from 0 to Notes−1 are the notes of steps.
type Cue int

// The other cues.
const (
	Tick Cue = Notes + iota
	Swing
	Out
	Drop
	Miss
	Star // the first; the next two follow it
)

// Samples makes the sound.
func (c Cue) Samples() []float32 {
	var m mix
	switch {
	case c < Notes:
		return m.chime(0, Pitch(int(c)), 0.45, 0.16)
	case c == Tick:
		return m.chime(0, 1250, 0.035, 0.06)
	case c == Swing:
		return m.rush(0.14, 0.3).chime(0.1, 620, 0.06, 0.3)
	case c == Out:
		return m.rush(0.45, 0.3).chime(0, 147, 0.3, 0.25).chime(0.14, 104, 0.5, 0.25)
	case c == Drop:
		return m.chime(0, 520, 0.07, 0.25).chime(0.11, 470, 0.07, 0.2).chime(0.19, 430, 0.09, 0.16).tune(0.4, 0.09, 1.4, 0.13, 0, 3, 5, 7, 8, 10)
	case c == Miss:
		return m.tune(0, 0.22, 1, 0.14, 7, 6, 4)
	}
	return m.tune(0, 0.05, 0.9, 0.11, 10+[3]int{0, 2, 3}[c-Star], 15)
}
