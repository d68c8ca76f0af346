package scene

import (
	"bytes"
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"reflect"
	"slices"
	"strings"

	"downhill/core/words"
)

// MaxValues is the most numbers, texts, lists and objects in a scene. A table counts as one.
const MaxValues = 20_000

// decoder is a strict json.Unmarshal, which says where a mistake is and stops at the first.
type decoder struct {
	*json.Decoder
	values int
}

func decode(text []byte, s *Scene) error {
	d := decoder{Decoder: json.NewDecoder(bytes.NewReader(text))}
	if err := d.value(reflect.ValueOf(s).Elem(), ""); err != nil {
		return err
	}
	if _, err := d.Token(); !errors.Is(err, io.EOF) {
		return mistake("", words.Say("There is more text after the scene's end."))
	}
	return nil
}

func mistake(place string, err error) error {
	if place == "" {
		return err
	}
	return words.In(strings.TrimPrefix(place, "."), err)
}

func (d *decoder) value(v reflect.Value, place string) error {
	if d.values++; d.values > MaxValues {
		return mistake(place, words.Say("A scene can hold at most %v values, besides its table.", MaxValues))
	}
	if v.Kind() == reflect.Pointer {
		v.Set(reflect.New(v.Type().Elem()))
		v = v.Elem()
	}
	switch v.Addr().Interface().(type) {
	case json.Unmarshaler, encoding.TextUnmarshaler:
		return d.leaf(v, place)
	}
	switch v.Kind() {
	case reflect.Struct, reflect.Map:
		return d.object(v, place)
	case reflect.Slice, reflect.Array:
		return d.list(v, place)
	default:
		return d.leaf(v, place)
	}
}

func (d *decoder) leaf(v reflect.Value, place string) error {
	target := reflect.New(reflect.PointerTo(v.Type())) // which null leaves nil
	err := d.Decode(target.Interface())
	if _, mismatched := errors.AsType[*json.UnmarshalTypeError](err); mismatched || err == nil && target.Elem().IsNil() {
		err = expected(v.Kind())
	}
	if err != nil {
		return mistake(place, err)
	}
	v.Set(target.Elem().Elem())
	return nil
}

func expected(kind reflect.Kind) error {
	switch kind {
	case reflect.Bool:
		return words.Say("It must be true or false.")
	case reflect.Int:
		return words.Say("It must be a whole number.")
	case reflect.Float64:
		return words.Say("It must be a finite number.")
	default:
		return words.Say("It must be text.")
	}
}

func (d *decoder) list(v reflect.Value, place string) error {
	if open, _ := d.Token(); open != json.Delim('[') {
		return mistake(place, words.Say("It must be a list."))
	}
	count := 0
	for ; d.More(); count++ {
		if v.Kind() == reflect.Slice {
			v.Grow(1)
			v.SetLen(count + 1)
		} else if count == v.Len() {
			break
		}
		if err := d.value(v.Index(count), fmt.Sprint(place, "[", count, "]")); err != nil {
			return err
		}
	}
	if count < v.Len() || d.More() {
		return mistake(place, words.Say("It must be a list of %v numbers.", v.Len()))
	}
	_, err := d.Token()
	return err
}

func (d *decoder) object(v reflect.Value, place string) error {
	if open, _ := d.Token(); open != json.Delim('{') {
		if place == "" {
			return words.Say("This is not a scene. A scene is a JSON object, such as {\"surface\": \"bowl\"}.")
		}
		return mistake(place, words.Say("It must be an object with an entry for each name."))
	}
	fields, seen := map[string]reflect.Value{}, map[string]bool{}
	if v.Kind() == reflect.Map {
		v.Set(reflect.MakeMap(v.Type()))
	} else {
		gatherFields(v, fields)
	}
	for d.More() {
		key, err := d.Token()
		if err != nil {
			return err
		}
		name, _ := key.(string)
		target, shown := fields[name], fmt.Sprintf("%.60s", name)
		switch {
		case seen[name]:
			return mistake(place, words.Say("%v is given twice. Remove one.", shown))
		case v.Kind() == reflect.Map:
			target = reflect.New(v.Type().Elem()).Elem()
		case !target.IsValid():
			return mistake(place, words.Say("There is no field %v.", shown).Then(words.Suggest(shown, slices.Sorted(maps.Keys(fields)))))
		}
		if err := d.value(target, place+"."+shown); err != nil {
			return err
		}
		if seen[name] = true; v.Kind() == reflect.Map {
			v.SetMapIndex(reflect.ValueOf(name), target)
		}
	}
	_, err := d.Token()
	return err
}

// gatherFields lists a struct's fields by their names in JSON.
func gatherFields(v reflect.Value, fields map[string]reflect.Value) {
	for i := range v.NumField() {
		field := v.Type().Field(i)
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name == "" && field.Anonymous {
			gatherFields(v.Field(i), fields)
		} else if name != "" && name != "-" {
			fields[name] = v.Field(i)
		}
	}
}
