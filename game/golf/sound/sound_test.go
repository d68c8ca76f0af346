package sound_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"downhill/game/golf/sound"
)

func TestPitchFollowsTheCost(t *testing.T) {
	last := 0.0
	for _, height := range []float64{0, 0.05, 0.2, 0.5, 1} {
		samples, rises := sound.Cue(sound.NoteAt(height)).Samples()[sound.Rate/5:][:sound.Rate/5], 0.0
		for i := 1; i < len(samples); i++ {
			if samples[i-1] < 0 && samples[i] >= 0 {
				rises++
			}
		}
		assert.InDelta(t, sound.Pitch(sound.NoteAt(height)), 5*rises, 6)
		assert.Greater(t, rises, last)
		last = rises
	}
}

func TestEveryCueIsAudibleAndNeitherClipsNorClicks(t *testing.T) {
	for cue := range sound.Star + 3 {
		samples := cue.Samples()
		assert.InDelta(t, 0.4, max(slices.Max(samples), -slices.Min(samples)), 0.37, cue)
		assert.InDelta(t, 0, samples[0], 0.001)
		assert.InDelta(t, 0, samples[len(samples)-1], 0.001)
	}
}
