package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/alecthomas/kong"

	"downhill/core/formula"
	"downhill/core/table"
	"downhill/core/words"
)

// The exit codes.
const (
	ExitDone         = 0
	ExitSystem       = 1
	ExitBadInput     = 2
	ExitNotConverged = 3
	ExitInterrupted  = 130
)

// exit is an error with a code of its own. Any other is bad input.
type exit struct {
	error
	code int
}

// Unavailable marks an error as the system's, such as a full disk or a missing display.
func Unavailable(err error) error {
	if err == nil {
		return nil
	}
	return exit{err, ExitSystem}
}

// errNotConverged says nothing, since the report has said it all.
var errNotConverged = exit{words.Phrase{}, ExitNotConverged}

// failure is an error as JSON, with the fields of the JavaScript API's.
type failure struct {
	Message string `json:"error"`
	Option  string `json:"option,omitempty"`
	Start   *int   `json:"start,omitempty"`
	End     *int   `json:"end,omitempty"`
	Mended  string `json:"mended,omitempty"`
}

// fail reports an error, if there is one, and returns the exit code.
func (t *terminal) fail(err error) int {
	if err == nil {
		return ExitDone
	}
	code := ExitBadInput
	if e, ok := errors.AsType[exit](err); ok {
		code, err = e.code, e.error
	}
	if code == ExitNotConverged {
		return code
	}
	f := failure{Message: err.Error()}
	if in, ok := errors.AsType[*words.FieldError](err); ok {
		if flag := t.flagFor(in.Field); flag != nil {
			if f.Option = in.Field; flag.Set {
				f.Message = words.In("--"+flag.Name, in.Err).Error()
			}
		}
	}
	if _, isInDoubt := errors.AsType[*table.AmbiguousError](err); isInDoubt && t.flagFor("decimal") != nil {
		f.Message += " " + words.Say("Give --decimal point or --decimal comma.").String()
	}
	said := f.Message
	if at, ok := errors.AsType[*formula.Error](err); ok {
		if f.Start, f.End, f.Mended = &at.Start, &at.End, at.Mended; at.Mended != "" {
			said += "\n" + words.Say("Perhaps you mean: %v", at.Mended).String()
		}
	}
	_, _ = fmt.Fprintln(t.errOut, "downhill:", harmless(said)) // there is nowhere left to complain
	if t.json {
		_ = json.NewEncoder(t.out).Encode(f)
	}
	return code
}

// renamed says that an error in an option of the API is in what the user gave for it.
func renamed(err error, option, name string) error {
	if in, ok := errors.AsType[*words.FieldError](err); ok && in.Field == option {
		return words.In(name, in.Err)
	}
	return err
}

// flagFor turns an option such as learningRate into its flag, if the command has one.
func (t *terminal) flagFor(option string) *kong.Flag {
	for _, flag := range t.flags {
		if strings.EqualFold(strings.ReplaceAll(flag.Name, "-", ""), strings.ReplaceAll(option, "-", "")) {
			return flag
		}
	}
	return nil
}
