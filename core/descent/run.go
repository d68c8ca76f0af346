package descent

import (
	"cmp"
	"math"
	"slices"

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

// Options say how long to run, and what to keep.
type Options struct {
	Steps      int
	Exactly    bool      // take all the steps, even after converging
	Tolerance  float64   // how near a minimum counts as converged, as a share of a parameter's size
	Scale      []float64 // each parameter's size; by default its value (see reach)
	Least      []float64 // without Scale, the least size of each parameter, in place of 1
	KeepMemory bool      // record the rule's remembered values too
	MostRows   int       // of the path, if fewer than MaxPathValues allows
	Room       []float64 // memory for the path to use, if it is enough
	Terse      bool      // the status is enough, so look for no better rate
	Pulse      Pulse
	Batches    Batches // nil if every step is on all the rows
	// Watch sees the start, and then each run of steps after the row that it began from.
	Watch func(done int, steps Path) *Stop
}

// Stop ends a run, unfinished, at a step that it has already taken.
type Stop struct {
	Step    int
	Row     []float64
	Message words.Phrase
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
	method optimizer.Method
	start  []float64
	trace  *kernel.Trace
	state  []float64
	path   Path
	chunk  Path // the latest steps, after the row that they began from
	rest   int  // steps in a chunk that takes a few milliseconds

	startCost float64
	costed    []float64 // the last point given to costAt
	cost      float64   // there
	progress  float64
}

// Run descends from a start. Only the pulse can make it fail.
func (r *Runner) Run(start []float64, m optimizer.Method, o Options) (result Result, err error) {
	run := r.begin(start, m, o)
	err = r.Watched(run.pulse, func() {
		run.startCost = run.costAt(start)
		if result = run.result(run.descend()); !o.Terse {
			run.advise(&result)
		}
	})
	return result, err
}

func (r *run) pulse() error { return r.Pulse.Beat(r.progress) }

func (r *run) result(v Verdict) Result {
	return Result{v, slices.Clone(r.end()), r.costAt(r.end()), r.path}
}

// costAt remembers its last answer, which spares passes over the data.
func (r *run) costAt(at []float64) float64 {
	if !slices.Equal(at, r.costed) {
		r.costed, r.cost = slices.Clone(at), r.Costs(at)[0]
	}
	return r.cost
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
		rows = o.Batches.Size()
	}
	run.rest = max(1, min(16384, 1<<23/run.trace.Work(rows)))
	run.path = newPath(run.state[:width], expected, o.MostRows, o.Room)
	run.chunk = newPath(run.state[:width], 0, math.MaxInt32, nil)
	return run
}

func (r *run) descend() Verdict {
	for length := 32; ; length *= 2 {
		if verdict, broke := r.breakdown(); broke {
			return verdict
		}
		if r.Watch != nil {
			if stop := r.Watch(r.path.Steps, r.chunk); stop != nil {
				r.keep(r.chunk.Steps)
				r.path.cut(stop.Step, stop.Row)
				return Verdict{Status: Unfinished, Message: stop.Message}
			}
		}
		if !r.Exactly {
			if verdict, ended := r.endsEarly(); ended {
				return verdict
			}
		}
		if r.keep(r.chunk.Len() - 1); r.path.Steps >= r.Steps {
			return r.judge()
		}
		// Slow steps come in chunks that grow with the run, so that looking around stays a small part of it.
		longest := max(r.rest, min(max(r.path.Steps/4, 32), 1024))
		if length = min(length, longest); r.Exactly && r.path.Steps > 0 {
			length = longest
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
	for taken := 0; taken < steps; {
		r.progress = max(r.progress, min(float64(done+taken)/float64(max(r.Steps, 1)), 1))
		r.beat()
		batches, count := r.nextBatches(done+taken, min(r.rest, steps-taken))
		r.trace.Run(state, done+taken, count, batches, rows[(taken+1)*width:])
		taken += count
	}
	return Path{Values: rows, Width: width, Stride: 1, Steps: steps}
}

// keep adds the chunk to the path, up to the given row.
func (r *run) keep(last int) {
	r.path.extend(r.chunk.Values[r.chunk.Width:(last+1)*r.chunk.Width], r.MostRows)
}

// point returns the parameters in a row of the chunk.
func (r *run) point(row int) []float64 { return r.chunk.Row(row)[:len(r.start)] }
