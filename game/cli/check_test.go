package cli_test

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/core/exercise"
	"downhill/core/scene"
	"downhill/game/cli"
	"downhill/game/golf/levels"
	"downhill/game/golf/replay"
)

const (
	exerciseScene = `{"surface": "bowl", "starts": [{"x": 2, "y": 1}], "exercise": {"goal": "converge", "steps": 3}}`
	solution      = `{"format":"downhill-result","version":1,"name":"A. Student","exercise":"9be73a0045fde7bf","methods":[{"optimizer":"gd","learningRate":0.5}],"starts":[{"x":2,"y":1}],"checksum":"dc3790ea305347fe"}`
)

func handedIn(t *testing.T, name string, rate float64) string {
	r, err := exercise.Read([]byte(solution))
	require.NoError(t, err)
	r.Name, r.Methods[0].LearningRate = name, rate
	return string(r.File())
}

func marksIn(t *testing.T, text string) map[string][]string {
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	require.NoError(t, err)
	marks := map[string][]string{}
	for _, row := range rows {
		marks[row[0]] = row[1:]
	}
	return marks
}

func TestCheckMarksEachFileOnItsOwn(t *testing.T) {
	inFolder(t, "in/exercise.json", exerciseScene, "in/a/right.json", solution, "in/wrong.json", handedIn(t, "Zoë", 0.1),
		"in/altered.json", strings.Replace(handedIn(t, "C", 0.1), "0.1", "0.5", 1), "in/cut.json", solution[:90], "in/essay.pdf", "%PDF\x00\xff",
		"in/huge.json", strings.Repeat(" ", 3_000_000)+solution, "in/.DS_Store", "")
	require.NoError(t, os.Symlink("nowhere", "in/dangling"))
	for range 2 { // the second time, the marks lie among the results
		o := do("check in/exercise.json in -o in/marks.csv")
		require.Equal(t, outcome{cli.ExitDone, "", "1 of 7 solved.\n"}, o)
	}
	text, hasMark := strings.CutPrefix(string(contentOf(t, "in/marks.csv")), "\ufeff")
	assert.True(t, hasMark)
	marks := marksIn(t, text)
	assert.Equal(t, []string{"name", "solved", "message"}, marks["file"])
	assert.Equal(t, []string{"A. Student", "true"}, marks["in/a/right.json"][:2])
	assert.Equal(t, []string{"Zoë", "false"}, marks["in/wrong.json"][:2])
	assert.Contains(t, marks["in/altered.json"][2], "altered")
	assert.Contains(t, marks["in/dangling"][2], "could not be read")
}

func TestNamesStayTextInASpreadsheet(t *testing.T) {
	names := map[string]string{"=1+1": "'=1+1", "+A1": "'+A1", " -2": "'-2", "@SUM(A1)": "'@SUM(A1)", "\t=1": "'=1", "a;=1": "a;'=1", "＝1": "'＝1",
		"007": "'007", "O'Neil, \"Jo\"": "O'Neil, \"Jo\"", "Anne-Marie": "Anne-Marie", "a\nb\x1b": "a b"}
	var archive bytes.Buffer
	packer, wanted := zip.NewWriter(&archive), map[string]string{}
	for name, shown := range names {
		path := fmt.Sprint("student ", len(wanted), "/result.json")
		file, err := packer.Create(path)
		require.NoError(t, err)
		_, err = file.Write([]byte(handedIn(t, name, 0.5)))
		require.NoError(t, err)
		wanted["'=all.zip/"+path] = shown
	}
	require.NoError(t, packer.Close())
	inFolder(t, "exercise.json", exerciseScene, "=all.zip", archive.String())
	marks := marksIn(t, do("check exercise.json =all.zip").out)
	for path, shown := range wanted {
		require.Contains(t, marks, path)
		assert.Equal(t, []string{shown, "true"}, marks[path][:2])
	}
}

func TestReplaysArePlayedOnTheLevelThatWasSet(t *testing.T) {
	own, err := scene.Read([]byte(`{"surface": "ravine", "starts": [{"x": -2.6, "y": 1.6}]}`))
	require.NoError(t, err)
	atPar := func(level levels.Level) replay.Replay {
		course, err := level.Prepare(nil)
		require.NoError(t, err)
		return replay.Replay{Level: level, Moves: course.Par.Moves}
	}
	challenge, err := atPar(levels.Level{ID: "teacup"}).Fragment()
	require.NoError(t, err)
	inFolder(t, "own.json", string(own.Write()), "mine.txt", challenge, "in/own.json", string(atPar(levels.Level{Scene: &own}).Write()),
		"in/teacup.txt", "https://example.org/game/"+challenge, "in/result.json", solution, "in/cut.json", `{"replay": 1, "lev`)
	for set, holed := range map[string]string{"own.json": "in/own.json", "#level=teacup": "in/teacup.txt", "mine.txt": "in/teacup.txt"} {
		marks := marksIn(t, do("check "+set+" in").out)
		require.Len(t, marks, 5, set)
		for file, mark := range marks {
			if assert.Equal(t, file == holed, mark[1] == "true", "%v: %v", set, mark); file == holed {
				assert.Equal(t, mark[4], mark[3], "the score is par")
			}
		}
	}
	assert.Contains(t, do("check own.json in").out, "This scene has no exercise")
	assert.Contains(t, do("check #level=nowhere in").errOut, "There is no level nowhere")
}

func TestAClassOf500(t *testing.T) {
	files := []string{"exercise.json", exerciseScene}
	for i := range 500 {
		files = append(files, fmt.Sprintf("in/%03d.json", i), handedIn(t, fmt.Sprint("student ", i), 0.5-float64(i%2)*(0.3+float64(i)/5000)))
	}
	inFolder(t, files...)
	marks := decoded[[]struct {
		Name   string
		Solved bool
	}](t, do("check exercise.json in --json"))
	require.Len(t, marks, 500)
	for i, mark := range marks {
		assert.Equal(t, fmt.Sprint("student ", i), mark.Name)
		assert.Equal(t, i%2 == 0, mark.Solved, i)
	}
}

func TestAStudentsOwnArchiveIsOpened(t *testing.T) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	require.NoError(t, archive.AddFS(fstest.MapFS{"result.json": {Data: []byte(solution)}}))
	require.NoError(t, archive.Close())
	inFolder(t, "exercise.json", exerciseScene, "in/ada.zip", packed.String(), "in/bob.zip", "PK")
	marks := marksIn(t, do("check exercise.json in").out)
	assert.Equal(t, "true", marks["in/ada.zip/result.json"][1])
	assert.Contains(t, marks["in/bob.zip"][2], "not a zip archive")
}
