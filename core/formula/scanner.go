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
	typed string // a word before Canonical
	place
}

func (t token) is(symbols ...string) bool {
	return t.kind == symbolToken && slices.Contains(symbols, t.text)
}

func (t token) isName() bool { return t.kind == nameToken || t.kind == quotedToken }

// spellings maps what people type or paste to the symbols that the parser knows.
var spellings = map[string]string{
	"**": "^", "ˆ": "^", "−": "-", "–": "-", "—": "-", "‐": "-", "·": "*", "⋅": "*", "×": "*", "∗": "*", "∙": "*", "•": "*",
	"÷": "/", "∕": "/", "⁄": "/", "≤": "<=", "≥": ">=", "≠": "!=", ":=": "=", "←": "=", "∣": "|", "\r": "\n",
	"<=": "<=", ">=": ">=", "==": "==", "!=": "!=", "+=": "+=", "-=": "-=", "*=": "*=",
	".*": "*", "./": "/", ".^": "^",
}

var fractions = map[rune]float64{'½': 1.0 / 2, '⅓': 1.0 / 3, '⅔': 2.0 / 3, '¼': 1.0 / 4, '¾': 3.0 / 4}

// libraries are the prefixes that functions have in pasted code.
var libraries = strings.Fields("np numpy jnp math Math torch tf")

var closingQuotes = map[rune]rune{'"': '"', '`': '`', '“': '”'}

type scanner struct {
	source
	at int
}

func scan(src source) []token {
	s := scanner{source: src}
	var tokens []token
	for {
		if s.skip(isBlank); s.skipLayout() {
			continue
		}
		if s.peek(0) == '#' {
			s.skip(func(r rune) bool { return r != '\n' && r != '\r' })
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

func isBlank(r rune) bool {
	return r != '\n' && r != '\r' && unicode.IsSpace(r) || unicode.Is(unicode.Cf, r)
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
	case isSmallLetter(r):
		s.fail(place{s.at, s.at + 1}, words.Say("Small raised or lowered letters are not read. Write a power as e^x, and an index as x_i."))
	case unicode.IsLetter(r):
		return s.word()
	case r == '\\':
		return s.command()
	case r == '⁻' || digitIn(superscripts, r) != 0:
		return s.superscript()
	case closingQuotes[r] != 0:
		return s.quoted()
	}
	s.at++
	switch {
	case strings.ContainsRune("+-*/^()[]{}|,;=<>√\n", r):
		return token{kind: symbolToken, text: string(r)}
	case fractions[r] != 0:
		return token{kind: numberToken, value: fractions[r]}
	}
	at := place{s.at - 1, s.at}
	if strings.ContainsRune(".?:", r) && strings.TrimSpace(string(s.source[s.at:])) == "" {
		s.failWithMend(at, "", words.Say("%v has no meaning in a formula. Remove it.", strconv.QuoteRune(r)))
	}
	// Any other sign meant something, so dropping it would be no mend.
	s.fail(at, words.Say("%v has no meaning in a formula. Write it with + - * / ^ and functions.", strconv.QuoteRune(r)))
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
	start := s.at
	text := s.skip(isWordPart)
	for s.peek(0) == '.' && unicode.IsLetter(s.peek(1)) && slices.Contains(libraries, text) {
		s.at++
		if text = s.skip(isWordPart); text == "E" {
			text = "e"
		}
	}
	return s.indexed(start, text)
}

// indexed ends a word, with any indices that are written as in w_{1} or w[1].
func (s *scanner) indexed(start int, text string) token {
	for len([]rune(text)) <= longestWord {
		if strings.HasSuffix(text, "_") {
			index := s.group('{', '}')
			if index == "" {
				s.fail(place{start, s.at}, words.Say("Only letters or digits can follow _, as in w_1 or w_{12}."))
			}
			text += index
		}
		before := s.at
		index := s.group('[', ']')
		_, isFunction := functionName(strings.ToLower(text))
		if isFunction || !slices.Contains([]string{"i", "j", "k"}, index) && (index == "" || strings.Trim(index, digits) != "") {
			s.at = before
			return token{kind: wordToken, text: Canonical(text), typed: text}
		}
		text += "_" + index
	}
	s.fail(place{start, s.at}, words.Say("A name can be at most %v characters long.", longestWord))
	return token{}
}

// group reads letters and digits between two brackets, if that is what comes next.
func (s *scanner) group(open, closer rune) string {
	start := s.at
	if s.peek(0) == open {
		s.at++
		if text := s.skip(isWordPart); text != "" && s.peek(0) == closer {
			s.at++
			return text
		}
	}
	s.at = start
	return ""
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
