// Package cli is the commands that need no display. They read flags and write reports, and leave
// the work to core/api, core/lab and game/render.
package cli

import (
	"cmp"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"downhill/core/optimizer"
	"downhill/core/words"
	"downhill/core/words/languages"
)

// Version is also in package.json.
const Version = "0.2.0"

// Commands is the grammar, to which a program adds its own.
type Commands struct {
	Minimize minimizeCommand `cmd:"" aliases:"minimise" help:"Descend a formula to a minimum."`
	Fit      fitCommand      `cmd:"" help:"Fit a model to a table."`
	Render   renderCommand   `cmd:"" help:"Draw a scene as SVG, PNG or an animated GIF."`
	Check    checkCommand    `cmd:"" help:"Mark handed-in results, and write a CSV."`
	Word2vec word2vecCommand `cmd:"" name:"word2vec" help:"Learn word vectors from a text."`

	Lang    string           `help:"de for German." env:"LANG" placeholder:"TAG"`
	Version kong.VersionFlag `help:"Print the version."`
}

const description = `See, teach and play gradient descent. With no command, the lab opens in a window.

Examples:

	downhill homes.csv
	downhill minimize '(x-1)^2 + y^2' --optimizer adam
	downhill fit homes.csv --target price --features size
	downhill render --surface himmelblau -o descent.gif
	downhill check exercise.json handed-in/ -o marks.csv

Exit codes: 0 done, 1 the system failed, 2 bad input, 3 the run did not converge, 130 interrupted.`

// Run obeys a command line, and returns its exit code. more holds commands besides Commands.
func Run[More any](more *More, arguments []string, out, errOut io.Writer) (code int) {
	commands := struct {
		Commands
		More *More `embed:""` // kong.Embed would lose its default command
	}{More: more}
	t, exited := newTerminal(out, errOut), false
	parser := kong.Must(&commands, kong.Name("downhill"), kong.Description(description),
		kong.Vars{"version": "downhill " + Version + " (" + runtime.GOOS + "/" + runtime.GOARCH + ")",
			"optimizers": strings.Join(optimizer.Names(optimizer.Optimizers), ", "), "schedules": strings.Join(optimizer.Names(optimizer.Schedules), ", ")},
		kong.WithHyphenPrefixedParameters(true), kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: 100}),
		kong.Writers(out, errOut), kong.Exit(func(int) { exited = true }))
	words.Speak(languages.For(os.Getenv("LANG")))
	t.json = slices.Contains(arguments, "--json")
	if err := checkCommandName(parser, arguments); err != nil {
		return t.fail(err)
	}
	parsed, err := parser.Parse(arguments)
	switch {
	case exited: // after the help or the version
		return ExitDone
	case err != nil:
		return t.fail(explainUsage(err, arguments))
	}
	words.Speak(languages.For(commands.Lang))
	t.flags = parsed.Flags()
	return t.fail(parsed.Run(t))
}

func explainUsage(err error, arguments []string) error {
	problem := err.Error()
	if !strings.HasSuffix(problem, ".") && !strings.HasSuffix(problem, "?") {
		problem += "."
	}
	if len(arguments) > 1 && strings.HasPrefix(arguments[0], "minimi") && !strings.HasPrefix(problem, "--") && !strings.Contains(problem, " --") {
		return words.Say("%v Put a formula in quotes, and after --cost if it begins with a minus.", problem)
	}
	return words.Say("%v See downhill --help.", problem)
}

// checkCommandName catches a misspelt command, which would otherwise be taken for a file to open.
func checkCommandName(parser *kong.Kong, arguments []string) error {
	if len(arguments) == 0 || strings.ContainsAny(cmp.Or(arguments[0], "."), `-./\#=`) {
		return nil
	}
	var names []string
	for _, command := range parser.Model.Children {
		if names = append(names, command.Name); command.Name == arguments[0] || slices.Contains(command.Aliases, arguments[0]) {
			return nil
		}
	}
	if _, err := os.Stat(arguments[0]); err == nil {
		return nil
	}
	return words.Say("There is no command or file %v.", arguments[0]).Then(words.Suggest(arguments[0], names))
}
