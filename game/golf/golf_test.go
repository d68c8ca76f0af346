package golf_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/core/descent"
	"downhill/core/fit"
	"downhill/core/scene"
	"downhill/core/surface"
	"downhill/game/golf"
)

func read(t *testing.T, text string) scene.Scene {
	s, err := scene.Read([]byte(text))
	require.NoError(t, err)
	return s
}

func open(t *testing.T, text string) *golf.Course {
	c, err := golf.Open(read(t, text))
	require.NoError(t, err)
	return c
}

const (
	bowl = `{"cost": "(x - 1)^2 + y^2", "level": {"tee": [[0.2, 0.4], [0.4, 0.6]], "stroke": 4, "budget": 20, "restart": 3, "rates": [0.001, 10]}}`
	line = `{"data": {"synthetic": {"rows": 10, "noise": 1}, "seed": 4}, "range": {"theta0": [-9, 9], "theta1": [-9, 9]},
		"level": {"batchSizes": [1, 4, 10], "stroke": 40, "cup": 0.001, "rates": [0.001, 0.1], "schedules": ["constant", "cosine", "exponential", "step"]}}`
)

func stroke(c *golf.Course, rate float64) golf.Move {
	return golf.Move{Club: c.Nearest(golf.Club{Rate: rate})}
}

func flat(path []golf.Point) (values []float64) {
	for _, p := range path {
		values = append(values, p[:]...)
	}
	return values
}

func TestAStrokeIsGradientDescentAsOnPaper(t *testing.T) {
	c := open(t, bowl)
	r, err := c.Replay([]golf.Move{stroke(c, 0.25)})
	require.NoError(t, err)
	assert.InDeltaSlice(t, []float64{-2, 0, -0.5, 0, 0.25, 0, 0.625, 0, 0.8125, 0}, flat(r.Legs[0].Path), 1e-14)
	assert.Equal(t, 4, r.Spent)
}

func TestEveryStrokeHasTheBitsOfTheCoresOwnRun(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	hills := open(t, `{"surface": "hills", "level": {"optimizers": ["gd", "momentum", "nesterov", "rmsprop", "adam", "newton"], "schedules": ["constant", "cosine", "warmup"]}}`)
	problem, err := descent.Parse(surface.All[0].Cost, nil)
	require.NoError(t, err)
	for range 25 {
		for _, leg := range hills.Follow(hills.RandomPlan(random)).Legs {
			runner, err := descent.NewRunner(problem, hills.Method(leg.Club))
			require.NoError(t, err)
			run, err := runner.Run(leg.Path[0][:], hills.Method(leg.Club), descent.Options{Steps: len(leg.Path) - 1, Exactly: true, Terse: true})
			require.NoError(t, err)
			require.Equal(t, run.Path.Values, flat(leg.Path), leg.Club)
		}
	}

	c := open(t, line)
	for range 10 {
		for number, leg := range c.Follow(c.RandomPlan(random)).Legs {
			data := *c.Scene.Data
			data.BatchSize, data.Seed = leg.Batch, data.Seed+number
			rows, err := data.Open()
			require.NoError(t, err)
			f, err := fit.New(rows, data.Spec)
			require.NoError(t, err)
			run, err := f.Train(leg.Path[0][:], c.Method(leg.Club), descent.Options{Steps: len(leg.Path) - 1, Exactly: true, Terse: true})
			require.NoError(t, err)
			require.Equal(t, run.Path.Values, flat(leg.Path), leg.Club)
			for step := 1; step < len(leg.Path); step++ {
				require.Len(t, f.Batch(step), leg.Spent[step]-leg.Spent[step-1], "each row is paid for")
			}
		}
	}
}

func TestRandomRoundsKeepToTheBudgetAndReplay(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, c := range []*golf.Course{open(t, bowl), open(t, line), open(t, `{"cost": "x - ln(x) + y^2"}`)} {
		for range 150 {
			r := c.Follow(c.RandomPlan(random))
			require.LessOrEqual(t, r.Spent, c.Budget)
			again, err := c.Replay(r.Moves())
			require.NoError(t, err)
			require.Equal(t, []any{r.Ball, r.Spent, r.Holed}, []any{again.Ball, again.Spent, again.Holed})
			require.Equal(t, r.Holed, r.Miss().Why.IsZero(), "every miss is explained")
			if first := r.Legs[0]; !first.Out {
				require.Equal(t, first.Path[1], c.NewRound().Aim(first.Move))
			}
		}
	}
}

