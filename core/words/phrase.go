// Package words holds what Downhill says to people: phrases, and numbers as they are read.
package words

import (
	"fmt"
	"strings"
)

// Phrase is a sentence or label whose blanks are filled in only when it is shown. It is also an error.
// It is a single pointer, since copying anything larger at every use swells the WebAssembly.
type Phrase struct{ *parts }

type parts struct {
	format string
	args   []any
}

// Say makes a phrase. Each blank is %v. A float64 is shown as by Number.
func Say(format string, args ...any) Phrase { return Phrase{&parts{format, args}} }

// Then returns the phrase followed by another.
func (p Phrase) Then(next Phrase) Phrase {
	if p.IsZero() {
		return next
	}
	if next.IsZero() {
		return p
	}
	return Say("%v %v", p, next)
}

// IsZero reports whether the phrase says nothing.
func (p Phrase) IsZero() bool { return p.parts == nil || p.format == "" }

func (p Phrase) Error() string { return p.String() }

func (p Phrase) String() string {
	if p.IsZero() {
		return ""
	}
	args := make([]any, len(p.args))
	for i, arg := range p.args {
		args[i] = arg
		if number, ok := arg.(float64); ok {
			args[i] = Number(number)
		}
	}
	return fmt.Sprintf(translate(p.format), args...)
}

// MarshalText lets a phrase appear in JSON as its text.
func (p Phrase) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// List joins names for a message, and cuts a long list short.
func List(names []string) string {
	const most = 12
	if len(names) > most {
		return strings.Join(names[:most], ", ") + ", …"
	}
	return strings.Join(names, ", ")
}
