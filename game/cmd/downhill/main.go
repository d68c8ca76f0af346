//go:build !js

// Command downhill is the lab in a window, and its work on the command line.
package main

import (
	"os"

	"downhill/game/cli"
	"downhill/game/jit"
)

func main() {
	jit.Use()
	os.Exit(cli.Run(&windowCommands{}, os.Args[1:], os.Stdout, os.Stderr))
}
