//go:build !js

// Command downhill is the lab in a window, and its work on the command line.
package main

import (
	"os"

	"downhill/core/kernel"
	"downhill/game/cli"
	"downhill/game/jit"
)

func main() {
	const operationsWorthCompiling = 20_000_000
	kernel.UseGuests(jit.Compile, operationsWorthCompiling)
	os.Exit(cli.Run(&windowCommands{}, os.Args[1:], os.Stdout, os.Stderr))
}
