package api

import (
	"downhill/core/descent"
	"downhill/core/optimizer"
	"downhill/core/words"
)

// Call is one request.
type Call struct {
	Options []byte // JSON
	Data    []byte // a file that came with it
	Pulse   descent.Pulse
}

// Reply is a result, to be sent as JSON, with its long arrays kept apart.
type Reply struct {
	Result any
	Arrays map[string]any // slices of numbers, by the name of their field
	// Recycle, if there is one, may be called once the arrays have been copied.
	Recycle func()
}

// Functions are the entry points, by name.
var Functions = map[string]func(Call) (Reply, error){
	"evaluate": Evaluate,
	"minimize": Minimize,
	"basins":   Basins,
	"heights":  Heights,
	"admit":    Admit,
	"fit":      Fit,
	"predict":  Predict,
	"generate": Generate,
	"verify":   Verify,

	"admitText": AdmitText,
	"word2vec":  Word2vec,
}

func parseCost(cost string, names []string) (*descent.Problem, error) {
	problem, err := descent.Parse(cost, names)
	if err != nil {
		return nil, words.In("cost", err)
	}
	return problem, nil
}

func newRunner(problem *descent.Problem, m optimizer.Method) (*descent.Runner, error) {
	runner, err := descent.NewRunner(problem, m)
	if err != nil {
		return nil, err
	}
	return runner, checkSettings(m, runner.Update.Recipe)
}
