package descent

import "downhill/core/graph"

// Effort is roughly how many operations of the cost have been spent on probing it, outside runs.
// It bounds a search as a clock would, but ends it at the same place on every machine.
func (p *Problem) Effort() int64 { return p.effort }

func (p *Problem) spend(points int) {
	const perCall = 16 // points that cost as much as the call itself
	p.effort += int64(p.operations) * int64(points+perCall)
}

func operationsIn(nodes []*graph.Node) int {
	const perFunction = 30
	count := len(nodes)
	for _, n := range nodes {
		if n.Op == graph.Call {
			count += perFunction
		}
	}
	return count
}
