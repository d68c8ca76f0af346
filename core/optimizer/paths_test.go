package optimizer_test

import (
	"encoding/json"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/core/formula/formulatest"
	"downhill/core/graph"
	"downhill/core/kernel"
	"downhill/core/optimizer"
)

const himmelblau = "(x^2 + y - 11)^2 + (x + y^2 - 7)^2"

type (
	method   = optimizer.Method
	settings = map[string]float64
)

func newUpdate(cost string, m method, names ...string) (*optimizer.Update, error) {
	recipe, err := m.Recipe()
	if err != nil {
		return nil, err
	}
	g, o := graph.New(), optimizer.Objective{}
	for _, name := range names {
		o.Params = append(o.Params, g.Input(name))
	}
	o.Cost = formulatest.Build(cost, o.Params...)
	o.Gradient = graph.Gradient(o.Cost, o.Params)
	return optimizer.NewUpdate(o, recipe, m.OneByOne)
}

// descend returns the start, and then the point after each step. The parameters are x, y and z.
func descend(t *testing.T, cost string, m method, steps int, start ...float64) [][]float64 {
	u, err := newUpdate(cost, m, []string{"x", "y", "z"}[:len(start)]...)
	require.NoError(t, err)
	trace, state, path := kernel.NewTrace(u.Loop, len(start)), make([]float64, len(u.State)), make([]float64, steps*len(start))
	copy(state, start)
	trace.Set(u.Values(m, steps))
	trace.Run(state, 0, steps, nil, path)
	return slices.Collect(slices.Chunk(slices.Concat(start, path), len(start)))
}

func TestPyTorchPaths(t *testing.T) {
	if _, err := os.Stat("../../../shared"); err != nil {
		t.Skip("../shared is absent")
	}
	content, err := os.ReadFile("../../../shared/reference/pytorch-paths.json")
	require.NoError(t, err)
	var file struct {
		Cases []struct {
			method
			Cost, TorchSchedule string
			Steps               int
			Path                [][]float64
		}
	}
	require.NoError(t, json.Unmarshal(content, &file))
	require.Len(t, file.Cases, 19)
	for _, c := range file.Cases {
		c.Schedule = map[string]string{
			"StepLR(step_size=10, gamma=0.5)": "step", "ExponentialLR(gamma=0.95)": "exponential", "CosineAnnealingLR(T_max=40)": "cosine",
		}[c.TorchSchedule]
		assert.InDeltaSlice(t, slices.Concat(c.Path...), slices.Concat(descend(t, c.Cost, c.method, c.Steps, c.Path[0]...)...), 1e-9, c.method)
	}
}

// These are where PyTorch 2.10 is after 40 steps.
func TestPyTorchEnds(t *testing.T) {
	for _, c := range []struct {
		optimizer, schedule string
		rate                float64
		want                [2]float64
	}{
		{"gd", "", 0.002, [2]float64{3.3849726999803473, -0.02375059099698571}},
		{"momentum", "", 0.002, [2]float64{3.1206605060539956, 2.17008887380053}},
		{"nesterov", "", 0.002, [2]float64{2.9792707671033334, 2.0465171536765707}},
		{"adagrad", "", 0.01, [2]float64{0.615309173608495, -0.3826033211724896}},
		{"rmsprop", "", 0.01, [2]float64{1.7804115473322142, 0.8919238523597369}},
		{"adadelta", "", 1.0, [2]float64{0.6560114321411231, -0.3355839171239377}},
		{"adam", "", 0.01, [2]float64{0.9144270057041435, -0.07553359717442157}},
		{"adamw", "", 0.01, [2]float64{0.9115604257915866, -0.07426835731539508}},
		{"gd", "step", 0.005, [2]float64{3.391760382829815, -0.0008345139753659503}},
		{"gd", "exponential", 0.005, [2]float64{3.388505597195976, -0.005170326500759246}},
		{"gd", "cosine", 0.005, [2]float64{3.3950111998994292, -0.011629355462293368}},
	} {
		m := method{Optimizer: c.optimizer, Schedule: c.schedule, LearningRate: c.rate}
		assert.InDeltaSlice(t, c.want[:], descend(t, himmelblau, m, 40, 0.5, -0.5)[40], 1e-9, m)
	}
	assert.InDelta(t, 0.9, descend(t, "x^2", method{Optimizer: "adam", LearningRate: 0.1}, 1, 1)[1][0], 1e-9)
}

// A textbook gives a function that returns one parameter's step t at rate 1, from its gradient.
type textbook func(beta1, beta2 float64) func(t, g float64) float64

