package state

import (
	"encoding/json"
	"errors"
	"iter"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

const (
	// version is that of the records written and understood here.
	version = 1
	// recordStart opens every record. It cannot occur further in, where the quotes of a text are escaped.
	recordStart = `{"v":`
	timeLayout  = "2006-01-02T15:04:05.000Z07:00"
)

// ErrNewer means that a file was written by a later version of permhook, and has been left as it is.
var ErrNewer = errors.New("written by a newer permhook")

// An object is a JSON object being written. Fields with a zero value are left out.
type object struct{ text []byte }

func newRecord() *object {
	return &object{strconv.AppendInt(append(make([]byte, 0, 1024), recordStart...), version, 10)}
}

// line ends a record.
func (o *object) line() string { return string(append(o.text, "}\n"...)) }

func (o *object) name(name string) {
	if o.text[len(o.text)-1] != '{' {
		o.text = append(o.text, ',')
	}
	o.text = append(append(append(o.text, '"'), name...), `":`...)
}

func (o *object) str(name, value string) *object {
	if value != "" {
		o.name(name)
		o.text = gjson.AppendJSONString(o.text, value)
	}
	return o
}

func (o *object) flag(name string, value bool) *object {
	if value {
		o.name(name)
		o.text = append(o.text, "true"...)
	}
	return o
}

func (o *object) time(name string, value time.Time) *object {
	return o.str(name, value.UTC().Format(timeLayout))
}

func (o *object) strings(name string, values []string) *object {
	if len(values) == 0 {
		return o
	}
	o.name(name)
	separator := byte('[')
	for _, value := range values {
		o.text = gjson.AppendJSONString(append(o.text, separator), value)
		separator = ','
	}
	o.text = append(o.text, ']')
	return o
}

func (o *object) number(name string, value int64) *object {
	if value != 0 {
		o.name(name)
		o.text = strconv.AppendInt(o.text, value, 10)
	}
	return o
}

// An encoder writes its fields into an object.
type encoder interface{ encode(*object) }

// nested writes a value that is an object.
func (o *object) nested(value encoder) {
	o.text = append(o.text, '{')
	value.encode(o)
	o.text = append(o.text, '}')
}

// objectText returns a value as a JSON object.
func objectText(value encoder) string {
	var o object
	o.nested(value)
	return string(o.text)
}

// list writes a field that holds one object for each item.
func list[T encoder](o *object, name string, items []T) {
	if len(items) == 0 {
		return
	}
	o.name(name)
	separator := byte('[')
	for _, item := range items {
		o.text = append(o.text, separator)
		o.nested(item)
		separator = ','
	}
	o.text = append(o.text, ']')
}

// decode fills value from a record, and reports whether the record is sound and of this version.
// It uses reflection, so it is not for the hook's own path.
func decode[T any](record gjson.Result, value *T) bool {
	return isCurrent(record) && json.Unmarshal([]byte(record.Raw), value) == nil
}

// parseLine returns the record on a line, or an empty result if it holds none. A write that was cut short leaves
// no line end, so whatever precedes the last record's start is dropped.
func parseLine(line string) gjson.Result {
	if i := strings.LastIndex(line, recordStart); i >= 0 && gjson.Valid(line[i:]) {
		return gjson.Parse(line[i:])
	}
	if gjson.Valid(line) { // another program has reordered or spaced its fields
		return gjson.Parse(line)
	}
	return gjson.Result{}
}

func isCurrent(record gjson.Result) bool { return record.Get("v").Num == version }

// records yields the sound records of this version in text, each with its line number.
func records(text string) iter.Seq2[int, gjson.Result] {
	return func(yield func(int, gjson.Result) bool) {
		number := 0
		for line := range strings.Lines(text) {
			number++
			record := parseLine(line)
			if isCurrent(record) && !yield(number, record) {
				return
			}
		}
	}
}

// firstRecord returns the first of the records in text, or an empty result.
func firstRecord(text string) gjson.Result {
	for _, record := range records(text) {
		return record
	}
	return gjson.Result{}
}

// holdsNewer reports whether text has a record of a later version.
func holdsNewer(text string) bool {
	for line := range strings.Lines(text) {
		if parseLine(line).Get("v").Num > version {
			return true
		}
	}
	return false
}
