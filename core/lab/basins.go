package lab

import (
	"slices"

	"downhill/core/basin"
	"downhill/core/control"
	"downhill/core/descent"
	"downhill/core/optimizer"
	"downhill/core/palette"
	"downhill/core/picture"
	"downhill/core/sweep"
	"downhill/core/words"
)

// basins is a map with the lab's number for each of its minima.
type basins struct {
	*basin.Map
	pits []int
}

func (sub *subject) basinRequest(r *racer, size int, pulse descent.Pulse) basin.Request {
	request := basin.Request{Plane: sub.plane, Scale: sub.scale, Size: size, Steps: r.steps, Method: r.method, Pulse: pulse}
	if len(r.Update.Rule.Remembered) == 0 {
		request.Round = 3 // finer shades; but with momentum, so short a round would take a turning point for rest
	}
	return request
}

// mapBasins makes a coarse map at once, and then sharper ones.
func (l *Lab) mapBasins(sub *subject, r *racer, pulse descent.Pulse) error {
	const mostSteps = 8e6 // in a map that is followed by one with four times the cells
	for _, size := range []int{32, 96, 256, 512} {
		found, err := basin.Find(sub.spare("basins", r.engine, r.method), sub.basinRequest(r, size, pulse))
		if err != nil {
			return err
		}
		result, work := &basins{Map: found}, 0.0
		for _, m := range found.Minima[:min(len(found.Minima), 500)] {
			result.pits = append(result.pits, sub.number(m.Pit))
		}
		l.findings.basins = result
		for _, steps := range found.Steps {
			work += float64(steps)
		}
		if size == 256 && work > mostSteps {
			break
		}
	}
	return nil
}

func (l *Lab) basins() *basins {
	if !l.shows("basins") {
		return nil
	}
	return l.findings.basins
}

// basinShares maps a minimum's number to its share of the starts.
func (l *Lab) basinShares() map[int]float64 {
	shares := map[int]float64{}
	if b := l.basins(); b != nil {
		for i, pit := range b.pits {
			shares[pit] += b.Minima[i].Share
		}
	}
	return shares
}

// tint gives each start its minimum's colour, the deeper the more steps it takes.
func (l *Lab) tint() *picture.Tint {
	b := l.basins()
	return l.drawn.tint.get(keyOf(b), func() *picture.Tint {
		if b == nil {
			return &picture.Tint{}
		}
		const shades = 32
		var total, reached float32
		for i, label := range b.Labels {
			if label != basin.None {
				total, reached = total+float32(b.Steps[i]), reached+1
			}
		}
		colours := slices.Repeat([]palette.Colour{palette.Hex(0xb9bdc1)}, shades)
		for i := range b.Minima {
			mark := palette.Mark(i)
			if i < len(b.pits) {
				mark = palette.Mark(b.pits[i])
			}
			for shade := range shades {
				colours = append(colours, mark.Mix(palette.White, 0.8-0.7*float64(shade)/shades))
			}
		}
		pixels, perStep := make([]byte, 4*len(b.Labels)), shades/2*reached/max(total, 1)
		for i, label := range b.Labels {
			c := colours[int(label+1)*shades+min(int(float32(b.Steps[i])*perStep), shades-1)]
			pixels[4*i], pixels[4*i+1], pixels[4*i+2], pixels[4*i+3] = c.R, c.G, c.B, 255
		}
		return &picture.Tint{Size: b.Size, Pixels: slices.Repeat(pixels, b.Size*b.Size/len(b.Labels))}
	})
}

func (l *Lab) basinControls() *control.Control {
	if !l.shows("basins") {
		return nil
	}
	about := words.Say("Each start has the colour of the minimum that it reaches, deeper where that takes more steps.").
		Then(words.Say("Ending within %v%% of the view from it counts.", 100*basin.Near))
	if b := l.basins(); b != nil {
		rest := 1.0
		for _, m := range b.Minima {
			rest -= m.Share
		}
		if rest > 1e-9 {
			about = about.Then(words.Say("The grey %v%% reach none.", words.Digits(100*rest, 3)))
		}
	}
	return control.Of(control.Group, "basin-notes", note("basin-about", about),
		control.Of(control.Row, "basin-buttons", button("borders", words.Say("Find fractal borders"), l.findBorders),
			l.progress("borders", words.Say("Searching")), l.progress("basins", words.Say("Mapping"))),
		note("borders-note", l.findings.borders))
}

// findBorders sets the rate at which the basins are most finely mixed.
func (l *Lab) findBorders() error {
	const size, tries = 48, 40
	sub, r := l.subject, *l.racers[l.racer]
	l.jobs.want("borders", new(int), func(pulse descent.Pulse) error {
		best, most := 0.0, 0
		_, highest := r.rates()
		r.steps = min(r.steps, 300)
		for i, rate := range sweep.Rates(r.usualRate, highest/2, tries) {
			r.method.LearningRate = rate
			found, err := basin.Find(sub.spare("borders", r.engine, r.method), sub.basinRequest(&r, size, pulse.Nth(i, tries)))
			if err != nil {
				return err
			}
			borders := 0
			for cell, label := range found.Labels[1:] {
				if before := found.Labels[cell]; (cell+1)%size != 0 && label != before && min(label, before) != basin.None {
					borders++
				}
			}
			if borders > most {
				best, most = rate, borders
			}
		}
		if most == 0 {
			l.findings.borders = words.Say("Borders need two minima at least. Try Himmelblau or the rolling hills.")
			return nil
		}
		l.jobs.afterwards(func() error { return l.adjust(func(m *optimizer.Method) { m.LearningRate = best }) })
		return nil
	})
	return nil
}
