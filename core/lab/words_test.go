package lab_test

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/core/control"
	"downhill/core/figure"
	"downhill/core/lab"
	"downhill/core/palette"
	"downhill/core/picture"
	"downhill/core/scene"
	"downhill/core/word2vec"
)

const fable = "The fox saw the crow. The crow held the cheese. The fox praised the crow, and the crow sang. The cheese fell, and the fox ate the cheese."

func openWords(t *testing.T, spec, rest string) user {
	u := open(t, `{"word2vec": {`+spec+`}`+rest+`}`)
	u.work()
	return u
}

func (u user) seekTo(update int) { u.do(control.Input{ID: "cursor", Number: float64(update)}) }

func (u user) vectors() string {
	if !u.control("share").On {
		u.press("share")
	}
	return string(u.asks("export-vectors").Bytes)
}

// labelled returns where a figure writes a word.
func (u user) labelled(id, word string) (x, y float64) {
	for _, shape := range shapes(u.control(id).Figure) {
		if shape.Text == word {
			return float64(shape.Points[0]), float64(shape.Points[1])
		}
	}
	require.FailNow(u.t, "the figure has no such label", word)
	return 0, 0
}

func TestWatchingTheBuiltInCorpusLearn(t *testing.T) {
	u := openWords(t, ``, `, "pausedAt": 0, "show": {"step": true, "pmi-panel": true, "parallelogram-panel": true, "map-panel": true}`)
	u.point("vectors", control.Resize, 800, 600)
	assert.Contains(t, u.text("text"), "the queen wears a crown")
	assert.Contains(t, u.text("text"), "“the” is near: queen")
	grid := u.control("vectors").Figure.Layers[0]
	u.press("forward")
	assert.Contains(t, u.text("text"), "“the” is near: wears")
	assert.Contains(t, u.text("step"), "The word is “the”, the rate is 0.1,")
	assert.NotContains(t, u.text("answers"), "cosine queen")

	u.press("play")
	u.Advance(time.Second)
	assert.Less(t, u.control("cursor").Number, 10.0, "playback begins an update at a time")
	u.wait()
	u.work()
	assert.False(t, u.IsPlaying())
	assert.Same(t, grid, u.control("vectors").Figure.Layers[0], "the projection stays put")
	assert.Contains(t, u.text("verdicts"), "After 380400 updates")
	assert.Contains(t, u.text("answers"), "king − man + woman cosine queen")
	assert.Contains(t, u.text("parallelogram"), "queen")
	assert.Regexp(t, `correlation 0\.9[5-9]`, u.text("pmi"))
	assert.Contains(t, u.text("step"), "Epoch 100.")

	x, y := u.labelled("vectors", "spain")
	u.point("vectors", control.Press, x, y)
	assert.Contains(t, word2vec.Groups()[1].Words, u.Scene().Word2vec.Word)
	assert.Contains(t, u.text("map"), "The cost of “"+u.Scene().Word2vec.Word+"”")
	u.press("group-2")
	assert.NotContains(t, u.text("vectors"), "king")
	u.press("next-analogy")
	assert.Contains(t, u.text("answers"), "cosine princess")
	require.Error(t, u.Do(control.Input{ID: "word", Value: "qeen"}))
	assert.Contains(t, u.control("word").Mistake.Message.String(), "Did you mean queen?")
}

func TestAnyUpdateOfTheLabIsTheTrainers(t *testing.T) {
	u := openWords(t, `"epochs": 3, "subsample": 0.02, "seed": 5`, ``)
	for _, update := range []int{math.MaxInt32, 4000, 17, 4001, 0} {
		trainer, err := word2vec.Prepare(word2vec.BuiltIn, word2vec.Settings{Epochs: 3, Subsample: 0.02, Seed: 5}, nil)
		require.NoError(t, err)
		for trainer.Done() < update && !trainer.IsOver() {
			trainer.Step(update - trainer.Done())
		}
		var want strings.Builder
		require.NoError(t, trainer.WriteText(&want))
		u.seekTo(update)
		require.Equal(t, want.String(), u.vectors(), "update %v", update)
	}
	u.seekTo(1234)
	again := open(t, string(u.Pinned().Write()))
	assert.Equal(t, u.vectors(), again.vectors(), "a link opens at the same update")
}

