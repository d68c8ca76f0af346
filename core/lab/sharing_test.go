package lab_test

import (
	"encoding/xml"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/core/control"
	"downhill/core/lab"
	"downhill/core/picture"
	"downhill/core/scene"
)

// asks presses a button of the sharing panel, and returns what the page is asked to do.
func (u user) asks(id string) lab.Effect {
	u.do(control.Input{ID: "share", On: true})
	u.Effects()
	u.press(id)
	effects := u.Effects()
	require.Len(u.t, effects, 1)
	return effects[0]
}

func (u user) page(what, value string) {
	require.NoError(u.t, u.Do(control.Input{ID: "page:" + what, Value: value}))
	u.work()
}

func (u user) written() string { return string(u.Scene().Write()) }

func (u user) openFile(name, content string) {
	u.Load(name, []byte(content))
	u.work()
}

func TestUndoTakesBackOneGestureAtATime(t *testing.T) {
	u := open(t, `{"surface": "bowl"}`)
	assert.True(t, u.control("undo").Disabled)
	states := []string{u.written()}
	sweep := func() {
		for range 3 {
			u.do(u.control("rate").Nudged(3))
		}
		u.page("end-gesture", "")
	}
	carry := func(up float64) {
		require.NoError(t, u.Report(picture.Event{Kind: picture.Select}))
		for _, across := range []float64{0.1, 0.2, 0.3} {
			require.NoError(t, u.Report(picture.Event{Kind: picture.Drag, U: across, V: up}))
		}
	}
	for _, gesture := range []func(){
		func() { u.drop(0.2, 0.2) }, sweep, sweep, func() { carry(0.6) }, func() { carry(0.7) },
		func() { x, y := u.pixel("map", 0.3, 0.7); u.drag("map", x, y, x+30, y+30) },
		func() { u.enter("cost", "x^2 + y^4"); u.enter("cost", "x^2 + y^4/2") },
		func() { u.openFile("a.csv", "x,y\n1,2\n2,5\n4,6\n") },
		func() { u.openFile("b.json", `{"surface": "saddle"}`) },
	} {
		gesture()
		require.NotEqual(t, states[len(states)-1], u.written())
		states = append(states, u.written())
	}
	for i := len(states) - 2; i >= 0; i-- {
		u.press("undo")
		require.Equal(t, states[i], u.written())
	}
	assert.True(t, u.control("undo").Disabled)
	for _, state := range states[1:] {
		u.press("redo")
		require.Equal(t, state, u.written())
	}
	u.press("undo")
	u.press("above")
	assert.False(t, u.control("redo").Disabled, "looking is no step")
	u.drop(0.5, 0.9)
	assert.True(t, u.control("redo").Disabled)
}

func TestABadSceneFileChangesNothing(t *testing.T) {
	u := open(t, `{"surface": "bowl", "starts": [{"x": 1}]}`)
	before := u.written()
	for content, message := range map[string]string{`{"version": 9}`: "newer Downhill", `{"cost": "x^"}`: "cost:", `{"surface": "bo`: "stops short"} {
		u.openFile("a.json", content)
		assert.Contains(t, u.text("upload"), "a.json was not loaded.")
		assert.Contains(t, u.text("upload"), message)
		assert.Equal(t, before, u.written())
	}
}

// Whatever has been done, its link gives the same runs to the last bit.
func TestALinkReplaysExactly(t *testing.T) {
	for seed, first := range []string{`{"steps": 60}`, `{"steps": 60, "cost": "x^2 + y^2 + z^4", "starts": [{"x": 1}, {}]}`,
		`{"steps": 60, "data": {"table": "a,k,y\n1,u,2\n2.5,v,5\n4,u,6\n3,v,1\n", "scale": true, "batchSize": 2, "seed": 4}, "starts": [{}]}`} {
		random, u := rand.New(rand.NewPCG(uint64(seed), 5)), open(t, first)
		for range 5 {
			link := u.Pinned().Write()
			s, err := scene.Read(link)
			require.NoError(t, err)
			require.Equal(t, string(link), string(s.Write()))
			s.Show = nil // whose maps and sweeps take long
			other := open(t, string(s.Write()))
			require.Equal(t, u.Runs(), other.Runs(), string(link))
			for range 6 {
				actAtRandom(u, random)
			}
			s = u.Scene()
			s.Show = nil
			require.NoError(t, u.Open(s))
			u.wait()
		}
	}
}

