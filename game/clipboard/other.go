//go:build !linux && !js

package clipboard

import "github.com/atotto/clipboard"

func read() (string, error) { return clipboard.ReadAll() }

func write(text string) error { return clipboard.WriteAll(text) }