func TestTheTrueContextIsPulledAndTheNegativesPushed(t *testing.T) {
	u := openWords(t, `"epochs": 1`, `, "pausedAt": 1`)
	var outwards []bool
	x, y := u.labelled("update", "the")
	for _, shape := range u.control("update").Figure.Layers[2].Shapes {
		if p := shape.Points; shape.Kind == figure.Line {
			outwards = append(outwards, math.Hypot(float64(p[2])-x, float64(p[3])-y) > math.Hypot(float64(p[0])-x, float64(p[1])-y))
		}
	}
	assert.Equal(t, []bool{false, true, true, true, true, true}, outwards)

	u.press("as-vectors")
	var ways []float64
	for _, shape := range u.control("update").Figure.Layers[2].Shapes {
		if p := shape.Points; shape.Kind == figure.Line {
			assert.Equal(t, p[1], p[3], "each move is along the word's vector")
			ways = append(ways, math.Copysign(1, float64(p[2]-p[0])))
		}
	}
	assert.Equal(t, []float64{1, -1, -1, -1, -1, -1, 1}, ways, "the last is the word's own vector")
}

func TestTextsComeByFileOrByPasting(t *testing.T) {
	u := open(t, `{"surface": "bowl"}`)
	u.openFile("fable.txt", fable)
	assert.Contains(t, u.text("about"), "fable.txt: 28 words, 11 of them different.")
	for file, want := range map[string]string{"": "The text is empty.", "\x89PNG\x00": "not plain text", strings.Repeat("a ", word2vec.MaxBytes/2+1): "limit of 50 MB"} {
		u.openFile("bad.txt", file)
		assert.Contains(t, u.text("upload-error"), want)
		assert.Equal(t, fable, *u.Scene().Word2vec.Text, "nothing is lost")
	}
	u.press("paste")
	u.enter("pasted-text", "кошка спит <b>тут</b>")
	u.press("learn-pasted")
	assert.Contains(t, u.text("vectors"), "кошка")
	u.press("undo")
	assert.Contains(t, u.text("vectors"), "crow")

	u.press("from-formula")
	assert.Equal(t, "bowl", u.Scene().Surface)
	u.press("from-words")
	u.press("from-data")
	require.NotNil(t, u.Scene().Data)
	u.press("from-words")
	assert.Equal(t, fable, *u.Scene().Word2vec.Text)
	u.openFile("t.csv", "x,y\n1,2\n2,5\n")
	assert.Nil(t, u.Scene().Word2vec)
	assert.False(t, lab.IsText("t.txt", []byte(strings.Repeat("red apple 3.5 12\n", 30)), false))
}

func TestTroubleShowsEvenInASmallFigure(t *testing.T) {
	for spec, want := range map[string]string{`"text": " "`: "The text is empty.", `"learningRate": 9`: "diverged in epoch 1", `"minCount": 500`: "Lower the minimum count",
		`"text": "a b", "subsample": 1e-300`: "left no pairs"} {
		assert.Contains(t, openWords(t, spec, `, "controls": {"only": ["vectors", "loss", "update"]}`).text("trouble"), want)
	}
	for text, want := range map[string]string{
		`{"word2vec": {"window": 99}}`: "word2vec: window: It must be a whole number from 1 to 50.", `{"word2vec": {}, "cost": "x^2"}`: "no surface, cost",
		`{"word2vec": {}, "exercise": {"goal": "diverge"}}`: "one goal", `{"exercise": {"goal": "analogy"}}`: "one goal", `{"word2vec": {"analogy": ["a"]}}`: "three or four",
	} {
		_, err := scene.Read([]byte(text))
		assert.ErrorContains(t, err, want)
	}
}

func TestALongRunCanBeStoppedAndResumed(t *testing.T) {
	l, err := lab.New(scene.Scene{Word2vec: &word2vec.Spec{Settings: word2vec.Settings{Epochs: 5000}}}, lab.Viewer{Theme: palette.Themes["dark"]})
	require.NoError(t, err)
	t.Cleanup(l.Close)
	u := user{l, t}
	train := func(from float64) {
		for u.Work(0); u.control("train-progress").Number <= from; {
			u.Work(0)
		}
	}
	train(0)
	assert.Contains(t, u.text("vectors"), "queen", "it is watched as it goes")
	reached := u.control("train-progress").Number
	u.press("stop")
	first := u.control("cursor").Most
	assert.Positive(t, first)
	u.seekTo(0)
	require.NoError(t, u.Do(control.Input{ID: "resume"}))
	train(reached)
	u.press("stop")
	assert.Greater(t, u.control("cursor").Most, first)
	for _, dimensions := range []string{"24", "3"} {
		require.NoError(t, u.Do(control.Input{ID: "dimensions", Value: dimensions}))
		train(0)
	}
}

