package kernel

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

// sweep runs a program over many lanes, a block at a time. It is the engine of Map and Swarm.
type sweep struct {
	program
	live       int // the column whose mask says which lanes are still going, or -1
	module     module
	evaluators []*evaluator
}

// stint is a number of rounds, each of some steps followed by settling.
type stint struct {
	columns, ticks [][]float64
	rounds, steps  int
}

func (s *sweep) run(work stint, lanes int) {
	done := 0
	if groups := s.groups(); lanes >= 2*groups &&
		s.module.ready(s.size()*lanes*work.rounds*work.steps, func() []byte { return writeSweep(s, groups) }) {
		done = s.runModule(work, lanes-lanes%(2*groups), 2*groups)
	}
	s.runPortable(work, done, lanes)
}

// runModule calls the module for a millisecond or so at a time, because a browser swaps in its
// optimised code only between calls.
func (s *sweep) runModule(work stint, lanes, block int) int {
	slice := block * (1 + moduleCallWork/(block*(s.size()+1)*work.rounds*work.steps))
	frame := s.module.frame(s.values, work.ticks, work.columns)
	frame[argRounds], frame[argSteps] = uint32(work.rounds), uint32(work.steps)
	for lane := 0; lane < lanes; {
		end := min(lane+slice, lanes)
		frame[argFirst], frame[argEnd] = uint32(lane), uint32(end)
		if lane = s.module.call(); lane < end { // it met a far angle
			s.runBlock(s.evaluator(0, block), work, lane, block, int(frame[argRoundsDone]))
			lane += block
		}
	}
	return lanes
}

func (s *sweep) runPortable(work stint, first, end int) {
	const leastWorkPerCore = 50_000
	width := min(blockLanes, end-first)
	if width <= 0 {
		return
	}
	var next atomic.Int64
	takeBlocks := func(e *evaluator) {
		for {
			lane := first + (int(next.Add(1))-1)*width
			if lane >= end {
				return
			}
			s.runBlock(e, work, lane, min(width, end-lane), 0)
		}
	}
	cores := min(runtime.GOMAXPROCS(0), (end-first)/width, s.size()*(end-first)*work.rounds*work.steps/leastWorkPerCore)
	var helpers sync.WaitGroup
	for core := 1; core < cores; core++ {
		e := s.evaluator(core, width)
		helpers.Go(func() { takeBlocks(e) })
	}
	takeBlocks(s.evaluator(0, width))
	helpers.Wait()
}

func (s *sweep) evaluator(core, width int) *evaluator {
	for len(s.evaluators) <= core {
		s.evaluators = append(s.evaluators, &evaluator{})
	}
	if s.evaluators[core].width < width {
		s.evaluators[core] = newEvaluator(s.slots, width)
	}
	s.evaluators[core].loadFixed(s.hoisted)
	return s.evaluators[core]
}

func (s *sweep) runBlock(e *evaluator, work stint, lane, n, round int) {
	e.columns, e.ticks, e.lane = work.columns, work.ticks, lane
	for ; round < work.rounds; round++ {
		if s.live >= 0 && !slices.ContainsFunc(work.columns[s.live][lane:lane+n], isSet) {
			break
		}
		e.run(s.enter, n)
		for step := range work.steps {
			e.tick = round*work.steps + step
			e.run(s.step, n)
		}
		e.run(s.settle, n)
		e.run(s.leave, n)
	}
}

// isSet reads a mask, which is either zero or a NaN.
func isSet(mask float64) bool { return mask != 0 }
