//go:build js

// Package jsinput reads the input that wasm/src/frame-input.ts feeds to the landscape and the game.
package jsinput

import (
	"syscall/js"

	"downhill/game/gesture"
)

// Event takes the arguments of a Feed.
func Event(args []js.Value) gesture.Event {
	return gesture.Event{Kind: gesture.Kind(args[0].Int()), Pointer: args[1].Int(), X: args[2].Float(), Y: args[3].Float(), Amount: args[4].Float(), Key: args[5].String()}
}
