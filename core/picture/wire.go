package picture

import (
	"encoding/binary"
	"reflect"
	"unsafe"
)

// Both ends of the wire are built from the same source, so it needs no names or versions. Either of
// encoding/gob and encoding/json would take the landscape past its download limit.

// Encode writes the picture for Decode.
func (p Picture) Encode() []byte {
	w := wire{writing: true}
	w.value(reflect.ValueOf(&p).Elem())
	return w.bytes
}

// Decode reads what Encode wrote.
func Decode(bytes []byte) Picture {
	var p Picture
	w := wire{bytes: bytes}
	w.value(reflect.ValueOf(&p).Elem())
	return p
}

type wire struct {
	bytes   []byte
	writing bool
}

func (w *wire) memory(at unsafe.Pointer, size int) {
	if memory := unsafe.Slice((*byte)(at), size); w.writing {
		w.bytes = append(w.bytes, memory...)
	} else {
		w.bytes = w.bytes[copy(memory, w.bytes[:size]):]
	}
}

func (w *wire) count(n int) int {
	if w.writing {
		w.bytes = binary.AppendUvarint(w.bytes, uint64(n))
		return n
	}
	read, size := binary.Uvarint(w.bytes)
	w.bytes = w.bytes[size:]
	return int(read)
}

func (w *wire) value(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		present := 1
		if v.IsNil() {
			present = 0
		}
		if w.count(present) == 1 {
			if !w.writing {
				v.Set(reflect.New(v.Type().Elem()))
			}
			w.value(v.Elem())
		}
	case reflect.String:
		text := []byte(v.String())
		if w.value(reflect.ValueOf(&text).Elem()); !w.writing {
			v.SetString(string(text))
		}
	case reflect.Struct:
		for i := range v.NumField() {
			w.value(v.Field(i))
		}
	case reflect.Slice:
		if length := w.count(v.Len()); !w.writing && length > 0 {
			v.Set(reflect.MakeSlice(v.Type(), length, length))
		}
		if element := v.Type().Elem(); element.Kind() <= reflect.Float64 {
			w.memory(v.UnsafePointer(), v.Len()*int(element.Size()))
			return
		}
		fallthrough
	case reflect.Array:
		for i := range v.Len() {
			w.value(v.Index(i))
		}
	default:
		w.memory(v.Addr().UnsafePointer(), int(v.Type().Size()))
	}
}
