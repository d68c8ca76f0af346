//go:build js

// Command landscape draws a lab's picture in an iframe. wasm/src/frame.ts drives it.
package main

import (
	"runtime/debug"
	"syscall/js"
	"time"

	"downhill/core/picture"
	"downhill/game/gesture"
	"downhill/game/landscape"
	"downhill/wasm/jsarray"
)

// inbox holds what arrives between frames.
type inbox struct {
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
	var waiting inbox
	game := &landscape.Game{View: view, Tick: func(time.Duration) error {
		for _, p := range waiting.pictures {
			view.Show(p)
		}
		for _, e := range waiting.events {
			view.Feed(e)
		}
		clear(waiting.pictures)
		waiting = inbox{waiting.pictures[:0], waiting.events[:0]}
		return nil
	}}
	drawn := host.Get("drawn")
	game.Drawn = func(painted bool) { drawn.Invoke(painted, view.IsIdle()) }

	show := js.FuncOf(func(_ js.Value, args []js.Value) any {
		waiting.pictures = append(waiting.pictures, picture.Decode(jsarray.Bytes(args[0])))
		return nil
	})
	feed := js.FuncOf(func(_ js.Value, args []js.Value) any {
		waiting.events = append(waiting.events, gesture.Event{
			Kind: gesture.Kind(args[0].Int()), Pointer: args[1].Int(), X: args[2].Float(), Y: args[3].Float(), Amount: args[4].Float(), Key: args[5].String()})
		return nil
	})
	host.Call("ready", show, feed, action(game.Wake), action(view.SkipDraft))
	return game.Run()
}