// The land under the word's ball must be the mean loss of that word's pairs, worked out here from its vectors.
func TestAWordsLandscapeIsItsCost(t *testing.T) {
	for _, softmax := range []bool{false, true} {
		s := word2vec.Settings{Softmax: softmax, Window: 1, Negatives: 2}
		trainer, err := word2vec.Prepare("a b a c. a b", s, nil)
		require.NoError(t, err)
		_, err = trainer.Train(nil)
		require.NoError(t, err)
		var want, total float64
		for context, share := range []float64{0, 0.75, 0.25} {
			score := 0.0
			for i, value := range trainer.Vector(0) {
				score += value * trainer.Context(context)[i]
			}
			if total += math.Exp(score); softmax {
				want -= share * score
			} else {
				want += share*math.Log1p(math.Exp(-score)) + 2*trainer.Noise()[context]*math.Log1p(math.Exp(score))
			}
		}
		if softmax {
			want += math.Log(total)
		}

		u := openWords(t, `"text": "a b a c. a b", "window": 1, "negatives": 2, "softmax": `+strconv.FormatBool(softmax), `, "show": {"word-landscape": true}`)
		require.True(t, u.HasLandscape())
		heightOf := func(ball int) float64 {
			p := u.Picture()
			path := p.Cast.Balls[ball].Path
			return p.Land.Field.Scale.Cost(float64(path[len(path)-1]))
		}
		assert.InDelta(t, want, heightOf(0), 0.01)
		require.NoError(t, u.Report(picture.Event{Kind: picture.Drop, U: 0.2, V: 0.8}))
		assert.InDelta(t, want, heightOf(1), 0.05, "a dropped ball finds the same valley")
	}
}

func TestAnAnalogyExerciseIsSolvedAndVerified(t *testing.T) {
	const lecturers = `{"word2vec": {"dimensions": 1, "epochs": 12, "analogy": ["man", "king", "woman", "queen"]}, "exercise": {"goal": "analogy"}, "controls": {"lock": ["window"]}}`
	u := open(t, lecturers)
	u.work()
	assert.Contains(t, u.text("outcome"), "It should be “queen”.")
	for _, id := range []string{"epochs", "window", "rate", "analogy-0"} {
		assert.True(t, u.control(id).Disabled, id)
	}
	u.openFile("fable.txt", fable)
	assert.Nil(t, u.Scene().Word2vec.Text)
	u.enter("dimensions", "16")
	require.Contains(t, u.text("outcome"), "Solved.")
	u.enter("student", "A")
	result := u.asks("save-result").Bytes

	marked := func(text string) lab.Mark {
		var s scene.Scene
		require.NoError(t, json.Unmarshal([]byte(text), &s))
		marker, err := lab.NewMarker(s)
		require.NoError(t, err)
		defer marker.Close()
		mark, err := marker.Verify(result, nil)
		require.NoError(t, err)
		return mark
	}
	assert.True(t, marked(lecturers).Solved)
	assert.Contains(t, marked(strings.Replace(lecturers, `"window"`, `"dimensions"`, 1)).Message.String(), "changes something that the exercise fixes")
	assert.Contains(t, marked(strings.Replace(lecturers, `12`, `13`, 1)).Message.String(), "another exercise")

	u = openWords(t, `"dimensions": 1, "epochs": 1`, `, "show": {"make-exercise": true}`)
	assert.True(t, u.control("set-exercise").Disabled)
	u.enter("analogy-answer", "queen")
	u.press("free-batches")
	u.press("set-exercise")
	assert.Contains(t, u.text("exercise"), "You may change the model's settings, the number of epochs.")
}

func TestWordAttributes(t *testing.T) {
	s, err := scene.Scene{Surface: "bowl"}.With(map[string]string{"word2vec": "", "text": "a b", "min-count": "1", "learning-rate": "0.2", "softmax": "", "analogy": "a b a", "schedule": "cosine"})
	require.NoError(t, err)
	assert.Equal(t, &word2vec.Spec{Text: new("a b"), Analogy: []string{"a", "b", "a"}, Settings: word2vec.Settings{MinCount: 1, LearningRate: 0.2, Softmax: true, Schedule: "cosine"}}, s.Word2vec)
	require.NoError(t, s.Check())
	_, err = s.With(map[string]string{"window": "1.5"})
	require.ErrorContains(t, err, "window: It must be")
	_, err = scene.Scene{}.With(map[string]string{"window": "2"})
	require.ErrorContains(t, err, "needs the attribute word2vec")
}

func TestRandomUseOfWord2vec(t *testing.T) {
	seeds, _ := strconv.Atoi(os.Getenv("MONKEYS"))
	for seed := range uint64(max(seeds, 2)) {
		random := rand.New(rand.NewPCG(seed, 8))
		u := openWords(t, `"text": "`+fable+`", "epochs": 4, "analogy": ["fox", "crow", "the"]`, `, "show": {"step": true, "pmi-panel": true, "parallelogram-panel": true, "map-panel": true, "details": true}`)
		var done []any
		for range 100 {
			done = append(done, actAtRandom(u, random))
			for range random.IntN(30) {
				u.Work(0)
			}
			u.Advance(time.Duration(random.IntN(3000)) * time.Millisecond)
			checkView(u, done[max(0, len(done)-6):])
		}
	}
}
