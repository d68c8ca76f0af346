package formula

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"downhill/core/words"
)

type tokenKind uint8

const (
	endToken tokenKind = iota
	numberToken
	wordToken   // not yet resolved into the next three
	quotedToken // a name in quotes, which is never split
	nameToken
	constantToken
	functionToken
	superscriptToken
	symbolToken
)

type token struct {
	kind  tokenKind
	text  string
	value float64
	place
}

func (t token) is(symbols ...string) bool {
	return t.kind == symbolToken && slices.Contains(symbols, t.text)
}

// spellings maps what people type or paste to the symbols that the parser knows.
var spellings = map[string]string{
	"**": "^", "ˆ": "^", "−": "-", "–": "-", "—": "-", "‐": "-", "·": "*", "⋅": "*", "×": "*", "∗": "*", "∙": "*", "•": "*",
	"÷": "/", "∕": "/", "⁄": "/", "≤": "<=", "≥": ">=", "≠": "!=", ":=": "=", "←": "=", "∣": "|", "\r": "\n",
	"<=": "<=", ">=": ">=", "==": "==", "!=": "!=", "+=": "+=", "-=": "-=", "*=": "*=",
}

var closingQuotes = map[rune]rune{'"': '"', '`': '`', '“': '”'}

type scanner struct {
	source
	at int
}

func scan(src source) []token {
	s := scanner{source: src}
	var tokens []token
	for {
		s.skip(func(r rune) bool { return r != '\n' && r != '\r' && unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) })
		if s.peek(0) == '#' {
			s.skip(func(r rune) bool { return r != '\n' })
		}
		start := s.at
		if start == len(src) {
			return append(tokens, token{place: place{start, start}})
		}
		t := s.token()
		t.place = place{start, s.at}
		tokens = append(tokens, t)
	}
}

func (s *scanner) peek(ahead int) rune {
	if s.at+ahead >= len(s.source) {
		return 0
	}
	return s.source[s.at+ahead]
}

func (s *scanner) skip(while func(rune) bool) string {
	start := s.at
	for s.at < len(s.source) && while(s.source[s.at]) {
		s.at++
	}
	return s.text(place{start, s.at})
}

func (s *scanner) token() token {
	r := s.peek(0)
	for _, text := range []string{string([]rune{r, s.peek(1)}), string(r)} {
		if symbol, ok := spellings[text]; ok {
			s.at += len([]rune(text))
			return token{kind: symbolToken, text: symbol}
		}
	}
	switch {
	case isDigit(r) || r == '.' && isDigit(s.peek(1)):
		return s.number()
	case unicode.IsLetter(r):
		return s.word()
	case r == '⁻' || digitIn(superscripts, r) != 0:
		return s.superscript()
	case closingQuotes[r] != 0:
		return s.quoted()
	}
	s.at++
	switch {
	case strings.ContainsRune("+-*/^()[]{}|,;=<>√\n", r):
		return token{kind: symbolToken, text: string(r)}
	case r == '½':
		return token{kind: numberToken, value: 0.5}
	case r == '\\':
		s.fail(place{s.at - 1, s.at}, words.Say(`LaTeX commands are not read. Write (a)/(b) for \frac{a}{b}, and sin for \sin.`))
	}
	s.failWithMend(place{s.at - 1, s.at}, "", words.Say("%v has no meaning in a formula. Remove it.", strconv.QuoteRune(r)))
	return token{}
}

func (s *scanner) number() token {
	start := s.at
	s.skip(func(r rune) bool { return isDigit(r) || r == '.' })
	if e, sign := s.peek(0), s.peek(1); e == 'e' || e == 'E' {
		if isDigit(sign) || strings.ContainsRune("+-−", sign) && isDigit(s.peek(2)) {
			s.at += 2
			s.skip(isDigit)
		}
	}
	at := place{start, s.at}
	value, err := strconv.ParseFloat(strings.Replace(s.text(at), "−", "-", 1), 64)
	if err != nil && value != 0 {
		s.fail(at, words.Say("%v is too large: numbers end at 1.8e308.", s.text(at)))
	} else if err != nil {
		s.fail(at, words.Say("%v is not a number. Use one decimal point at most.", s.text(at)))
	}
	return token{kind: numberToken, value: value}
}

func (s *scanner) word() token {
	const longest = 100
	start := s.at
	text := s.skip(func(r rune) bool { return isWordPart(r) && r != 'ˆ' })
	if s.at-start > longest {
		s.fail(place{start, s.at}, words.Say("A name can be at most %v characters long.", longest))
	}
	if s.peek(0) == '.' && slices.Contains([]string{"np", "numpy", "math", "Math", "torch"}, text) {
		s.failWithMend(place{start, s.at + 1}, "", words.Say("Functions need no prefix. Remove %v.", text))
	}
	return token{kind: wordToken, text: Canonical(text)}
}

func (s *scanner) superscript() token {
	start, t := s.at, token{kind: superscriptToken}
	negative := s.peek(0) == '⁻'
	if negative {
		s.at++
	}
	raised := s.skip(func(r rune) bool { return digitIn(superscripts, r) != 0 })
	var err error
	if t.value, err = strconv.ParseFloat(strings.Map(func(r rune) rune { return digitIn(superscripts, r) }, raised), 64); err != nil {
		s.fail(place{start, s.at}, words.Say("This raised power cannot be read. Write it with ^, as in x^(-y)."))
	}
	if negative {
		t.value = -t.value
	}
	return t
}

func (s *scanner) quoted() token {
	start, closing := s.at, closingQuotes[s.peek(0)]
	s.at++
	text := s.skip(func(r rune) bool { return r != closing && r != '\n' })
	if s.peek(0) != closing || text == "" {
		s.fail(place{start, s.at}, words.Say("Quotes must enclose a name, as in \"body mass\"."))
	}
	s.at++
	return token{kind: quotedToken, text: Canonical(text)}
}
