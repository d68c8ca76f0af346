package workbench

import (
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/core/lab"
	"downhill/game/autosave"
	"downhill/game/widget"
)

const homes = "size;price\n1,5;3\n2;4\n4;8\n"

func TestAFileIsFoundInAFolder(t *testing.T) {
	u := open(t, bowl)
	u.file("data/homes.csv", homes)
	u.file("data/other.csv", "")
	u.click("tool:open", "entry:data")
	u.write("HOME")
	assert.Nil(t, u.dialog().Find("entry:other.csv"))
	u.press("Enter")
	assert.Contains(t, u.control("trouble").Text.String(), "no such file")
	u.click("entry:homes.csv")
	assert.Equal(t, []float64{1.5, 2, 4}, u.scene().Data.Table.Columns[0].Values)
	u.press("ctrl+z")
	assert.Equal(t, "x^2 + y^2", u.scene().Cost)
}

func TestSavingAsksBeforeItReplacesAFile(t *testing.T) {
	u := open(t, bowl)
	u.file("mine.json", "precious")
	u.press("ctrl+s")
	u.write("mine.json")
	u.press("Enter")
	assert.Equal(t, "precious", u.read("mine.json"))
	u.press("Enter")
	assert.Contains(t, u.read("mine.json"), `"gd"`)

	u.write("o")
	u.press("ctrl+s")
	assert.Contains(t, u.read("mine.json"), `"momentum"`)

	u.Open(u.file("other.json", `{"surface": "himmelblau"}`))
	u.wait()
	u.press("ctrl+s")
	assert.NotContains(t, u.read("mine.json"), "himmelblau")
}

func TestAFailedSaveSaysSo(t *testing.T) {
	u := open(t, bowl)
	u.press("ctrl+s")
	u.write("nowhere/mine.json")
	u.press("Enter")
	assert.Equal(t, "The file was not saved.", u.dialog().Label.String())
}

func TestALinkIsCopiedAndPasted(t *testing.T) {
	u := open(t, bowl)
	u.click("copy-link")
	u.write("https://example.org/downhill")
	u.press("Enter")
	require.True(t, strings.HasPrefix(u.clipboard, "https://example.org/downhill/#scene="), u.clipboard)

	other := open(t, `{}`)
	other.clipboard = u.clipboard
	other.press("ctrl+v")
	assert.Equal(t, u.Title(), other.Title())
	assert.Equal(t, u.scene().Starts, other.scene().Starts)
}

func TestExports(t *testing.T) {
	u := open(t, bowl)
	u.click("share", "export-csv", "confirm", "export-svg", "confirm", "export-png", "confirm", "export-figure", "option 0", "export-png", "confirm")
	assert.Contains(t, u.read("downhill-formula-run.csv"), "1,0.8,1.6,")
	assert.Contains(t, u.read("downhill-formula-map.svg"), `href="data:image/png`)
	for _, name := range []string{"downhill-formula-map.png", "downhill-formula-landscape.png"} {
		picture, err := png.Decode(strings.NewReader(u.read(name)))
		require.NoError(t, err)
		middle := picture.Bounds().Max.Div(2)
		assert.NotEqual(t, picture.At(0, 0), picture.At(middle.X, middle.Y), name)
	}
}

func TestAnExerciseIsSolvedAndHandedIn(t *testing.T) {
	const exercise = `{"cost": "x^2", "starts": [{"x": 1}], "methods": [{"learningRate": 0.1}], "exercise": {"goal": "diverge"}}`
	u := open(t, exercise)
	u.fill("exact-rate", "1.5")
	u.press("Enter")
	u.fill("student", "Student 7")
	u.click("save-result", "confirm")

	marker, err := lab.NewMarker(open(t, exercise).scene())
	require.NoError(t, err)
	mark, err := marker.Verify([]byte(u.read("downhill-result-Student-7.json")), nil)
	require.NoError(t, err)
	assert.Equal(t, "Student 7", mark.Name)
	assert.True(t, mark.Solved)
}

func TestTheWindowGoesOnWhileTheLabIsOccupied(t *testing.T) {
	u := open(t, bowl)
	release := make(chan struct{})
	u.runner.do(func(*lab.Lab) { <-release })
	u.Tick(0)
	u.Feed(widget.Event{Kind: widget.Type, Text: "o"})
	u.Feed(widget.Event{Kind: widget.Type, Text: "h"})
	u.Tick(time.Second)
	assert.Equal(t, "Working…", u.header().Find("notice").Text.String())
	_, closer := u.Box("cancel")
	assert.False(t, closer.Empty(), "the help is on show")

	close(release)
	u.wait()
	assert.Equal(t, "momentum", u.scene().Methods[0].Optimizer)
}

func TestWorkSurvivesAQuit(t *testing.T) {
	folder := t.TempDir()
	u := start(t, Options{Folder: folder})
	u.Open(u.file("homes.csv", homes))
	u.wait()
	u.write("t")
	u.click("exact-rate")
	u.press("ctrl+a")
	u.write("0.0125") // and no Enter
	u.quit()

	again := start(t, Options{Folder: folder})
	assert.Equal(t, 3, again.scene().Data.Table.Rows())
	assert.Equal(t, 0.0125, again.scene().Methods[0].LearningRate)
	assert.Equal(t, "dark", again.settings.Theme)
	again.quit()
	assert.Equal(t, autosave.Latest(again.keeper.folder), autosave.Latest(u.keeper.folder))
	kept, _ := filepath.Glob(filepath.Join(u.keeper.folder, "* open.json"))
	assert.Len(t, kept, 1, "looking at work makes no copy of it")
}

func TestTwoWindowsKeepTheirWorkApart(t *testing.T) {
	folder := t.TempDir()
	first, second := start(t, Options{Folder: folder}), start(t, Options{Folder: folder})
	first.fill("cost", "x^4")
	second.fill("cost", "x^6")
	second.quit()
	first.quit()

	kept, _ := filepath.Glob(filepath.Join(first.keeper.folder, "*"))
	require.Len(t, kept, 2)
	u := start(t, Options{Folder: folder})
	for i, cost := range []string{"x^4", "x^6"} {
		u.click("tool:open", "earlier", "entry:"+filepath.Base(kept[i]))
		assert.Equal(t, cost, u.scene().Cost)
	}
}

func TestDamagedWorkIsReportedAndLeftAlone(t *testing.T) {
	folder := t.TempDir()
	u := start(t, Options{Folder: folder})
	u.write("s")
	u.quit()
	const cutShort = `{"cost": "x^`
	damaged := autosave.Latest(u.keeper.folder)[autosave.Open]
	require.NoError(t, os.WriteFile(damaged, []byte(cutShort), 0o600))

	again := start(t, Options{Folder: folder})
	assert.Contains(t, again.control("upload-error").Label.String(), "Your earlier work")
	again.write("s")
	again.quit()
	content, _ := os.ReadFile(damaged)
	assert.Equal(t, []byte(cutShort), content) //nolint:testifylint // it is no JSON
}
