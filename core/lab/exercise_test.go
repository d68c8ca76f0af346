package lab_test

import (
	"encoding/json"
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/core/control"
	"downhill/core/exercise"
	"downhill/core/lab"
	"downhill/core/picture"
	"downhill/core/scene"
)

const (
	inBowl  = `"surface": "bowl", "starts": [{"x": 2, "y": 1}]`
	houses  = `"data": {"example": "portland", "scale": true}, "starts": [{"theta0": 0, "theta1": 0}]`
	sixRows = `"data": {"example": "six-rows", "model": "w1*x1 + w2*x2 + b", "loss": "squared", "batchSize": 1, "sampling": "ordered", "epochs": 5},
		"methods": [{"learningRate": 0.05}], "starts": [{"w1": -0.017, "w2": -0.048, "b": 0}]`
	// The cost has minima at a = ±2, and a peak between.
	squaredSlope = `"data": {"table": "x,y\n1,4\n2,8\n3,12\n", "model": "a^2*x", "start": {"a": 1}}, "methods": [{"learningRate": 0.005}]`
)

func exerciseOn(setUp, exercise string) string {
	return `{` + setUp + `, "exercise": {` + exercise + `}}`
}

// does takes inputs such as "exact-rate=0.5", or a button's id, and then lets the balls arrive.
func (u user) does(inputs ...string) {
	for _, input := range inputs {
		if id, value, typed := strings.Cut(input, "="); typed {
			u.enter(id, value)
		} else {
			u.press(id)
		}
	}
	u.wait()
	u.work()
}

func (u user) solves() (count int) {
	for _, e := range u.Effects() {
		if e.Kind == "solve" {
			count++
		}
	}
	return count
}

func (u user) handIn(name string) []byte {
	u.does("student="+name, "save-result")
	effects := u.Effects()
	require.Equal(u.t, "save-file", effects[len(effects)-1].Kind)
	return effects[len(effects)-1].Bytes
}

func markerOf(t testing.TB, text string) *lab.Marker {
	s, err := scene.Read([]byte(text))
	require.NoError(t, err)
	m, err := lab.NewMarker(s)
	require.NoError(t, err)
	t.Cleanup(m.Close)
	return m
}

func markOf(t *testing.T, lecturers string, file []byte) lab.Mark {
	mark, err := markerOf(t, lecturers).Verify(file, nil)
	require.NoError(t, err)
	return mark
}

// forge alters a result as someone would who knows how to mend its checksum.
func forge(t *testing.T, file []byte, change func(*exercise.Result)) []byte {
	r, err := exercise.Read(file)
	require.NoError(t, err)
	change(&r)
	return r.File()
}

