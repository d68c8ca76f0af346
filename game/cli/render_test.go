package cli_test

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image"
	"image/draw"
	"image/gif"
	"image/png"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/game/cli"
	"downhill/game/share"
)

// difference is the mean over pixels and channels, out of 255.
func difference(a, b image.Image) (mean float64) {
	size := a.Bounds().Size()
	for i := range size.X * size.Y {
		r0, g0, b0, _ := a.At(i%size.X, i/size.X).RGBA()
		r1, g1, b1, _ := b.At(i%size.X, i/size.X).RGBA()
		mean += math.Abs(float64(r0)-float64(r1)) + math.Abs(float64(g0)-float64(g1)) + math.Abs(float64(b0)-float64(b1))
	}
	return mean / float64(3*257*size.X*size.Y)
}

func pictureOf(t *testing.T, line string) image.Image {
	o := do(line + " --format png -o -")
	picture, err := png.Decode(strings.NewReader(o.out))
	require.NoError(t, err, o.errOut)
	return picture
}

func TestAGIFGoesFromTheStartToTheEnd(t *testing.T) {
	inFolder(t)
	const scene = "render --surface ravine --optimizer gd,adam --figure landscape,map --size 640x300 --bare"
	o := do(scene + " --fps 5 -o race.gif")
	require.Equal(t, outcome{out: "race.gif\n"}, o)
	film, err := gif.DecodeAll(bytes.NewReader(contentOf(t, "race.gif")))
	require.NoError(t, err)
	assert.Greater(t, len(film.Image), 10)
	screen := image.NewRGBA(image.Rect(0, 0, 640, 300))
	for _, frame := range film.Image {
		draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
	}
	start, end := pictureOf(t, scene+" --step 0"), pictureOf(t, scene)
	assert.Less(t, difference(screen, end), 1.0)
	assert.Greater(t, difference(screen, start), difference(screen, end)+0.3)
	assert.Greater(t, difference(film.Image[0], end), difference(film.Image[0], start)+0.3)
}

func TestWordVectorsAreDrawnAtTheirUpdate(t *testing.T) {
	inFolder(t, "a.json", `{"word2vec": {"epochs": 2}}`)
	const scene = "render a.json --size 300x300 --bare"
	assert.Greater(t, difference(pictureOf(t, scene), pictureOf(t, scene+" --step 0")), 0.5)
	files := decoded[struct{ Files []struct{ Frames int } }](t, do(scene+" --fps 1 --speed 4 --json -o a.gif")).Files
	assert.Greater(t, files[0].Frames, 4)
	assert.Equal(t, outcome{out: "a.svg\n"}, do("render a.json --size 600x400 --bare --figure pmi,parallelogram,map,landscape -o a.svg"))
}

func TestEveryFigureOfEveryStoredSceneIsDrawn(t *testing.T) {
	scenes, err := filepath.Glob("../../core/lab/testdata/scenes/*.json")
	require.NoError(t, err)
	require.NotEmpty(t, scenes)
	for _, scene := range scenes {
		folder := t.TempDir()
		listed := decoded[struct{ Figures []string }](t, run("render", scene, "--json")).Figures
		require.Greater(t, len(listed), 2, scene)
		o := run("render", scene, "--all", "--size=400x400", "-o", filepath.Join(folder, "new/a.svg"))
		require.Equal(t, cli.ExitDone, o.code, "%v: %v", scene, o.errOut)
		for path := range strings.Lines(o.out) {
			assert.Contains(t, elementsOf(t, contentOf(t, strings.TrimSpace(path))), "g", path)
		}
		assert.GreaterOrEqual(t, strings.Count(o.out, "\n"), len(listed)-3, scene)
	}
}

func elementsOf(t *testing.T, svg []byte) map[string]bool {
	names, decoder := map[string]bool{}, xml.NewDecoder(bytes.NewReader(svg))
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return names
		}
		require.NoError(t, err)
		if start, ok := token.(xml.StartElement); ok {
			names[start.Name.Local] = true
		}
	}
}

func TestAnSVGHoldsItsShadingAndKeepsNamesAsText(t *testing.T) {
	inFolder(t, "a.csv", `"<script>a&b</script>","<image href=""""/>"`+"\n1,2\n2,5\n3,5\n")
	svg := do("render a.csv --figure data,map --format svg -o -").out
	assert.NotContains(t, elementsOf(t, []byte(svg)), "script")
	assert.Contains(t, svg, "&lt;script&gt;a&amp;b")
	assert.Equal(t, 1, strings.Count(svg, `<image href="data:image/png;base64,`))
	assert.NotContains(t, svg, "Drag")
}

func TestALinkAFileAndFlagsGiveTheSameRun(t *testing.T) {
	const scene = `{"cost": "x^2+3y^2", "methods": [{"learningRate": 0.1}], "starts": [{"x": 1, "y": 2}], "controls": {"only": ["rate"]}}`
	inFolder(t, "a.json", scene)
	link, err := share.Link("https://example.org/lab/", []byte(scene))
	require.NoError(t, err)
	pipeIn(t, scene)
	for _, source := range []string{"a.json", link, "-", "--cost x^2+3y^2 --lr 0.1 --start x=1,y=2"} {
		runs := decoded[struct{ Runs []result }](t, do("render --json "+source)).Runs
		require.Len(t, runs, 1)
		assert.Equal(t, "converged", runs[0].Status)
		assert.Equal(t, do("render --json a.json").out, do("render --json "+strings.Replace(source+" ", "- ", "a.json", 1)).out)
	}
}

func TestAPictureIsSavedLikeAnyOtherFile(t *testing.T) {
	inFolder(t, "other", "", "old.svg", "old")
	require.NoError(t, os.Symlink("old.svg", "link.svg"))
	do("render --surface bowl -o new.svg")
	do("render --surface bowl -o link.svg")
	assert.Equal(t, contentOf(t, "new.svg"), contentOf(t, "old.svg"))
	made, err := os.Stat("new.svg")
	require.NoError(t, err)
	other, err := os.Stat("other")
	require.NoError(t, err)
	assert.Equal(t, other.Mode(), made.Mode())
}
