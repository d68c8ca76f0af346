package desktop

import (
	"unicode"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"downhill/game/gesture"
)

// input turns ebiten's polled state into events.
type input struct {
	mouseX, mouseY float64
	touches        []ebiten.TouchID
	typed          []rune
}

const mouse = -1 // as a pointer's number

var namedKeys = map[ebiten.Key]string{
	ebiten.KeyArrowLeft: "ArrowLeft", ebiten.KeyArrowRight: "ArrowRight", ebiten.KeyArrowUp: "ArrowUp",
	ebiten.KeyArrowDown: "ArrowDown", ebiten.KeyEnter: "Enter",
}

func (in *input) poll(feed func(gesture.Event), press func(key string)) {
	in.pollMouse(feed)
	in.pollTouches(feed)
	for key, name := range namedKeys {
		const delay, interval = 18, 4 // frames
		if held := inpututil.KeyPressDuration(key); inpututil.IsKeyJustPressed(key) || key != ebiten.KeyEnter && held > delay && held%interval == 0 {
			feed(gesture.Event{Kind: gesture.Key, Key: name})
		}
	}
	in.typed = ebiten.AppendInputChars(in.typed[:0])
	for _, r := range in.typed {
		key := string(unicode.ToLower(r))
		feed(gesture.Event{Kind: gesture.Key, Key: key})
		press(key)
	}
}

func (in *input) pollMouse(feed func(gesture.Event)) {
	x, y := ebiten.CursorPositionF()
	event := func(kind gesture.Kind, amount float64) {
		feed(gesture.Event{Kind: kind, Pointer: mouse, X: x, Y: y, Amount: amount})
	}
	if x != in.mouseX || y != in.mouseY {
		in.mouseX, in.mouseY = x, y
		event(gesture.Move, 0)
	}
	if inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft) {
		event(gesture.Down, 0)
	}
	if inpututil.IsMouseButtonJustReleased(ebiten.MouseButtonLeft) {
		event(gesture.Up, 0)
	}
	if _, notches := ebiten.Wheel(); notches != 0 {
		event(gesture.Wheel, notches)
	}
}

func (in *input) pollTouches(feed func(gesture.Event)) {
	each := func(kind gesture.Kind, list func([]ebiten.TouchID) []ebiten.TouchID, position func(ebiten.TouchID) (int, int)) {
		in.touches = list(in.touches[:0])
		for _, id := range in.touches {
			x, y := position(id)
			feed(gesture.Event{Kind: kind, Pointer: int(id), X: float64(x), Y: float64(y)})
		}
	}
	each(gesture.Down, inpututil.AppendJustPressedTouchIDs, ebiten.TouchPosition)
	each(gesture.Move, ebiten.AppendTouchIDs, ebiten.TouchPosition)
	each(gesture.Up, inpututil.AppendJustReleasedTouchIDs, inpututil.TouchPositionInPreviousTick)
}
