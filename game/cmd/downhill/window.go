package main

import (
	"fmt"

	"downhill/core/lab"
	"downhill/core/optimizer"
	"downhill/core/palette"
	"downhill/core/scene"
	"downhill/game/desktop"
)

// openCommand is what runs when no command is named.
type openCommand struct {
	Source       string  `arg:"" optional:"" name:"file-or-link" help:"A scene file, a data file or a share link."`
	Surface      string  `help:"A built-in surface, such as himmelblau." xor:"cost"`
	Cost         string  `help:"A formula, such as 'x^2 + 3sin(y)'." xor:"cost"`
	Optimizer    string  `help:"An optimizer's name, or a rule." default:"gd"`
	LearningRate float64 `help:"By default, one that suits the surface."`
	Theme        string  `help:"One of ${enum}." enum:"light,dark,projector" default:"light"`
}

func (c *openCommand) Run() error {
	s := scene.Scene{Surface: c.Surface, Cost: c.Cost, Methods: []optimizer.Method{{Optimizer: c.Optimizer, LearningRate: c.LearningRate}}}
	l, err := lab.New(s, lab.Viewer{Theme: palette.Themes[c.Theme]})
	if err != nil {
		return err
	}
	if err := desktop.Run(l); err != nil {
		return fmt.Errorf("the window needs a display and a graphics driver: %w", err)
	}
	return nil
}

// windowCommands are those that need a display.
type windowCommands struct {
	Open openCommand `cmd:"" default:"withargs" help:"Open the lab in a window. This is the default."`
}
