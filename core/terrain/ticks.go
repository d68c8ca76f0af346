package terrain

import (
	"math"
	"slices"

	"downhill/core/words"
)

// Tick is a labelled mark a share of the way along an axis.
type Tick struct {
	Share float64
	Label string
}

// Ticks returns round numbers in the interval, about as many as asked for.
func (i Interval) Ticks(about int) []Tick {
	rough := i.Size() / float64(max(about, 1))
	step := math.Pow10(int(math.Floor(math.Log10(rough))))
	for _, lead := range []float64{1, 2, 5, 10} {
		if lead*step*1.42 >= rough {
			step *= lead
			break
		}
	}
	var ticks []Tick
	first := math.Ceil(i[0]/step - 1e-9)
	digits := min(max(int(math.Log10(max(-i[0], i[1])/step))+2, 2), 15)
	for k := 0.0; k < 4*float64(about) && (first+k)*step <= i[1]+step*1e-9; k++ {
		ticks = append(ticks, Tick{i.Share((first + k) * step), words.Digits((first+k)*step, digits)})
	}
	return ticks
}

// Ticks returns round costs at heights that are spread about evenly.
func (s Scale) Ticks(about int) []Tick {
	if s.Bend == 0 {
		return Interval{s.Low, s.High}.Ticks(about)
	}
	var ticks []Tick
	for k := range about + 1 {
		height, slack := float64(k)/float64(about), 0.3/float64(about)
		near := Interval{s.Cost(max(height-slack, 0)), s.Cost(min(height+slack, 1))}
		if k == 0 {
			near[0] -= near.Size() / 20
		}
		for count := 1; count < 8; count++ {
			if round := near.Ticks(count); len(round) > 0 {
				tick := round[(len(round)-1)/2]
				if zero := slices.IndexFunc(round, func(t Tick) bool { return t.Label == "0" }); zero >= 0 {
					tick = round[zero]
				}
				ticks = append(ticks, Tick{max(s.Height(near.At(tick.Share)), 0), tick.Label})
				break
			}
		}
	}
	return ticks
}
