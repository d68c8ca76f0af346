package formula

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// String writes the reading as plain text, with every product spelled out. It parses to the same value.
func (f *Formula) String() string {
	lines := make([]string, len(f.Statements))
	for i, s := range f.Statements {
		lines[i] = s.Value.String()
		if s.Name != "" {
			lines[i] = s.head().String() + " = " + lines[i]
		}
	}
	return strings.Join(lines, "; ")
}

// head is what stands before the = of a statement.
func (s Statement) head() *Expr {
	e := &Expr{Kind: Name, Name: s.Name}
	for _, name := range s.Header {
		e.Kind, e.Args = Call, append(e.Args, &Expr{Kind: Name, Name: name})
	}
	return e
}

// binding says how tightly an expression holds together, and so where it needs brackets.
func (e *Expr) binding() int {
	switch e.Kind {
	case Comparison:
		return 0
	case Sum:
		return 1
	case Product:
		return 2
	case Negation:
		return 3
	case Power:
		return 4
	}
	return 5
}

// brackets reports whether argument i must be bracketed when e is written on one line.
func (e *Expr) brackets(i int) bool {
	arg := e.Args[i]
	switch {
	case e.Kind == Call:
		return false
	case i > 0 && arg.Kind == Negation && e.Kind != Comparison:
		return true
	}
	return arg.binding() <= e.binding()
}

func (e *Expr) String() string {
	args := make([]string, len(e.Args))
	for i, arg := range e.Args {
		if args[i] = arg.String(); e.brackets(i) {
			args[i] = "(" + args[i] + ")"
		}
	}
	switch e.Kind {
	case Number:
		return strconv.FormatFloat(e.Value, 'g', -1, 64)
	case Name, Constant:
		if e.quoted {
			return inQuotes(e.Name)
		}
		return Quote(e.Name)
	case Power:
		return args[0] + "^" + args[1]
	case Negation:
		return "-" + args[0]
	case Call:
		return Quote(e.Name) + "(" + strings.Join(args, ", ") + ")"
	}
	for i, operator := range e.Operators {
		if e.Kind != Product {
			operator = " " + operator + " "
		}
		args[i+1] = operator + args[i+1]
	}
	return strings.Join(args, "")
}

// Quote writes a name so that a formula can use it, whatever is in it.
func Quote(name string) string {
	first, _ := utf8.DecodeRuneInString(name)
	if unicode.IsLetter(first) && !strings.ContainsFunc(name, func(r rune) bool { return !isWordPart(r) }) &&
		!strings.HasSuffix(name, "_") && utf8.RuneCountInString(name) <= longestWord {
		return name
	}
	return inQuotes(name)
}

func inQuotes(name string) string {
	switch {
	case !strings.Contains(name, `"`):
		return `"` + name + `"`
	case !strings.Contains(name, "`"):
		return "`" + name + "`"
	}
	return "“" + name + "”"
}
