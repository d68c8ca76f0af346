package lab

// Effect is something that the lab asks of whatever shows it, or tells it.
type Effect struct {
	Kind   string `json:"kind"`
	Text   string `json:"text,omitempty"`
	Detail any    `json:"detail,omitempty"`
	Bytes  []byte `json:"-"`
}

func (l *Lab) cause(e Effect) { l.effects = append(l.effects, e) }

// Effects returns those since it was last called.
func (l *Lab) Effects() []Effect {
	l.keep()
	effects := l.effects
	l.effects = nil
	return effects
}
