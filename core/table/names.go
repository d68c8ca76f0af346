package table

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

const unitWords = " % ‰ $ € £ ¥ ° °c °f usd eur gbp chf mm cm m km in ft mi m2 m² m3 m³ sqft ft2 ft² mg g kg lb lbs ml l " +
	"ms s sec min h hr hrs hours days years yr m/s km/h mph hz k n v w kw kwh j pa kpa bar deg rad pct pcs ppm unit units "

func isUnit(text string) bool { return among(strings.ToLower(text), unitWords) }

func isBracketed(text string) bool {
	return len(text) > 1 && (text[0] == '(' && text[len(text)-1] == ')' || text[0] == '[' && text[len(text)-1] == ']')
}

// nameByRole names the columns of a file without a header as a formula would: x1, x2 and y.
func nameByRole(columns []Column) {
	target := -1
	for i := range columns {
		columns[i].Name = "x" + strconv.Itoa(i+1)
		if columns[i].Kind == Numeric {
			target = i
		}
	}
	if len(columns) == 2 {
		columns[0].Name = "x"
	}
	if target == len(columns)-1 {
		columns[target].Name = "y"
	}
}

// nameColumns gives every column a tidy name of its own.
func nameColumns(columns []Column) {
	given := map[string]bool{}
	for i := range columns {
		columns[i].Name = tidy(columns[i].Name)
		given[columns[i].Name] = true
	}
	used := map[string]bool{}
	for i := range columns {
		base := columns[i].Name
		if base == "" && columns[i].Kind == Index {
			base = "index"
		} else if base == "" {
			base = "column" + strconv.Itoa(i+1)
		}
		name := base
		if used[name] || name != columns[i].Name {
			for n := 2; given[name]; n++ {
				name = base + "_" + strconv.Itoa(n)
			}
		}
		columns[i].Name, given[name], used[name] = name, true, true
	}
}

// plainLetters maps the Latin letters from à to ž; a full normalisation table would swell the download.
const plainLetters = "aaaaaaaceeeeiiiidnooooo ouuuuyty" +
	"aaaaaaccccccccddddeeeeeeeeeegggggggghhhhiiiiiiiiiiiijjkkkllllllllllnnnnnnnnnoooooooorrrrrrsssssssstttttt" +
	"uuuuuuuuuuuuwwyyyzzzzzz"

// nameWords splits a name into lower-case words without accents or punctuation.
func nameWords(name string) []string {
	return strings.Fields(strings.Map(func(r rune) rune {
		switch {
		case r >= 'à' && r <= 'ž':
			return rune(plainLetters[r-'à'])
		case r >= '\u0300' && r <= '\u036f': // accents as characters of their own
			return -1
		case r == '²' || r == '³':
			return r - '²' + '2'
		case r < utf8.RuneSelf && !isDigit(byte(r)) && (r < 'a' || r > 'z') && r != '%' && r != '$':
			return ' '
		}
		return r
	}, strings.ReplaceAll(strings.ToLower(name), "ß", "ss")))
}

func looseName(name string) string { return strings.Join(nameWords(name), "") }

// withoutUnit is the loose form of "Mass (g)", "mass_g" or "mass in g" that is just "mass".
func withoutUnit(name string) string {
	if open := strings.IndexAny(name, "(["); open > 0 {
		return looseName(name[:open])
	}
	parts := nameWords(name)
	if len(parts) > 1 && isUnit(parts[len(parts)-1]) {
		if parts = parts[:len(parts)-1]; len(parts) > 1 && parts[len(parts)-1] == "in" {
			parts = parts[:len(parts)-1]
		}
	}
	return strings.Join(parts, "")
}
