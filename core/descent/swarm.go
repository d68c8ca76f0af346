package descent

import (
	"downhill/core/graph"
	"downhill/core/kernel"
	"downhill/core/optimizer"
	"downhill/core/words"
)

// ErrSwarmOnData says that many balls at once are for formulas only.
var ErrSwarmOnData = words.Say("Thousands of balls at once would take too long on this data.")

// Crowd is many balls rolling at once.
type Crowd struct {
	*kernel.Flock
	swarm    *kernel.Swarm
	uniforms []float64
}

// NewCrowd returns balls at the origin, to be placed by writing to State. A ball stops when the way
// that it has still to go is less than rest times the scale, or when it has flown far away.
func (r *Runner) NewCrowd(balls int, m optimizer.Method, steps int, scale []float64, rest float64) (*Crowd, error) {
	if len(r.Columns) > 0 {
		return nil, ErrSwarmOnData
	}
	if r.swarm == nil {
		r.swarm = r.newSwarm()
	}
	c := &Crowd{r.swarm.NewFlock(balls), r.swarm, append(r.Update.Values(m, steps), rest)}
	for _, size := range scale {
		c.uniforms = append(c.uniforms, 1/size)
	}
	return c, nil
}

func (r *Runner) newSwarm() *kernel.Swarm {
	g, loop := r.Cost.Graph(), r.Update.Loop
	first := len(loop.Uniforms)
	loop.Uniforms = append(loop.Uniforms[:first:first], g.Input("rest"))
	for range r.Params {
		loop.Uniforms = append(loop.Uniforms, g.Input("per scale"))
	}
	return kernel.NewSwarm(loop, func(before, after []*graph.Node, lastMove *graph.Node) (stop, move *graph.Node) {
		move = g.Const(0)
		for i := range r.Params {
			move = move.Add(after[i].Sub(before[i]).Abs().Mul(loop.Uniforms[first+1+i]))
		}
		// If the moves go on shrinking at this pace, move²/(lastMove - move) is the way still to go.
		rest := loop.Uniforms[first]
		arrived := move.LessEq(rest).And(move.Mul(move).LessEq(rest.Mul(lastMove.Sub(move))))
		return arrived.Or(move.Below(runaway).Not()), move
	})
}

// Roll takes more steps, in rounds of the given length.
func (c *Crowd) Roll(steps, round int) {
	c.swarm.Set(c.uniforms)
	c.swarm.Run(c.Flock, steps, round)
}

// Work estimates the operations in one step of one ball.
func (c *Crowd) Work() int { return c.swarm.Work() }
