// Command downhill is the lab in a window, and its work on the command line.
package main

import (
	"os"

	"downhill/game/cli"
)

func main() { os.Exit(cli.Run(&windowCommands{}, os.Args[1:], os.Stdout, os.Stderr)) }
