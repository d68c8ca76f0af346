package formula

import (
	"slices"
	"strings"
	"unicode"
)

// resolver decides what each word is: a name, a constant, a function, or several run together.
type resolver struct {
	source
	Vocabulary
	names   map[string]string // each spelling, to the name that it stands for
	folded  map[string]string // known names by their lower case, if case is ignored
	guessed map[string]bool   // the names that are neither known nor defined
	longest int               // of any spelling, in bytes
}

func resolve(src source, tokens []token, vocabulary Vocabulary) []token {
	r := resolver{src, vocabulary, map[string]string{}, map[string]string{}, map[string]bool{}, len("softplus")}
	r.learnNames(tokens)
	// One word may reveal a name that an earlier one holds, as ax does for ab.
	for {
		var resolved []token
		count := len(r.names)
		for i, t := range tokens {
			switch {
			case startsStatement(tokens, i) && definitionAt(tokens[i:]) != nil:
				t.kind, t.text = nameToken, r.names[t.text]
				resolved = append(resolved, t)
			case t.kind == wordToken || t.kind == quotedToken:
				resolved = append(resolved, r.word(t, tokens[i+1])...)
			default:
				resolved = append(resolved, t)
			}
		}
		if len(r.names) == count {
			return resolved
		}
	}
}

func startsStatement(tokens []token, i int) bool { return i == 0 || tokens[i-1].is("\n", ";", ",") }

func (r *resolver) learn(spelling, name string) {
	r.names[spelling], r.longest = name, max(r.longest, len(spelling))
}

// guess makes a new variable.
func (r *resolver) guess(name string) {
	if r.names[name] == "" {
		r.learn(name, name)
		r.guessed[name] = true
	}
}

func (r *resolver) learnNames(tokens []token) {
	for alias, name := range r.Aliases {
		r.learn(alias, name)
	}
	for _, name := range slices.Backward(r.Known) {
		if r.learn(Canonical(name), Canonical(name)); r.IgnoreCase {
			r.folded[strings.ToLower(Canonical(name))] = Canonical(name)
		}
	}
	for i := range tokens {
		if !startsStatement(tokens, i) {
			continue
		}
		for j, name := range definitionAt(tokens[i:]) {
			if meaning := r.names[name.text]; meaning == "" || meaning != name.text && (j > 0 || definesAfresh(tokens, i)) {
				r.learn(name.text, name.text)
			}
		}
	}
	if !r.Open {
		return
	}
	for _, t := range append([]token{{kind: wordToken, text: "x"}, {kind: wordToken, text: "y"}}, tokens...) {
		if _, known := r.lookUp(t.text); t.kind == quotedToken || t.kind == wordToken && !known && isSymbol(t.text) {
			r.guess(t.text)
		}
	}
}

// definesAfresh reports whether the statement at i sets a name that nothing has read yet. An alias
// that is set so is a name of its own: alpha = 0.99 must not change lr.
func definesAfresh(tokens []token, i int) bool {
	end := i + 1 + slices.IndexFunc(tokens[i+1:], func(t token) bool { return t.is("\n", ";") || t.kind == endToken })
	same := func(t token) bool { return t.text == tokens[i].text }
	return tokens[i+1].is("=") && !slices.ContainsFunc(tokens[:i], same) && !slices.ContainsFunc(tokens[i+1:end], same)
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
	lower := strings.ToLower(word)
	if name, ok := r.folded[lower]; ok {
		return token{kind: nameToken, text: name}, true
	}
	if name, ok := functionName(lower); ok {
		return token{kind: functionToken, text: name}, true
	}
	if word != lower && lower == "pi" {
		return r.lookUp(lower)
	}
	if word == "e" || word == "pi" {
		return token{kind: constantToken, text: word}, true
	}
	return token{}, false
}

// word resolves one word, given the token that follows it.
func (r *resolver) word(t, next token) []token {
	bracket := next.is("(")
	whole, found := r.lookUp(t.text)
	if t.kind == quotedToken {
		if whole.kind != nameToken {
			r.refuse(t, false)
		}
		t.text = whole.text
		return []token{t}
	}
	r.refuseLookalike(t, whole, next)
	var parts []token
	if name, ok := functionName(t.text); ok && bracket { // even if a column is called exp
		parts = []token{{kind: functionToken, text: name}}
	} else if found {
		parts = []token{whole}
	} else if parts = r.split(t.text, bracket, map[string]bool{}); parts == nil && r.Open {
		parts = r.invent(t, next)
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
	for cut := min(len(word), r.longest); cut > 0 && !hopeless[word]; cut-- {
		head, ok := r.lookUp(word[:cut])
		if !ok {
			continue
		}
		if cut == len(word) {
			if name, ok := functionName(word); ok && bracket {
				head = token{kind: functionToken, text: name}
			}
			return []token{head}
		}
		if head.kind == functionToken && (bracket || word[cut:] == "e") { // sine is a slip, not sin(e)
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
func (r *resolver) invent(t, next token) []token {
	apart := func(head, tail string) []token {
		piece := func(typed string) token {
			return token{kind: wordToken, text: Canonical(typed), typed: typed, place: t.place}
		}
		return append(r.word(piece(head), token{}), r.word(piece(tail), next)...)
	}
	// An index or a Greek letter ends a name: w1x1, θx.
	typed := []rune(t.typed)
	for i := 1; i < len(typed); i++ {
		ends := isIndex(typed[i-1]) || isGreek(typed[i-1]) || isGreek(typed[i])
		if ends && unicode.IsLetter(typed[i]) && typed[i-1] != '_' {
			return apart(string(typed[:i]), string(typed[i:]))
		}
	}
	if isSymbol(t.text) {
		r.guess(t.text)
		return []token{{kind: nameToken, text: t.text}}
	}
	if next.is("(") {
		return nil
	}
	// One new letter stands before or after known ones, as in ax + b, axy and xyz.
	stem := strings.TrimRight(t.text, digits)
	for _, cut := range []int{1, max(len(stem)-1, 1)} {
		head, tail := t.text[:cut], t.text[cut:]
		if isSymbol(head) && r.areVariables(tail) || r.areVariables(head) && isSymbol(tail) {
			return apart(head, tail)
		}
	}
	if _, isFunction := functionName(stem); isFunction {
		return nil
	}
	r.refuseDoubtfulName(t, next)
	return []token{{kind: nameToken, text: t.text}}
}

// areVariables reports whether a word is one or two of the formula's letters.
func (r *resolver) areVariables(word string) bool {
	parts := r.split(word, false, map[string]bool{})
	return 0 < len(parts) && len(parts) <= 2 && !slices.ContainsFunc(parts, func(t token) bool { return t.kind != nameToken || !isSymbol(t.text) })
}
