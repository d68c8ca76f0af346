package descent

import (
	"math"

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

// NewCrowd returns balls at the origin, to be placed by writing to State. A ball stops when, in one
// round, no parameter changes by more than rest times its scale, or when it has flown far away.
func (r *Runner) NewCrowd(balls int, m optimizer.Method, steps int, scale []float64, rest float64) (*Crowd, error) {
	if len(r.Columns) > 0 {
		return nil, ErrSwarmOnData
	}
	if r.swarm == nil {
		r.swarm = r.newSwarm()
	}
	c := &Crowd{r.swarm.NewFlock(balls), r.swarm, r.Update.Values(m, steps)}
	for _, size := range scale {
		c.uniforms = append(c.uniforms, rest*size, math.Min(runaway*size, math.MaxFloat64))
	}
	return c, nil
}

func (r *Runner) newSwarm() *kernel.Swarm {
	g, loop := r.Cost.Graph(), r.Update.Loop
	first := len(loop.Uniforms)
	loop.Uniforms = loop.Uniforms[:first:first]
	for range r.Params {
		loop.Uniforms = append(loop.Uniforms, g.Input("rest"), g.Input("far"))
	}
	return kernel.NewSwarm(loop, func(before, after []*graph.Node) *graph.Node {
		var still, near *graph.Node
		for i := range r.Params {
			move := after[i].Sub(before[i]).Abs()
			isStill, isNear := move.LessEq(loop.Uniforms[first+2*i]), move.Less(loop.Uniforms[first+2*i+1])
			if i > 0 {
				isStill, isNear = isStill.And(still), isNear.And(near)
			}
			still, near = isStill, isNear
		}
		return still.Or(near.Not())
	})
}

// Roll takes more steps, in rounds of the given length.
func (c *Crowd) Roll(steps, round int) {
	c.swarm.Set(c.uniforms)
	c.swarm.Run(c.Flock, steps, round)
}

// Work estimates the operations in one step of one ball.
func (c *Crowd) Work() int { return c.swarm.Work() }
