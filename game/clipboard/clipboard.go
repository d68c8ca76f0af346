//go:build !js

// Package clipboard copies and pastes text without cgo. Ebiten has no clipboard.
package clipboard

// Read returns the clipboard's text, or nothing if it holds none.
func Read() string {
	text, _ := read()
	return text
}

// Write puts a text on the clipboard.
func Write(text string) error { return write(text) }
