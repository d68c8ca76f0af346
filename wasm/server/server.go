//go:build js

// Package server answers JavaScript's calls to a Go program. wasm/src/engine.ts drives it.
package server

import (
	"encoding/json"
	"errors"
	"fmt"
	"syscall/js"
	"time"

	"downhill/core/api"
	"downhill/core/formula"
	"downhill/core/kernel"
	"downhill/core/words"
	"downhill/wasm/jsarray"
	"downhill/wasm/simd"
)

// server runs each call in a goroutine, which lets the event loop turn now and then.
type server struct {
	host      js.Value
	functions Functions
	running   map[int]*task
	collector *collector
}

type task struct {
	cancelled bool
	resumed   chan struct{}
}

var errCancelled = errors.New("cancelled")

// Functions are a program's entry points, by name.
type Functions = map[string]func(api.Call) (api.Reply, error)

// Serve never returns.
func Serve(functions Functions) {
	const operationsWorthCompiling = 250_000
	kernel.UseHost(&simd.Host{}, operationsWorthCompiling)

	s := &server{js.Global().Get("host"), functions, map[int]*task{}, newCollector()}
	s.host.Call("ready", js.FuncOf(s.call), js.FuncOf(s.cancel), js.FuncOf(s.resume))
	select {}
}

// call takes an id, a function's name, its options as JSON, and perhaps a file's bytes.
func (s *server) call(_ js.Value, args []js.Value) any {
	id, name := args[0].Int(), args[1].String()
	t := &task{resumed: make(chan struct{}, 1)}
	call := api.Call{Options: []byte(args[2].String()), Data: jsarray.Bytes(args[3]), Pulse: s.pulse(id, t)}
	s.running[id] = t
	s.collector.busy()
	go func() {
		defer s.finish(id)
		result, arrays, err := s.answer(name, call)
		if err != nil {
			result, _ = json.Marshal(describe(err))
			s.host.Call("fail", id, string(result))
		} else {
			s.host.Call("reply", id, string(result), arrays)
		}
	}()
	return nil
}

func (s *server) finish(id int) {
	words.Speak(nil) // a lab's language lasts for one call
	if delete(s.running, id); len(s.running) == 0 {
		s.collector.idle()
	}
}

func (s *server) cancel(_ js.Value, args []js.Value) any {
	if t := s.running[args[0].Int()]; t != nil {
		t.cancelled = true
	}
	return nil
}

func (s *server) resume(_ js.Value, args []js.Value) any {
	s.running[args[0].Int()].resumed <- struct{}{}
	return nil
}

func (s *server) pulse(id int, t *task) func(float64) error {
	const turn = 20 * time.Millisecond
	since := time.Now()
	return func(done float64) error {
		if time.Since(since) >= turn {
			s.host.Call("pause", id, done)
			<-t.resumed
			since = time.Now()
		}
		if t.cancelled {
			return errCancelled
		}
		return nil
	}
}

// answer turns a panic into an error, since one that got away would end the instance.
func (s *server) answer(name string, call api.Call) (result []byte, arrays map[string]any, err error) {
	defer func() {
		if failure := recover(); failure != nil {
			err = fmt.Errorf("Downhill has a fault of its own in %s: %v", name, failure)
		}
	}()
	reply, err := s.functions[name](call)
	if err != nil {
		return nil, nil, err
	}
	arrays = make(map[string]any, len(reply.Arrays))
	for field, values := range reply.Arrays {
		arrays[field] = jsarray.From(values)
	}
	if reply.Recycle != nil {
		reply.Recycle()
	}
	result, err = json.Marshal(reply.Result)
	return result, arrays, err
}

// describe gives the fields of a JavaScript DownhillError.
func describe(err error) map[string]any {
	fields := map[string]any{"message": err.Error()}
	if in, ok := errors.AsType[*words.FieldError](err); ok {
		fields["option"] = in.Field
	}
	if at, ok := errors.AsType[*formula.Error](err); ok {
		fields["start"], fields["end"] = at.Start, at.End
		if at.Mended != "" {
			fields["mended"] = at.Mended
		}
	}
	return fields
}
