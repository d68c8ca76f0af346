package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"sync"
	"syscall"
	"time"
	"unicode"

	"github.com/alecthomas/kong"
	"golang.org/x/term"

	"downhill/core/descent"
	"downhill/core/words"
	"downhill/game/source"
)

// terminal is where a command reports.
type terminal struct {
	out, errOut io.Writer
	json        bool
	flags       []*kong.Flag

	writing sync.Mutex // held through each write, so that Ctrl-C leaves none half done
	nextBar time.Time
	hasBar  bool
}

// standardOutput is the name of an output that stands for it.
const standardOutput = "-"

func newTerminal(out, errOut io.Writer) *terminal {
	return &terminal{out: out, errOut: errOut, nextBar: time.Now().Add(300 * time.Millisecond)}
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// attend waits for some work or for Ctrl-C, after which the program is to exit.
func (t *terminal) attend(work func() error) (err error) {
	interrupts, done := make(chan os.Signal, 1), make(chan error)
	signal.Notify(interrupts, os.Interrupt, syscall.SIGTERM)
	go func() { done <- work() }()
	select {
	case err = <-done:
	case <-interrupts:
		err = exit{words.Say("Interrupted."), ExitInterrupted}
	}
	signal.Stop(interrupts) // so that a second one ends a write that is stuck
	t.writing.Lock()        // for good, since the work may still be going
	t.eraseBar()
	return err
}

// progress draws a bar for work that lasts, if there is a terminal to draw it on.
func (t *terminal) progress(label words.Phrase) descent.Pulse {
	if !isTerminal(t.errOut) {
		return nil
	}
	return func(done float64) error {
		const cells = 24
		t.writing.Lock()
		defer t.writing.Unlock()
		if now := time.Now(); now.After(t.nextBar) {
			full := min(max(int(done*cells), 0), cells)
			_, _ = fmt.Fprintf(t.errOut, "\r%-20v [%v%v] %3.0f%%", label, strings.Repeat("#", full), strings.Repeat(" ", cells-full), 100*done)
			t.nextBar, t.hasBar = now.Add(100*time.Millisecond), true
		}
		return nil
	}
}

// eraseBar uses spaces, since not every Windows console takes escape codes.
func (t *terminal) eraseBar() {
	if t.hasBar {
		_, _ = fmt.Fprintf(t.errOut, "\r%60v\r", "")
		t.hasBar = false
	}
}

func (t *terminal) write(to io.Writer, content []byte) error {
	t.writing.Lock()
	defer t.writing.Unlock()
	t.eraseBar()
	_, err := to.Write(content)
	return Unavailable(err)
}

// print writes a report.
func (t *terminal) print(text string) error { return t.write(t.out, []byte(harmless(text))) }

// remark writes a line that is no part of the output.
func (t *terminal) remark(line words.Phrase) error {
	return t.write(t.errOut, []byte(harmless(line.String())+"\n"))
}

func (t *terminal) printJSON(value any) error {
	text, err := json.Marshal(value)
	if err != nil {
		return Unavailable(err)
	}
	return t.write(t.out, append(text, '\n'))
}

func (t *terminal) save(path string, content []byte) error {
	if path == standardOutput {
		return t.write(t.out, content)
	}
	t.writing.Lock()
	defer t.writing.Unlock()
	return Unavailable(source.Save(path, content))
}

// harmless keeps the text of someone's file from giving orders to the terminal.
func harmless(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' {
			return ' '
		}
		return r
	}, text)
}
