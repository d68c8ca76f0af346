package session

import (
	"cmp"

	"downhill/core/api"
	"downhill/core/lab"
)

// drop answers once the run has been worked out, which may be well before its ball is seen to arrive.
func (s *session) drop(start api.Point, call api.Call) (api.Reply, error) {
	named := map[string]float64{}
	for i, name := range start.Names {
		named[name] = float64(start.Values[i])
	}
	outcome, err := s.Drop(named)
	for err == nil {
		var o *lab.Outcome
		if o, err = outcome(); o != nil {
			return api.Reply{Result: runOf(*o), Arrays: map[string]any{"path": o.Path.Values}}, nil
		}
		if s.closed {
			return api.Reply{}, errClosed
		}
		s.Work(workPerAnswer)
		err = cmp.Or(err, call.Pulse(0))
	}
	return api.Reply{}, err
}

func runOf(o lab.Outcome) api.Run { return api.RunOf(o.Names, o.Result, o.LearningRate) }
