package cli

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode/utf8"

	"downhill/core/api"
	"downhill/core/descent"
	"downhill/core/words"
)

// report is paragraphs and tables, with an empty line between each two.
type report struct{ strings.Builder }

func (r *report) separate() {
	if r.Len() > 0 {
		r.WriteByte('\n')
	}
}

func (r *report) paragraph(text any) {
	const width, glue = 80, "\x00"
	r.separate()
	unbroken := strings.ReplaceAll(fmt.Sprint(text), " = ", glue+"="+glue)
	for _, line := range words.Wrap(unbroken, func(line string) bool { return utf8.RuneCountInString(line) <= width }) {
		r.WriteString(strings.ReplaceAll(line, glue, " ") + "\n")
	}
}

func (r *report) table(rows [][]any) {
	r.separate()
	columns := tabwriter.NewWriter(r, 0, 0, 3, ' ', 0)
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, value := range row {
			cells[i] = cell(value)
		}
		_, _ = fmt.Fprintln(columns, "  "+strings.Join(cells, "\t")) // a builder takes everything
	}
	_ = columns.Flush()
}

// cell writes numbers so that other programs can read them.
func cell(value any) string {
	switch x := value.(type) {
	case api.Number:
		return cell(float64(x))
	case float64:
		if math.IsNaN(x) {
			return "NA"
		}
		return strconv.FormatFloat(x+0, 'g', 10, 64) // adding turns -0 into 0
	}
	return strings.Join(strings.Fields(fmt.Sprint(value)), " ")
}

// summary is the rows that every run has, below its parameters.
func summary(run api.Run) [][]any {
	return [][]any{{words.Say("status"), run.Status}, {words.Say("steps"), run.Steps}}
}

// conclude prints a run's reply, and turns its status into the exit code.
func (t *terminal) conclude(reply api.Reply, status descent.Status, describe func(*report)) (err error) {
	if t.json {
		err = t.printReply(reply)
	} else {
		var r report
		describe(&r)
		err = t.print(r.String())
	}
	if err == nil && status != descent.Converged {
		return errNotConverged
	}
	return err
}
