package kernel

import (
	"math"
	"slices"

	"downhill/core/graph"
)

// Swarm steps many lanes, each until it stops. Its loop may not use data.
type Swarm struct {
	sweep
	uniforms []float64 // the caller's, then the length of a round
	going    []int32
}

// Review builds what happens to a lane after each round of steps, from its state before and after
// the round: the mask of whether it stops, and a number to note for the next review. The first note is 0.
type Review func(before, after []*graph.Node, lastNote *graph.Node) (stop, note *graph.Node)

// NewSwarm compiles a loop.
func NewSwarm(loop Loop, review Review) *Swarm {
	g, count := loop.State[0].Graph(), len(loop.State)
	columns := make([]*graph.Node, count+3)
	for i := range columns {
		columns[i] = g.Input("")
	}
	before, taken, live, round := columns[:count], columns[count+1], columns[count+2], g.Input("round")
	stop, note := review(before, loop.State, columns[count])
	outputs := slices.Clone(loop.Next)
	for i, after := range loop.State {
		outputs = append(outputs, live.Select(after, before[i]))
	}
	outputs = append(outputs, note, taken.Add(live.And(round)), live.And(stop.Not()))
	outputs = graph.Expand(outputs...)

	loop.Uniforms = append(slices.Clone(loop.Uniforms), round)
	s := &Swarm{sweep: sweep{program: program{hoisted: hoist(loop.Shared, outputs)}, live: count + 2}, uniforms: make([]float64, len(loop.Uniforms))}
	c := newCompiler(g, s.fixed)
	c.loop(&s.program, loop.State, outputs[:count], nil)
	s.settle = append(c.loads(load, columns), c.block(outputs[count:], true)...)
	s.leave, s.slots = c.stores(outputs[count:], 0), c.slots
	return s
}

// Set gives the uniforms their values.
func (s *Swarm) Set(uniforms []float64) { copy(s.uniforms, uniforms) }

// Work estimates the operations in one step of one lane.
func (s *Swarm) Work() int { return len(s.step) + 1 }

// Flock is the state of many lanes.
type Flock struct {
	State   [][]float64 // a column for each state variable
	Taken   []float64   // how many steps each lane has taken
	columns [][]float64 // the above, the notes, and the mask of lanes still going
	done    int
}

// NewFlock returns lanes whose state is zero.
func (s *Swarm) NewFlock(lanes int) *Flock {
	f := &Flock{columns: wholeBlocks(s.live+1, lanes)}
	for _, column := range f.columns[:s.live-2] {
		f.State = append(f.State, column[:lanes])
	}
	f.Taken = f.columns[s.live-1][:lanes]
	f.Wake()
	return f
}

// Reset makes the flock as new, which costs less than making another.
func (f *Flock) Reset() {
	for _, column := range f.columns {
		clear(column)
	}
	f.done = 0
	f.Wake()
}

// Wake sets every lane going again.
func (f *Flock) Wake() {
	fill(f.columns[len(f.columns)-1][:len(f.Taken)], math.Float64frombits(math.MaxUint64))
}

// wholeBlocks returns columns with spare lanes, which are stopped, to fill a module's last block.
func wholeBlocks(count, lanes int) [][]float64 {
	return Columns(count, (lanes+widestBlock-1)/widestBlock*widestBlock)
}

// AllStopped reports whether no lane is still going.
func (f *Flock) AllStopped() bool { return !slices.ContainsFunc(f.columns[len(f.columns)-1], isSet) }

// Run takes up to the given number of steps more, in rounds of the given length.
func (s *Swarm) Run(f *Flock, steps, round int) {
	s.runLegs(f.columns, f.done, f.done+steps, round)
	f.done += steps
}

// leg says how many rounds to take before looking at which lanes are left. A module's blocks are
// narrow, and copying costs it more than it costs the evaluator, so its legs are longer.
func (s *Swarm) leg(roundsDone int) int {
	const mostRounds = 256
	if host != nil && !s.module.refused {
		return min(32+roundsDone, mostRounds)
	}
	return min(2+roundsDone/16, mostRounds)
}

// runLegs goes in legs of growing length. A block skips a round only if all its lanes have stopped,
// so when many lanes have, it carries on with a dense copy of the others.
func (s *Swarm) runLegs(columns [][]float64, done, end, round int) {
	for done < end {
		round = min(round, end-done)
		rounds := s.leg(done / round)
		work := stint{columns: columns, rounds: min(rounds, (end-done)/round), steps: round}
		s.uniforms[len(s.uniforms)-1] = float64(round)
		s.hoisted.Set(s.uniforms)
		work.ticks = s.tickColumns(done, work.rounds*round)
		s.run(work, len(columns[0]))
		if done += work.rounds * round; end-done < min(rounds, 8)*round {
			continue // too little is left to pay for copying
		}

		going := s.going[:0]
		for lane, live := range columns[s.live] {
			if isSet(live) {
				going = append(going, int32(lane))
			}
		}
		if s.going = going; len(going) == 0 {
			return
		}
		if len(going)+widestBlock < len(columns[0])*3/4 {
			s.runDensely(columns, slices.Clone(going), done, end, round)
			return
		}
	}
}

func (s *Swarm) runDensely(columns [][]float64, going []int32, done, end, round int) {
	dense := wholeBlocks(len(columns), len(going))
	for i, column := range columns {
		for j, lane := range going {
			dense[i][j] = column[lane]
		}
	}
	s.runLegs(dense, done, end, round)
	for i, column := range columns {
		for j, lane := range going {
			column[lane] = dense[i][j]
		}
	}
}
