//go:build js

// Package jsarray moves slices between Go and JavaScript as bytes, since single values are dear.
package jsarray

import (
	"fmt"
	"syscall/js"
	"unsafe"
)

// Bytes copies a Uint8Array. It returns nil for undefined.
func Bytes(array js.Value) []byte {
	if array.IsUndefined() {
		return nil
	}
	bytes := make([]byte, array.Length())
	js.CopyBytesToGo(bytes, array)
	return bytes
}

// From copies a slice of numbers to a typed array.
func From(values any) js.Value {
	switch values := values.(type) {
	case []float64:
		return typed("Float64Array", values)
	case []float32:
		return typed("Float32Array", values)
	case []int32:
		return typed("Int32Array", values)
	case []uint32:
		return typed("Uint32Array", values)
	case []byte:
		return typed("Uint8Array", values)
	}
	panic(fmt.Sprintf("no typed array holds %T", values))
}

func typed[T any](kind string, values []T) js.Value {
	var element T
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(element)))
	array := js.Global().Get("Uint8Array").New(len(bytes))
	js.CopyBytesToJS(array, bytes)
	return js.Global().Get(kind).New(array.Get("buffer"))
}
