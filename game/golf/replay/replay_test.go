package replay_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/core/scene"
	"downhill/game/golf/levels"
	"downhill/game/golf/replay"
	"downhill/game/share"
)

func stored(t *testing.T, name string) []byte {
	text, err := os.ReadFile("testdata/" + name)
	require.NoError(t, err)
	return text
}

// These files stand for what players have shared. If this fails, mend the program and not them.
func TestStoredReplaysKeepTheirScores(t *testing.T) {
	for name, want := range map[string][3]int{"v1-tour.txt": {28, 28, 3}, "v1-scene.json": {200, 48, 1}} {
		assert.True(t, replay.Resembles(stored(t, name)))
		v, err := verify(stored(t, name))
		require.NoError(t, err)
		assert.Equal(t, want, [3]int{v.Score, v.Par, v.Stars}, name)
	}
}

func TestALinkHoldsTheWholeReplay(t *testing.T) {
	r, err := replay.Read(stored(t, "v1-scene.json"))
	require.NoError(t, err)
	fragment, err := r.Fragment()
	require.NoError(t, err)
	again, err := replay.Read([]byte("https://example.org/game/" + fragment + "\n"))
	require.NoError(t, err)
	assert.JSONEq(t, string(stored(t, "v1-scene.json")), string(again.Write()))
}

func TestAJudgeTrustsOnlyTheMoves(t *testing.T) {
	honest := string(stored(t, "v1-scene.json"))
	r, err := replay.Read([]byte(honest))
	require.NoError(t, err)
	judge, err := replay.JudgeOf(r.Level)
	require.NoError(t, err)
	want, err := judge.Verify([]byte(honest))
	require.NoError(t, err)
	require.True(t, want.Holed)

	boast, err := judge.Verify([]byte(strings.Replace(honest, "{", `{"score": 1, "stars": 3,`, 1)))
	require.NoError(t, err)
	assert.Equal(t, want.Score, boast.Score)
	for changed, reason := range map[string]string{
		strings.Replace(honest, `"cup":0.03`, `"cup":0.2`, 1):    "another level",
		strings.Replace(honest, `"rate":0.1`, `"rate":0.111`, 1): "Stroke 1: This level does not offer",
		string(stored(t, "v1-tour.txt")):                         "another level",
	} {
		_, err := judge.Verify([]byte(changed))
		require.ErrorContains(t, err, reason)
	}

	r.Scene.Level.Title, r.Scene.Level.Hint = "Reworded", "So is this."
	r.Moves = r.Moves[:1]
	short, err := judge.Verify(r.Write())
	require.NoError(t, err)
	assert.Equal(t, []any{false, 0}, []any{short.Holed, short.Stars})
	assert.NotEmpty(t, short.Miss)
}

func TestOtherLinks(t *testing.T) {
	sceneLink, err := share.Link("game/", []byte(`{"surface": "bowl"}`))
	require.NoError(t, err)
	for link, want := range map[string]levels.Level{
		"#level=gorge": {ID: "gorge"}, "game/#endless=7": levels.Endless(7, 1), sceneLink: {Scene: &scene.Scene{Surface: "bowl"}},
	} {
		r, err := replay.Read([]byte(link))
		require.NoError(t, err)
		assert.Equal(t, want, r.Level)
	}
}

func TestBadReplaysAreRefused(t *testing.T) {
	link := strings.TrimSpace(string(stored(t, "v1-tour.txt")))
	for text, reason := range map[string]string{
		link[:len(link)-9]: "cut short", "hello": "not a link to the game", "#endless=x": "whole number",
		`{"replay": 2, "level": 5}`: "newer Downhill", `{"replay": 1}`: "damaged", `{"replay": 1, "level": "gorge", "moves": 3}`: "damaged",
		`{"replay": 1, "level": "gorge"}`: "no strokes", `{"replay": 1, "scene": {"cots": "x"}}`: "Did you mean cost",
		"{" + strings.Repeat(" ", replay.MostBytes) + "}": "limit",
	} {
		_, err := verify([]byte(text))
		require.ErrorContains(t, err, reason)
	}
}

// verify plays a replay on the level that it names itself.
func verify(handedIn []byte) (replay.Verdict, error) {
	r, err := replay.Read(handedIn)
	if err != nil {
		return replay.Verdict{}, err
	}
	judge, err := replay.JudgeOf(r.Level)
	if err != nil {
		return replay.Verdict{}, err
	}
	return judge.Verify(handedIn)
}

func TestAZigzagThatEndsOnTheCupHasOvershot(t *testing.T) {
	verdict, err := verify([]byte(`{"replay":1,"level":"first-swing","moves":[{"tee":[10,10],"optimizer":"gd","rate":3,"schedule":"constant"}]}`))
	require.NoError(t, err)
	assert.Contains(t, verdict.Message.String(), "jumped across")
}
