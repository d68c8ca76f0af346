package descent

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"downhill/core/kernel"
	"downhill/core/optimizer"
	"downhill/core/words"
)

// Defaults and limits of a run.
const (
	DefaultTolerance = 1e-6
	DefaultSteps     = 1_000_000 // the cap on a run that goes on until it converges
	MaxSteps         = 1_000_000_000
)

// Pulse is called every few milliseconds of long work with the share done. An error ends the work.
type Pulse func(done float64) error

// Beat calls the pulse, if there is one.
func (p Pulse) Beat(done float64) error {
	if p == nil {
		return nil
	}
	return p(done)
}

// Options say how long to run, and what to keep.
type Options struct {
	Steps      int
	Exactly    bool      // take all the steps, even after converging
	Tolerance  float64   // how near a minimum counts as converged, as a share of a parameter's size
	Scale      []float64 // each parameter's size; by default its value, and at least 1 (see radius)
	KeepMemory bool      // record the rule's remembered values too
	MostRows   int       // of the path, if fewer than MaxPathValues allows
	Terse      bool      // the status is enough, so look for no better rate
	Pulse      Pulse
	// Batches returns a source of data rows for the next steps, from the first step on.
	Batches func() func(steps int) *kernel.Batches
}

// Result is a finished run.
type Result struct {
	Verdict
	Params []float64 // the last at which the cost was finite
	Cost   float64
	Path   Path
}

// Runner runs one recipe on one problem, at any rate and settings.
type Runner struct {
	*Problem
	Update *optimizer.Update
	traces [2]*kernel.Trace // recording the parameters, and the whole state
	swarm  *kernel.Swarm
}

// NewRunner prepares the method's rule and schedule.
func NewRunner(p *Problem, m optimizer.Method) (*Runner, error) {
	if len(p.Params) == 0 {
		return nil, words.Say("This cost has no parameter to change. Use a name such as x in it.")
	}
	recipe, err := m.Recipe()
	if err != nil {
		return nil, err
	}
	update, err := optimizer.NewUpdate(p.Objective, recipe, m.OneByOne)
	return &Runner{Problem: p, Update: update}, err
}

// run is a descent in progress.
type run struct {
	*Runner
	Options
	method  optimizer.Method
	start   []float64
	trace   *kernel.Trace
	batches func(steps int) *kernel.Batches
	state   []float64
	path    Path
	chunk   Path // the latest steps, after the row that they began from
	rest    int  // steps in a chunk that takes a few milliseconds
}

// Run descends from a start. Only the pulse can make it fail.
func (r *Runner) Run(start []float64, m optimizer.Method, o Options) (Result, error) {
	run := r.begin(start, m, o)
	verdict, err := run.descend()
	if err != nil {
		return Result{}, err
	}
	end := run.path.Row(-1)[:len(start)]
	result := Result{verdict, slices.Clone(end), r.Costs(end)[0], run.path}
	if !o.Terse {
		err = run.advise(&result)
	}
	return result, err
}

func (r *Runner) begin(start []float64, m optimizer.Method, o Options) *run {
	width, kind := len(start), 0
	if o.KeepMemory {
		width, kind = len(r.Update.State), 1
	}
	if r.traces[kind] == nil {
		r.traces[kind] = kernel.NewTrace(r.Update.Loop, width)
	}
	o.Tolerance = cmp.Or(o.Tolerance, DefaultTolerance)
	o.MostRows = max(4, min(cmp.Or(o.MostRows, MaxPathValues), MaxPathValues/width))
	run := &run{Runner: r, Options: o, method: m, start: start, trace: r.traces[kind]}
	run.trace.Set(r.Update.Values(m, o.Steps))
	run.state = append(slices.Clone(start), make([]float64, len(r.Update.State)-len(start))...)

	expected, rows := 0, r.Rows()
	if o.Exactly {
		expected = o.Steps
	}
	if o.Batches != nil {
		run.batches, rows = o.Batches(), len(o.Batches()(1).Rows)
	}
	run.rest = max(1, min(16384, 1<<23/run.trace.Work(rows)))
	run.path = newPath(run.state[:width], expected, o.MostRows)
	run.chunk = newPath(run.state[:width], 0, math.MaxInt32)
	return run
}

