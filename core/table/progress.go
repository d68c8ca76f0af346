package table

const (
	// bytesPerReport is a few milliseconds of reading in WebAssembly.
	bytesPerReport = 256 << 10
	// startOfRows is the share of the work that comes before the rows are read.
	startOfRows = 0.05
)

// meter passes progress on, and keeps it from going backwards when rows are read a second time.
type meter struct {
	listener func(fraction float64) error
	reached  float64
}

func (m *meter) report(fraction float64) error {
	if m.listener == nil {
		return nil
	}
	m.reached = max(m.reached, fraction)
	return m.listener(m.reached)
}
