// Command downhill is the lab in a window, and its work on the command line.
package main

import (
	"github.com/alecthomas/kong"

	"downhill/core/words"
	"downhill/core/words/languages"
)

type arguments struct {
	Window windowCommands `embed:""`
	Lang   string         `help:"de for German." env:"LANG"`
}

func main() {
	var a arguments
	parsed := kong.Parse(&a, kong.Name("downhill"), kong.WithHyphenPrefixedParameters(true),
		kong.Description("Click a cost landscape and watch gradient descent. Press H in the window for its keys."))
	words.Speak(languages.For(a.Lang))
	parsed.FatalIfErrorf(parsed.Run())
}
