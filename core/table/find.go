package table

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"downhill/core/words"
)

// Ref points at a column. The zero Ref asks for the default. In JSON it is a string or a number.
type Ref struct {
	name       string
	position   int
	positional bool
}

// Name points at the column of that name. Digits that name no column are taken as a position.
func Name(name string) Ref { return Ref{name: name} }

// Position points at a column by its place, counted from 0.
func Position(position int) Ref { return Ref{position: position, positional: true} }

// MarshalJSON writes the name or the position.
func (r Ref) MarshalJSON() ([]byte, error) {
	if r.positional {
		return json.Marshal(r.position)
	}
	return json.Marshal(r.name)
}

// UnmarshalJSON reads a name or a position.
func (r *Ref) UnmarshalJSON(data []byte) error {
	*r = Ref{}
	if json.Unmarshal(data, &r.name) == nil {
		return nil
	}
	if r.positional = json.Unmarshal(data, &r.position) == nil; !r.positional {
		return words.Say("Give a column by its name, or by its position as a whole number counted from 0.")
	}
	return nil
}

// matchers run from the strictest to the most forgiving.
var matchers = []func(column, asked string) bool{
	func(column, asked string) bool { return column == asked },
	strings.EqualFold,
	func(column, asked string) bool { return sameLoosely(looseName(column), looseName(asked)) },
	func(column, asked string) bool { return sameLoosely(withoutUnit(column), looseName(asked)) },
	func(column, asked string) bool { return sameLoosely(looseName(column), withoutUnit(asked)) },
	func(column, asked string) bool {
		bare, _, _ := strings.Cut(column, " (")
		return matchesLegacy(column, asked) || matchesLegacy(bare, asked)
	},
}

func sameLoosely(a, b string) bool { return a != "" && a == b }

// matchesLegacy lets each letter that could not be decoded stand for any accented one.
func matchesLegacy(column, asked string) bool {
	return slices.EqualFunc([]rune(strings.ToLower(column)), []rune(strings.ToLower(asked)), func(c, a rune) bool {
		return c == a || c == utf8.RuneError && a >= utf8.RuneSelf
	})
}

// Find gives a column's position. It forgives letter case, accents, punctuation and units
// wherever that leaves one column.
func (t *Table) Find(ref Ref) (int, error) {
	if ref.positional {
		if ref.position < 0 || ref.position >= len(t.Columns) {
			return 0, words.Say("There is no column at position %v. Positions run from 0 to %v, for %v.",
				ref.position, len(t.Columns)-1, list(t.Names()))
		}
		return ref.position, nil
	}
	asked, names := tidy(ref.name), t.Names()
	for _, matches := range matchers {
		found := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !matches(name, asked) })
		if len(found) == 1 {
			return slices.Index(names, found[0]), nil
		}
		if len(found) > 1 {
			return 0, words.Say("The name %v fits the columns %v. Write the one that you mean in full.", quote(asked), list(found))
		}
	}
	if position, err := strconv.Atoi(asked); err == nil {
		return t.Find(Position(position))
	}
	problem := words.Say("There is no column called %v.", quote(asked))
	if near := nearest(asked, names); near != "" {
		problem = problem.Then(words.Say("Did you mean %v?", quote(near)))
	}
	return 0, problem.Then(words.Say("Choose from %v.", list(names)))
}

// nearest gives the name most like the one asked for, units aside, or "" if none is like it.
func nearest(asked string, names []string) string {
	loose, bare := looseName(asked), make([]string, len(names))
	for i, name := range names {
		bare[i] = withoutUnit(name)
	}
	if near := words.Nearest(loose[:min(len(loose), 2*maxQuoted)], bare); near != "" {
		return names[slices.Index(bare, near)]
	}
	if i := slices.IndexFunc(names, func(name string) bool { return strings.Contains(looseName(name), loose) }); i >= 0 && len(loose) > 2 {
		return names[i]
	}
	return ""
}
