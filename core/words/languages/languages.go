// Package languages holds the catalogues. A page fetches the one it needs, so the core must not import this.
package languages

import (
	"embed"
	"encoding/json"
	"io/fs"
	"strings"

	"downhill/core/words"
)

// files has a folder for each language but English, in which the catalogue is split by topic.
//
//go:embed */*.json
var files embed.FS

// For returns the catalogue for a tag or a locale, such as de-AT or de_DE.UTF-8, or nil if there is none.
func For(tag string) *words.Catalogue {
	if end := strings.IndexAny(tag, "-_."); end >= 0 {
		tag = tag[:end]
	}
	folder := strings.ToLower(tag)
	topics, err := fs.ReadDir(files, folder)
	if err != nil {
		return nil
	}
	var c words.Catalogue
	for _, topic := range topics {
		text, err := files.ReadFile(folder + "/" + topic.Name())
		if err == nil {
			err = json.Unmarshal(text, &c) // which adds to a map
		}
		if err != nil {
			panic(err)
		}
	}
	return &c
}
