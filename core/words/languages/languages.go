// Package languages holds the catalogues. A page fetches the one it needs, so the core must not import this.
package languages

import (
	"embed"
	"encoding/json"
	"strings"

	"downhill/core/words"
)

// Files has a catalogue for each language but English, named as in de.json.
//
//go:embed *.json
var Files embed.FS

// For returns the catalogue for a tag or a locale, such as de-AT or de_DE.UTF-8, or nil if there is none.
func For(tag string) *words.Catalogue {
	if end := strings.IndexAny(tag, "-_."); end >= 0 {
		tag = tag[:end]
	}
	text, err := Files.ReadFile(strings.ToLower(tag) + ".json")
	if err != nil {
		return nil
	}
	var c words.Catalogue
	if err := json.Unmarshal(text, &c); err != nil {
		panic(err)
	}
	return &c
}
