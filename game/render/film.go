package render

import (
	"math"
	"time"

	"downhill/core/words"
)

// Limits of a film.
const (
	MostFrameRate  = 50 // browsers slow a GIF down if it asks for more
	MostFilmPixels = 1_000_000_000
)

// How long a film rests on its first and last frames, in hundredths of a second.
const (
	openingPause = 60
	closingPause = 250
)

// GIF films the descent from its start, as the lab plays it, and counts the frames.
func (s *Sheet) GIF(frameRate int, speed float64) (file []byte, frames int, err error) {
	switch {
	case frameRate < 1 || frameRate > MostFrameRate:
		return nil, 0, words.In("fps", words.Say("It must be a whole number from %v to %v.", 1, MostFrameRate))
	case !(speed >= 0.1 && speed <= 10):
		return nil, 0, words.In("speed", words.Say("It must be a number from %v to %v.", 0.1, 10))
	}
	s.rewind()
	delay, end := int(math.Round(100/float64(frameRate))), s.lab.Picture().Cue.End
	interval := float64(delay) / 100 * speed
	count := int(math.Ceil(end / interval))
	if float64(count)*float64(s.Size.X*s.Size.Y) > MostFilmPixels {
		return nil, 0, words.Say("This film would have %v frames, and more than %v million pixels in all. Give a smaller size, a lower fps or a higher speed.", count, MostFilmPixels/1_000_000)
	}

	easel, sample := s.newEasel(), colourCounts{}
	for _, at := range []float64{0, end / 3, end} {
		s.rewind()
		s.lab.Advance(duration(at) + time.Millisecond)
		sample.add(easel.paint(s.panels(at, true)))
	}
	reel := newReel(s.Size, sample.palette())
	s.rewind()
	for frame := range count + 1 {
		if err := s.Pulse.Beat(float64(frame) / float64(count+1)); err != nil {
			return nil, 0, err
		}
		reel.add(easel.paint(s.panels(min(float64(frame)*interval, end), true)), delay)
		s.lab.Advance(duration(interval) + time.Nanosecond)
	}
	reel.Delay[0] += openingPause
	reel.Delay[len(reel.Delay)-1] += closingPause
	return reel.encode(), len(reel.Image), nil
}

func duration(seconds float64) time.Duration { return time.Duration(seconds * float64(time.Second)) }

// rewind leaves the lab playing, from the beginning.
func (s *Sheet) rewind() {
	s.seek(0)
	if s.lab.IsPlaying() { // rain has no steps to seek
		s.lab.Advance(time.Hour)
	}
	s.press("play")
}
