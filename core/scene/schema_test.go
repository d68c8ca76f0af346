package scene_test

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"downhill/core/exercise"
	"downhill/core/scene"
	"downhill/core/table"
)

func readJSON(t *testing.T, path string) (object map[string]any) {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(text, &object))
	return object
}

func at(schema any, path string) any {
	for key := range strings.SplitSeq(path, "/") {
		schema = schema.(map[string]any)[key]
	}
	return schema
}

var jsonTypes = map[reflect.Kind]string{
	reflect.String: "string", reflect.Bool: "boolean", reflect.Int: "integer", reflect.Float64: "number",
	reflect.Slice: "array", reflect.Array: "array", reflect.Map: "object", reflect.Struct: "object",
}

// compare holds a schema to a Go type, and returns the places of all its fields.
func compare(t *testing.T, schema any, goType reflect.Type, place string) (fields []string) {
	require.NotNil(t, schema, "the schema lacks %v", place)
	switch goType {
	case reflect.TypeFor[*scene.Table]():
		goType = reflect.TypeFor[string]()
	case reflect.TypeFor[table.Ref]():
		assert.Equal(t, []any{"string", "integer"}, at(schema, "type"), place)
		return nil
	}
	if goType.Kind() == reflect.Pointer {
		goType = goType.Elem()
	}
	require.Equal(t, jsonTypes[goType.Kind()], at(schema, "type"), place)
	switch goType.Kind() {
	case reflect.Slice, reflect.Array:
		return compare(t, at(schema, "items"), goType.Elem(), place)
	case reflect.Map:
		return compare(t, at(schema, "additionalProperties"), goType.Elem(), place)
	case reflect.Struct:
		var names []string
		for _, field := range reflect.VisibleFields(goType) {
			if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); !field.Anonymous && field.IsExported() && name != "-" {
				names = append(names, name)
				fields = append(append(fields, place+"."+name), compare(t, at(schema, "properties/"+name), field.Type, place+"."+name)...)
			}
		}
		assert.ElementsMatch(t, names, slices.Collect(maps.Keys(at(schema, "properties").(map[string]any))), place)
		assert.Equal(t, false, at(schema, "additionalProperties"), place)
	default:
	}
	return fields
}

func notePlaces(value any, place string, places map[string]bool) {
	places[place] = true
	switch value := value.(type) {
	case map[string]any:
		for name, inner := range value {
			notePlaces(inner, place+"."+name, places)
		}
	case []any:
		for _, inner := range value {
			notePlaces(inner, place, places)
		}
	}
}

func TestEveryFieldIsInTheSchemaAndInAStoredScene(t *testing.T) {
	stored := map[string]bool{".$schema": true}
	paths, _ := filepath.Glob("../lab/testdata/scenes/*.json")
	for _, path := range paths {
		notePlaces(readJSON(t, path), "", stored)
	}
	for _, field := range compare(t, readJSON(t, "scene.schema.json"), reflect.TypeFor[scene.Scene](), "") {
		assert.True(t, stored[field], "add a scene with %v to core/lab/testdata/scenes", field)
	}
}

func TestTheSchemaHasTheLimits(t *testing.T) {
	schema := readJSON(t, "scene.schema.json")["properties"]
	for path, limit := range map[string]any{
		"version/maximum": scene.Version, "methods/maxItems": scene.MaxMethods, "starts/maxItems": scene.MaxStarts, "steps/maximum": scene.MaxSteps,
		"exercise/properties/hints/maxItems": exercise.MaxHints, "exercise/properties/goal/enum": exercise.Goals, "exercise/properties/free/items/enum": exercise.Freedoms,
	} {
		want, _ := json.Marshal(limit)
		got, _ := json.Marshal(at(schema, path))
		assert.Equal(t, string(want), string(got), path)
	}
}
