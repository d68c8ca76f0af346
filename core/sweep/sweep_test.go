package sweep

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/core/descent"
	"downhill/core/optimizer"
)

func TestWorkersFindWhatOneRunAfterAnotherDoes(t *testing.T) {
	var methods []optimizer.Method
	for _, rate := range Rates(0.01, 2, 30) {
		methods = append(methods, optimizer.Method{LearningRate: rate})
	}
	run := func(m optimizer.Method, pulse descent.Pulse) (descent.Result, error) {
		solution, err := descent.Minimize("x^2", map[string]float64{"x": 1}, m, descent.Options{Steps: 500, Pulse: pulse})
		return solution.Result, err
	}
	inTurn, err := Run(methods, func(m optimizer.Method) (descent.Result, error) { return run(m, nil) })
	require.NoError(t, err)
	sideBySide, err := RunOn([]Worker{run, run, run}, methods, nil)
	require.NoError(t, err)
	assert.Equal(t, inTurn, sideBySide)
}

func TestAPulseStopsTheWorkers(t *testing.T) {
	endless := func(_ optimizer.Method, pulse descent.Pulse) (result descent.Result, err error) {
		for err == nil {
			err = pulse(0)
		}
		return result, err
	}
	stop := errors.New("stop")
	_, err := RunOn([]Worker{endless, endless}, make([]optimizer.Method, 5), func(float64) error { return stop })
	assert.Equal(t, stop, err)
}
