// Package formula reads mathematics as students write it, shows its reading, and builds its graph.
package formula

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"downhill/core/words"
)

// Limits keep any formula quick to read and to compile, and its recursion within WebAssembly's stack.
const (
	MaxLength  = 10_000 // characters
	MaxNesting = 50     // brackets, powers and signs inside one another
	MaxCalls   = 500    // functions, and powers other than the whole numbers up to 16
)

// Kind tells apart the forms of an Expr.
type Kind uint8

// The kinds of Expr.
const (
	Number   Kind = iota
	Name          // a variable or a named sub-term
	Constant      // pi or e
	Sum
	Product
	Comparison
	Power
	Negation
	Call
)

// Expr is a formula's syntax tree.
type Expr struct {
	Kind      Kind
	Value     float64
	Name      string // in the form that Canonical gives
	Args      []*Expr
	Operators []string // of a Sum, Product or Comparison: the one before each argument but the first
	quoted    bool     // a Name that, written bare, might be read as something else
	place
}

// Statement gives a name to a value. Only the last one may lack a name.
type Statement struct {
	Name   string
	Header []string // the arguments in J(a, b) = …
	Value  *Expr
	place
}

// Formula is a list of statements. Its value is that of the last.
type Formula struct {
	Statements []Statement
	// Free lists the names that are read and never defined: in the header's order, or else sorted.
	Free []string
	// Remembered lists the names that are read before they are defined.
	Remembered []string
}

// Vocabulary says which names a formula may use besides those it defines.
type Vocabulary struct {
	Known      []string
	Aliases    map[string]string // other words for known names
	IgnoreCase bool              // in known names
	Open       bool              // any other name is a new variable
	Memory     bool              // a name may be read before it is defined
}

// Parse reads a formula. Any error is an *Error.
func Parse(text string, vocabulary Vocabulary) (*Formula, error) {
	f, err := parse(text, vocabulary)
	if err != nil {
		err.Mended = fullyMended(err.Mended, vocabulary)
		return nil, err
	}
	return f, nil
}

// fullyMended follows one mend with the next until the text is a formula, or else gives up.
func fullyMended(text string, vocabulary Vocabulary) string {
	const mostMends = 6
	for i := 0; i < mostMends && text != ""; i++ {
		_, err := parse(text, vocabulary)
		if err == nil {
			return text
		}
		text = err.Mended
	}
	return ""
}

func parse(text string, vocabulary Vocabulary) (f *Formula, err *Error) {
	if utf8.RuneCountInString(text) > MaxLength {
		return nil, source(text[:min(len(text), utf8.UTFMax*MaxLength)]).errorAt(place{MaxLength, MaxLength + 1},
			words.Say("A formula can be at most %v characters long. Name a repeated part once.", MaxLength))
	}
	defer func() {
		switch failure := recover().(type) {
		case nil:
		case *Error:
			f, err = nil, failure
		default:
			panic(failure)
		}
	}()
	src := source(strings.Map(narrow, text))
	p := newParser(src, resolve(src, scan(src), vocabulary))
	f = &Formula{Statements: p.statements()}
	f.findNames(src, vocabulary)
	return f, nil
}

// Walk visits e and everything in it.
func (e *Expr) Walk(visit func(*Expr)) {
	visit(e)
	for _, arg := range e.Args {
		arg.Walk(visit)
	}
}

// Defines reports whether a statement gives name a value.
func (f *Formula) Defines(name string) bool {
	return slices.ContainsFunc(f.Statements, func(s Statement) bool { return s.Name == name })
}

func (f *Formula) findNames(src source, vocabulary Vocabulary) {
	given, defined, seen := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, name := range vocabulary.Known {
		given[Canonical(name)] = true
	}
	for _, s := range f.Statements {
		defined[s.Name] = true
	}
	var read []string
	for _, s := range f.Statements {
		s.Value.Walk(func(e *Expr) {
			if e.Kind != Name || seen[e.Name] {
				return
			}
			seen[e.Name] = true
			switch {
			case given[e.Name] || !defined[e.Name]:
				read = append(read, e.Name)
			case vocabulary.Memory:
				f.Remembered = append(f.Remembered, e.Name)
			default:
				src.fail(e.place, words.Say("%v is used before it is defined. Define it first, under a name of its own.", e.Name))
			}
		})
		seen[s.Name] = true
	}
	sort.SliceStable(read, func(i, j int) bool { return compareNames(read[i], read[j]) < 0 })

	last := f.Statements[len(f.Statements)-1]
	for _, name := range last.Header {
		switch {
		case defined[name]:
			src.fail(last.place, words.Say("%v is both an argument and a defined name. Rename one of them.", name))
		case !seen[name] && slices.ContainsFunc(read, func(part string) bool { return strings.TrimRight(part, digits) == name }):
			// The θ of J(θ) = θ₀² + θ₁² only stands for its parts.
		case !given[name] && !vocabulary.Open:
			src.fail(last.place, words.Say("%v has no value. Give it one, or take it out of the brackets.", name))
		default:
			f.Free = append(f.Free, name)
		}
	}
	f.Free = append(f.Free, slices.DeleteFunc(read, func(name string) bool { return slices.Contains(last.Header, name) })...)
}

// compareNames sorts w2 before w10.
func compareNames(a, b string) int {
	stems := strings.Compare(strings.TrimRight(a, digits), strings.TrimRight(b, digits))
	return cmp.Or(stems, len(a)-len(b), strings.Compare(a, b))
}
