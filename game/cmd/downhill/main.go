// Command downhill opens a cost landscape in a window.
package main

import (
	"fmt"

	"github.com/alecthomas/kong"

	"downhill/core/lab"
	"downhill/core/optimizer"
	"downhill/core/palette"
	"downhill/core/scene"
	"downhill/core/words"
	"downhill/core/words/languages"
	"downhill/game/desktop"
)

type arguments struct {
	Surface      string  `help:"A built-in surface, such as himmelblau." xor:"cost"`
	Cost         string  `help:"A formula, such as 'x^2 + 3sin(y)'." xor:"cost"`
	Optimizer    string  `help:"An optimizer's name, or a rule." default:"gd"`
	LearningRate float64 `help:"By default, one that suits the surface."`
	Theme        string  `help:"One of ${enum}." enum:"light,dark,projector" default:"light"`
	Lang         string  `help:"de for German." env:"LANG"`
}

func (a *arguments) Run() error {
	words.Speak(languages.For(a.Lang))
	s := scene.Scene{Surface: a.Surface, Cost: a.Cost, Methods: []optimizer.Method{{Optimizer: a.Optimizer, LearningRate: a.LearningRate}}}
	l, err := lab.New(s, lab.Viewer{Theme: palette.Themes[a.Theme]})
	if err != nil {
		return err
	}
	if err := desktop.Run(l); err != nil {
		return fmt.Errorf("the window needs a display and a graphics driver: %w", err)
	}
	return nil
}

func main() {
	parsed := kong.Parse(&arguments{}, kong.Name("downhill"), kong.WithHyphenPrefixedParameters(true),
		kong.Description("Click a cost landscape and watch gradient descent. Press H in the window for its keys."))
	parsed.FatalIfErrorf(parsed.Run())
}
