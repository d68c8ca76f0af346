package cli

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"downhill/core/api"
	"downhill/core/descent"
	"downhill/core/formula"
	"downhill/core/words"
	"downhill/game/source"
)

type minimizeCommand struct {
	Formula string `json:"-" arg:"" optional:"" help:"The cost. Without it, standard input is read."`
	Cost    string `json:"cost" placeholder:"FORMULA" help:"The same, for a formula that begins with a minus."`
	Start   start  `json:"start,omitempty" placeholder:"x=1" help:"By default, 0 for each name in the cost."`
	methodFlags
	Log  bool `json:"-" help:"List up to 1,000 of the steps."`
	JSON bool `json:"-" help:"Print the JavaScript API's result, path included."`
}

func (*minimizeCommand) Help() string {
	return `Examples:

	downhill minimize '(x-1)^2 + y^2' --start x=0,y=2
	downhill minimize 'x^2' --start x=1 --optimizer adam --learning-rate 0.1 --steps 5 --log
	echo '(1-x)^2 + 100(y-x^2)^2' | downhill minimize --optimizer newton --json`
}

// loggedStep is the cost after some steps.
type loggedStep struct {
	Step   int        `json:"step"`
	Cost   api.Number `json:"cost"`
	params []float64
}

func (c *minimizeCommand) Run(t *terminal) error {
	return t.attend(func() error {
		if err := c.readCost(); err != nil {
			return err
		}
		if _, err := c.Start.point(); err != nil {
			return err
		}
		reply, err := call(api.Minimize, c, nil, t.progress(words.Say("Descending")))
		if err != nil {
			return err
		}
		run, log := reply.Result.(api.Run), []loggedStep(nil)
		if c.Log {
			if log, err = logOf(c.Cost, run, reply.Arrays["path"].([]float64)); err != nil {
				return err
			}
			reply.Arrays["log"] = log
		}
		return t.conclude(reply, run.Status, func(r *report) {
			if run.Status == descent.Undefined && run.Steps == 0 && len(c.Start) == 0 {
				run.Message = run.Message.Then(words.Say("Give another start with --start."))
			}
			r.descent(run, log)
		})
	})
}

func (c *minimizeCommand) readCost() error {
	if c.Formula != "" && c.Cost != "" {
		return words.Say("Give the cost once, in quotes if it has spaces.")
	}
	if c.Cost = cmp.Or(c.Cost, c.Formula); c.Cost != "" && c.Cost != source.StandardInput {
		return nil
	}
	piped, err := read(c.Cost, words.Say("Give a cost, such as: downhill minimize 'x^2 + y^2'"))
	const enoughToRefuse = utf8.UTFMax * (formula.MaxLength + 1)
	c.Cost = strings.TrimPrefix(string(piped.Content[:min(len(piped.Content), enoughToRefuse)]), byteOrderMark)
	return err
}

// logOf takes evenly spaced rows of a path, and the last.
func logOf(cost string, run api.Run, path []float64) (log []loggedStep, err error) {
	const most = 1000
	problem, err := descent.Parse(cost, run.Params.Names)
	if err != nil {
		return nil, err
	}
	rows := slices.Collect(slices.Chunk(path, len(run.Params.Names)))
	stride := max((len(rows)+most-2)/most, 1)
	for i, row := range rows {
		if i%stride == 0 || i == len(rows)-1 {
			log = append(log, loggedStep{min(i*run.PathStride, run.Steps), api.Number(problem.Costs(row)[0]), row})
		}
	}
	return log, nil
}

func (r *report) descent(run api.Run, log []loggedStep) {
	if log != nil {
		rows := [][]any{{words.Say("step"), words.Say("cost")}}
		for _, name := range run.Params.Names {
			rows[0] = append(rows[0], name)
		}
		for _, entry := range log {
			row := []any{entry.Step, entry.Cost}
			for _, value := range entry.params {
				row = append(row, value)
			}
			rows = append(rows, row)
		}
		r.table(rows)
	}
	var rows [][]any
	for i, name := range run.Params.Names {
		rows = append(rows, []any{name, run.Params.Values[i]})
	}
	r.paragraph(run.Message)
	r.table(slices.Concat(rows, [][]any{{words.Say("cost"), run.Cost}}, summary(run)))
}