func TestEachGoalOnFormulasAndOnData(t *testing.T) {
	rate := func(rate float64) func(*exercise.Result) {
		return func(r *exercise.Result) { r.Methods[0].LearningRate = rate }
	}
	sameStarts := func(r *exercise.Result) { r.Starts[1] = r.Starts[0] }
	nudgeStart := func(name string) func(*exercise.Result) { return func(r *exercise.Result) { r.Starts[0][name] += 0.3 } }
	nudgeAnswer := func(r *exercise.Result) { r.Answer.At[0] += 0.5 }
	for name, c := range map[string]struct {
		setUp, exercise, wrong, told, right string
		spoil                               func(*exercise.Result)
	}{
		"minima": {`"surface": "himmelblau"`, `"goal": "minima"`,
			"drop start-0=2 start-1=2 drop start-0=4 start-1=3", "same minimum", "start-0=-3", sameStarts},
		"minima on data":  {squaredSlope, `"goal": "minima"`, "drop start-0=1 drop start-0=2.5", "same minimum", "start-0=-1", sameStarts},
		"diverge":         {inBowl, `"goal": "diverge"`, "exact-rate=1", "back and forth", "exact-rate=1.1", rate(0.9)},
		"diverge on data": {houses, `"goal": "diverge"`, "exact-rate=0.5", "settles in a minimum", "exact-rate=2.5", rate(0.5)},
		"converge":        {inBowl, `"goal": "converge", "steps": 3`, "exact-rate=0.3", "the most allowed is 3", "exact-rate=0.5", rate(0.3)},
		"converge on data": {`"data": {"example": "portland"}, "starts": [{"theta0": 0, "theta1": 0}]`, `"goal": "converge", "steps": 5, "free": ["rate", "scale"]`,
			"exact-rate=1", "diverges", "scale exact-rate=1", func(r *exercise.Result) { r.Scale = false }},
		"stall":         {`"surface": "saddle"`, `"goal": "stall"`, "drop start-1=0.1", "", "start-1=0", nudgeStart("y")},
		"stall on data": {squaredSlope, `"goal": "stall"`, "drop", "settles in a minimum", "start-0=0", nudgeStart("a")},
		"predict": {`"surface": "double-well", "starts": [{"theta": 2.3}]`, `"goal": "predict"`,
			"guess=minimum-0 commit", "wrong: the ball settles at θ = 1.322", "guess=minimum-1 commit", nudgeAnswer},
		"predict on data": {sixRows, `"goal": "predict"`, "guess=converged commit", "wrong: the ball diverges", "guess=diverged commit",
			func(r *exercise.Result) { r.Answer.Status = "converged" }},
		"step": {inBowl, `"goal": "step"`, "next-0=2.4 next-1=1.2 commit", "signs", "next-0=1.6 next-1=0,8 commit", nudgeAnswer},
		"step at a zero gradient": {`"surface": "saddle", "starts": [{"x": 0, "y": 0}]`, `"goal": "step"`,
			"next-0=0 next-1=0.1 commit", "x is right but y is not", "next-1=0 commit", nudgeAnswer},
		"second step with momentum": {inBowl + `, "methods": [{"optimizer": "momentum", "learningRate": 0.1}]`, `"goal": "step", "steps": 1`,
			"next-0=1.28 next-1=0.64 commit", "x is not right", "next-0=0.92 next-1=0.46 commit", nudgeAnswer},
		"step on data": {sixRows, `"goal": "step"`, "next-0=0.1058 next-1=0.4062 next-2=0.0578 commit", "constant factors",
			"next-0=0.2116 next-1=0.8294 next-2=0.1636 commit", nudgeAnswer},
	} {
		t.Run(name, func(t *testing.T) {
			lecturers := exerciseOn(c.setUp, c.exercise)
			u := open(t, lecturers)
			stored := string(u.Pinned().Write())
			if name == "stall" { // its usual start is the answer
				u.drop(0.9, 0.6)
				c.wrong, c.told = "", "settles in a minimum"
			}
			u.does(strings.Fields(c.wrong)...)
			assert.Regexp(t, "Not solved.*"+c.told, u.text("outcome"))
			assert.Zero(t, u.solves())
			if strings.HasPrefix(name, "predict") {
				assert.Nil(t, u.Controls().Find("commit"), "there is one try")
				assert.False(t, markOf(t, lecturers, u.handIn("Ada")).Solved)
				u = open(t, lecturers)
			}

			u.does(strings.Fields(c.right)...)
			require.Contains(t, u.text("outcome"), "Solved.")
			u.does("lens")
			assert.Equal(t, 1, u.solves())
			file := u.handIn("Ada <b>=1")
			assert.Less(t, len(file), 500)
			for _, s := range []string{lecturers, stored, string(u.Pinned().Write())} {
				mark := markOf(t, s, file)
				assert.True(t, mark.Solved, mark.Message)
				assert.Equal(t, "Ada <b>=1", mark.Name)
			}
			assert.False(t, markOf(t, lecturers, forge(t, file, c.spoil)).Solved)
			assert.Contains(t, markOf(t, lecturers, []byte(strings.Replace(string(file), "Ada", "Bob", 1))).Message.String(), "altered")
		})
	}
}

func TestAResultCannotChangeWhatIsFixed(t *testing.T) {
	lecturers := exerciseOn(inBowl+`, "controls": {"lock": ["momentum"]}`, `"goal": "converge", "steps": 3, "free": ["rate", "optimizer", "settings"]`)
	u := open(t, lecturers)
	u.does("exact-rate=0.5")
	file := u.handIn("Ada")
	require.True(t, markOf(t, lecturers, file).Solved)
	for name, change := range map[string]func(*exercise.Result){
		"the start":    func(r *exercise.Result) { r.Starts[0]["x"] = 1 },
		"a typed rule": func(r *exercise.Result) { r.Methods[0].Optimizer = "theta = 0" },
		"the schedule": func(r *exercise.Result) { r.Methods[0].Schedule = "cosine" },
		"a locked setting": func(r *exercise.Result) {
			r.Methods[0].Optimizer, r.Methods[0].Settings = "momentum", map[string]float64{"momentum": 0}
		},
		"one by one": func(r *exercise.Result) { r.Methods[0].OneByOne = true },
		"a race":     func(r *exercise.Result) { r.Methods = append(r.Methods, r.Methods[0]) },
		"no method":  func(r *exercise.Result) { r.Methods = nil },
	} {
		mark := markOf(t, lecturers, forge(t, file, change))
		assert.False(t, mark.Solved, name)
		assert.Contains(t, mark.Message.String(), "the exercise fixes", name)
	}

	harder := strings.Replace(lecturers, `"bowl"`, `"ravine"`, 1)
	assert.Contains(t, markOf(t, harder, file).Message.String(), "another exercise")
	other := open(t, harder)
	other.does("optimizer=newton")
	theirs, err := exercise.Read(other.handIn("Bob"))
	require.NoError(t, err)
	assert.False(t, markOf(t, harder, forge(t, file, func(r *exercise.Result) { r.Exercise = theirs.Exercise })).Solved)
	assert.True(t, markOf(t, strings.Replace(lecturers, `"goal"`, `"task": "Reworded", "goal"`, 1), file).Solved)
}

