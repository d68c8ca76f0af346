package cli

import (
	"slices"
	"strconv"
	"strings"

	"downhill/core/api"
	"downhill/core/words"
	"downhill/game/source"
)

type fitCommand struct {
	File     string   `json:"-" arg:"" optional:"" help:"A table, such as CSV. Without it, standard input is read."`
	Target   string   `json:"target,omitempty" placeholder:"COLUMN" help:"A name, or a position from 0. By default, the last numeric column."`
	Features []string `json:"features,omitempty" placeholder:"COLUMN" help:"By default, the other numeric columns."`
	Decimal  string   `json:"decimal,omitempty" placeholder:"MARK" help:"point or comma, for a file that leaves it in doubt."`
	Predict  string   `json:"-" placeholder:"FILE" help:"A table of new inputs to apply the model to."`

	Model  string `json:"model,omitempty" group:"Model" placeholder:"NAME" help:"linear, polynomial, logistic, network, or a formula over the columns."`
	Degree number `json:"degree,omitempty" group:"Model" placeholder:"N" help:"The highest power of each feature."`
	Loss   string `json:"loss,omitempty" group:"Model" placeholder:"NAME" help:"half-mse, squared, absolute, huber, log, or a formula in yhat and y."`
	L1     number `json:"l1,omitempty" name:"l1" group:"Model" placeholder:"X" help:"Penalty on the weights' sizes."`
	L2     number `json:"l2,omitempty" name:"l2" group:"Model" placeholder:"X" help:"Penalty on their squares."`

	Scale      *bool  `json:"scale,omitempty" negatable:"" group:"Training" help:"Give every feature the same spread. On unless a learning rate is given."`
	Start      start  `json:"start,omitempty" group:"Training" placeholder:"a=1" help:"Values for parameters, or zero, uniform, normal or search."`
	Epochs     number `json:"epochs,omitempty" group:"Training" placeholder:"N" help:"In place of --steps."`
	BatchSize  number `json:"batchSize,omitempty" group:"Training" placeholder:"N" help:"Rows in a step; all by default."`
	Sampling   string `json:"sampling,omitempty" group:"Training" placeholder:"NAME" help:"shuffle, replacement or ordered."`
	Seed       number `json:"seed,omitempty" group:"Training" placeholder:"N" help:"Fixes the split, the start and the batches."`
	Validation number `json:"validation,omitempty" group:"Training" placeholder:"SHARE" help:"Of the rows, to hold out."`
	Test       number `json:"test,omitempty" group:"Training" placeholder:"SHARE" help:"Likewise."`
	Patience   number `json:"patience,omitempty" group:"Training" placeholder:"N" help:"Stop after this many epochs without a better validation loss."`

	methodFlags
	Exact  *bool `json:"exact,omitempty" negatable:"" help:"Also solve least squares by algebra. On unless a learning rate is given."`
	Log    bool  `json:"log,omitempty" help:"Print the training log, of up to 1,000 steps."`
	Curves bool  `json:"curves,omitempty" help:"Print the training and validation losses at up to 200 steps."`
	JSON   bool  `json:"-" help:"Print the JavaScript API's result, path included."`
}

func (*fitCommand) Help() string {
	return `Examples:

	downhill fit homes.csv --target price --features size,bedrooms
	downhill fit homes.csv --learning-rate 0.01 --scale --steps 100 --log
	downhill fit growth.csv --model 'a*(1 - exp(-b*t))' --start a=250,b=0.0005
	cat exams.csv | downhill fit --model logistic --validation 0.2 --json`
}

// span is where a table lies in a call's data.
type span struct{ Offset, Length int }

func (c *fitCommand) Run(t *terminal) error {
	return t.attend(func() error {
		reply, err := c.fit(t)
		if err != nil {
			return err
		}
		fitted := reply.Result.(api.Fitted)
		predictions, _ := reply.Arrays["predictions"].([]float64)
		return t.conclude(reply, fitted.Status, func(r *report) { r.fit(fitted, predictions) })
	})
}

func (c *fitCommand) fit(t *terminal) (api.Reply, error) {
	if _, err := c.Start.point(); err != nil && !c.Start.isKind() {
		return api.Reply{}, err
	}
	file, err := read(c.File, words.Say("Give a table, such as: downhill fit homes.csv"))
	if err != nil {
		return api.Reply{}, err
	}
	if file.IsScene() {
		return api.Reply{}, words.In(file.Name, words.Say("This is JSON, and fit takes a table such as CSV. For a scene's runs, use downhill render --json."))
	}
	request := struct {
		*fitCommand
		Data   span  `json:"data"`
		Unseen *span `json:"predict,omitempty"`
	}{fitCommand: c, Data: span{0, len(file.Content)}}
	if c.Predict != "" {
		unseen, err := source.Read(c.Predict)
		if err != nil {
			return api.Reply{}, err
		}
		request.Unseen, file.Content = &span{len(file.Content), len(unseen.Content)}, append(file.Content, unseen.Content...)
	}
	reply, err := call(api.Fit, request, file.Content, t.progress(words.Say("Training")))
	return reply, renamed(err, "data", file.Name)
}

func (r *report) fit(f api.Fitted, predictions []float64) {
	r.paragraph(f.Summary)
	r.training(f)
	r.paragraph(f.Message)
	if strings.Contains(f.Model, "=") { // its lines name their own results
		r.paragraph(f.Model)
	} else {
		r.paragraph(f.Target + " ≈ " + f.Model)
	}

	rows := [][]any{{"", words.Say("descent")}}
	for i, name := range f.Params.Names {
		rows = append(rows, []any{name, f.Params.Values[i]})
	}
	rows = append(rows, []any{words.Say("cost"), f.Cost})
	if f.Exact == nil {
		rows = rows[1:]
	} else {
		rows[0] = append(rows[0], words.Say("exact"))
		for i, value := range append(slices.Clone(f.Exact.Params.Values), f.Exact.Cost) {
			rows[i+1] = append(rows[i+1], value)
		}
	}
	if f.ValidationLoss != nil {
		rows = append(rows, []any{words.Say("validation loss"), *f.ValidationLoss})
	}
	if f.TestLoss != nil {
		rows = append(rows, []any{words.Say("test loss"), *f.TestLoss})
	}
	r.table(append(rows, summary(f.Run)...))

	if predictions != nil {
		rows = [][]any{{words.Say("row"), f.Target}}
		for i, value := range predictions {
			rows = append(rows, []any{i + 1, value})
		}
		r.table(rows)
	}
}

func (r *report) training(f api.Fitted) {
	if len(f.Log) > 0 {
		rows := [][]any{{words.Say("step"), words.Say("epoch"), words.Say("batch"), words.Say("loss"), words.Say("seconds")}}
		for _, e := range f.Log {
			rows = append(rows, []any{e.Step, e.Epoch, e.Batch, e.Loss, strconv.FormatFloat(float64(e.Seconds), 'f', 6, 64)})
		}
		r.table(rows)
	}
	if len(f.Curves) > 0 {
		rows := [][]any{{words.Say("step"), words.Say("training loss")}}
		if f.ValidationLoss != nil {
			rows[0] = append(rows[0], words.Say("validation loss"))
		}
		for _, point := range f.Curves {
			row := []any{point.Step, point.Training}
			if point.Validation != nil {
				row = append(row, *point.Validation)
			}
			rows = append(rows, row)
		}
		r.table(rows)
	}
}
