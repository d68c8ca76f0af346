package descent

// Pulse is called every few milliseconds of long work with the share done. An error ends the work.
type Pulse func(done float64) error

// Beat calls the pulse, if there is one.
func (p Pulse) Beat(done float64) error {
	if p == nil {
		return nil
	}
	return p(done)
}

// Part returns the pulse of the work between two shares of the whole.
func (p Pulse) Part(first, last float64) Pulse {
	return func(done float64) error { return p.Beat(first + float64(done*(last-first))) }
}

// Nth returns the pulse of one of some equal parts of the work, counted from 0.
func (p Pulse) Nth(i, count int) Pulse {
	return p.Part(float64(i)/float64(count), float64(i+1)/float64(count))
}

// interruption carries a pulse's error out of the work that it ends.
type interruption struct{ err error }

// Watched does work on the problem, and calls pulse between passes over the data and runs of steps.
// An error from pulse ends the work at once.
func (p *Problem) Watched(pulse func() error, work func()) (err error) {
	outer := p.beat
	p.beat = func() {
		if err := pulse(); err != nil {
			panic(interruption{err})
		}
	}
	defer func() {
		p.beat = outer
		switch failure := recover().(type) {
		case nil:
		case interruption:
			err = failure.err
		default:
			panic(failure)
		}
	}()
	work()
	return nil
}
