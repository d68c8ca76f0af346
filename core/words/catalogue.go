package words

import "sync/atomic"

// Catalogue gives a language's format for each English one. What it lacks stays English.
type Catalogue map[string]string

var spoken atomic.Pointer[Catalogue]

// Speak sets the language in which every phrase is shown from now on. Nil is English.
func Speak(c *Catalogue) { spoken.Store(c) }

// Spoken returns what Speak was last given. Whoever keeps shown text must drop it when this changes.
func Spoken() *Catalogue { return spoken.Load() }

func translate(format string) string {
	if c := Spoken(); c != nil && (*c)[format] != "" {
		return (*c)[format]
	}
	return format
}
