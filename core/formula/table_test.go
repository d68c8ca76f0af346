package formula_test

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/core/formula"
)

var open = formula.Vocabulary{Open: true}

// example is a line of a table, and the indented lines below it. In the first, ⏎ is a line break,
// and a list such as "x,y: " gives the only known names.
type example struct{ input, want string }

func examples(t testing.TB, file string) []example {
	content, err := os.ReadFile("testdata/" + file)
	require.NoError(t, err)
	var list []example
	for line := range strings.Lines(string(content)) {
		if answer, ok := strings.CutPrefix(line, "\t"); ok {
			list[len(list)-1].want += answer
		} else if line != "\n" && line[0] != '#' {
			list = append(list, example{input: strings.TrimSuffix(line, "\n")})
		}
	}
	require.NotEmpty(t, list)
	return list
}

var knownNames = regexp.MustCompile(`^([a-z,]+): (.*)`)

func (e example) source() (string, formula.Vocabulary) {
	text, vocabulary := e.input, open
	if match := knownNames.FindStringSubmatch(text); match != nil {
		text, vocabulary = match[2], formula.Vocabulary{Known: strings.Split(match[1], ",")}
	}
	return strings.ReplaceAll(text, "⏎", "\n"), vocabulary
}

// outcome is the reading and its variables, or else the error, the text at its place, and the mend.
func outcome(text string, vocabulary formula.Vocabulary) string {
	f, err := formula.Parse(text, vocabulary)
	var mistake *formula.Error
	if !errors.As(err, &mistake) {
		return fmt.Sprintln(f, "  of", f.Free)
	}
	result := fmt.Sprintf("«%v» %v\n", string([]rune(text)[mistake.Start:mistake.End]), mistake)
	if mistake.Mended != "" {
		result += "→ " + strings.ReplaceAll(mistake.Mended, "\n", "⏎") + "\n"
	}
	return result
}

func TestTables(t *testing.T) {
	for _, file := range []string{"readings.txt", "mistakes.txt"} {
		for _, e := range examples(t, file) {
			assert.Equal(t, e.want, outcome(e.source()), e.input)
			checkAnyText(t, e)
		}
	}
}

// checkAnyText holds for every input: it is refused at a real place, with no mend or one that can
// be read; or else it can be shown and run, and its printed form has the same reading.
func checkAnyText(t *testing.T, e example) {
	text, vocabulary := e.source()
	f, err := formula.Parse(text, vocabulary)
	if err != nil {
		var mistake *formula.Error
		require.ErrorAs(t, err, &mistake)
		require.True(t, 0 <= mistake.Start && mistake.Start <= mistake.End && mistake.End <= len([]rune(text)), text)
		if mistake.Mended != "" {
			_, err = formula.Parse(mistake.Mended, vocabulary)
			require.NoError(t, err, text)
		}
		return
	}
	require.Len(t, f.Typeset(), len(f.Statements))
	require.Len(t, valueAndSlopes(f, nil), 1+len(f.Free))
	again, err := formula.Parse(f.String(), vocabulary)
	if err != nil && strings.Contains(err.Error(), "at most") { // printing adds signs and brackets
		return
	}
	require.NoError(t, err, "%q printed as %q", text, f)
	require.Equal(t, f.String(), again.String(), text)
	require.Equal(t, f.Free, again.Free, text)
}

func FuzzParse(f *testing.F) {
	for _, e := range append(examples(f, "readings.txt"), examples(f, "mistakes.txt")...) {
		f.Add(e.input)
	}
	f.Fuzz(func(t *testing.T, text string) { checkAnyText(t, example{input: text}) })
}
