package manifest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// checkShape names each field that the type lacks or cannot hold. A decoder would stop at the first, and not say where it is.
func (d *document) checkShape(value any, typ reflect.Type, path string) {
	for typ.Kind() == reflect.Pointer {
		typ = typ.Elem()
	}
	members, isObject := value.(object)
	items, isList := value.([]any)
	_, custom := reflect.New(typ).Interface().(json.Unmarshaler)
	switch {
	case value == nil:
	case typ.Kind() == reflect.Struct && isObject && !custom:
		d.checkFields(members, fieldsOf(typ), path)
	case typ.Kind() == reflect.Map && isObject:
		for _, key := range slices.Sorted(maps.Keys(members)) {
			d.checkShape(members[key], typ.Elem(), path+"["+key+"]")
		}
	case typ.Kind() == reflect.Slice && isList:
		for i, item := range items {
			d.checkShape(item, typ.Elem(), fmt.Sprintf("%s[%d]", path, i))
		}
	default:
		encoded, _ := json.Marshal(value) // it came from JSON
		if json.Unmarshal(encoded, reflect.New(typ).Interface()) != nil {
			d.add(path, "%s", mismatch(value, typ, d.spelling(path)))
		}
	}
}

func (d *document) checkFields(members object, fields map[string]reflect.Type, path string) {
	for _, key := range slices.Sorted(maps.Keys(members)) {
		child := strings.TrimPrefix(path+"."+key, ".")
		names := slices.Sorted(maps.Keys(fields))
		if typ, known := fields[key]; known {
			d.checkShape(members[key], typ, child)
		} else if near := nearest(key, names); near != "" {
			d.add(child, "unknown field; did you mean %q?", near)
		} else {
			d.add(child, "unknown field; check its indentation, or use one of %s", strings.Join(names, ", "))
		}
	}
}

func fieldsOf(typ reflect.Type) map[string]reflect.Type {
	fields := map[string]reflect.Type{}
	for field := range typ.Fields() {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name == "" && field.Anonymous {
			maps.Copy(fields, fieldsOf(field.Type))
		} else if field.IsExported() {
			fields[name] = field.Type
		}
	}
	return fields
}

func mismatch(value any, typ reflect.Type, spelling string) string {
	switch value.(type) {
	case bool, int64, float64:
		if typ.Kind() == reflect.String {
			return fmt.Sprintf("YAML reads %s as the %s %v, and this must be text; quote it: %q", spelling, nameOf(value), value, spelling)
		}
	}
	wanted := map[reflect.Kind]string{
		reflect.String: "text", reflect.Bool: "true or false, without quotes", reflect.Slice: "a list", reflect.Map: "a map", reflect.Struct: "a map",
	}[typ.Kind()]
	switch typ {
	case reflect.TypeFor[metav1.Duration]():
		wanted = `a duration in h, m or s, such as "90s" or "1h30m"`
	case reflect.TypeFor[resource.Quantity]():
		wanted = `a quantity such as "500m" or "256Mi"`
	case reflect.TypeFor[metav1.Time]():
		wanted = "an RFC 3339 time"
	}
	found := "a " + nameOf(value)
	if spelling != "" {
		found = fmt.Sprintf("the %s %q", nameOf(value), spelling)
	}
	return fmt.Sprintf("must be %s, not %s", cmp.Or(wanted, "a whole number, without quotes"), found)
}

func nameOf(value any) string {
	switch value.(type) {
	case bool:
		return "boolean"
	case string:
		return "text"
	case []any:
		return "list"
	case object:
		return "map"
	}
	return "number"
}

// nearest is the name that a misspelt one most likely means, or "".
func nearest(typed string, names []string) string {
	best, least := "", min(3, len(typed)/2+1)
	for _, name := range names {
		if edits := distance(strings.ToLower(typed), strings.ToLower(name)); edits < least {
			best, least = name, edits
		}
	}
	return best
}

// distance is Levenshtein's.
func distance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
