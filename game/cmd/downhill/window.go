package main

import (
	"os"
	"path/filepath"

	"downhill/core/optimizer"
	"downhill/core/scene"
	"downhill/core/words"
	"downhill/game/cli"
	"downhill/game/desktop"
	"downhill/game/source"
	"downhill/game/workbench"
)

// windowCommands are those that need a display.
type windowCommands struct {
	Open openCommand `cmd:"" default:"withargs" help:"Open the lab in a window. This is the default."`
}

// openCommand is what runs when no command is named.
type openCommand struct {
	Source       string  `arg:"" optional:"" name:"file-or-link" help:"A scene file, a data file or a share link. By default, your latest work."`
	Surface      string  `help:"A built-in surface, such as himmelblau." xor:"cost"`
	Cost         string  `help:"A formula, such as 'x^2 + 3sin(y)'." xor:"cost"`
	Optimizer    string  `help:"An optimizer's name, or a rule."`
	LearningRate float64 `help:"By default, one that suits the surface."`
	Theme        string  `help:"One of light, dark or projector. By default, the one last chosen." enum:",light,dark,projector" default:""`
}

func (c *openCommand) Run() error {
	config, err := os.UserConfigDir()
	if err != nil {
		return err
	}
	options := workbench.Options{Folder: filepath.Join(config, "Downhill"), Theme: c.Theme}
	if c.Surface+c.Cost+c.Optimizer != "" || c.LearningRate != 0 {
		options.Scene = &scene.Scene{Surface: c.Surface, Cost: c.Cost, Methods: []optimizer.Method{{Optimizer: c.Optimizer, LearningRate: c.LearningRate}}}
	}
	if c.Source != "" {
		if options.Scene != nil {
			return words.Say("Give either a file or a link, or the flags that make a scene, but not both.")
		}
		file, err := source.Read(c.Source)
		if err != nil {
			return err
		}
		options.File = &file
	}
	window, err := desktop.New(options)
	if err != nil {
		return err
	}
	if err := window.Run(); err != nil {
		return cli.Unavailable(err)
	}
	return nil
}