func (r *run) descend() (Verdict, error) {
	for length := 32; ; length *= 2 {
		if verdict, broke := r.breakdown(); broke {
			return verdict, nil
		}
		if !r.Exactly {
			if verdict, ended := r.endsEarly(); ended {
				return verdict, nil
			}
		}
		if r.keep(r.chunk.Len() - 1); r.path.Steps >= r.Steps {
			return r.judge()
		}
		if err := r.Pulse.Beat(float64(r.path.Steps) / float64(r.Steps)); err != nil {
			return Verdict{}, err
		}
		if length = min(length, r.rest); r.Exactly && r.path.Steps > 0 {
			length = r.rest
		}
		buffer := r.chunk.Values
		if r.Exactly && r.path.Stride == 1 { // the path has room, so write straight into it
			buffer = r.path.Values[len(r.path.Values)-r.path.Width:]
		}
		r.chunk = r.advance(r.state, r.path.Steps, min(length, r.Steps-r.path.Steps), buffer)
	}
}

// advance takes steps from a state that has taken done, and returns their rows after its own.
func (r *run) advance(state []float64, done, steps int, buffer []float64) Path {
	width := r.path.Width
	rows := slices.Grow(append(buffer[:0], state[:width]...), steps*width)[:(steps+1)*width]
	var batches *kernel.Batches
	if r.batches != nil {
		batches = r.batches(steps)
	}
	r.trace.Run(state, done, steps, batches, rows[width:])
	return Path{Values: rows, Width: width, Stride: 1, Steps: steps}
}

// keep adds the chunk to the path, up to the given row.
func (r *run) keep(last int) {
	r.path.extend(r.chunk.Values[r.chunk.Width:(last+1)*r.chunk.Width], r.MostRows)
}

// point returns the parameters in a row of the chunk.
func (r *run) point(row int) []float64 { return r.chunk.Row(row)[:len(r.start)] }

// reach is the size of each parameter's surroundings.
func (r *run) reach(at []float64) []float64 {
	if r.Scale != nil {
		return r.Scale
	}
	// A run that stays far below 1 has its own small scale.
	least := min(1, cmp.Or(max(largest(r.start), largest(at)), 1))
	reach := make([]float64, len(at))
	for i := range reach {
		reach[i] = max(math.Abs(at[i]), least)
	}
	return reach
}

// radius is how near, in each parameter, counts as the same place.
func (r *run) radius(at []float64) []float64 { return scaled(r.Tolerance, r.reach(at)) }

// isAtRest reports whether the next step stays within the radius.
func (r *run) isAtRest() bool {
	at, next := r.point(-1), slices.Clone(r.state)
	r.trace.Run(next, r.path.Steps+r.chunk.Steps, 1, nil, make([]float64, r.path.Width))
	return distance(next, at, r.radius(at)) <= 1
}

// endsEarly stops a run that has converged, or that will get no further.
func (r *run) endsEarly() (Verdict, bool) {
	at := r.point(-1)
	radius := r.radius(at)
	if r.isAtRest() && (r.survey(at, radius, true).downhill == nil || r.isStuck(radius)) {
		ground := r.Examine(at, radius, r.reach(at))
		if ground.IsMinimum() || r.isStuck(radius) {
			// The run ends at the step on which it arrived.
			first := r.chunk.Steps
			for first > 0 && distance(r.point(first-1), at, radius) <= 2 {
				first--
			}
			if ground.IsMinimum() {
				first += sort.Search(r.chunk.Steps-first, func(i int) bool {
					return r.survey(r.point(first+i), r.radius(r.point(first+i)), true).downhill == nil
				})
			} else if r.path.Steps+first == 0 || ground == Hillside {
				first = max(first, min(r.chunk.Steps, 1))
			}
			r.keep(first)
			return r.restingVerdict(ground), true
		}
	}
	if r.chunk.Steps >= 1024 && r.batches == nil && r.Update.Schedule.Name == "constant" && r.trend(r.chunk) == swinging {
		r.keep(r.chunk.Steps)
		return r.oscillating(), true
	}
	return Verdict{}, false
}

// isStuck reports whether the steps are too small to leave the radius in the time left, and are
// not growing, as they would on the way off a saddle.
func (r *run) isStuck(radius []float64) bool {
	half := r.chunk.Steps / 2
	if half < 8 {
		return false
	}
	first, middle, last := r.point(r.chunk.Steps-2*half), r.point(r.chunk.Steps-half), r.point(-1)
	for i := range last {
		earlier, later := math.Abs(middle[i]-first[i]), math.Abs(last[i]-middle[i])
		if later > 1.01*earlier || later*float64(r.Steps)/float64(half) > radius[i] {
			return false
		}
	}
	return distance(r.point(-2), last, radius)*float64(r.Steps) <= 100
}
