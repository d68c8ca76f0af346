//go:build linux

// Command drop drops a file on an X11 window, as a file manager does: drop WINDOW FILE.
// The protocol is XDND: https://freedesktop.org/wiki/Specifications/XDND/
package main

import (
	"io"
	"net/url"
	"os"
	"strconv"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func main() {
	xgb.Logger.SetOutput(io.Discard)
	x, target := must(xgb.NewConn()), xproto.Window(must(strconv.Atoi(os.Args[1])))
	atom := func(name string) xproto.Atom {
		return must(xproto.InternAtom(x, false, uint16(len(name)), name).Reply()).Atom
	}
	source := must(xproto.NewWindowId(x))
	xproto.CreateWindow(x, 0, source, xproto.Setup(x).DefaultScreen(x).Root, 0, 0, 1, 1, 0, xproto.WindowClassInputOnly, 0, 0, nil)
	xproto.SetSelectionOwner(x, source, atom("XdndSelection"), xproto.TimeCurrentTime)
	tell := func(name string, data ...uint32) {
		message := xproto.ClientMessageEvent{Format: 32, Window: target, Type: atom(name), Data: xproto.ClientMessageDataUnionData32New(append([]uint32{uint32(source)}, data...))}
		xproto.SendEvent(x, false, target, 0, string(message.Bytes()))
	}
	const version, place = 5 << 24, 200<<16 | 200
	tell("XdndEnter", version, uint32(atom("text/uri-list")), 0, 0)
	tell("XdndPosition", 0, place, 0, uint32(atom("XdndActionCopy")))
	tell("XdndDrop", 0, 0, 0, 0)
	for {
		switch e := must(x.WaitForEvent()).(type) {
		case xproto.SelectionRequestEvent:
			list := (&url.URL{Scheme: "file", Path: os.Args[2]}).String() + "\r\n"
			xproto.ChangeProperty(x, xproto.PropModeReplace, e.Requestor, e.Property, e.Target, 8, uint32(len(list)), []byte(list))
			answer := xproto.SelectionNotifyEvent{Time: e.Time, Requestor: e.Requestor, Selection: e.Selection, Target: e.Target, Property: e.Property}
			xproto.SendEvent(x, false, e.Requestor, 0, string(answer.Bytes()))
		case xproto.ClientMessageEvent:
			if e.Type == atom("XdndFinished") {
				return
			}
		}
	}
}
