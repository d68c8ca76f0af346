//go:build !js

package main

import (
	"os"
	"path/filepath"

	"downhill/core/scene"
	"downhill/core/words"
	"downhill/game/cli"
	"downhill/game/desktop"
	"downhill/game/workbench"
)

// windowCommands are those that need a display.
type windowCommands struct {
	Open openCommand `cmd:"" default:"withargs" help:"Open the lab in a window. This is the default."`
	Play playCommand `cmd:"" help:"Play golf on cost surfaces, in a window."`
}

// openCommand is what runs when no command is named.
type openCommand struct {
	Source string `arg:"" optional:"" name:"file-or-link" help:"A scene file, a data file or a share link. By default, your latest work."`
	Theme  string `help:"One of light, dark or projector. By default, the one last chosen." enum:",light,dark,projector" default:""`
	cli.SceneFlags
}

func (c *openCommand) Run() error {
	options := workbench.Options{Theme: c.Theme}
	if c.SceneFlags != (cli.SceneFlags{}) {
		if c.Source != "" {
			return words.Say("Give either a file or a link, or the flags that make a scene, but not both.")
		}
		s, err := c.Change(scene.Scene{})
		if err != nil {
			return err
		}
		options.Scene = &s
	}
	return openWindow(options, c.Source)
}

type playCommand struct {
	Source string `arg:"" optional:"" name:"file-or-link" help:"A scene to play as a level, a replay or a challenge link to race, or exported progress."`
}

func (c *playCommand) Run() error { return openWindow(workbench.Options{Play: true}, c.Source) }

func openWindow(options workbench.Options, fileOrLink string) error {
	config, err := os.UserConfigDir()
	if err != nil {
		return cli.Unavailable(err)
	}
	if options.Folder = filepath.Join(config, "downhill"); fileOrLink != "" {
		file, err := workbench.Read(fileOrLink)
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
