package fit

import (
	"math"
	"slices"
)

// Start returns the start that the spec asks for.
func (f *Fit) Start() []float64 { return slices.Clone(f.start) }

func (f *Fit) startKind() string {
	switch kind := nameIn(Starts, f.Spec.StartKind); {
	case kind != "":
		return kind
	case f.Model.Preset == "network":
		return "normal"
	case f.Model.Preset != "" || len(f.Spec.Start) == len(f.Model.Params) || f.isLinear():
		return "zero"
	}
	return "search"
}

// chooseStart settles the start and the problem's coordinates. The start is drawn in those coordinates,
// or in the user's if the scales depend on it.
func (f *Fit) chooseStart() (err error) {
	f.frame = f.plain
	if f.Spec.Scale && (f.Model.Preset != "" || f.isLinear()) {
		f.frame = f.scaledFrame()
	}
	if f.start = f.drawStart(); len(f.Spec.Start) > 0 {
		if f.start, err = f.Model.point(f.Spec.Start, f.ToUser(f.start)); err != nil {
			return err
		}
		f.start = f.FromUser(f.start)
	}
	if f.Spec.Scale && f.frame == f.plain {
		f.frame = f.scaledFrame()
		f.start = f.FromUser(f.start)
	}
	return nil
}

func (f *Fit) drawStart() []float64 {
	r, start := newRandom(f.Spec.Seed, forStart, 0), make([]float64, len(f.Model.Params))
	switch f.startKind() {
	case "uniform":
		for i := range start {
			start[i] = r.Between(-1, 1)
		}
	case "normal":
		spread := 0.05
		if f.Model.Preset == "network" { // small weights would leave every unit on the same straight part of tanh
			spread = 1 / math.Sqrt(float64(len(f.Model.Inputs)))
		}
		for drawn := 0; drawn < len(start); {
			for _, z := range r.normals(len(start) - drawn) {
				if math.Abs(z) <= 2 {
					start[drawn], drawn = spread*z, drawn+1
				}
			}
		}
	case "search":
		return f.searchStart(r)
	}
	return start
}

// searchStart takes the best of many guesses, judged on a sample of the rows. With few parameters
// they cover many orders of magnitude, since a rate or an amplitude may have any.
func (f *Fit) searchStart(r *random) []float64 {
	guesses := make([][]float64, 2048)
	for i := range guesses {
		guess := make([]float64, len(f.Model.Params))
		for j := range guess {
			if guess[j] = r.Between(-1, 1); len(guess) <= 5 && i%4 > 0 {
				guess[j] = math.Ldexp(r.Between(-1, 3), r.below(36)-20)
			}
		}
		if guesses[i] = guess; f.frame == f.plain {
			if given, err := f.Model.point(f.Spec.Start, guess); err == nil {
				guesses[i] = given
			}
		}
	}
	const rows = 128
	best, lowest := guesses[0], math.Inf(1)
	for i, cost := range f.frame.cost.On(f.sample(rows)).Costs(guesses...) {
		if cost < lowest {
			best, lowest = guesses[i], cost
		}
	}
	if f.isLogistic() && lowest < math.Ln2/rows { // it separates the classes, so the largest guess won, and no slope is left there
		return make([]float64, len(best))
	}
	return best
}

// sample lists at most so many of the training rows, chosen by the seed.
func (f *Fit) sample(most int) []int32 {
	rows := f.plain.cost.Rows()
	most = min(most, rows)
	sample := deal(newRandom(f.Spec.Seed, forSample, 0), most, rows-most)[0]
	if f.Training != nil {
		for i, place := range sample {
			sample[i] = f.Training[place]
		}
	}
	return sample
}
