package table

import (
	"bytes"
	"strings"
)

const totalWords = " total totals totaal totale totalt subtotal sum summe suma somme gesamt insgesamt gesamtsumme " +
	"average averages avg mean mittelwert durchschnitt moyenne promedio média gemiddelde итого среднее 合计 合計 平均 "

// footerLines is how far from the end a row of totals is looked for.
const footerLines = 8

func isTotalLabel(text []byte) bool {
	label := strings.TrimPrefix(strings.ToLower(strings.Trim(excerpt(text), ":. ")), "grand ")
	return among(label, totalWords)
}

// findTotals gives the offset at which the closing rows of totals start, or else the end of the text.
func findTotals(text []byte, l layout) int {
	totals, end := len(text), len(text)
	for range footerLines {
		body := bytes.TrimRight(text[l.offset:end], "\r\n\t ,;|")
		start := l.offset + bytes.LastIndexAny(body, "\r\n") + 1
		if start == l.offset {
			break
		}
		s := splitter{text: text, separator: l.separator, offset: start}
		var label []byte
		figures := 0
		for _, c := range s.next() {
			if len(label) == 0 {
				label = s.bytes(c)
			}
			if contentOf(s.bytes(c)) == figure {
				figures++
			}
		}
		// A label that also stands near the top is a category, not a total.
		if isTotalLabel(label) && !bytes.Contains(text[l.offset:min(start, l.offset+bytesPerReport)], label) {
			totals = start
		} else if figures > 0 {
			break
		}
		end = start
	}
	return totals
}

// hasTotal is a check for a subtotal that is cheap enough for every row.
func hasTotal(text []byte) bool {
	return len(text) == 5 && bytes.EqualFold(text, []byte("total")) || len(text) == 8 && bytes.EqualFold(text, []byte("subtotal"))
}
