package clipboard

// The libraries for Linux need either cgo or a program such as xclip, which many systems lack. So this
// speaks the selection protocol of X11, under which ebiten runs: https://x.org/releases/current/doc/xorg-docs/icccm/icccm.html

import (
	"errors"
	"io"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

// selection is a hidden window that owns or asks for the clipboard.
type selection struct {
	*xgb.Conn
	window                          xproto.Window
	clipboard, utf8, targets, parts xproto.Atom
	owned                           atomic.Pointer[string]
	arrivals                        chan xproto.Atom // the property that holds an answer, or a part of one
}

var connect = sync.OnceValues(func() (*selection, error) {
	xgb.Logger.SetOutput(io.Discard)
	connection, err := xgb.NewConn()
	if err != nil {
		return nil, err
	}
	s := &selection{Conn: connection, arrivals: make(chan xproto.Atom, 1024)}
	for name, atom := range map[string]*xproto.Atom{"CLIPBOARD": &s.clipboard, "UTF8_STRING": &s.utf8, "TARGETS": &s.targets, "INCR": &s.parts} {
		reply, err := xproto.InternAtom(s.Conn, false, uint16(len(name)), name).Reply()
		if err != nil {
			return nil, err
		}
		*atom = reply.Atom
	}
	if s.window, err = xproto.NewWindowId(s.Conn); err != nil {
		return nil, err
	}
	go s.listen()
	return s, xproto.CreateWindowChecked(s.Conn, 0, s.window, xproto.Setup(s.Conn).DefaultScreen(s.Conn).Root, 0, 0, 1, 1, 0,
		xproto.WindowClassInputOnly, 0, xproto.CwEventMask, []uint32{xproto.EventMaskPropertyChange}).Check()
})

// The owner's writing of a property is announced before its answer is. This tells the two apart.
const written = math.MaxUint32

func (s *selection) listen() {
	arrive := func(property xproto.Atom) {
		select {
		case s.arrivals <- property:
		default: // nobody is waiting
		}
	}
	for event, err := s.WaitForEvent(); event != nil || err != nil; event, err = s.WaitForEvent() {
		switch e := event.(type) {
		case xproto.SelectionRequestEvent:
			s.answer(e)
		case xproto.SelectionNotifyEvent:
			arrive(e.Property)
		case xproto.PropertyNotifyEvent:
			if e.State == xproto.PropertyNewValue {
				arrive(written)
			}
		}
	}
}

func (s *selection) answer(e xproto.SelectionRequestEvent) {
	switch e.Target {
	case s.targets:
		list := make([]byte, 8)
		xgb.Put32(list, uint32(s.targets))
		xgb.Put32(list[4:], uint32(s.utf8))
		xproto.ChangeProperty(s.Conn, xproto.PropModeReplace, e.Requestor, e.Property, xproto.AtomAtom, 32, 2, list)
	case s.utf8:
		const mostPerRequest = 200_000
		for mode, rest := byte(xproto.PropModeReplace), []byte(*s.owned.Load()); mode == xproto.PropModeReplace || len(rest) > 0; mode = xproto.PropModeAppend {
			size := min(len(rest), mostPerRequest)
			xproto.ChangeProperty(s.Conn, mode, e.Requestor, e.Property, s.utf8, 8, uint32(size), rest[:size])
			rest = rest[size:]
		}
	default:
		e.Property = xproto.AtomNone
	}
	notice := xproto.SelectionNotifyEvent{Time: e.Time, Requestor: e.Requestor, Selection: e.Selection, Target: e.Target, Property: e.Property}
	xproto.SendEvent(s.Conn, false, e.Requestor, 0, string(notice.Bytes()))
}

func write(text string) error {
	s, err := connect()
	if err != nil {
		return err
	}
	s.owned.Store(&text)
	return xproto.SetSelectionOwnerChecked(s.Conn, s.window, s.clipboard, xproto.TimeCurrentTime).Check()
}

var errNoText = errors.New("the clipboard holds no text")

// take waits for the answer, or else for its next part, and removes it from the window.
func (s *selection) take(isPart bool) (*xproto.GetPropertyReply, error) {
	for patience := time.After(2 * time.Second); ; {
		select {
		case <-patience:
			return nil, errNoText
		case property := <-s.arrivals:
			if property == xproto.AtomNone {
				return nil, errNoText
			} else if isPart == (property == written) {
				return xproto.GetProperty(s.Conn, true, s.window, s.clipboard, xproto.GetPropertyTypeAny, 0, math.MaxUint32/4).Reply()
			}
		}
	}
}

func read() (string, error) {
	s, err := connect()
	if err != nil {
		return "", err
	}
	for len(s.arrivals) > 0 {
		<-s.arrivals
	}
	xproto.ConvertSelection(s.Conn, s.window, s.clipboard, s.utf8, s.clipboard, xproto.TimeCurrentTime)
	reply, err := s.take(false)
	if err != nil {
		return "", err
	} else if reply.Type != s.parts {
		return string(reply.Value), nil
	}
	for text := []byte{}; ; text = append(text, reply.Value...) {
		if reply, err = s.take(true); err != nil {
			return "", err
		} else if len(reply.Value) == 0 {
			return string(text), nil
		}
	}
}
