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
}

// NewSwarm compiles a loop. After each round of steps, a lane stops if the mask holds that stop
// builds from its state before and after the round.
func NewSwarm(loop Loop, stop func(before, after []*graph.Node) *graph.Node) *Swarm {
	g, count := loop.State[0].Graph(), len(loop.State)
	columns := make([]*graph.Node, count+2)
	for i := range columns {
		columns[i] = g.Input("")
	}
	before, taken, live, round := columns[:count], columns[count], columns[count+1], g.Input("round")
	outputs := slices.Clone(loop.Next)
	for i, after := range loop.State {
		outputs = append(outputs, live.Select(after, before[i]))
	}
	outputs = append(outputs, taken.Add(live.And(round)), live.And(stop(before, loop.State).Not()))
	outputs = graph.Expand(outputs...)

	loop.Uniforms = append(slices.Clone(loop.Uniforms), round)
	s := &Swarm{sweep{program: program{hoisted: hoist(loop.Shared, outputs)}, live: count + 1}, make([]float64, len(loop.Uniforms))}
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
	columns [][]float64 // the above, and the mask of lanes still going
	done    int
}

// NewFlock returns lanes whose state is zero.
func (s *Swarm) NewFlock(lanes int) *Flock {
	columns := Columns(s.live+1, lanes)
	fill(columns[s.live], math.Float64frombits(math.MaxUint64))
	return &Flock{State: columns[:s.live-1], Taken: columns[s.live-1], columns: columns}
}

// AllStopped reports whether no lane is still going.
func (f *Flock) AllStopped() bool { return !slices.ContainsFunc(f.columns[len(f.columns)-1], isSet) }

// Run takes up to the given number of steps more, in rounds of the given length.
func (s *Swarm) Run(f *Flock, steps, round int) {
	s.runLegs(f.columns, f.done, f.done+steps, round, 32)
	f.done += steps
}

// runLegs goes in legs of growing length. A block skips a round only if all its lanes have stopped,
// so when many lanes have, it carries on with a dense copy of the others.
func (s *Swarm) runLegs(columns [][]float64, done, end, round, rounds int) {
	const mostRounds = 256
	for done < end {
		round = min(round, end-done)
		work := stint{columns: columns, rounds: min(rounds, (end-done)/round), steps: round}
		s.uniforms[len(s.uniforms)-1] = float64(round)
		s.hoisted.Set(s.uniforms)
		work.ticks = s.tickColumns(done, work.rounds*round)
		s.run(work, len(columns[0]))
		done, rounds = done+work.rounds*round, min(2*rounds, mostRounds)
		if end-done < 8*round {
			continue // too little is left to pay for copying
		}

		var going []int32
		for lane, live := range columns[s.live] {
			if isSet(live) {
				going = append(going, int32(lane))
			}
		}
		if len(going) == 0 {
			return
		}
		if len(going)+widestBlock < len(columns[0])*3/4 {
			s.runDensely(columns, going, done, end, round, rounds)
			return
		}
	}
}

func (s *Swarm) runDensely(columns [][]float64, going []int32, done, end, round, rounds int) {
	// The spare lanes are stopped, and fill the module's last block.
	dense := Columns(len(columns), (len(going)+widestBlock-1)/widestBlock*widestBlock)
	for i, column := range columns {
		for j, lane := range going {
			dense[i][j] = column[lane]
		}
	}
	s.runLegs(dense, done, end, round, rounds)
	for i, column := range columns {
		for j, lane := range going {
			column[lane] = dense[i][j]
		}
	}
}
