package workbench

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"downhill/game/gesture"
)

func TestTheGameTakesTheWindowAndItsKeys(t *testing.T) {
	u := open(t, bowl)
	u.click("tool:game")
	u.write("c")
	assert.True(t, u.IsAllHole())
	assert.Equal(t, gesture.Event{Kind: gesture.Key, Key: "c"}, u.steered[len(u.steered)-1])
	assert.Len(t, u.scene().Starts, 1)

	u.CopyChallenge("#challenge=abc")
	u.wait()
	u.press("Enter")
	assert.Equal(t, "http://localhost:8080/game/#challenge=abc", u.clipboard)
	assert.Len(t, u.golf.told, 1)

	u.OpenInLab(open(t, `{"surface": "himmelblau"}`).scene())
	u.wait()
	assert.Contains(t, u.Title(), "Himmelblau")
}

func TestEachFileGoesWhereItBelongs(t *testing.T) {
	u := open(t, bowl)
	for _, step := range []struct {
		argument string
		toGame   bool
	}{
		{u.file("scene.json", bowl), false},
		{"https://example.org/game/#level=teacup", true},
		{u.file("level.json", bowl), true},
		{u.file("odd.csv", "challenge=,#\n1,2\n3,5\n"), false},
		{u.file("progress.json", `{"progress": 1}`), true},
	} {
		u.golf.opened = nil
		u.Open(step.argument)
		u.wait()
		assert.Equal(t, step.toGame, u.IsPlaying(), step.argument)
		assert.Equal(t, step.toGame, len(u.golf.opened) == 1, step.argument)
	}
}
