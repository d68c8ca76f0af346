package scene_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/core/scene"
)

func TestAMistakeNamesItsPlace(t *testing.T) {
	for text, message := range map[string]string{
		`{"surfce": "bowl"}`:                      "There is no field surfce. Did you mean surface?",
		`{"methods": [{}, {"learningrate": 1}]}`:  "methods[1]: There is no field learningrate. Did you mean learningRate?",
		`{"methods": [{"learningRate": "fast"}]}`: "methods[0].learningRate: It must be a finite number.",
		`{"starts": [{"x": null}]}`:               "starts[0].x: It must be a finite number.",
		`{"starts": [{"x": 1e999}]}`:              "starts[0].x: It must be a finite number.",
		`{"starts": {"x": 1}}`:                    "starts: It must be a list.",
		`{"steps": 1.5}`:                          "steps: It must be a whole number.",
		`{"steps": 1, "steps": 2}`:                "steps is given twice.",
		`{"steps": 20001}`:                        "from 1 to 20000",
		`{"range": {"x": [1]}}`:                   "range.x: It must be a list of 2 numbers.",
		`{"range": {"x": [1, 2, 3]}}`:             "range.x: It must be a list of 2 numbers.",
		`{"show": {"rain": 1}}`:                   "show.rain: It must be true or false.",
		`{"data": {"table": 4}}`:                  "data.table: It must be text.",
		`{"data": {"table": ""}}`:                 "data.table: ",
		`{"data": {"features": [true]}}`:          "data.features[0]: Give a column by its name",
		`{"camera": {"pitch": 1e30}}`:             "camera: Its yaw must be",
		`{"slice": {"u": [1, 0], "v": [1, 0]}}`:   "slice: Give it two params",
		`{"selected": {"start": -1}}`:             "selected: It cannot be negative.",
		`{"hologram": 1, "version": 2}`:           "This scene has version 2, and this Downhill reads up to version 1.",
		`{"version": 2}`:                          "Open it in a newer Downhill.",
		"{\n \"steps\": 1\n \"dial\": 2\n}":       "not valid JSON at line 3, column 2",
		`{"steps": 1,}`:                           "not valid JSON at line 1, column 13",
		`{} {}`:                                   "not valid JSON at line 1, column 4",
		`{"starts": [{"x": 1`:                     "stops short at line 1",
		``:                                        "stops short",
		`[1]`:                                     "This is not a scene.",
		`{"starts": [` + strings.Repeat("{},", 100_000) + `{}]}`: "at most 20000 values",
		`{"cost": ` + strings.Repeat("[", 100_000):               "not valid JSON",
	} {
		_, err := scene.Read([]byte(text))
		assert.ErrorContains(t, err, message, "%.60s", text)
	}
}

const written = `{"version":1,"data":{"table":"x,y\n1,2\n3,5\n","name":"\u003c/script\u003e","target":"y","features":[0],"scale":true},` +
	`"range":{"theta0":[-1,0.30000000000000004]},"methods":[{"settings":{"beta1":0}}],"selected":{"start":0,"method":1},"pausedAt":0}`

func TestWhatIsReadIsWrittenAgain(t *testing.T) {
	s, err := scene.Read([]byte("\ufeff" + strings.Replace(written, `"version":1,`, "", 1)))
	require.NoError(t, err)
	assert.JSONEq(t, written, string(s.Write()))
	assert.NotContains(t, string(s.Write()), "<")
}

func TestADamagedSceneIsRefusedOrCanBeStoredAgain(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		text := []byte(written)
		text[random.IntN(len(text))] = written[random.IntN(len(written))]
		if s, err := scene.Read(text); err == nil {
			_, err = scene.Read(s.Write())
			require.NoError(t, err, "%s", text)
		} else {
			require.NotContains(t, err.Error(), "invalid character", "%s", text)
		}
	}
}

func TestAScenesFileIsToldFromATable(t *testing.T) {
	for text, isScene := range map[string]bool{"\ufeff {\n\"a\"": true, "{}": true, "{surface: 1}": true, "x,y\n1,2": false, "{x},y\n1,2": false} {
		assert.Equal(t, isScene, scene.Resembles([]byte(text)), text)
	}
}
