package render

import (
	"cmp"
	"errors"
	"image"
	"math"
	"time"

	"downhill/core/words"
)

// Limits of a film.
const (
	MostFrameRate  = 50 // browsers slow a GIF down if it asks for more
	MostFilmPixels = 1_000_000_000
	mostFrames     = MostFilmPixels/(LeastSide*LeastSide) + 1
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
	delay, count := int(math.Round(100/float64(frameRate))), 1
	interval := time.Duration(float64(delay) * speed * float64(time.Second/100))
	for s.rewind(); s.lab.IsPlaying() && count < mostFrames; count++ {
		s.lab.Advance(interval)
	}
	if float64(count)*float64(s.Size.X*s.Size.Y) > MostFilmPixels {
		return nil, 0, words.Say("This film would have %v frames, and more than %v million pixels in all. Give a smaller size, a lower fps or a higher speed.", count, MostFilmPixels/1_000_000)
	}

	easel, sample := s.newEasel(), colourCounts{}
	play := func(wanted func(frame int) bool, take func(*image.RGBA)) error {
		s.rewind()
		for frame := range count {
			if wanted(frame) {
				if err := errors.Join(s.work(s.figures), s.Pulse.Beat(float64(frame)/float64(count))); err != nil {
					return err
				}
				take(easel.paint(s.panels(float64(frame)*interval.Seconds(), true)))
			}
			s.lab.Advance(interval)
		}
		return nil
	}
	defer func() { err = cmp.Or(err, s.pose()) }()
	if err := play(func(frame int) bool { return frame == 0 || frame == count/3 || frame == count-1 }, sample.add); err != nil {
		return nil, 0, err
	}
	reel := newReel(s.Size, sample.palette())
	if err := play(func(int) bool { return true }, func(frame *image.RGBA) { reel.add(frame, delay) }); err != nil {
		return nil, 0, err
	}
	reel.Delay[0] += openingPause
	reel.Delay[len(reel.Delay)-1] += closingPause
	return reel.encode(), len(reel.Image), nil
}

// rewind leaves the lab playing, from the beginning.
func (s *Sheet) rewind() {
	s.seek(0)
	if s.lab.IsPlaying() { // rain has no steps to seek
		s.lab.Advance(time.Hour)
	}
	s.press("play")
}
