package workbench

import (
	"image"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/core/control"
	"downhill/game/gesture"
	"downhill/game/widget"
)

const bowl = `{"cost": "x^2 + y^2", "starts": [{"x": 1, "y": 2}], "methods": [{"learningRate": 0.1}]}`

func TestAFormulaIsTypedSelectedPastedAndUndone(t *testing.T) {
	u := open(t, bowl)
	u.fill("cost", "θ^2 + 3φ^2")
	assert.Equal(t, "θ^2 + 3φ^2", u.scene().Cost)

	u.press("Home", "shift+ArrowRight", "shift+ArrowRight", "shift+ArrowRight", "ctrl+x")
	assert.Equal(t, "θ^2", u.clipboard)
	u.press("Delete", "Delete", "Delete", "End")
	u.write("+")
	u.press("ctrl+v", "Backspace")
	u.write("4")
	assert.Equal(t, "3φ^2+θ^4", u.scene().Cost)

	u.press("ctrl+z", "ctrl+z")
	assert.Equal(t, "3φ^2+θ^2", u.scene().Cost)
	u.press("ctrl+y", "ctrl+shift+z")
	assert.Equal(t, "3φ^2+θ^4", u.scene().Cost)
	assert.Empty(t, u.steered, "typing is no shortcut")
}

func TestTheMouseSelectsText(t *testing.T) {
	u := open(t, `{"cost": "alpha^2 + y^2"}`)
	u.mouse("cost", 0.06, widget.Down, widget.Up, widget.Down, widget.Up)
	u.press("ctrl+c")
	assert.Equal(t, "alpha", u.clipboard)

	u.mouse("cost", 0.01, widget.Down)
	u.mouse("cost", 0.9, widget.Move, widget.Up)
	u.press("ctrl+c")
	assert.Equal(t, "alpha^2 + y^2", u.clipboard)
}

func TestAMistakeIsShownAndMended(t *testing.T) {
	u := open(t, bowl)
	u.fill("cost", "sine(x) + y^2")
	assert.Contains(t, u.control("cost").Mistake.Message.String(), "Did you mean sin?")
	u.click("mend cost")
	assert.Equal(t, "sin(x) + y^2", u.scene().Cost)
}

func TestANumberIsSentByEnterOrByLeaving(t *testing.T) {
	u := open(t, bowl)
	u.fill("exact-rate", "0,25")
	assert.Equal(t, 0.1, u.scene().Methods[0].LearningRate)
	u.press("Enter")
	assert.Equal(t, 0.25, u.scene().Methods[0].LearningRate)
	u.fill("exact-rate", "0.3")
	u.press("Tab")
	assert.Equal(t, 0.3, u.scene().Methods[0].LearningRate)
}

func TestASelectedValueStaysSelectedWhenTheLabChangesIt(t *testing.T) {
	u := open(t, bowl)
	u.click("exact-rate")
	u.press("ctrl+a")
	u.tell("optimizer", "momentum")
	u.wait()
	u.write("2")
	u.press("Enter")
	assert.Equal(t, 2.0, u.scene().Methods[0].LearningRate)
}

func TestAValueThatComesWhileTypingIsShownOnLeaving(t *testing.T) {
	u := open(t, bowl)
	u.fill("cost", "x^4")
	u.tell("undo", "")
	u.wait()
	u.press("Tab")
	u.click("cost")
	u.press("ctrl+a", "ctrl+c")
	assert.Equal(t, "x^2 + y^2", u.clipboard)
}

func TestADragOfASliderIsOneUndoStep(t *testing.T) {
	u := open(t, bowl)
	u.mouse("rate", 0.3, widget.Down)
	u.wait()
	u.mouse("rate", 0.05, widget.Move, widget.Up)
	u.wait()
	assert.Less(t, u.scene().Methods[0].LearningRate, 0.01)
	u.press("ctrl+z")
	assert.Equal(t, 0.1, u.scene().Methods[0].LearningRate)
}

func TestAMenuWorksByMouseAndByKey(t *testing.T) {
	u := open(t, bowl)
	u.click("optimizer", "option 1")
	assert.Equal(t, "momentum", u.scene().Methods[0].Optimizer)
	u.click("optimizer")
	u.press("ArrowDown", "Enter")
	assert.Equal(t, "nesterov", u.scene().Methods[0].Optimizer)
	u.click("optimizer")
	u.press("ArrowDown", "Escape")
	assert.Equal(t, "nesterov", u.scene().Methods[0].Optimizer)
}

func TestTheKeyboardPlacesABallOnTheMap(t *testing.T) {
	u := open(t, `{"cost": "x^2 + y^2"}`)
	u.click("loss")
	u.press("shift+Tab", "shift+Tab", "Enter", "ArrowUp", "ArrowUp", "ArrowUp", "ArrowUp", "Enter")
	require.Len(t, u.scene().Starts, 2)
	first, second := u.scene().Starts[0], u.scene().Starts[1]
	assert.Equal(t, first["x"], second["x"])
	assert.Greater(t, second["y"], first["y"])
}

