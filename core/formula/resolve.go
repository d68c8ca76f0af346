package formula

import (
	"maps"
	"slices"
	"strings"

	"downhill/core/words"
)

// resolver decides what each word is: a name, a constant, a function, or several run together.
type resolver struct {
	source
	Vocabulary
	names map[string]string // each spelling, to the name that it stands for
}

func resolve(src source, tokens []token, vocabulary Vocabulary) []token {
	r := resolver{src, vocabulary, map[string]string{}}
	r.learnNames(tokens)
	var resolved []token
	for i, t := range tokens {
		if t.kind == wordToken || t.kind == quotedToken {
			resolved = append(resolved, r.word(t, tokens[i+1].is("("))...)
		} else {
			resolved = append(resolved, t)
		}
	}
	return resolved
}

func (r *resolver) learnNames(tokens []token) {
	maps.Copy(r.names, r.Aliases)
	for _, name := range r.Known {
		r.names[Canonical(name)] = Canonical(name)
	}
	for i, t := range tokens {
		if t.kind != wordToken && t.kind != quotedToken {
			continue
		}
		if defined := definitionAt(tokens[i:]); len(defined) > 0 && (i == 0 || tokens[i-1].is("\n", ";", ",")) {
			for _, name := range defined {
				if _, known := r.names[name.text]; !known || !r.Memory {
					r.names[name.text] = name.text
				}
			}
		} else if _, known := r.lookUp(t.text); r.Open && !known && isSymbol(t.text) {
			r.names[t.text] = t.text
		}
	}
	for _, name := range []string{"x", "y"} {
		if _, known := r.lookUp(name); r.Open && !known {
			r.names[name] = name
		}
	}
}

// definitionAt returns the names in "a =" or "J(a, b) =" if the tokens begin so.
func definitionAt(tokens []token) []token {
	isWord := func(t token) bool { return t.kind == wordToken || t.kind == quotedToken || t.kind == nameToken }
	if !isWord(tokens[0]) {
		return nil
	}
	names, rest := tokens[:1:1], tokens[1:]
	if rest[0].is("(") {
		for rest[0].is("(", ",") && isWord(rest[1]) {
			names, rest = append(names, rest[1]), rest[2:]
		}
		if !rest[0].is(")") {
			return nil
		}
		rest = rest[1:]
	}
	if !rest[0].is("=", "+=", "-=", "*=") {
		return nil
	}
	return names
}

func (r *resolver) lookUp(word string) (token, bool) {
	if name, ok := r.names[word]; ok {
		return token{kind: nameToken, text: name}, true
	}
	if r.IgnoreCase {
		for _, name := range r.Known {
			if strings.EqualFold(Canonical(name), word) {
				return token{kind: nameToken, text: Canonical(name)}, true
			}
		}
	}
	lower := strings.ToLower(word)
	if name, ok := functionName(lower); ok {
		return token{kind: functionToken, text: name}, true
	}
	if word == "e" || lower == "pi" {
		return token{kind: constantToken, text: lower}, true
	}
	return token{}, false
}

// word resolves one word. A bracket may follow it.
func (r *resolver) word(t token, bracket bool) []token {
	var parts []token
	if name, ok := functionName(t.text); ok && bracket && t.kind == wordToken && r.names[t.text] == "" {
		parts = []token{{kind: functionToken, text: name}}
	} else if whole, ok := r.lookUp(t.text); ok {
		parts = []token{whole}
	} else if t.kind == wordToken {
		parts = r.split(t.text, bracket, map[string]bool{})
	}
	if parts == nil && r.Open {
		parts = r.invent(t, bracket)
	}
	if parts == nil {
		r.refuse(t, bracket)
	}
	for i := range parts {
		parts[i].place = t.place
	}
	return parts
}

// split reads a word as known things run together, such as xy, pix or xsin. It may return nil.
func (r *resolver) split(word string, bracket bool, hopeless map[string]bool) []token {
	for cut := len(word); cut > 0 && !hopeless[word]; cut-- {
		head, ok := r.lookUp(word[:cut])
		if !ok {
			continue
		}
		if cut == len(word) {
			return []token{head}
		}
		if head.kind == functionToken && bracket { // sine(x) is a slip, not sin(e)·x
			continue
		}
		if rest := r.split(word[cut:], bracket, hopeless); rest != nil {
			return append([]token{head}, rest...)
		}
	}
	hopeless[word] = true
	return nil
}

// invent reads a word that has a new name in it, or returns nil if it looks like a slip.
func (r *resolver) invent(t token, bracket bool) []token {
	name := func(text string) token { return token{kind: nameToken, text: text} }
	if t.kind == quotedToken {
		return []token{name(t.text)}
	}
	// An index or a Greek letter ends a name: w1x1, θx.
	typed := r.source[t.start:t.end]
	for i := 1; i < len(typed); i++ {
		indexed := func(r rune) bool { return isDigit(r) || digitIn(subscripts, r) != 0 }
		ends := indexed(typed[i-1]) || isGreek(typed[i-1]) || isGreek(typed[i])
		if ends && !indexed(typed[i]) && typed[i] != '_' && typed[i-1] != '_' {
			piece := func(at place) token { return token{kind: wordToken, text: Canonical(r.text(at)), place: at} }
			cut := t.start + i
			return append(r.word(piece(place{t.start, cut}), false), r.word(piece(place{cut, t.end}), bracket)...)
		}
	}
	if isSymbol(t.text) {
		return []token{name(t.text)}
	}
	// A coefficient stands before a variable, as in ax + b, or a variable before a new one, as in xz.
	head, tail := t.text[:1], t.text[1:]
	if isSymbol(head) && isSymbol(tail) && (r.names[head] != "" || r.names[tail] != "") && !bracket {
		return append(r.word(token{kind: wordToken, text: head}, false), r.word(token{kind: wordToken, text: tail}, false)...)
	}
	if _, isFunction := functionName(strings.TrimRight(t.text, digits)); bracket || isFunction {
		return nil
	}
	return []token{name(t.text)}
}

func (r *resolver) refuse(t token, bracket bool) {
	typed, stem := r.text(t.place), strings.TrimRight(t.text, digits)
	if found, ok := r.lookUp(stem); ok && found.kind == functionToken {
		r.fail(t.place, words.Say("%v is not a function. Put the argument of %v in brackets, as in %v(2x).", typed, stem, stem))
	} else if ok {
		mend := stem + "^" + t.text[len(stem):]
		r.failWithMend(t.place, mend, words.Say("%v is not a known name.", typed).Then(words.Say("Did you mean %v?", mend)))
	}
	candidates := slices.DeleteFunc(slices.Sorted(maps.Keys(r.names)), func(name string) bool { return r.names[name] != name })
	problem := words.Say("%v has no value.", typed)
	if bracket && !isSymbol(t.text) {
		candidates, problem = Functions(), words.Say("%v is not a function.", typed)
	}
	if nearest := words.Nearest(t.text, candidates); nearest != "" {
		r.failWithMend(t.place, Quote(nearest), problem.Then(words.Say("Did you mean %v?", nearest)))
	}
	if bracket && !isSymbol(t.text) {
		r.fail(t.place, problem.Then(words.Suggest(t.text, candidates)))
	}
	if len(candidates) > 0 {
		problem = problem.Then(words.Say("The names here are %v.", words.List(candidates)))
	}
	r.fail(t.place, problem.Then(words.Say("Give it a value, or define it first, as in %v = 1.", typed)))
}
