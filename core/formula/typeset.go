package formula

import (
	"slices"
	"strings"
)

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
