package word2vec

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	encodings "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"downhill/core/words"
)

// maxWordBytes sets apart what is no word, such as a line of a script that is written without spaces.
const maxWordBytes = 150

// Decode returns a file's text, which is in UTF-8, or in UTF-16 with a byte-order mark.
func Decode(file []byte) (string, error) {
	if err := CheckBytes(int64(len(file))); err != nil {
		return "", err
	}
	var err error
	if len(file) > 0 && file[0] >= 0xfe {
		file, _, err = transform.Bytes(encodings.BOMOverride(transform.Nop), file)
	}
	if err != nil || !utf8.Valid(file) || bytes.IndexByte(file, 0) >= 0 {
		return "", words.Say("This is not plain text in UTF-8. Save it as such, or copy the text and paste it.")
	}
	return strings.TrimPrefix(string(file), "\ufeff"), nil
}

// Fold gives a word the spelling that it has in a vocabulary: composed, in lower case, and with no
// punctuation around it.
func Fold(word string) string {
	word = strings.ToLower(bare(word))
	if stem, found := strings.CutSuffix(word, "σ"); found && stem != "" { // as ToLower leaves a final sigma
		word = stem + "ς"
	}
	return compose(strings.ReplaceAll(word, "’", "'"))
}

func bare(word string) string {
	return strings.TrimFunc(word, func(r rune) bool { return unicode.IsPunct(r) || unicode.IsSpace(r) })
}

// separates reports whether a character stands between words: a space, a long dash, or their like.
func separates(r rune) bool {
	return unicode.IsSpace(r) || unicode.IsControl(r) || r == '—' || r == '\u200b' || r == '፡'
}

// endsSentence looks at the punctuation after a token's word.
func endsSentence(token string) bool {
	return strings.ContainsAny(token[len(strings.TrimRightFunc(token, unicode.IsPunct)):], ".!?…।॥؟۔։።。！？")
}

// nextToken returns the first token of a text, whether a line ends before it, and the rest.
func nextToken(text string) (token string, newLine bool, rest string) {
	start := 0
	for at := 0; at < len(text); {
		c := text[at]
		size, isGap := 1, c <= ' '
		if c >= 0x7f {
			var r rune
			r, size = utf8.DecodeRuneInString(text[at:])
			isGap = separates(r)
		}
		if isGap {
			if at > start {
				return text[start:at], newLine, text[at:]
			}
			start, newLine = at+size, newLine || c == '\n' || c == '\r'
		}
		at += size
	}
	return text[start:], newLine, ""
}
