package play

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"downhill/game/gesture"
)

// gamepad turns buttons and sticks into the keys that do the same.
type gamepad struct {
	ids  []ebiten.GamepadID
	held map[string]float64 // for each key that is down, the seconds until it repeats
}

var padButtons = []struct {
	button  ebiten.StandardGamepadButton
	key     string
	repeats bool
}{
	{ebiten.StandardGamepadButtonLeftLeft, "ArrowLeft", true}, {ebiten.StandardGamepadButtonLeftRight, "ArrowRight", true},
	{ebiten.StandardGamepadButtonLeftTop, "ArrowUp", true}, {ebiten.StandardGamepadButtonLeftBottom, "ArrowDown", true},
	{ebiten.StandardGamepadButtonRightBottom, "Enter", false}, {ebiten.StandardGamepadButtonRightRight, "Escape", false},
	{ebiten.StandardGamepadButtonRightLeft, "t", false}, {ebiten.StandardGamepadButtonRightTop, "r", false},
	{ebiten.StandardGamepadButtonCenterLeft, "m", false},
	{ebiten.StandardGamepadButtonFrontTopLeft, "-", true}, {ebiten.StandardGamepadButtonFrontTopRight, "+", true},
}

func (g *Game) pollGamepad(seconds float64) {
	if g.pad.ids = ebiten.AppendGamepadIDs(g.pad.ids[:0]); len(g.pad.ids) == 0 {
		return
	}
	lean := func(axis ebiten.StandardGamepadAxis) (sum float64) {
		for _, id := range g.pad.ids {
			if value := ebiten.StandardGamepadAxisValue(id, axis); math.Abs(value) > 0.3 {
				sum += value
			}
		}
		return sum
	}
	for _, b := range padButtons {
		isDown := false
		for _, id := range g.pad.ids {
			isDown = isDown || ebiten.IsStandardGamepadButtonPressed(id, b.button)
		}
		g.hold(b.key, isDown, b.repeats, seconds)
	}
	x, y := lean(ebiten.StandardGamepadAxisLeftStickHorizontal), lean(ebiten.StandardGamepadAxisLeftStickVertical)
	for i, isDown := range []bool{y < -0.5, x < -0.5, y > 0.5, x > 0.5} {
		g.hold("wasd"[i:i+1], isDown, true, seconds)
	}
	if x, y := lean(ebiten.StandardGamepadAxisRightStickHorizontal), lean(ebiten.StandardGamepadAxisRightStickVertical); x != 0 || y != 0 {
		hand{g}.Swipe(300*seconds*x*g.canvas.unit, 200*seconds*y*g.canvas.unit)
	}
}

func (g *Game) hold(key string, isDown, repeats bool, seconds float64) {
	const delay, interval = 0.4, 0.08
	if g.pad.held == nil {
		g.pad.held = map[string]float64{}
	}
	left, wasDown := g.pad.held[key]
	switch {
	case !isDown:
		delete(g.pad.held, key)
		return
	case !wasDown:
		g.pad.held[key] = delay
	case repeats && left <= 0:
		g.pad.held[key] = interval
	default:
		g.pad.held[key] = left - seconds
		return
	}
	g.Feed(gesture.Event{Kind: gesture.Key, Key: key})
}
