package scene

import (
	"bytes"
	"encoding/json"
	"errors"
	"unicode/utf8"

	"downhill/core/table"
	"downhill/core/words"
)

// Version is that of the format. It goes up only when a stored scene would otherwise change its meaning.
const Version = 1

var byteOrderMark = []byte("\ufeff")

// Resembles tells a scene file, sound or not, from a table.
func Resembles(text []byte) bool {
	rest, isObject := bytes.CutPrefix(bytes.TrimSpace(bytes.TrimPrefix(text, byteOrderMark)), []byte("{"))
	rest = bytes.TrimSpace(rest)
	// A table's first column may be called {x}.
	return isObject && (len(rest) == 0 || rest[0] == '"' || rest[0] == '}' || bytes.Contains(rest[:min(len(rest), 40)], []byte(":")))
}

// Read takes a scene as JSON, and checks its form and its limits. An error names the place at fault.
// Whether its formulas and names make sense is found when a lab opens it.
func Read(text []byte) (Scene, error) {
	if err := table.CheckBytes(int64(len(text))); err != nil {
		return Scene{}, err
	}
	text = bytes.TrimPrefix(text, byteOrderMark)
	var s Scene
	err := decode(text, &s)
	if err == nil && s.Version <= Version {
		return s, s.Check()
	}
	// A newer scene may well have unknown fields, and a broken one can look like any other mistake.
	var head struct{ Version float64 }
	if broken, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(text, &head)); ok {
		return Scene{}, brokenAt(text, int(broken.Offset))
	}
	if head.Version > Version {
		return Scene{}, words.Say("This scene has version %v, and this Downhill reads up to version %v. Open it in a newer Downhill.", head.Version, Version)
	}
	return Scene{}, err
}

func brokenAt(text []byte, offset int) error {
	before := text[:offset]
	line, column := 1+bytes.Count(before, []byte("\n")), utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:])
	if offset == len(text) && !bytes.HasSuffix(text, []byte("}")) {
		return words.Say("The scene stops short at line %v. Part of it may be missing, so get it again.", line)
	}
	return words.Say("The scene is not valid JSON at line %v, column %v. Look there for a missing or extra comma, quote or bracket.", line, column)
}

// Write returns the JSON that Read takes, with its version. It holds no <, > or &, so it is safe in HTML.
func (s Scene) Write() []byte {
	s.Version = Version
	text, _ := json.Marshal(s) // a scene's numbers are all finite
	return text
}
