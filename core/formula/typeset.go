package formula

import (
	"slices"
	"strings"

	"downhill/core/words"
)

// Math is typeset mathematics: a tree of the few MathML elements that formulas need.
type Math struct {
	Tag      string // mrow, mi, mn, mo, mtext, mfrac, msup, msub or msqrt
	Text     string
	Children []Math
	Rigid    bool // a bracket with nothing tall inside, which browsers set more tightly
}

// Row sets items side by side.
func Row(items ...Math) Math { return Math{Tag: "mrow", Children: items} }

// Operator is a sign such as = or +.
func Operator(sign string) Math { return Math{Tag: "mo", Text: sign} }

// Symbol typesets a name.
func Symbol(name string) Math {
	letter, index := symbol(Canonical(name))
	if index == "" {
		return Math{Tag: "mi", Text: letter}
	}
	return Math{Tag: "msub", Children: []Math{{Tag: "mi", Text: letter}, {Tag: "mn", Text: index}}}
}

// Numeral typesets a number to so many digits, or to all that it has if that is -1.
func Numeral(value float64, digits int) Math {
	if value < 0 {
		return Row(Operator("−"), Numeral(-value, digits))
	}
	mantissa, exponent, scientific := strings.Cut(words.Digits(value, digits), "e")
	if !scientific {
		return Math{Tag: "mn", Text: mantissa}
	}
	power := Math{Tag: "msup", Children: []Math{{Tag: "mn", Text: "10"}, {Tag: "mn", Text: exponent}}}
	if mantissa == "1" {
		return power
	}
	return Row(Math{Tag: "mn", Text: mantissa}, Operator("×"), power)
}

func fenced(open string, inside Math, closer string) Math {
	bracket := func(sign string) Math { return Math{Tag: "mo", Text: sign, Rigid: !inside.isTall()} }
	return Row(bracket(open), inside, bracket(closer))
}

func (m Math) isTall() bool {
	return m.Tag == "mfrac" || m.Tag == "msqrt" || slices.ContainsFunc(m.Children, Math.isTall)
}

var escapeMarkup = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

// MathML writes the mathematics as a math element.
func (m Math) MathML() string {
	var out strings.Builder
	Math{Tag: "math", Children: []Math{m}}.write(&out)
	return out.String()
}

func (m Math) write(out *strings.Builder) {
	if out.WriteString("<" + m.Tag); m.Rigid {
		out.WriteString(` stretchy="false"`)
	}
	out.WriteString(">" + escapeMarkup.Replace(words.Clipped(m.Text, 120))) // a quoted name may be too long to set
	for _, child := range m.Children {
		child.write(out)
	}
	out.WriteString("</" + m.Tag + ">")
}

// Terms cuts a line before each +, − and = outside brackets, where it may be broken.
func (m Math) Terms() []Math {
	terms := []Math{Row()}
	var add func(item Math)
	add = func(item Math) {
		breaks := func(child Math) bool {
			return child.Tag == "mo" && slices.Contains([]string{"+", "−", "="}, child.Text)
		}
		if item.Tag != "mrow" || len(item.Children) < 3 || !slices.ContainsFunc(item.Children[1:], breaks) {
			if breaks(item) { // with nothing before it, a sign would be set as a prefix
				terms = append(terms, Row(Math{Tag: "mi"}))
			}
			terms[len(terms)-1].Children = append(terms[len(terms)-1].Children, item)
			return
		}
		for _, child := range item.Children {
			add(child)
		}
	}
	add(m)
	return terms
}

// Typeset shows the reading, a line for each statement.
func (f *Formula) Typeset() []Math {
	lines := make([]Math, len(f.Statements))
	for i, s := range f.Statements {
		lines[i] = s.Value.Typeset(nil)
		if s.Name != "" {
			lines[i] = Row(s.typesetHead(), Operator("="), lines[i])
		}
	}
	return lines
}

func (s Statement) typesetHead() Math {
	if s.Header == nil {
		return Symbol(s.Name)
	}
	return Row(Symbol(s.Name), typesetter(nil).list(s.head().Args))
}

// Typeset shows an expression, with numbers in place of the names that have values.
func (e *Expr) Typeset(values map[string]float64) Math { return typesetter(values).set(e) }

type typesetter map[string]float64

var signs = map[string]string{"+": "+", "-": "−", "<": "<", ">": ">", "<=": "≤", ">=": "≥", "==": "=", "!=": "≠"}

func (t typesetter) set(e *Expr) Math {
	switch e.Kind {
	case Number:
		return Numeral(e.Value, -1)
	case Name, Constant:
		if value, ok := t[e.Name]; ok {
			return Numeral(value, 4)
		}
		return Symbol(e.Name)
	case Power:
		return t.power(e.Args[0], e.Args[1])
	case Negation:
		return Row(Operator("−"), t.operand(e.Args[0], e.Args[0].Kind != Product && e.brackets(0) || t.leadsWithMinus(e.Args[0]), false))
	case Call:
		return t.call(e)
	case Product:
		return t.product(e)
	}
	row := Row()
	for i, arg := range e.Args {
		if i > 0 {
			row.Children = append(row.Children, Operator(signs[e.Operators[i-1]]))
		}
		row.Children = append(row.Children, t.operand(arg, e.brackets(i) || i > 0 && t.leadsWithMinus(arg), i == 0))
	}
	return row
}

