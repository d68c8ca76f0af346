package words

import "strings"

// Nearest returns the candidate that word is most likely a slip for, or "" if none is close.
func Nearest(word string, candidates []string) string {
	typed := []rune(strings.ToLower(word))
	best, least := "", len(typed)/3+1
	for _, candidate := range candidates {
		meant := []rune(strings.ToLower(candidate))
		if len(typed)-len(meant) >= least || len(meant)-len(typed) >= least {
			continue
		}
		if d := editDistance(typed, meant); d < least {
			best, least = candidate, d
		}
	}
	return best
}

// Suggest asks whether a close candidate was meant, or else lists them all.
func Suggest(word string, candidates []string) Phrase {
	if nearest := Nearest(word, candidates); nearest != "" {
		return Say("Did you mean %v?", nearest)
	}
	return Say("Choose from %v.", strings.Join(candidates, ", "))
}

// editDistance counts the letters added, dropped, changed or swapped between a and b.
func editDistance(a, b []rune) int {
	older, previous, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		older, previous, row = previous, row, older
		row[0] = i + 1
		for j := range b {
			change := 1
			if a[i] == b[j] {
				change = 0
			}
			row[j+1] = min(previous[j+1]+1, row[j]+1, previous[j]+change)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
