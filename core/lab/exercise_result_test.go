package lab_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/core/control"
	"downhill/core/exercise"
)

var inThreeSteps = exerciseOn(inBowl, `"goal": "converge", "steps": 3`)

func TestTheResultIsOfTheLatestSetUpThatMetTheGoal(t *testing.T) {
	u := open(t, inThreeSteps)
	handedInRate := func() float64 {
		r, err := exercise.Read(u.handIn("Ada"))
		require.NoError(t, err)
		return r.Methods[0].LearningRate
	}
	u.does("exact-rate=0.49", "exact-rate=0.5")
	assert.Equal(t, 1, u.solves())
	assert.Contains(t, u.text("outcome"), "Solved. The ball converges in 1 step")
	assert.Equal(t, 0.5, handedInRate())

	u.does("exact-rate=3")
	assert.Contains(t, u.text("outcome"), "Solved earlier")
	assert.Equal(t, 0.5, handedInRate())
	u.does("to-solution")
	assert.Equal(t, "0.5", u.control("exact-rate").Value)
	assert.Contains(t, u.text("outcome"), "Solved. ")
}

func TestEveryFileThatIsHandedInGetsARow(t *testing.T) {
	student, u := open(t, inThreeSteps), open(t, inThreeSteps)
	student.does("exact-rate=0.5")
	result, before := student.handIn("=Ada Byron"), u.written()
	u.does("check-results")
	u.Load("stray.json", []byte(exerciseOn(inBowl, `"goal": "diverge"`)))
	u.Load("empty.txt", nil)
	u.Load("table.csv", []byte("x,y\n1,2\n2,5\n"))
	u.Load("mail.txt", []byte("Hello,\r\n"+strings.Replace(string(result), "Ada ", "Ada\r\n", 1)+"Sent from my phone"))
	u.work()
	assert.Equal(t, before, u.written())
	assert.Regexp(t, "a scene.* stray.json no .* empty.txt no .* table.csv =Ada Byron yes .* mail.txt", u.text("marks"))
	assert.Equal(t, "Solved: 1 of 4.", strings.TrimSpace(u.text("passes")))
	assert.Contains(t, string(u.asks("save-marks").Bytes), "\n'=Ada Byron,yes,")

	u.do(control.Input{ID: "share", On: true})
	u.does("open-scene")
	u.Load("other.json", []byte(`{"cost": "x^4"}`))
	assert.Equal(t, "x^4", u.Scene().Cost)
}

func TestAResultsFileBearsTheName(t *testing.T) {
	u := open(t, inThreeSteps)
	u.does("exact-rate=0.5", "student=../Zoë Müller")
	assert.Equal(t, "downhill-result-Zoë-Müller.json", u.asks("save-result").Text)
}

func TestALecturersOwnTriesAreNotHandedOut(t *testing.T) {
	u := open(t, `{`+inBowl+`}`)
	u.does("make-exercise", "goal=diverge", "set-exercise")
	asSet := u.control("exact-rate").Value
	u.does("exact-rate=50")
	u = u.reloaded()
	u.do(control.Input{ID: "share", On: true})
	for _, text := range []string{u.asks("copy-link").Text, u.asks("copy-tag").Text, string(u.asks("save-scene").Bytes)} {
		student := open(t, text)
		assert.Equal(t, asSet, student.control("exact-rate").Value)
		student.does("exact-rate=60")
		assert.True(t, markOf(t, string(u.File()), student.handIn("Ada")).Solved)
	}
	assert.Equal(t, "50", u.control("exact-rate").Value)
	u.does("edit-exercise")
	assert.Equal(t, asSet, u.control("exact-rate").Value)
}

func TestATryWithScalingLeavesTheStudentTheViewAsSet(t *testing.T) {
	u := open(t, `{`+houses+`}`)
	u.does("make-exercise", "goal=converge", "free-scale", "set-exercise")
	asSet := open(t, u.asks("copy-link").Text)
	u.does("scale")
	student := open(t, u.asks("copy-link").Text)
	assert.Equal(t, asSet.text("map"), student.text("map"))
	assert.Equal(t, asSet.Notes(), student.Notes(), "it is the same exercise")
}

func TestAResultIsFoundAmongOtherBraces(t *testing.T) {
	u := open(t, inThreeSteps)
	assert.Nil(t, u.Controls().Find("to-hand-in"))
	u.does("exact-rate=0.5")
	assert.Equal(t, "reveal", u.asks("to-hand-in").Kind)
	result, remark := string(u.handIn("Ada")), `I used \frac{1}{L}.`
	for _, mail := range []string{remark + result, result + remark, result + result} {
		assert.True(t, markOf(t, inThreeSteps, []byte(mail)).Solved, mail)
	}
	assert.Contains(t, markOf(t, inThreeSteps, []byte("PK\x03\x04"+result)).Message.String(), "archive")
}