// nadam follows the algorithm in the documentation of torch.optim.NAdam.
func nadam(beta1, beta2 float64) func(t, g float64) float64 {
	m, v, product := 0.0, 0.0, 1.0
	mu := func(t float64) float64 { return beta1 * (1 - 0.5*math.Pow(0.96, t*0.004)) }
	return func(t, g float64) float64 {
		m, v, product = beta1*m+(1-beta1)*g, beta2*v+(1-beta2)*g*g, product*mu(t)
		mHat := mu(t+1)*m/(1-product*mu(t+1)) + (1-mu(t))*g/(1-product)
		return mHat / (math.Sqrt(v/(1-math.Pow(beta2, t))) + 1e-8)
	}
}

// radam follows that of torch.optim.RAdam.
func radam(beta1, beta2 float64) func(t, g float64) float64 {
	m, v, rhoMax := 0.0, 0.0, 2/(1-beta2)-1
	return func(t, g float64) float64 {
		m, v = beta1*m+(1-beta1)*g, beta2*v+(1-beta2)*g*g
		mHat, rho := m/(1-math.Pow(beta1, t)), rhoMax-2*t*math.Pow(beta2, t)/(1-math.Pow(beta2, t))
		if rho <= 5 {
			return mHat
		}
		l := math.Sqrt(1-math.Pow(beta2, t)) / (math.Sqrt(v) + 1e-8)
		return mHat * l * math.Sqrt((rho-4)*(rho-2)*rhoMax/((rhoMax-4)*(rhoMax-2)*rho))
	}
}

// lion follows Chen et al. (2023), without weight decay.
func lion(beta1, beta2 float64) func(t, g float64) float64 {
	m := 0.0
	return func(_, g float64) float64 {
		c := beta1*m + (1-beta1)*g
		m = beta2*m + (1-beta2)*g
		return c / math.Abs(c)
	}
}

func TestAgainstTranscriptions(t *testing.T) {
	for _, c := range []struct {
		name  string
		rule  textbook
		beta2 float64
	}{{"nadam", nadam, 0.999}, {"radam", radam, 0.999}, {"lion", lion, 0.99}} {
		for _, changed := range []settings{nil, {"beta1": 0.5, "beta2": 0.8}} {
			beta1, beta2 := 0.9, c.beta2
			if changed != nil {
				beta1, beta2 = changed["beta1"], changed["beta2"]
			}
			stepX, stepY, x, y := c.rule(beta1, beta2), c.rule(beta1, beta2), 0.5, -0.5
			for step, got := range descend(t, himmelblau, method{Optimizer: c.name, LearningRate: 0.02, Settings: changed}, 60, x, y) {
				require.InDeltaSlice(t, []float64{x, y}, got, 1e-9, "%v %v, step %v", c.name, changed, step)
				a, b := x*x+y-11, x+y*y-7
				x, y = x-0.02*stepX(float64(step+1), 4*a*x+2*b), y-0.02*stepY(float64(step+1), 2*a+4*b*y)
			}
		}
	}
}

func TestNewton(t *testing.T) {
	newton := method{Optimizer: "newton", LearningRate: 1}
	for cost, want := range map[string][]float64{
		"(x + y - 3)^2 + (y - z + 1)^2 + 5(x + z - 4)^2 + (x - 1)^2": {1, 2, 3},
		"(x - 1)(y - 2) + (z - 3)^2":                                 {1, 2, 3}, // a saddle, whose first pivot is 0
		"(x - 1)^2 + (z - 3)^2":                                      {1, 7, 3},
		"(x + y)^2 + z^2":                                            {-7, 7, 0},
	} {
		assert.InDeltaSlice(t, want, descend(t, cost, newton, 1, 5, 7, -2)[1], 1e-12, cost)
	}
	assert.InDeltaSlice(t, []float64{3, 2, 4.0 / 3}, slices.Concat(descend(t, "x^4", newton, 2, 3)...), 1e-12)
	assert.InDeltaSlice(t, []float64{1, 1}, descend(t, "(1 - x)^2 + 100(y - x^2)^2", newton, 8, -1.2, 1)[8], 1e-12)
}

func TestLineSearch(t *testing.T) {
	cost := func(x, y float64) float64 { return (x*x+y-11)*(x*x+y-11) + (x+y*y-7)*(x+y*y-7) }
	x, y := 0.5, -0.5
	for step, got := range descend(t, himmelblau, method{Optimizer: "linesearch", LearningRate: 3}, 15, x, y) {
		require.InDeltaSlice(t, []float64{x, y}, got, 1e-9, "step %v", step)
		a, b, rate := x*x+y-11, x+y*y-7, 3.0
		gx, gy := 4*a*x+2*b, 2*a+4*b*y
		for cost(x-rate*gx, y-rate*gy) > cost(x, y)-rate*(gx*gx+gy*gy)/4 {
			rate /= 2
		}
		x, y = x-rate*gx, y-rate*gy
	}
	// The first tries leave the domain.
	assert.InDelta(t, 1, descend(t, "x - ln(x)", method{Optimizer: "linesearch", LearningRate: 100}, 60, 5)[60][0], 1e-6)
}