// leadsWithMinus reports whether e is a product whose first sign would follow another.
func (t typesetter) leadsWithMinus(e *Expr) bool {
	return e.Kind == Product && (e.Args[0].Kind == Negation || e.Args[0].Kind == Name && t[e.Args[0].Name] < 0)
}

// operand also brackets a negative value that was filled in, unless it comes first.
func (t typesetter) operand(e *Expr, brackets, first bool) Math {
	if brackets || !first && e.Kind == Name && t[e.Name] < 0 {
		return fenced("(", t.set(e), ")")
	}
	return t.set(e)
}

func (t typesetter) power(base, exponent *Expr) Math {
	compound := base.binding() <= 4 || t.isNumber(base) && t.set(base).Tag != "mn" || base.Kind == Call && (base.Name == "pow" || base.Name == "sqrt")
	return Math{Tag: "msup", Children: []Math{t.operand(base, compound, false), t.set(exponent)}}
}

func (t typesetter) call(e *Expr) Math {
	switch e.Name {
	case "sqrt":
		return Math{Tag: "msqrt", Children: []Math{t.set(e.Args[0])}}
	case "abs":
		return fenced("|", t.set(e.Args[0]), "|")
	case "floor":
		return fenced("⌊", t.set(e.Args[0]), "⌋")
	case "ceil":
		return fenced("⌈", t.set(e.Args[0]), "⌉")
	case "pow":
		return t.power(e.Args[0], e.Args[1])
	}
	name := Symbol(e.Name)
	if base, ok := strings.CutPrefix(e.Name, "log"); ok {
		name = Math{Tag: "msub", Children: []Math{{Tag: "mi", Text: "log"}, {Tag: "mn", Text: base}}}
	}
	return Row(name, t.list(e.Args))
}

func (t typesetter) list(args []*Expr) Math {
	list := Row()
	for i, arg := range args {
		if i > 0 {
			list.Children = append(list.Children, Operator(","))
		}
		list.Children = append(list.Children, t.set(arg))
	}
	return fenced("(", list, ")")
}

// product sets a*b/c*d as the fraction ab/c beside d, which shows how 1/2x was read.
func (t typesetter) product(e *Expr) Math {
	row, args, operators := Row(), e.Args, append([]string{"*"}, e.Operators...)
	run := func(operator string) []*Expr {
		length := slices.IndexFunc(operators, func(o string) bool { return o != operator })
		if length < 0 {
			length = len(args)
		}
		taken := args[:length]
		args, operators = args[length:], operators[length:]
		return taken
	}
	for len(args) > 0 {
		above, below := run("*"), run("/")
		if len(row.Children) > 0 && (len(below) > 0 || t.isNumber(leftmost(above[0]))) {
			row.Children = append(row.Children, Operator("·"))
		}
		if len(below) == 0 {
			row.Children = append(row.Children, t.factors(above, len(row.Children) == 0))
		} else {
			row.Children = append(row.Children, Math{Tag: "mfrac", Children: []Math{t.factors(above, true), t.factors(below, true)}})
		}
	}
	return row
}

// factors sets a product. Unless it stands alone, sums and signs in it are bracketed.
func (t typesetter) factors(factors []*Expr, alone bool) Math {
	if len(factors) == 1 && alone {
		return t.set(factors[0])
	}
	row := Row()
	for i, factor := range factors {
		first, start := i == 0 && alone, leftmost(factor)
		if i > 0 && (t.isNumber(start) || isWord(start) || isWord(rightmost(factors[i-1]))) {
			row.Children = append(row.Children, Operator("·"))
		} else if i > 0 && start.Kind == Call {
			row.Children = append(row.Children, Math{Tag: "mtext", Text: "\u2009"})
		}
		row.Children = append(row.Children, t.operand(factor, factor.binding() <= 2 || factor.Kind == Negation && !first, first))
	}
	return row
}

func leftmost(e *Expr) *Expr {
	if e.Kind == Power || e.Kind == Call && e.Name == "pow" {
		return e.Args[0]
	}
	return e
}

func rightmost(e *Expr) *Expr {
	for e.Kind == Negation || e.Kind == Product {
		e = e.Args[len(e.Args)-1]
	}
	return e
}

func isWord(e *Expr) bool { return e.Kind == Name && !isSymbol(e.Name) }

func (t typesetter) isNumber(e *Expr) bool {
	_, filled := t[e.Name]
	return e.Kind == Number || e.Kind == Name && filled
}