func TestNoInputChangesWhatIsFixed(t *testing.T) {
	for _, setUp := range []string{inBowl, houses} {
		u, random := open(t, exerciseOn(setUp, `"goal": "converge", "steps": 1, "free": ["optimizer"]`)), rand.New(rand.NewPCG(1, 2))
		fixed := func() string {
			s := u.Scene()
			s.Methods[0].Optimizer = ""
			text, _ := json.Marshal([]any{s.Surface, s.Cost, s.Data, s.Range, s.Methods, s.Starts, s.Steps, s.Exercise})
			return string(text)
		}
		before := fixed()
		require.Error(t, u.Report(picture.Event{Kind: picture.Drop, U: 0.5, V: 0.5}))
		u.Load("other.csv", []byte("a,b\n1,2\n2,4\n3,7\n"))
		u.work()
		assert.Contains(t, u.text("upload-error"), "does not let you")
		u.does("optimizer=adam")
		assert.Equal(t, "adam", u.Scene().Methods[0].Optimizer)
		for range 300 {
			var inputs []*control.Control
			u.Controls().Walk(func(c *control.Control) {
				if c.Act != nil && c.ID != "edit-exercise" {
					inputs = append(inputs, c)
				}
			})
			c := inputs[random.IntN(len(inputs))]
			in := c.Nudged(1 + random.IntN(5))
			if in.Phase, in.X, in.Y = control.Press, 420*random.Float64(), 300*random.Float64(); c.Options == nil {
				in.Value = "2"
			}
			_ = u.Do(in)
			require.Equal(t, before, fixed(), c.ID)
		}
	}
}

func TestAQuestionGivesNothingAway(t *testing.T) {
	const everything = `, "show": {"arrows": true, "lens": true, "rain": true, "basins": true, "step": true, "sweep": true, "report": true, "graph": true}`
	for _, goal := range []string{`"goal": "step"`, `"goal": "predict"`} {
		u := open(t, exerciseOn(`"surface": "parabola", "starts": [{"theta": 2.1}], "methods": [{"learningRate": 1.3}]`+everything, goal))
		assert.NotRegexp(t, `4\.2|3\.36|5\.46|Diverged|stable|slope`, u.text("lab"))
		p := u.Picture()
		assert.Len(t, p.Cast.Balls[0].Path, 3, "only the start")
		assert.Empty(t, p.Cue.Strokes)
		assert.Empty(t, p.Rain.Steps)
		assert.Zero(t, p.Tint.Size)
		assert.True(t, u.Verdict().IsZero())
	}
	u := open(t, exerciseOn(sixRows+everything, `"goal": "step"`))
	assert.Contains(t, u.text("given-rows"), "x1 x2 y 4 1 2")
	u.does("next-0=1", "next-1=1", "next-2=1", "commit")
	assert.NotRegexp(t, `0\.829|0\.163|0\.211`, u.text("lab"))
	u.does("next-0=0.2116", "next-1=0.8294", "next-2=0.1636", "commit")
	assert.Contains(t, u.text("verdicts"), "0.8294")
}

func TestAQuestionOnALongRunInABareFigure(t *testing.T) {
	lecturers := exerciseOn(`"data": {"synthetic": {"shape": "line", "rows": 50000, "noise": 0.5}, "loss": "huber"}, "starts": [{}], "steps": 1000,
		"methods": [{"learningRate": 1e-5}], "controls": {"only": ["map"]}`, `"goal": "predict"`)
	u := open(t, lecturers)
	u.does("guess=unfinished", "commit")
	assert.Equal(t, 1, u.solves())
	assert.True(t, markOf(t, lecturers, u.handIn("Ada")).Solved)
}

