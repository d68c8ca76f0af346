package formula

import (
	"slices"
	"strings"
	"unicode"
)

const (
	digits       = "0123456789"
	subscripts   = "₀₁₂₃₄₅₆₇₈₉"
	superscripts = "⁰¹²³⁴⁵⁶⁷⁸⁹"
	longestWord  = 100 // characters
)

// greek spells the letters from α to ω.
var greek = strings.Fields(`alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi
	omicron pi rho varsigma sigma tau upsilon phi chi psi omega`)

// plainLetter undoes the styling that letters have when they are pasted from typeset mathematics.
func plainLetter(r rune) rune {
	const latin = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
	switch {
	case '𝐀' <= r && r <= '𝚣':
		return rune(latin[(r-'𝐀')%52])
	case '𝛂' <= r && r <= '𝟂' && (r-'𝛂')%58 < 25: // five styles, each of 58 characters
		return 'α' + (r-'𝛂')%58
	}
	if i := slices.Index([]rune("µϵϑϕℎℯⅇ𝜖𝜗𝜙"), r); i >= 0 {
		return []rune("μεθφheeεθφ")[i]
	}
	return r
}

func isGreek(r rune) bool { return 'α' <= plainLetter(r) && plainLetter(r) <= 'ω' }

// digitIn returns the ordinary digit for one of the ten in set, or 0.
func digitIn(set string, r rune) rune {
	if r < 0x80 || !strings.ContainsRune(set, r) {
		return 0
	}
	return '0' + rune(slices.Index([]rune(set), r))
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func isIndex(r rune) bool { return isDigit(r) || digitIn(subscripts, r) != 0 }

// isSmallLetter is true of the letters in eˣ and xᵢ, and false of the marks that lengthen kana.
func isSmallLetter(r rune) bool { return r < 0x3000 && unicode.Is(unicode.Lm, r) }

func isWordPart(r rune) bool {
	return unicode.IsLetter(r) && !isSmallLetter(r) || unicode.IsMark(r) || isIndex(r) || r == '_'
}

// narrow turns the full-width forms of East Asian keyboards into ASCII.
func narrow(r rune) rune {
	if '！' <= r && r <= '～' {
		return r - '！' + '!'
	}
	return r
}

// Canonical gives one spelling to the ways of writing a name: θ₀, θ_0 and theta_0 are all theta0.
func Canonical(name string) string {
	if !strings.ContainsFunc(name, func(r rune) bool { return r >= 0x80 || r == '_' }) {
		return name
	}
	var spelled strings.Builder
	runes := []rune(strings.Map(narrow, name))
	for i, r := range runes {
		switch r = plainLetter(r); {
		case isGreek(r):
			spelled.WriteString(greek[r-'α'])
		case digitIn(subscripts, r) != 0:
			spelled.WriteRune(digitIn(subscripts, r))
		case r == 'ŷ':
			spelled.WriteString("yhat")
		case r == '\u0302' && i > 0 && !isIndex(runes[i-1]):
			spelled.WriteString("hat")
		case r == '_' && i > 0 && i+1 < len(runes) && isIndex(runes[i+1]) && !isIndex(runes[i-1]) && runes[i-1] != '_':
		default:
			spelled.WriteRune(r)
		}
	}
	return spelled.String()
}

// symbol splits a name into its letter and its index, as they are typeset: theta0 is θ and 0.
func symbol(name string) (letter, index string) {
	letter = strings.TrimRight(name, digits)
	index = name[len(letter):]
	if i := slices.Index(greek, letter); i >= 0 {
		return string('α' + rune(i)), index
	}
	if letter == "yhat" {
		return "ŷ", index
	}
	if len([]rune(letter)) != 1 {
		return name, ""
	}
	return letter, index
}

// isSymbol reports whether a name is one letter, with or without an index.
func isSymbol(name string) bool {
	letter, _ := symbol(name)
	return len([]rune(letter)) == 1 && unicode.IsLetter([]rune(letter)[0])
}

// Label writes a name for people: theta0 is θ₀.
func Label(name string) string {
	letter, index := symbol(Canonical(name))
	if !isSymbol(Canonical(name)) {
		return name
	}
	return letter + strings.Map(func(r rune) rune { return []rune(subscripts)[r-'0'] }, index)
}
