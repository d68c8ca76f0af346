//go:build !js

package desktop

import (
	"io/fs"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"downhill/game/widget"
)

// input turns ebiten's polled state into events.
type input struct {
	x, y      float64
	held      ebiten.Key // the latest key that repeats
	repeatsIn time.Duration
}

var namedKeys = map[ebiten.Key]string{
	ebiten.KeyArrowLeft: "ArrowLeft", ebiten.KeyArrowRight: "ArrowRight", ebiten.KeyArrowUp: "ArrowUp", ebiten.KeyArrowDown: "ArrowDown",
	ebiten.KeyHome: "Home", ebiten.KeyEnd: "End", ebiten.KeyPageUp: "PageUp", ebiten.KeyPageDown: "PageDown",
	ebiten.KeyBackspace: "Backspace", ebiten.KeyDelete: "Delete", ebiten.KeyTab: "Tab",
	ebiten.KeyEnter: "Enter", ebiten.KeyNumpadEnter: "Enter", ebiten.KeyEscape: "Escape", ebiten.KeyF1: "F1", ebiten.KeyF11: "F11",
}

// modified is an event with the keys that are held. AltGr reaches Windows programs as Ctrl and Alt.
func modified() widget.Event {
	command := ebiten.IsKeyPressed(ebiten.KeyControl) && !ebiten.IsKeyPressed(ebiten.KeyAlt)
	if runtime.GOOS == "darwin" {
		command = ebiten.IsKeyPressed(ebiten.KeyMeta)
	}
	return widget.Event{Shift: ebiten.IsKeyPressed(ebiten.KeyShift), Command: command}
}

func (in *input) poll(elapsed time.Duration, feed func(widget.Event)) {
	in.pollMouse(feed)
	in.pollKeys(elapsed, feed)
}

func (in *input) pollMouse(feed func(widget.Event)) {
	e := modified()
	e.X, e.Y = ebiten.CursorPositionF()
	e.Across, e.Away = ebiten.Wheel()
	send := func(kind widget.Kind, happened bool) {
		if e.Kind = kind; happened {
			feed(e)
		}
	}
	const button = ebiten.MouseButtonLeft
	send(widget.Move, e.X != in.x || e.Y != in.y)
	send(widget.Down, inpututil.IsMouseButtonJustPressed(button))
	send(widget.Up, inpututil.IsMouseButtonJustReleased(button))
	send(widget.Wheel, e.Across != 0 || e.Away != 0)
	in.x, in.y = e.X, e.Y
}

// pollKeys cannot know the order of keys within a frame, so it takes the likeliest: shortcuts, then
// characters, then keys such as Enter.
func (in *input) pollKeys(elapsed time.Duration, feed func(widget.Event)) {
	const delay, interval = 400 * time.Millisecond, 35 * time.Millisecond
	e, typed, pressed := modified(), ebiten.AppendInputChars(nil), inpututil.AppendJustPressedKeys(nil)
	e.Kind = widget.Key
	hasShortcut := false
	for _, key := range pressed {
		if e.Text = letterOf(key); e.Command && e.Text != "" && !strings.Contains(strings.ToLower(string(typed)), e.Text) {
			hasShortcut = true
			feed(e)
		}
	}
	for _, r := range typed {
		feed(widget.Event{Kind: widget.Type, Text: string(r), Shift: e.Shift})
	}
	if in.repeatsIn -= elapsed; len(pressed) == 0 && in.repeatsIn < 0 && ebiten.IsKeyPressed(in.held) && namedKeys[in.held] != "" {
		e.Text, in.repeatsIn = namedKeys[in.held], interval
		feed(e)
	}
	for _, key := range pressed {
		named := e
		named.Text, in.held, in.repeatsIn = namedKeys[key], key, delay
		if slices.Contains([]string{"Enter", "Escape", "F1", "F11"}, named.Text) {
			in.held = ebiten.KeyA // they do not repeat
		}
		// Ebiten counts Ctrl as held throughout the frame in which it is let go, as it may be just after a shortcut.
		// In the shortcut's own frame the key may have come first, and must not answer a dialogue that nobody has seen.
		named.Command = e.Command && (hasShortcut || !slices.Contains([]string{"Enter", "Escape", "Tab"}, named.Text))
		if named.Text != "" {
			feed(named)
		}
	}
}

// letterOf follows the layout, so that Ctrl+Z is the key marked Z. Under a script other than
// Latin, it is the letter that a US keyboard has there.
func letterOf(key ebiten.Key) string {
	if name := ebiten.KeyName(key); len(name) == 1 {
		return name
	} else if key >= ebiten.KeyA && key <= ebiten.KeyZ {
		return strings.ToLower(key.String())
	}
	return ""
}

// dropped lists the paths of the files that were dropped on the window in this frame.
func dropped() (paths []string) {
	if files := ebiten.DroppedFiles(); files != nil {
		entries, _ := fs.ReadDir(files, ".")
		for _, entry := range entries {
			paths = append(paths, entry.(ebiten.AbsPather).AbsPath())
		}
	}
	return paths
}
