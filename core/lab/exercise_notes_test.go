package lab_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// reloaded is the lab as its own page brings it back.
func (u user) reloaded() user {
	u.page("keep", "")
	kept := map[any]string{}
	for _, e := range u.Effects() {
		if e.Kind == "keep" {
			kept[e.Detail.(map[string]any)["role"]] = e.Text
		}
	}
	again := open(u.t, `{}`)
	again.page("restore-open", kept["open"])
	again.page("restore-notes", kept["notes"])
	again.does()
	return again
}

func TestAReloadKeepsAnExerciseAsItStood(t *testing.T) {
	for name, c := range map[string]struct {
		exercise string
		inputs   []string
	}{
		"a hint and a choice":   {`"goal": "predict", "hints": ["One.", "Two."]`, []string{"next-hint", "guess=diverged"}},
		"a wrong prediction":    {`"goal": "predict"`, []string{"guess=diverged", "commit", "student=Ada"}},
		"a typed answer":        {`"goal": "step"`, []string{"next-1=0.25"}},
		"a solution since left": {`"goal": "diverge"`, []string{"exact-rate=50", "exact-rate=0.1", "student=Ada"}},
	} {
		t.Run(name, func(t *testing.T) {
			u := open(t, exerciseOn(inBowl, c.exercise))
			for _, input := range c.inputs {
				u.does(input)
			}
			var file []byte
			if u.Controls().Find("hand-in") != nil {
				file = u.handIn("Ada")
			}
			again := u.reloaded()
			assert.Equal(t, u.text("lab"), again.text("lab"))
			assert.Equal(t, u.Notes(), again.Notes())
			assert.Zero(t, again.solves())
			if file != nil {
				assert.Equal(t, file, again.handIn("Ada"))
			}
		})
	}
}

func TestAReloadKeepsALecturersDraftAndMarks(t *testing.T) {
	u := open(t, `{`+inBowl+`}`)
	u.does("make-exercise", "goal=diverge", "task-text=Break it.", "hints-text=Go fast.", "aid-sweep")
	u = u.reloaded()
	u.does("set-exercise", "next-hint", "exact-rate=50")
	assert.Regexp(t, `Break it\..*Go fast\.`, u.text("exercise"))
	assert.Nil(t, u.Controls().Find("sweep"))
	u.Load("ada.json", u.handIn("Ada"))
	u.does()
	assert.Contains(t, u.reloaded().text("marks"), "Ada yes")
}

func TestStoredMarksAreCountedInEitherLanguage(t *testing.T) {
	u := open(t, inThreeSteps)
	u.page("restore-notes", strings.TrimSuffix(u.Notes(), "}")+`, "marks": [["Ada", "yes", "", ""], ["Bo", "ja", "", ""], ["Cy", "nein", "", ""]]}`)
	assert.Contains(t, u.text("passes"), "2 of 3")
}

func TestStoredNotesOpenWithTheirOwnExerciseOnly(t *testing.T) {
	stored, err := os.ReadFile("testdata/notes-v1.json")
	require.NoError(t, err)
	const predict = `"goal": "predict", "hints": ["One.", "Two."]`
	u := open(t, exerciseOn(inBowl, predict))
	u.page("restore-notes", string(stored))
	assert.Regexp(t, `One\. Not solved\. The prediction was wrong`, u.text("exercise"))
	assert.Equal(t, "Ada", u.control("student").Value)

	other := open(t, exerciseOn(houses, predict))
	other.page("restore-notes", string(stored))
	other.control("guess")
	other.page("restore-notes", `{"version": 2}`)
	assert.Contains(t, other.text("upload"), "newer Downhill")
}

func TestAVerdictNamesNoRateWhileFindingOneIsTheTask(t *testing.T) {
	for goal, names := range map[string]bool{`"goal": "converge", "steps": 30`: false, `"goal": "diverge"`: true} {
		u := open(t, exerciseOn(inBowl, goal))
		u.does("exact-rate=50")
		assert.Contains(t, u.text("verdicts"), "Diverged")
		if names {
			assert.Contains(t, u.text("lab"), "A rate of")
		} else {
			assert.NotContains(t, u.text("lab"), "A rate of")
		}
	}
}