func TestABallDropsOnlyIfItStaysInTheCup(t *testing.T) {
	c := open(t, bowl)
	r, _ := c.Replay([]golf.Move{stroke(c, 0.5)})
	assert.Equal(t, []any{true, 2}, []any{r.Holed, r.Spent}, "one step to get there, and one to stay")

	r, _ = c.Replay([]golf.Move{{Club: c.Nearest(golf.Club{Optimizer: "momentum", Rate: 0.5, Momentum: 0.9})}})
	assert.InDelta(t, 1, r.Legs[0].Path[1][0], 1e-12, "it lands on the hole")
	assert.False(t, r.Holed)
}

func TestRestartsAndLeavingTheCourseCostBudget(t *testing.T) {
	c := open(t, bowl)
	r := c.NewRound()
	again := stroke(c, 0.001)
	again.Tee = &golf.Spot{0, 20}
	require.NoError(t, r.Play(again))
	assert.Equal(t, 4, r.Spent, "the first start is free")
	require.NoError(t, r.Play(again))
	assert.Equal(t, 4+3+4, r.Spent)
	lay := r.Ball
	require.NoError(t, r.Play(stroke(c, 10)))
	assert.Equal(t, []any{11 + 1 + 3, lay}, []any{r.Spent, r.Ball})
	require.NoError(t, r.Play(stroke(c, 0.001)))
	assert.False(t, r.CanRestart())
	require.ErrorContains(t, r.Play(again), "does not pay")
	require.NoError(t, r.Play(stroke(c, 0.001)))
	assert.Equal(t, []any{20, true, 0}, []any{r.Spent, r.IsOver(), r.Stars()})
	require.ErrorContains(t, r.Play(stroke(c, 0.5)), "already over")
}

func TestMovesThatAreNotOnOfferAreRefused(t *testing.T) {
	c := open(t, bowl)
	for _, change := range []func(*golf.Move){
		func(m *golf.Move) { m.Rate = 0.4999 }, func(m *golf.Move) { m.Rate = 0 }, func(m *golf.Move) { m.Optimizer = "theta = 1" },
		func(m *golf.Move) { m.Momentum = 0.9 }, func(m *golf.Move) { m.Batch = -4 }, func(m *golf.Move) { m.Schedule = "warmup" },
		func(m *golf.Move) { m.Tee = &golf.Spot{40, 10} },
	} {
		m, r := stroke(c, 0.5), c.NewRound()
		change(&m)
		require.Error(t, r.Play(m), m)
		assert.Empty(t, r.Legs)
	}
}

func TestMissesAreNamed(t *testing.T) {
	const level = `"level": {"tee": [[0.1, 0.3], [0.4, 0.6]], "rates": [0.0001, 10]}`
	for _, c := range []struct {
		scene string
		club  golf.Club
		fault golf.Fault
		why   string
	}{
		{bowl, golf.Club{Rate: 5}, golf.Overshot, "off the course"},
		{bowl, golf.Club{Rate: 1}, golf.Overshot, "jumped across"},
		{bowl, golf.Club{Rate: 0.001}, golf.Crawled, "too low"},
		{`{"cost": "x^2/300 + y^2", ` + level + `}`, golf.Club{Rate: 0.8}, golf.Crawled, "steep walls"},
		{`{"cost": "(x^2 - 4)^2/16 - x/10 + y^2", ` + level + `}`, golf.Club{Rate: 0.3}, golf.Trapped, "local minimum"},
		{`{"cost": "(x^2 - 4)^2/16 - x/10 + y^2", ` + level + `}`, golf.Club{Rate: 0.001}, golf.Trapped, "not the lowest"},
		{`{"cost": "x^2 + (y^2 - 4)^2/16", ` + level + `}`, golf.Club{Rate: 0.2}, golf.Stalled, "level here"},
		{line, golf.Club{Rate: 0.1, Batch: 1}, golf.Rattled, "small batch"},
	} {
		course := open(t, c.scene)
		miss := course.Follow(golf.Plan{Tee: golf.Middle, Clubs: []golf.Club{course.Nearest(c.club)}}).Miss()
		assert.Equal(t, c.fault, miss.Fault, c)
		assert.Contains(t, miss.Why.String(), c.why)
	}
}

