package lab_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/core/control"
	"downhill/core/picture"
)

var monkeyTexts = []string{
	"", " ", "0", "n", "x^2 + y^2", "1/x + 1/y", "ln(x) + sqrt(y)", "x*y*z", "x", "exp(x^4) - y", "tan(x*y)", "floor(x) + |y|", "1e300x^2 + y", "0x + 0y", "x^y", "x^220", "(",
	"theta = theta - lr*sign(g)", "theta = theta/g", "lr/(t - 3)", "a*x + b", "a*exp(b*x)", "ln(a*x)", "abs(yhat - y)^0.5", "x,y\n1,2", "x,y\n1,2\n1,2\n1,3",
}

var monkeyNumbers = []string{"", "0", "1", "2", "3", "-3", "0.01", "25", "1e9", "1e-9", "1e300", "x"}

func pick[T any](random *rand.Rand, list []T) T { return list[random.IntN(len(list))] }

// Whatever is done, nothing panics, ids are unique, and no NaN is shown.
func TestRandomUse(t *testing.T) {
	seeds, _ := strconv.Atoi(os.Getenv("MONKEYS"))
	for seed := range uint64(max(seeds, 4)) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random, u := rand.New(rand.NewPCG(seed, 0)), open(t, `{"steps": 100}`)
			var done []any
			defer func() {
				if failure := recover(); failure != nil {
					t.Log(done[max(0, len(done)-6):])
					panic(failure)
				}
			}()
			for range 150 {
				done = append(done, actAtRandom(u, random))
				for range random.IntN(30) {
					u.Work(0)
				}
				u.Advance(time.Duration(random.IntN(2000)) * time.Millisecond)
				checkView(u, done[max(0, len(done)-6):])
			}
		})
	}
}

func actAtRandom(u user, random *rand.Rand) any {
	var usable []*control.Control
	isWords := u.Scene().Word2vec != nil
	u.Controls().Walk(func(c *control.Control) {
		if c.Act != nil && c.ID != "from-words" && (!isWords || !strings.HasPrefix(c.ID, "from-")) { // word2vec has a monkey of its own
			usable = append(usable, c)
		}
	})
	if random.IntN(12) == 0 {
		e := picture.Event{Kind: pick(random, []string{picture.Drop, picture.Drag, picture.Select, picture.Toggle}), Start: random.IntN(3), U: random.Float64(), V: random.Float64()}
		_ = u.Report(e)
		return e
	}
	c := pick(random, usable)
	in := c.Nudged(random.IntN(41) - 20)
	switch c.Kind {
	case control.Text:
		in.Value = pick(random, monkeyTexts)
	case control.Number:
		in.Value = pick(random, monkeyNumbers)
	case control.Figure:
		in.Phase, in.X, in.Y = pick(random, []control.Phase{control.Press, control.Move, control.Move, control.Lift, control.Resize}), 400*random.Float64(), 300*random.Float64()
	}
	_ = u.Do(in)
	return in
}

func checkView(u user, done []any) {
	ids := map[string]bool{}
	controls := u.Controls()
	controls.Walk(func(c *control.Control) {
		require.False(u.t, ids[c.ID], "two controls are called %v", c.ID)
		ids[c.ID] = true
		for i := 0; c.Figure != nil && i < len(c.Figure.Layers); i++ {
			require.NotContains(u.t, string(c.Figure.Layers[i].SVG()), "NaN", done)
		}
	})
	_, err := json.Marshal(controls)
	require.NoError(u.t, err, done)
	_, err = json.Marshal(u.Scene())
	require.NoError(u.t, err, done)
	require.NotRegexp(u.t, `NaN|[ =(]\?|%!`, u.text("lab"), done)
	p := u.Picture()
	require.Equal(u.t, p.Encode(), picture.Decode(p.Encode()).Encode())
}

func TestAMinimumTooFlatForAStableRateMarksNone(t *testing.T) {
	u := open(t, `{"cost": "x^220", "starts": [{"x": 0.05}]}`)
	assert.Nil(t, u.control("rate").Limit)
	checkView(u, nil)
}
