package table

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

const (
	maxQuoted = 40 // letters of a cell or a name in a message
	maxListed = 12 // names in a list
	maxGaps   = 5  // dropped rows that are explained one by one
)

// count gives "1 row" or "1,200 rows".
func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits + " " + noun + "s"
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
func list(names []string) string {
	var items []string
	for _, name := range names[:min(len(names), maxListed)] {
		items = append(items, quote(name))
	}
	if len(names) > maxListed {
		items = append(items, strconv.Itoa(len(names)-maxListed)+" more")
	}
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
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

func (s *sighting) String() string { return quote(s.text) + " on line " + strconv.Itoa(s.line) }
