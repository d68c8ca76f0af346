package pytorch

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"downhill/core/formula"
)

// reserved are Python's keywords, and the names that a script's functions need for themselves.
var reserved = strings.Fields(`False None True and as assert async await break class continue def del elif else except
	finally for from global if import in is lambda nonlocal not or pass raise return try while with yield torch`)

// identifier returns a Python name for a formula's name. Different names stay different.
func identifier(name string) string {
	plain := !slices.Contains(reserved, name)
	for i, r := range name {
		plain = plain && ('a' <= r|0x20 && r|0x20 <= 'z' || i > 0 && (r == '_' || '0' <= r && r <= '9'))
	}
	if plain && name != "" {
		return name
	}
	return fmt.Sprintf("_%x", name)
}

// joined writes each value, with commas between.
func joined[T any](values []T, write func(T) string) string {
	parts := make([]string, len(values))
	for i, value := range values {
		parts[i] = write(value)
	}
	return strings.Join(parts, ", ")
}

func number(x float64) string {
	text := strconv.FormatFloat(x, 'g', -1, 64)
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return `float("` + text + `")`
	} else if !strings.ContainsAny(text, ".e") {
		return text + ".0"
	}
	return text
}

func numbers(values []float64) string { return "[" + joined(values, number) + "]" }

// quoted keeps any text a string. Python reads every escape that Go writes here.
func quoted(text string) string { return strconv.QuoteToASCII(text) }

// function writes a formula as a function of tensors. It returns the named values, or else the formula's.
func function(name string, args []string, f *formula.Formula, results ...string) string {
	text, value := "def "+name+"("+joined(args, identifier)+"):\n", ""
	for i, s := range f.Statements {
		if value = tensor(s.Value); results != nil || i < len(f.Statements)-1 {
			text += "    " + identifier(s.Name) + " = " + value + "\n"
		}
	}
	if results != nil {
		value = "[" + joined(results, identifier) + "]"
	}
	return text + "    return " + value + "\n\n\n"
}

// tensor writes an expression whose value must be a tensor, even if it is only arithmetic on numbers.
func tensor(e *formula.Expr) string {
	isTensor := false
	e.Walk(func(e *formula.Expr) {
		isTensor = isTensor || e.Kind == formula.Name || e.Kind == formula.Call || e.Kind == formula.Power || e.Kind == formula.Comparison
	})
	if isTensor {
		return expression(e)
	}
	return "torch.tensor(" + expression(e) + ")"
}

// operand brackets an expression that binds no more tightly than the operator beside it.
func operand(text string, e *formula.Expr, beside formula.Kind) string {
	if e.Kind == formula.Sum || e.Kind == formula.Negation || e.Kind == formula.Product && beside != formula.Sum ||
		e.Kind == formula.Power && beside == formula.Power {
		return "(" + text + ")"
	}
	return text
}

func expression(e *formula.Expr) string {
	switch e.Kind {
	case formula.Number:
		return number(e.Value)
	case formula.Name:
		return identifier(e.Name)
	case formula.Constant:
		return "torch." + e.Name
	case formula.Negation:
		return "-" + operand(expression(e.Args[0]), e.Args[0], e.Kind)
	case formula.Power:
		return operand(tensor(e.Args[0]), e.Args[0], e.Kind) + "**" + operand(expression(e.Args[1]), e.Args[1], e.Kind)
	case formula.Comparison:
		return "(" + condition(e) + ").double()"
	case formula.Call:
		return call(e.Name, e.Args)
	default:
		text := operand(expression(e.Args[0]), e.Args[0], e.Kind)
		for i, operator := range e.Operators {
			text += " " + operator + " " + operand(expression(e.Args[i+1]), e.Args[i+1], e.Kind)
		}
		return text
	}
}

func condition(e *formula.Expr) string {
	if e.Kind != formula.Comparison {
		return tensor(e) + " != 0"
	}
	return tensor(e.Args[0]) + " " + e.Operators[0] + " " + expression(e.Args[1])
}

func call(name string, args []*formula.Expr) string {
	switch name {
	case "if":
		return "torch.where(" + condition(args[0]) + ", " + joined(args[1:], tensor) + ")"
	case "min", "max":
		text := tensor(args[0])
		for _, arg := range args[1:] {
			text = "torch." + name + "imum(" + text + ", " + tensor(arg) + ")"
		}
		return text
	case "softplus": // PyTorch's own is cut off at 20
		return "torch.logaddexp(" + tensor(args[0]) + ", torch.tensor(0.0))"
	case "ln":
		name = "log"
	}
	return "torch." + name + "(" + joined(args, tensor) + ")"
}