func TestKeysThatNoWidgetWantsAreShortcuts(t *testing.T) {
	u := open(t, bowl)
	u.click("arrows")
	u.write("o m")
	assert.Equal(t, "momentum", u.scene().Methods[0].Optimizer)
	assert.True(t, u.scene().Show["arrows"], "Space does not press a button that was only clicked")
	assert.Equal(t, []gesture.Event{{Kind: gesture.Key, Key: " "}, {Kind: gesture.Key, Key: "m"}}, u.steered)

	u.write("hc")
	assert.Len(t, u.scene().Starts, 1, "the help takes the keys")
	u.write("hc")
	assert.Empty(t, u.scene().Starts)
}

var everyKindOfScene = []string{
	bowl,
	`{"data": {"example": "portland"}, "starts": [{"theta0": 0, "theta1": 0}]}`,
	`{"surface": "himmelblau", "methods": [{}, {"optimizer": "adam"}], "starts": [{"x": 1, "y": 1}], "exercise": {"goal": "diverge", "hints": ["Try a larger rate."]}}`,
}

func (u *user) openPanels() {
	for opened := true; opened; {
		opened = false
		u.runner.controls.Walk(func(c *control.Control) {
			if c.Kind == control.Panel && !c.On && !c.Disabled && !opened {
				u.click(c.ID)
				opened = true
			}
		})
	}
}

func TestEveryControlCanBeReachedAtAnyWidth(t *testing.T) {
	for _, text := range everyKindOfScene {
		u := open(t, text)
		u.openPanels()
		for _, width := range []int{360, 900, 1900} {
			u.Resize(image.Pt(2*width, 1400), 2)
			u.wait()
			var boxes []image.Rectangle
			var ids []string
			u.runner.controls.Walk(func(c *control.Control) {
				if c.Act != nil && !c.Disabled {
					ids = append(ids, c.ID)
					box, _ := u.Box(c.ID)
					assert.False(t, slices.ContainsFunc(boxes, box.Inset(1).Overlaps), "%v overlaps another control at %v", c.ID, width)
					boxes = append(boxes, box)
				}
			})
			require.Greater(t, len(ids), 10)
			for _, id := range ids {
				u.Reveal(id)
				whole, seen := u.Box(id)
				assert.True(t, !seen.Empty() && seen.Dx() == whole.Dx() && seen.In(image.Rect(0, 0, 2*width, 1400)), "%v is cut off at %v", id, width)
			}
		}
	}
}

func TestANewExerciseIsScrolledIntoView(t *testing.T) {
	u := open(t, bowl)
	u.click("make-exercise")
	u.fill("hints-text", "Go faster.")
	u.click("set-exercise")
	_, seen := u.Box("next-hint")
	assert.False(t, seen.Empty())
}

func TestIdleItPaintsNothing(t *testing.T) {
	u := open(t, bowl)
	u.click("cost")
	_, changes := u.Paint()
	require.NotEmpty(t, changes)
	u.wait()
	_, changes = u.Paint()
	assert.Empty(t, changes)
}

// Set CLICKS for a longer run.
func TestRandomUseLeavesWhatAFreshPaintingWould(t *testing.T) {
	count, _ := strconv.Atoi(os.Getenv("CLICKS"))
	random := rand.New(rand.NewPCG(7, uint64(count)))
	keys := []string{"Tab", "Tab", "shift+Tab", "Enter", "Escape", "Escape", "ArrowLeft", "ArrowDown", "shift+Home", "End", "Backspace", "PageDown", "ctrl+z", "ctrl+a", "ctrl+x", "ctrl+v"}
	for _, text := range everyKindOfScene {
		u := open(t, text)
		u.impatient = count > 0
		size := image.Pt(1250, 900)
		u.Resize(size, 1.25)
		for i := range max(count/len(everyKindOfScene), 50) {
			e := widget.Event{X: float64(random.IntN(size.X)), Y: float64(random.IntN(size.Y)), Away: 12*random.Float64() - 6}
			switch n := random.IntN(10); {
			case u.dialog != nil && u.dialog().Find("entries") != nil: // it would write files anywhere
				u.press("Escape")
			case u.playing:
				u.LeaveGame()
			case n < 5:
				for _, e.Kind = range []widget.Kind{widget.Move, widget.Down, widget.Move, widget.Up} {
					u.Feed(e)
					e.X += float64(n)
				}
			case n < 6:
				e.Kind = widget.Wheel
				u.Feed(e)
			case n < 8:
				u.press(keys[random.IntN(len(keys))])
			default:
				u.write(string([]rune("x2 +(θso[].,valc")[random.IntN(16)]))
			}
			u.wait()
			if i%500 == 499 {
				var memory runtime.MemStats
				runtime.GC()
				runtime.ReadMemStats(&memory)
				t.Logf("%v inputs: %v MB", i+1, memory.HeapAlloc>>20)
			}
			if painted, _ := u.Paint(); i%10 == 9 {
				u.Dress(size.Add(image.Pt(0, 1)), 1.25, u.viewer.Theme)
				u.Dress(size, 1.25, u.viewer.Theme)
				fresh, _ := u.Paint()
				// A smooth edge may be rounded otherwise where a repainted area cuts it.
				isClose := func(a, b byte) bool { return max(a, b)-min(a, b) <= 1 }
				require.True(t, slices.EqualFunc(painted.Pix, fresh.Pix, isClose), "after input %v on %v", i, text)
			}
		}
		u.quit()
		u.Bench = nil // or the test's cleanup would keep it in the next window's figures
	}
}