func TestSchedules(t *testing.T) {
	for _, c := range []struct {
		schedule string
		settings settings
		want     []float64
	}{
		{"constant", nil, []float64{8, 8, 8}},
		{"step", settings{"period": 2}, []float64{8, 8, 4, 4, 2}},
		{"exponential", settings{"decay": 0.5}, []float64{8, 4, 2}},
		{"exponential", settings{"decay": 0}, []float64{8, 0, 0}},
		{"1/t", nil, []float64{8, 4, 8.0 / 3, 2}},
		{"cosine", nil, []float64{8, 6, 2}},
		{"cosine", settings{"period": 2}, []float64{8, 4, 0, 0}},
		{"Warm-up", settings{"period": 4}, []float64{2, 4, 6, 8, 8}},
		{"α(1 - t/steps)", nil, []float64{6, 4, 2, 0}},
		{"0.5", nil, []float64{0.5, 0.5}},
	} {
		path := descend(t, "-x", method{LearningRate: 8, Schedule: c.schedule, Settings: c.settings}, len(c.want), 0)
		for i, want := range c.want {
			assert.InDelta(t, want, path[i+1][0]-path[i][0], 1e-12, "%v, step %v", c.schedule, i+1)
		}
	}
}

func TestOwnRules(t *testing.T) {
	for rule, same := range map[string]string{
		"θ ← θ − α·g": "gd", "theta -= learning_rate*grad": "SGD", `\theta \leftarrow \theta - \eta g`: "gd",
		"grad += theta; theta -= lr*(g - theta)":                                         "gd",
		"v := 0.9v - ηg; θ += v":                                                         "momentum",
		"step = theta - old; old = theta; theta += if(t > 1, 0.9step, 0) - lr g":         "momentum",
		"alpha = 0.99\ns = alpha*s + (1 - alpha)*g**2\ntheta -= lr*g/(np.sqrt(s) + eps)": "rmsprop",
		"m = β₁m + (1−β₁)g\nv = β₂v + (1−β₂)g²\nm̂ = m/(1−β₁^t)\nv̂ = v/(1−β₂^t)\nθ = θ − α m̂/(√v̂ + ε)": "adam",
	} {
		path := func(name string) []float64 {
			return slices.Concat(descend(t, himmelblau, method{Optimizer: name, LearningRate: 0.002}, 30, 0.5, -0.5)...)
		}
		assert.InDeltaSlice(t, path(same), path(rule), 1e-9, rule)
	}
	polyak := method{Optimizer: "theta = theta - cost/gnorm^2*g"}
	assert.InDeltaSlice(t, []float64{1.5, 2}, descend(t, "x^2 + y^2", polyak, 1, 3, 4)[1], 1e-12)
}

func TestParametersMoveTogetherUnlessOneByOne(t *testing.T) {
	m := method{LearningRate: 0.25}
	assert.Equal(t, []float64{-2, -1, 0}, descend(t, "(x + y + z)^2", m, 1, 1, 2, 3)[1])
	m.OneByOne = true
	assert.Equal(t, []float64{-2, 0.5, 2.25}, descend(t, "(x + y + z)^2", m, 1, 1, 2, 3)[1])
	m.Optimizer = "theta = theta - lr*cost"
	assert.Equal(t, []float64{2, 2.5}, descend(t, "x + y", m, 1, 4, 4)[1])
}

func TestStableRateByExperiment(t *testing.T) {
	for _, preset := range optimizer.Optimizers {
		for _, momentum := range []float64{0, 0.5, 0.9} {
			m := method{Optimizer: preset.Name, Settings: settings{"momentum": momentum}}
			recipe, err := m.Recipe()
			require.NoError(t, err)
			limit := recipe.StableRate(m, 6)
			require.Equal(t, slices.Contains([]string{"gd", "momentum", "nesterov"}, preset.Name), limit > 0)
			for share, settles := range map[float64]bool{0.99: true, 1.01: false} {
				if m.LearningRate = share * limit; limit > 0 {
					end := descend(t, "2x^2 + 2xy + 2y^2", m, 2000, 1, 0.3)[2000]
					assert.Equal(t, settles, math.Hypot(end[0], end[1]) < 1e-6, m)
				}
			}
		}
	}
	for _, m := range []method{{OneByOne: true}, {Optimizer: "momentum", Settings: settings{"momentum": 1}}} {
		recipe, err := m.Recipe()
		require.NoError(t, err)
		assert.Zero(t, recipe.StableRate(m, 6))
	}
}
