//go:build js

// Command landscape draws a lab's picture in an iframe. wasm/src/frame.ts drives it.
package main

import (
	"runtime/debug"
	"syscall/js"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"downhill/core/picture"
	"downhill/game/gesture"
	"downhill/game/landscape"
	"downhill/wasm/jsarray"
	"downhill/wasm/jsinput"
)

// frame fills the iframe with the view.
type frame struct {
	*landscape.View
	drawn js.Value
	last  time.Time // from which the next update counts

	// What has arrived since that.
	pictures []picture.Picture
	events   []gesture.Event
}

func main() {
	debug.SetGCPercent(20) // memory never shrinks, and a frame may draw for many labs in turn
	host := js.Global().Get("downhillFrame")
	if err := run(host); err != nil {
		host.Call("fail", err.Error())
	}
}

func action(do func()) js.Func {
	return js.FuncOf(func(js.Value, []js.Value) any { do(); return nil })
}

func run(host js.Value) error {
	view, err := landscape.New(func(e picture.Event) {
		c := e.Camera
		host.Call("report", map[string]any{"kind": e.Kind, "start": e.Start, "u": e.U, "v": e.V,
			"camera": map[string]any{"yaw": c.Yaw, "pitch": c.Pitch, "zoom": c.Zoom, "panX": c.PanX, "panY": c.PanY}})
	})
	if err != nil {
		return err
	}
	f := &frame{View: view, drawn: host.Get("drawn")}
	show := js.FuncOf(func(_ js.Value, args []js.Value) any {
		f.pictures = append(f.pictures, picture.Decode(jsarray.Bytes(args[0])))
		return nil
	})
	feed := js.FuncOf(func(_ js.Value, args []js.Value) any {
		f.events = append(f.events, jsinput.Event(args))
		return nil
	})
	host.Call("ready", show, feed, action(f.wake), action(view.SkipDraft))
	ebiten.SetScreenClearedEveryFrame(false)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	return ebiten.RunGame(f)
}

// wake says that the time since the last update was spent asleep, and does not count.
func (f *frame) wake() { f.last = time.Now() }

func (f *frame) Update() error {
	if f.last.IsZero() {
		f.wake()
	}
	elapsed := time.Since(f.last)
	f.last = f.last.Add(elapsed)
	f.Advance(elapsed.Seconds())
	for _, p := range f.pictures {
		f.Show(p)
	}
	for _, e := range f.events {
		f.Feed(e)
	}
	f.pictures, f.events = nil, nil
	ebiten.SetCursorShape(f.Cursor())
	return nil
}

func (f *frame) Draw(screen *ebiten.Image) { f.drawn.Invoke(f.View.Draw(screen), f.IsIdle()) }

func (f *frame) LayoutF(width, height float64) (float64, float64) {
	size, unit := landscape.ScreenSize(width, height)
	f.Resize(size, unit)
	return float64(size.X), float64(size.Y)
}

func (f *frame) Layout(width, height int) (int, int) { return width, height }