func TestALinkHoldsTheLabsChoicesAndTheView(t *testing.T) {
	u := open(t, `{"surface": "ravine", "methods": [{}, {"optimizer": "Momentum"}], "starts": [{"x": 1}, {"x": 2, "y": 1}], "selected": {"start": 0, "method": 1}}`)
	u.do(control.Input{ID: "cursor", Number: 3})
	link := u.asks("copy-link").Text
	assert.JSONEq(t, fmt.Sprintf(`{"version": 1, "surface": "ravine", "dial": 15, "range": {"x": [-3, 3], "y": [-3, 3]}, "steps": 5000,
		"methods": [{"optimizer": "gd", "learningRate": 1.7}, {"optimizer": "momentum", "learningRate": %v, "settings": {"momentum": 0.9}}],
		"starts": [{"x": 1, "y": 0}, {"x": 2, "y": 1}], "selected": {"start": 0, "method": 1}, "pausedAt": 3,
		"camera": {"yaw": -62, "pitch": 40, "zoom": 1}}`, u.control("exact-rate").Value), link)
	assert.Equal(t, u.text("results"), open(t, link).text("results"))
}

func TestKeptWorkComesBackWhole(t *testing.T) {
	u := open(t, `{"surface": "bowl"}`)
	u.page("keep", "")
	u.openFile("a.csv", "x,y\n1,2\n2,5\n4,6\n")
	u.Effects()
	u.drop(0.2, 0.2)
	effects := u.Effects()
	require.Len(t, effects, 1)
	assert.Nil(t, effects[0].Bytes, "a table is stored once")
	assert.Empty(t, u.Effects())

	work := u.written()
	u.page("open-link", `{"controls": {"only": ["map"]}}`)
	tables := map[any]string{}
	for _, e := range u.Effects() {
		tables[e.Detail.(map[string]any)["role"]] = string(e.Bytes)
	}
	assert.Equal(t, "x,y\n1,2\n2,5\n4,6\n", tables["replaced"])

	reloaded := open(t, `{}`)
	reloaded.page("restore-open", u.written())
	reloaded.page("restore-replaced", work)
	reloaded.page("keep", "")
	reloaded.press("way-back")
	assert.Equal(t, work, reloaded.written())
}

func TestNamesStayTextInExports(t *testing.T) {
	u := open(t, `{"data": {"table": "\"<b>&\u0001\",y\n1,2\n2,5\n4,6\n"}, "starts": [{}]}`)
	u.do(control.Input{ID: "share", On: true})
	u.enter("export-figure", "data")
	var document struct {
		Texts []string `xml:"g>text"`
	}
	require.NoError(t, xml.Unmarshal([]byte(u.asks("export-svg").Text), &document))
	assert.Contains(t, strings.Join(document.Texts, "|"), "<b>&")
	assert.NotContains(t, u.asks("copy-tag").Text, "<")

	u = open(t, `{"data": {"table": "\"x\"\"\"\"\"\"\nexit()\\\",y\n1,2\n2,5\n4,6\n"}, "starts": [{}]}`)
	script := string(u.asks("export-pytorch").Bytes)
	assert.Contains(t, script, `COLUMNS = ["x\"\"\" exit()\\", "y"]`)
	assert.Equal(t, 1, strings.Count(script, "exit()"))

	u = open(t, `{"cost": "\"=1+1\"^2", "methods": [{"learningRate": 0.25}], "steps": 2, "starts": [{"=1+1": -2}]}`)
	assert.Equal(t, "\"step\",\"'=1+1\",\"cost\"\n0,-2,4\n1,-1,1\n2,-0.5,0.25\n", string(u.asks("export-csv").Bytes))
}

func TestUndoGoesBack200Steps(t *testing.T) {
	u := open(t, `{"surface": "bowl"}`)
	for rate := range 210 {
		u.enter("exact-rate", fmt.Sprint(rate+1))
	}
	for !u.control("undo").Disabled {
		u.press("undo")
	}
	assert.Equal(t, "10", u.control("exact-rate").Value)
}
