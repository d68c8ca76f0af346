package lab_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEmbedCodeCanHoldOneDrawing(t *testing.T) {
	u := open(t, `{`+houses+`}`)
	u.does("share", "embed-part=data")
	part := open(t, u.asks("copy-tag").Text)
	assert.Equal(t, u.text("data"), part.text("data")+" Delete points", "its points are locked")
	assert.Nil(t, part.Controls().Find("map"))
	part.control("rate")
	open(t, u.asks("copy-link").Text).control("map")

	u.does("from-formula")
	u.control("embed-part")
	open(t, u.asks("copy-tag").Text).control("map")
}

const marksFile = "id,hours,grade,Größe\n9001,1,2.3,3\n7044,2,1.7,5\n8123,4,4.0,8\n"

func TestUnusedColumnsAreNotPublished(t *testing.T) {
	for _, model := range []string{"a*hours + b", "a*x + b"} {
		text, _ := json.Marshal(map[string]any{"data": map[string]any{"table": marksFile, "target": 3, "features": []int{1}, "model": model}, "starts": []any{map[string]any{"b": 5}}})
		u := open(t, string(text))
		u.does("share")
		for _, id := range []string{"copy-link", "copy-tag", "copy-iframe", "play-level"} {
			copied := u.asks(id).Text
			assert.NotRegexp(t, "7044|grade", copied)
			other := open(t, copied)
			other.does()
			assert.Equal(t, u.text("verdicts"), other.text("verdicts"))
		}
		assert.Contains(t, string(u.asks("save-scene").Bytes), "7044")
		u.does("all-columns")
		assert.Contains(t, u.asks("copy-link").Text, "7044")

		u.does("make-exercise", "goal=diverge", "set-exercise")
		tag := u.asks("copy-tag").Text
		assert.NotContains(t, tag, "7044")
		student := open(t, tag)
		student.does("exact-rate=50")
		assert.True(t, markOf(t, string(u.asks("save-scene").Bytes), student.handIn("Ada")).Solved)
	}
}

func TestRewordingAnExerciseWithUnusedColumnsKeepsItsResults(t *testing.T) {
	table, _ := json.Marshal(marksFile)
	stored := exerciseOn(`"data": {"table": `+string(table)+`, "features": ["hours"]}, "starts": [{"theta0": 5}]`, `"goal": "diverge"`)
	student, lecturer := open(t, stored), open(t, stored)
	student.does("exact-rate=50")
	lecturer.does("edit-exercise", "task-text=Break it.", "set-exercise")
	assert.True(t, markOf(t, lecturer.asks("copy-link").Text, student.handIn("Ada")).Solved)
}

func TestAnExerciseAloneKeepsEveryFreedom(t *testing.T) {
	const free = `"goal": "diverge", "free": ["start", "rate", "settings", "optimizer", "schedule", "scale", "batches"]`
	u := open(t, exerciseOn(houses+`, "methods": [{"optimizer": "momentum"}]`, free))
	u.does("share")
	alone := open(t, u.asks("copy-tag").Text)
	assert.Nil(t, alone.Controls().Find("target"))
	assert.Equal(t, u.text("terms"), alone.text("terms"))
	u.does("embed-part=lab")
	open(t, u.asks("copy-tag").Text).control("target")
}

func TestOneDrawingOfARaceNamesTheRacers(t *testing.T) {
	u := open(t, `{"starts": [{}], "methods": [{}, {"optimizer": "adam"}]}`)
	u.does("share", "embed-part=map")
	assert.Contains(t, open(t, u.asks("copy-tag").Text).text("racers"), "Adam")
}
