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

// Abridged ends lines with dots once they have had so many elements.
func Abridged(lines []Math, most int) []Math { return abridged(lines, &most, true) }

// abridged keeps both parts of a fraction or a power, and only cuts a list short.
func abridged(items []Math, left *int, isList bool) (kept []Math) {
	for _, item := range items {
		if *left--; *left >= 0 {
			item.Children = abridged(item.Children, left, item.Tag == "mrow")
			kept = append(kept, item)
		} else if kept = append(kept, Operator("…")); isList {
			break
		}
	}
	return kept
}
