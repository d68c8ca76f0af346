package cli

import (
	"os"
	"strings"

	"downhill/core/exercise"
	"downhill/core/words"
	"downhill/game/golf/levels"
	"downhill/game/golf/replay"
	"downhill/game/marking"
	"downhill/game/share"
	"downhill/game/source"
)

type checkCommand struct {
	Scene   string   `arg:"" help:"The lecturer's scene, as a file or a link, or a link to a level of the game."`
	Results []string `arg:"" help:"Files, folders or zip archives of what was handed in, or - for one on standard input."`
	Output  string   `short:"o" aliases:"out" placeholder:"FILE" help:"Where the CSV goes. By default, to standard output."`
	JSON    bool     `help:"Print the marks as JSON."`
}

func (*checkCommand) Help() string {
	return `Examples:

	downhill check exercise.json handed-in/ -o marks.csv
	downhill check exercise.json submissions.zip --json
	downhill check '#level=teacup' handed-in/`
}

// byteOrderMark tells Excel that a file is UTF-8.
const byteOrderMark = "\ufeff"

func (c *checkCommand) Run(t *terminal) error {
	return t.attend(func() error {
		marks, err := c.mark(t)
		if err != nil {
			return err
		}
		isToFile := c.Output != "" && c.Output != standardOutput
		if isToFile {
			if err := t.save(c.Output, append([]byte(byteOrderMark), marking.CSV(marks)...)); err != nil {
				return err
			}
		}
		if c.JSON {
			return t.printJSON(marks)
		}
		if !isToFile {
			if err := t.write(t.out, marking.CSV(marks)); err != nil {
				return err
			}
		}
		solved := 0
		for _, mark := range marks {
			if mark.Solved {
				solved++
			}
		}
		return t.remark(words.Say("%v of %v solved.", solved, len(marks)))
	})
}

// whatWasSet reads a scene, or the level of a link to the game or of a replay.
func (c *checkCommand) whatWasSet() (levels.Level, error) {
	if _, missing := os.Stat(c.Scene); missing != nil && strings.Contains(c.Scene, "#") && !share.IsLink(c.Scene) {
		r, err := replay.Read([]byte(c.Scene))
		return r.Level, err
	}
	file, err := source.Read(c.Scene)
	if err != nil {
		return levels.Level{}, err
	}
	if replay.Resembles(file.Content) {
		r, err := replay.Read(file.Content)
		return r.Level, err
	}
	if !file.IsScene() || exercise.IsResult(file.Content) {
		return levels.Level{}, words.In(file.Name, words.Say("This is not a scene. Name the lecturer's scene first, and then what was handed in."))
	}
	s, err := file.Scene()
	return levels.Level{Scene: &s}, err
}

func (c *checkCommand) mark(t *terminal) ([]marking.Mark, error) {
	if err := refuseOverwriting(c.Output, c.Scene); err != nil {
		return nil, err
	}
	set, err := c.whatWasSet()
	if err != nil {
		return nil, err
	}
	var pile marking.Pile
	defer pile.Close()
	for _, path := range []string{c.Scene, c.Output} {
		if info, err := os.Stat(path); err == nil {
			pile.Skip = append(pile.Skip, info)
		}
	}
	if err := refuseOverwriting(c.Output, c.Results...); err != nil {
		return nil, err
	}
	for _, path := range c.Results {
		if path == source.StandardInput {
			pile.Files = append(pile.Files, marking.File{Name: path, Read: func() ([]byte, error) {
				piped, err := source.Read(path)
				return piped.Content, err
			}})
		} else if err := pile.Add(path); err != nil {
			return nil, err
		}
	}
	if len(pile.Files) == 0 {
		return nil, words.Say("There are no files to mark in %v.", words.List(c.Results))
	}
	return marking.MarkAll(set, pile.Files, t.progress(words.Say("Marking")))
}
