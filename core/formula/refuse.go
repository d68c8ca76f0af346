package formula

import (
	"maps"
	"slices"
	"strings"

	"downhill/core/words"
)

// refuseLookalike stops a word that could be read, but most likely not as it was meant.
func (r *resolver) refuseLookalike(t, meaning, next token) {
	if meaning.kind == nameToken && !r.guessed[t.text] {
		return
	}
	switch bracket := next.is("("); {
	case slices.Contains(absentFunctions, t.text) && (bracket || meaning.kind != nameToken):
		r.fail(t.place, words.Say("%v is not a function here. Build it from these: %v.", t.text, strings.Join(Functions(), ", ")))
	case slices.Contains([]string{"Asin", "Acos", "Atan"}, t.text):
		r.failWithMend(t.place, "A*"+t.text[1:], twoReadings("A*"+t.text[1:], "a"+t.text[1:]))
	case t.text == "sigma" && bracket:
		r.failWithMend(t.place, "sigmoid", twoReadings("sigmoid(…)", t.typed+"*(…)"))
	case strings.HasPrefix(t.text, "Σ") && meaning.kind != nameToken, t.text == "Σ":
		r.fail(t.place, words.Say("Sums are not read. Write out the terms with +."))
	case slices.Contains([]string{"f", "g", "h"}, t.text) && bracket && r.Open:
		r.fail(t.place, words.Say("%v is not a function. Write out its formula, or write %v*(…) for a product.", t.text, t.text))
	}
}

// refuseDoubtfulName stops a new word that is more likely a function or a keyword than a variable.
func (r *resolver) refuseDoubtfulName(t, next token) {
	if cut := len(strings.TrimRight(t.text, digits)) - 1; cut > 0 && isSymbol(t.text[cut:]) {
		if _, ok := functionName(t.text[:cut]); ok && t.text[cut:] != "e" {
			call := t.text[:cut] + "(" + t.text[cut:] + ")"
			r.failWithMend(t.place, call, twoReadings(call, inQuotes(t.text)))
		}
	}
	if next.kind == wordToken {
		r.fail(t.place, words.Say("%v is not a function. If it is a variable, put * after it.", t.typed))
	}
}

func twoReadings(a, b string) words.Phrase {
	return words.Say("This could mean two things. Write %v or %v.", a, b)
}

// refuse explains a word that has no reading.
func (r *resolver) refuse(t token, bracket bool) {
	typed, stem := r.text(t.place), strings.TrimRight(t.text, digits)
	number := t.text[len(stem):]
	if found, _ := r.lookUp(stem); found.kind == functionToken && number != "" && !bracket {
		r.fail(t.place, words.Say("%v is not a function. Put the argument of %v in brackets, as in %v(2x).", typed, stem, stem))
	} else if found.kind == functionToken && found.text == "ln" && number != "" {
		r.fail(t.place, words.Say("%v is not a function. For base %v, write ln(x)/ln(%v).", typed, number, number))
	} else if found.kind == nameToken && typed == t.text && len(number) == 1 && number >= "2" { // a pasted power that fell to the line
		mend := stem + "^" + number
		r.failWithMend(t.place, mend, words.Say("%v is not a known name.", typed).Then(words.Say("Did you mean %v?", mend)))
	}
	if bracket && !isSymbol(t.text) {
		r.refuseFunction(t)
	}
	candidates := slices.DeleteFunc(slices.Sorted(maps.Keys(r.names)), func(name string) bool { return r.names[name] != name })
	problem := words.Say("%v has no value.", typed)
	if nearest := words.Nearest(t.text, candidates); nearest != "" {
		r.failWithMend(t.place, Quote(nearest), problem.Then(words.Say("Did you mean %v?", nearest)))
	}
	if len(candidates) > 0 {
		problem = problem.Then(words.Say("The names here are %v.", words.List(candidates)))
	}
	r.fail(t.place, problem.Then(words.Say("Give it a value, or define it first, as in %v = 1.", typed)))
}

func (r *resolver) refuseFunction(t token) {
	problem, mend := words.Say("%v is not a function.", t.typed), words.Nearest(t.text, Functions())
	letter, rest := t.text[:1], t.text[1:]
	if _, isFunction := functionName(rest); r.Open && isSymbol(letter) && (isFunction && letter != rest[:1] || r.names[rest] != "") {
		mend = letter + "*" + rest // a coefficient, as in bsin(x) and ax(1 - x)
	} else if strings.ContainsAny(t.text, digits) && !strings.ContainsAny(mend, digits) {
		mend = "" // exp2 is no slip for exp
	}
	if mend == "" {
		r.fail(t.place, problem.Then(words.Say("Choose from %v.", strings.Join(Functions(), ", "))))
	}
	problem = problem.Then(words.Say("Did you mean %v?", mend))
	if r.text(t.place) != t.typed { // only a part of what was typed is wrong
		r.fail(t.place, problem)
	}
	r.failWithMend(t.place, mend, problem)
}
