package workbench

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"

	"github.com/natefinch/atomic"
)

// settings are conveniences. If they cannot be read or written, the usual ones serve.
type settings struct {
	Theme  string `json:"theme"`
	Folder string `json:"folder,omitempty"` // of the latest file
	Site   string `json:"site,omitempty"`   // that links lead to

	path string
}

func readSettings(folder string) settings {
	s := settings{path: filepath.Join(folder, "settings.json")}
	if text, err := os.ReadFile(s.path); err == nil {
		_ = json.Unmarshal(text, &s)
	}
	if !slices.Contains(themes, s.Theme) {
		s.Theme = themes[0]
	}
	if _, err := os.Stat(s.Folder); err != nil {
		s.Folder = "."
	}
	return s
}

func (s *settings) write() {
	text, _ := json.Marshal(s)
	if os.MkdirAll(filepath.Dir(s.path), 0o700) == nil {
		_ = atomic.WriteFile(s.path, bytes.NewReader(text))
	}
}
