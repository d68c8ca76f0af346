package formula

import (
	"slices"
	"strings"
	"unicode"

	"downhill/core/words"
)

// The LaTeX that is read is what graphing calculators and lecture slides put on the clipboard.
var (
	layoutCommands = append(strings.Fields(", ; : ! ( ) [ ] left right big Big bigl bigr Bigl Bigr quad qquad displaystyle"), " ")
	fontCommands   = strings.Fields("operatorname mathrm mathit mathbf text")
	symbolCommands = map[string]string{
		"cdot": "*", "times": "*", "div": "/", "le": "<=", "leq": "<=", "ge": ">=", "geq": ">=", "ne": "!=", "neq": "!=",
		"gets": "=", "leftarrow": "=", "{": "{", "}": "}", "vert": "|", "lvert": "|", "rvert": "|",
		"frac": "frac", "dfrac": "frac", "tfrac": "frac",
	}
)

// commandName reads a backslash, and the letters or the one sign after it.
func (s *scanner) commandName() string {
	s.at++
	name := s.skip(func(r rune) bool { return r < 0x80 && unicode.IsLetter(r) })
	if name == "" && s.at < len(s.source) {
		s.at++
		return string(s.source[s.at-1])
	}
	return name
}

// skipLayout passes over a piece of LaTeX that has no value, and reports whether there was one.
func (s *scanner) skipLayout() bool {
	start := s.at
	if s.peek(0) == '$' {
		s.at++
	} else if s.peek(0) == '\\' && !slices.Contains(layoutCommands, s.commandName()) {
		s.at = start
	}
	return s.at > start
}

func (s *scanner) command() token {
	start := s.at
	name := s.commandName()
	if symbol, ok := symbolCommands[name]; ok {
		return token{kind: symbolToken, text: symbol}
	}
	if name == "sqrt" && s.peek(0) == '[' {
		s.fail(place{start, s.at + 1}, words.Say("Write this root as a power, as in x^(1/3)."))
	}
	word := ""
	if _, isFunction := functionName(name); isFunction {
		word = name
	} else if i := slices.Index(greek, strings.TrimPrefix(name, "var")); i >= 0 {
		word = string('α' + rune(i))
	} else if name == "hat" || slices.Contains(fontCommands, name) {
		word = s.group('{', '}')
	}
	if word == "" || !unicode.IsLetter([]rune(word)[0]) {
		s.fail(place{start, s.at}, words.Say("The LaTeX command %v is not read. Write it with + - * / ^ and functions.", s.text(place{start, s.at})))
	}
	if name == "hat" {
		word += "\u0302"
	}
	if s.peek(0) == '_' {
		word += s.skip(isWordPart)
	}
	return s.indexed(start, word)
}

// fraction = "\frac" "{" comparison "}" "{" comparison "}"
func (p *parser) fraction(command token) *Expr {
	e := &Expr{Kind: Product, Operators: []string{"/"}}
	for range 2 {
		if !p.peek().is("{") {
			p.fail(command.place, words.Say(`A fraction needs two pairs of braces, as in \frac{1}{2}.`))
		}
		e.Args = append(e.Args, p.enclosed(p.next(), false)[0])
	}
	e.place = place{command.start, p.last.end}
	return e
}
