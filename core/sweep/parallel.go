package sweep

import (
	"cmp"
	"context"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"downhill/core/descent"
	"downhill/core/optimizer"
)

// Worker makes one run at a time, and shares nothing with any other.
type Worker func(optimizer.Method, descent.Pulse) (descent.Result, error)

// RunOn is Run with a goroutine for each worker. Only the caller's calls the pulse, and the work goes on while that waits.
func RunOn(workers []Worker, methods []optimizer.Method, pulse descent.Pulse) ([]Trial, error) {
	trials := make([]Trial, len(methods))
	var taken atomic.Int64
	wanted, cancel := context.WithCancel(context.Background())
	defer cancel()
	group, running := errgroup.WithContext(wanted)
	for _, run := range workers {
		group.Go(func() error {
			for i := int(taken.Add(1) - 1); i < len(methods); i = int(taken.Add(1) - 1) {
				result, err := run(methods[i], func(float64) error { return running.Err() })
				if err != nil {
					return err
				}
				trials[i] = trialOf(methods[i], result)
			}
			return nil
		})
	}
	ended := make(chan error)
	go func() { ended <- group.Wait() }()
	for beats := time.Tick(2 * time.Millisecond); ; {
		select {
		case err := <-ended:
			return trials, err
		case <-beats:
			if err := pulse.Beat(min(float64(taken.Load())/float64(len(methods)), 1)); err != nil {
				cancel()
				return nil, cmp.Or(err, <-ended)
			}
		}
	}
}