func TestEverySurfaceOfTheLabIsALevel(t *testing.T) {
	scenes := []string{`{"cost": "(x + y)^2"}`, `{"cost": "a^2 + 2(b - 1)^2 + (c - a)^2"}`, `{"data": {"example": "six-rows"}}`,
		`{"data": {"example": "portland", "scale": true}}`, `{"data": {"synthetic": {"rows": 5000, "noise": 1}, "validation": 0.2}}`}
	for _, s := range surface.All {
		scenes = append(scenes, `{"surface": "`+s.Name+`"}`)
	}
	for _, text := range scenes {
		t.Run(text, func(t *testing.T) {
			t.Parallel()
			c, err := golf.Prepare(read(t, text), nil)
			require.NoError(t, err)
			r, err := c.Replay(c.Par.Moves)
			require.NoError(t, err)
			assert.Equal(t, 3, r.Stars())
		})
	}
}

func TestTheHolesAreTheGlobalMinima(t *testing.T) {
	for name, want := range map[string][][]float64{"hills": surface.All[0].Minima[:1], "himmelblau": surface.All[3].Minima, "camel": surface.All[6].Minima[:2]} {
		c := open(t, `{"surface": "`+name+`"}`)
		require.Len(t, c.Holes, len(want), name)
		for _, minimum := range want {
			at := c.Place(golf.Point(minimum))
			assert.Less(t, c.Apart(at, c.NearestHole(at)), 1e-6, name)
		}
	}
}

func TestBadLevelsAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		`{"cost": "x^2 - y^2"}`:             "has no hole",
		`{"cost": "x^2 + y^2 - x^4/10"}`:    "has no hole",
		`{"level": {"stroke": 100000}}`:     "stroke: It must be from 1 to 1000.",
		`{"level": {"budget": 1000000000}}`: "budget: It must be from 12 to 240.",
		`{"level": {"restart": -1}}`:        "restart",
		`{"word2vec": {}}`:                  "no landscape",
		`{"data": {"synthetic": {"shape": "classes", "rows": 200, "noise": 1}, "model": "logistic"}, "level": {"stroke": 1000}}`: "too long",
		`{"level": {"cup": 5}}`:                                    "cup",
		`{"level": {"tee": [[0.5, 0.2], [0, 1]]}}`:                 "tee",
		`{"level": {"rates": [0, 1]}}`:                             "rates",
		`{"level": {"optimizers": ["adamm"]}}`:                     "Did you mean adam",
		`{"level": {"batchSizes": [4]}}`:                           "Batches need a fit",
		`{"data": {}, "level": {"batchSizes": [0]}}`:               "batchSizes",
		`{"level": {"rates": [1e-9, 1e-8], "optimizers": ["gd"]}}`: "No way was found",
	} {
		_, err := golf.Prepare(read(t, text), nil)
		require.ErrorContains(t, err, want, text)
	}
}

func TestTheLabGetsTheLastStartAndItsClubs(t *testing.T) {
	c := open(t, bowl)
	restart := stroke(c, 0.1)
	restart.Tee = &golf.Spot{0, 20}
	r, err := c.Replay([]golf.Move{stroke(c, 0.01), restart, stroke(c, 0.1), stroke(c, 0.2)})
	require.NoError(t, err)
	s := read(t, string(r.InLab().Write()))
	assert.InDeltaMapValues(t, map[string]float64{"x": -3, "y": 1}, s.Starts[0], 1e-14)
	assert.Equal(t, []float64{0.1, 0.2}, []float64{s.Methods[0].LearningRate, s.Methods[1].LearningRate})
	assert.Len(t, s.Methods, 2)
}
