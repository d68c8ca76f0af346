package lab

import (
	"math"

	"downhill/core/basin"
	"downhill/core/descent"
	"downhill/core/palette"
	"downhill/core/picture"
	"downhill/core/splitmix"
)

const raindrops = 5000

var noRain = &picture.Rain{}

func (l *Lab) rain() *picture.Rain {
	if !l.shows("rain") || l.findings.rain == nil {
		return noRain
	}
	return l.findings.rain
}

// makeRain keeps every early step, and fewer as the playback speeds up.
func (l *Lab) makeRain(sub *subject, r *racer, pulse descent.Pulse) error {
	crowd, err := sub.spare("rain", r.engine, r.method).NewCrowd(raindrops, r.method, r.steps, sub.scale, tolerance)
	if err != nil {
		return err
	}
	random := splitmix.New(1, 0, 0)
	for drop := range raindrops {
		for i, value := range sub.plane.Point(random.Between(0, 1), random.Between(0, 1)) {
			crowd.State[i][drop] = value
		}
	}
	rain, point := &picture.Rain{}, make([]float64, len(sub.scale))
	read := func(drop int) []float64 {
		for i := range point {
			point[i] = crowd.State[i][drop]
		}
		return point
	}
	for step := 0; ; {
		places := make([]float32, 2*raindrops)
		for drop := range raindrops {
			u, v := sub.plane.Place(read(drop))
			if places[drop], places[raindrops+drop] = float32(u), float32(v); sub.plane.IsCurve() {
				places[raindrops+drop] = (float32(drop) + 0.5) / raindrops
			}
		}
		rain.Steps, rain.Places = append(rain.Steps, float32(step)), append(rain.Places, places...)
		if step == r.steps || crowd.AllStopped() {
			break
		}
		for next := min(step+1+step/8, r.steps); step < next; step = min(step+63, next) {
			if err := pulse(float64(step) / float64(r.steps)); err != nil {
				return err
			}
			crowd.Roll(min(63, next-step), 7)
		}
	}

	searches := 0
	for drop := range raindrops {
		pit := sub.knownPit(read(drop))
		if pit < 0 && searches < 60 && crowd.Taken[drop] < float64(r.steps) {
			pit, searches = sub.pitNear(point, basin.Near), searches+1
		}
		if rain.Colours = append(rain.Colours, palette.Unsettled); pit >= 0 {
			rain.Colours[drop] = palette.Mark(pit)
		}
	}
	l.findings.rain = rain
	l.retime()
	if l.findings.rainWaits {
		l.findings.rainWaits, l.clock.Rained = false, l.clock.Time
		l.play()
	}
	return nil
}

// knownPit returns the number of a minimum that is already known near a point, or -1.
func (sub *subject) knownPit(at []float64) int {
	for number, pit := range sub.pits {
		near := true
		for i, size := range sub.scale {
			near = near && math.Abs(at[i]-pit.At[i]) <= basin.Near*size
		}
		if near {
			return number
		}
	}
	return -1
}