func TestHintsComeOneAtATime(t *testing.T) {
	u := open(t, exerciseOn(inBowl, `"goal": "diverge", "task": "Break it.", "hints": ["First.", "Second."]`))
	assert.Equal(t, "exercise", u.Controls().Children[0].ID)
	assert.Contains(t, u.text("exercise"), "Break it. Make the descent diverge. You may change the learning rate.")
	assert.NotContains(t, u.text("lab"), "First.")
	u.press("next-hint")
	assert.Contains(t, u.text("exercise"), "First.")
	assert.NotContains(t, u.text("lab"), "Second.")
	assert.True(t, u.control("cost").Disabled)
	assert.False(t, u.control("rate").Disabled)
}

func TestALecturerMakesAnExerciseAndChecksResults(t *testing.T) {
	u := open(t, `{`+inBowl+`}`)
	for _, c := range [][2]string{
		{"make-exercise", "Ready"}, {"goal=minima", "seems unsolvable"}, {"goal=stall", "seems unsolvable"}, {"goal=diverge", "Ready"}, {"exact-rate=2", "already solved"},
		{"goal=converge goal-steps=1", "Ready"}, {"free-schedule free-rate", "seems unsolvable"}, {"goal=step goal-steps=900", "no such step"},
		{"surface=himmelblau goal=minima", "Ready"}, {"goal=stall", "Ready"}, {"goal=diverge", "Ready"},
	} {
		u.does(strings.Fields(c[0])...)
		assert.Contains(t, u.text("assessment"), c[1], c[0])
	}
	u.does("task-text=Break it.", "hints-text=One\n\nTwo\n", "aid-basins", "set-exercise")
	assert.Equal(t, &exercise.Exercise{Goal: exercise.Diverge, Task: "Break it.", Hints: []string{"One", "Two"}}, u.Scene().Exercise)
	lecturers := string(u.Pinned().Write())

	student := open(t, lecturers)
	assert.Nil(t, student.Controls().Find("basins"))
	student.does("exact-rate=1", "save-result")
	assert.NotNil(t, student.control("student").Mistake)
	u.Load("ada.json", student.handIn("Ada"))
	u.Load("cut.json", student.handIn("Bob")[:80])
	u.work()
	assert.Regexp(t, "Ada yes .* ada.json no .*damaged.* cut.json", u.text("marks"))

	student = open(t, lecturers)
	student.does("edit-exercise", "cost=-x^2 - y^2", "set-exercise", "exact-rate=3")
	assert.Contains(t, student.text("exercise"), "trial")
	assert.Zero(t, student.solves())
}

func TestAStoredResultStillVerifies(t *testing.T) {
	const result = `{"format":"downhill-result","version":1,"name":"Ada","exercise":"84a98d048b4e3f81",` +
		`"methods":[{"optimizer":"gd","learningRate":1.1}],"starts":[{"x":2,"y":1}],"checksum":"5ce25f268156e718"}`
	lecturers := exerciseOn(inBowl, `"goal": "diverge"`)
	assert.True(t, markOf(t, lecturers, []byte(result)).Solved)
	assert.Contains(t, markOf(t, lecturers, []byte(strings.Replace(result, `"version":1`, `"version":2`, 1))).Message.String(), "newer")
	assert.Contains(t, markOf(t, lecturers, []byte("x,y\n1,2")).Message.String(), "not the result")

	stop := errors.New("stop")
	_, err := markerOf(t, lecturers).Verify([]byte(result), func(float64) error { return stop })
	assert.ErrorIs(t, err, stop)
}

func BenchmarkVerify(b *testing.B) {
	lecturers := exerciseOn(`"surface": "himmelblau"`, `"goal": "minima"`)
	u := open(&testing.T{}, lecturers)
	u.does("drop", "start-0=2", "drop", "start-0=-3")
	r, _ := exercise.Read(u.handIn("Ada"))
	m := markerOf(b, lecturers)
	for b.Loop() {
		r.Starts[0]["y"] += 1e-6
		r.Starts[1]["y"] += 1e-6
		mark, _ := m.Verify(r.File(), nil)
		require.True(b, mark.Solved)
	}
}

func TestWhatAStudentMayChangeComesFirst(t *testing.T) {
	for free, first := range map[string]string{"rate": "method", "scale": "subject"} {
		u := open(t, exerciseOn(houses, `"goal": "diverge", "free": ["`+free+`"]`))
		assert.Equal(t, first, u.control("side").Children[0].ID)
	}
}

func TestTheLandscapeInvitesABallOnlyIfItTakesOne(t *testing.T) {
	assert.Contains(t, open(t, exerciseOn(inBowl, `"goal": "minima"`)).control("landscape").Text.String(), "drop a ball")
	assert.NotContains(t, open(t, inThreeSteps).control("landscape").Text.String(), "drop a ball")
}
