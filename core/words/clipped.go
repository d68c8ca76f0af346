package words

// Clipped cuts a text to so many characters, the last of which then shows the cut.
func Clipped(text string, most int) string {
	count, cut := 0, 0
	for at := range text {
		if count++; count == most {
			cut = at
		} else if count > most {
			return text[:cut] + "…"
		}
	}
	return text
}
