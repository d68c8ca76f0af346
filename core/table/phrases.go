package table

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"downhill/core/words"
)

const (
	maxQuoted = 40 // letters of a cell or a name in a message
	maxListed = 12 // names in a list
	maxGaps   = 5  // dropped rows that are explained one by one
)

func countRows(n int) words.Phrase {
	return oneOr(n, words.Say("1 row"), words.Say("%v rows", grouped(n)))
}
func countCells(n int) words.Phrase {
	return oneOr(n, words.Say("1 cell"), words.Say("%v cells", grouped(n)))
}
func countOfLines(n int) words.Phrase {
	return oneOr(n, words.Say("1 line"), words.Say("%v lines", grouped(n)))
}

func countColumns(n int) words.Phrase {
	return oneOr(n, words.Say("1 column"), words.Say("%v columns", grouped(n)))
}

func oneOr(n int, one, many words.Phrase) words.Phrase {
	if n == 1 {
		return one
	}
	return many
}

// grouped gives "1,200". The comma is translated, since in many languages it is the decimal mark.
func grouped(n int) words.Phrase {
	if n < 1000 {
		return words.Say("%v", n)
	}
	return words.Say("%v,%v", grouped(n/1000), strconv.Itoa(1000 + n%1000)[1:])
}

// tidy puts text on one line of valid UTF-8, with single spaces.
func tidy(text string) string {
	return strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		if r < ' ' || r == '\u200b' || r == '\ufeff' {
			return ' '
		}
		return r
	}, text)), " ")
}

// excerpt copies as much of a cell as a message could show.
func excerpt(text []byte) string {
	return string(text[:min(len(text), (maxQuoted+1)*utf8.UTFMax)])
}

func quote(text string) string {
	letters := []rune(tidy(text))
	if len(letters) > maxQuoted {
		letters = append(letters[:maxQuoted], '…')
	}
	return `"` + string(letters) + `"`
}

// list gives `"a", "b" and "c"`, cut short if there are many.
func list(names []string) words.Phrase {
	var items []string
	for _, name := range names[:min(len(names), maxListed)] {
		items = append(items, quote(name))
	}
	if len(names) > maxListed {
		return words.Say("%v and %v more", strings.Join(items, ", "), len(names)-maxListed)
	}
	if len(items) < 2 {
		return words.Say("%v", strings.Join(items, ""))
	}
	return words.Say("%v and %v", strings.Join(items[:len(items)-1], ", "), items[len(items)-1])
}

// among reports whether word is in a vocabulary, which is words with a space on each side.
func among(word, vocabulary string) bool {
	return word != "" && !strings.Contains(word, " ") && strings.Contains(vocabulary, " "+word+" ")
}

// sighting counts something in the file and remembers its first case.
type sighting struct {
	count, line int
	text        string
}

func (s *sighting) add(line int, text []byte) {
	if s.count == 0 {
		s.line, s.text = line, excerpt(text)
	}
	s.count++
}

func (s *sighting) place() words.Phrase { return words.Say("%v on line %v", quote(s.text), s.line) }
