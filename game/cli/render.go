package cli

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"downhill/core/api"
	"downhill/core/palette"
	"downhill/core/scene"
	"downhill/core/words"
	"downhill/game/render"
)

type renderCommand struct {
	Source string   `arg:"" optional:"" name:"file-or-link" help:"A scene file, a table, a share link, or - for standard input."`
	Output string   `short:"o" aliases:"out" placeholder:"FILE" help:"Ending in .svg, .png or .gif, or - for standard output. Without it, the figures are listed."`
	Format string   `placeholder:"ENDING" help:"svg, png or gif, in place of the file's ending."`
	Figure []string `placeholder:"NAME" help:"landscape, map, loss, data, profile, graph, sweep, momentum-map or batches; without -o, a scene lists its own. Several stand side by side."`
	All    bool     `help:"Write every figure to a file of its own, with its name before the ending."`
	Size   string   `placeholder:"WxH" help:"In pixels. By default 1920x1080, or 1280x720 for a GIF."`
	Scale  float64  `placeholder:"X" help:"Of the lettering and lines. By default it grows with the size."`
	Theme  string   `enum:"light,dark,projector" default:"light" help:"One of ${enum}."`
	Step   *int     `placeholder:"N" help:"The step to show. By default, the scene's pausedAt or else the end."`
	Bare   bool     `help:"Leave out the key and notes beneath."`
	FPS    int      `default:"25" placeholder:"N" help:"A GIF's frames a second."`
	Speed  float64  `default:"1" placeholder:"X" help:"Of a GIF, where 1 is the lab's."`
	JSON   bool     `help:"Print the files, the figures and every ball's result."`
	SceneFlags
}

func (*renderCommand) Help() string {
	return `Examples:

	downhill render scene.json -o landscape.png
	downhill render homes.csv --figure data,loss -o fit.svg
	downhill render --surface ravine --optimizer gd,momentum,adam -o race.gif
	downhill render --cost 'x^2 + 3sin(y)' --start x=4,y=1 --all -o slides/bowl.svg`
}

// rendered is the result as JSON.
type rendered struct {
	Files   []renderedFile `json:"files"`
	Figures []string       `json:"figures"`
	Runs    []api.Run      `json:"runs"`
}

type renderedFile struct {
	Path    string   `json:"path"`
	Figures []string `json:"figures"`
	Width   int      `json:"width"`
	Height  int      `json:"height"`
	Frames  int      `json:"frames"`
	Bytes   int      `json:"bytes"`
}

func (c *renderCommand) Run(t *terminal) error {
	return t.attend(func() error {
		o, err := c.options(t)
		if err != nil {
			return err
		}
		s, isAsGiven, err := c.open(c.Source)
		if err != nil {
			return err
		}
		o.Ball = c.Start == nil && !s.Show["rain"] && (!isAsGiven || c.Format == "gif")
		result, err := c.renderAll(t, s, o)
		switch {
		case err != nil:
			return err
		case c.JSON:
			return t.printJSON(result)
		case c.Output == "":
			var r report
			r.paragraph(words.Say("The figures are %v. Choose with --figure, and name a file with -o.", strings.Join(result.Figures, ", ")))
			return t.print(r.String())
		}
		return nil
	})
}

func (c *renderCommand) options(t *terminal) (render.Options, error) {
	o := render.Options{Size: image.Pt(1920, 1080), Scale: c.Scale, Theme: palette.Themes[c.Theme], Step: c.Step, Bare: c.Bare, Pulse: t.progress(words.Say("Drawing"))}
	if c.Format = strings.ToLower(cmp.Or(c.Format, strings.TrimPrefix(filepath.Ext(c.Output), "."))); c.Format == "gif" {
		o.Size = image.Pt(1280, 720)
	}
	if c.Size != "" {
		if _, err := fmt.Sscanf(strings.ToLower(strings.Replace(c.Size, "×", "x", 1))+"\n", "%dx%d\n", &o.Size.X, &o.Size.Y); err != nil {
			return o, words.In("size", words.Say("Write it like this: %v.", "1920x1080"))
		}
	}
	switch {
	case c.Output == "" && (c.All || c.Figure != nil || c.Format != ""):
		return o, words.Say("Name the file to write, such as: -o figure.png")
	case c.Output != "" && !slices.Contains([]string{"svg", "png", "gif"}, c.Format):
		return o, words.Say("The file's name must end in .svg, .png or .gif, or else --format must say which.")
	case c.Output == standardOutput && (c.JSON || c.All || isTerminal(t.out)):
		return o, words.Say("Standard output can take just one picture, without --json, and only if it is piped.")
	case c.All && c.Figure != nil:
		return o, words.Say("Give --all or --figure, but not both.")
	}
	return o, refuseOverwriting(c.Output, c.Source)
}

func (c *renderCommand) renderAll(t *terminal, s scene.Scene, o render.Options) (rendered, error) {
	result := rendered{Files: []renderedFile{}, Runs: []api.Run{}}
	studio, err := render.Open(s, o)
	if err != nil {
		return result, err
	}
	defer studio.Close()
	result.Figures = studio.Figures
	for _, run := range studio.Runs() {
		result.Runs = append(result.Runs, api.RunOf(run.Names, run.Result, run.LearningRate))
	}
	for _, file := range c.plan(result.Figures) {
		sheet, err := studio.Sheet(file.Figures...)
		if _, isEmpty := errors.AsType[render.EmptyError](err); isEmpty && c.All {
			continue
		} else if err != nil {
			return result, err
		}
		content, frames, err := c.draw(sheet)
		if err == nil && file.Path != standardOutput {
			err = Unavailable(os.MkdirAll(filepath.Dir(file.Path), 0o777))
		}
		if err == nil {
			err = t.save(file.Path, content)
		}
		file.Width, file.Height, file.Frames, file.Bytes = o.Size.X, o.Size.Y, frames, len(content)
		if err == nil && !c.JSON && file.Path != standardOutput {
			err = t.print(file.Path + "\n")
		}
		if result.Files = append(result.Files, file); err != nil {
			return result, err
		}
	}
	return result, nil
}

// plan says which figures go into which files.
func (c *renderCommand) plan(offered []string) (files []renderedFile) {
	switch ending := filepath.Ext(c.Output); {
	case c.Output == "":
	case c.All:
		for _, name := range offered {
			files = append(files, renderedFile{Path: strings.TrimSuffix(c.Output, ending) + "-" + name + ending, Figures: []string{name}})
		}
	case c.Figure != nil:
		files = []renderedFile{{Path: c.Output, Figures: c.Figure}}
	case c.Format == "svg" && offered[0] == "landscape": // which is only pixels
		files = []renderedFile{{Path: c.Output, Figures: offered[1:2]}}
	default:
		files = []renderedFile{{Path: c.Output, Figures: offered[:1]}}
	}
	return files
}

func (c *renderCommand) draw(sheet *render.Sheet) (content []byte, frames int, err error) {
	switch c.Format {
	case "gif":
		return sheet.GIF(c.FPS, c.Speed)
	case "svg":
		return sheet.SVG(), 1, nil
	default:
		return sheet.PNG(), 1, nil
	}
}
