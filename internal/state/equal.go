package state

import (
	"slices"
	"strconv"

	"github.com/tidwall/gjson"
)

// sameFields reports whether two records have the same fields and values, in any order, spacing and escaping.
func sameFields(a, b gjson.Result) bool { return slices.Equal(fieldsOf("", a), fieldsOf("", b)) }

// fieldsOf returns a sorted line for a value and for each value in it.
func fieldsOf(name string, value gjson.Result) []string {
	switch {
	case name == `."time"` || name == `."until"`:
		return []string{name + "=" + value.Time().UTC().Format(timeLayout)}
	case value.Type != gjson.JSON:
		return []string{name + "=" + value.Type.String() + ":" + value.String()}
	}
	fields := []string{name + "=" + value.Raw[:1]}
	for key, inner := range value.ForEach {
		fields = append(fields, fieldsOf(name+"."+strconv.Quote(key.String()), inner)...)
	}
	slices.Sort(fields)
	return fields
}
