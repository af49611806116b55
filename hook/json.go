package hook

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unsafe"

	"github.com/tidwall/gjson"
)

// maxDepth keeps validation, which recurses, far from the end of the stack.
const maxDepth = 10_000

var (
	errTooDeep = errors.New("the payload is nested past the limit of 10,000 levels")
	errInvalid = errors.New("the payload is not valid JSON")
)

// An object is a JSON object's members, sorted by key.
type object []member

// A member's value is left as JSON text, so that a file's content is never decoded.
type member struct{ key, value string }

// parseObject reads the text of one JSON object. If a key occurs twice in it, at any depth, it returns an error and
// the object too: programs disagree on which value counts.
func parseObject(text string) (object, error) {
	text = strings.Trim(strings.TrimLeft(text, byteOrderMark), jsonSpace)
	switch {
	case text == "":
		return nil, errEmpty
	case text[0] != '{':
		return nil, errNotObject
	case tooDeep(text):
		return nil, errTooDeep
	case !gjson.Valid(text):
		return nil, errInvalid
	}
	return members(text), refuseDuplicates(text)
}

// nextMark returns the place of the first bracket, comma, colon or whole string at or after text[from].
// If there is none, both results are len(text).
func nextMark(text string, from int) (start, end int) {
	for i := from; i < len(text); i++ {
		switch text[i] {
		case '{', '}', '[', ']', ',', ':':
			return i, i + 1
		case '"':
			return i, stringEnd(text, i)
		}
	}
	return len(text), len(text)
}

// stringEnd returns the index after the string that opens at text[start].
func stringEnd(text string, start int) int {
	for i := start + 1; ; i++ {
		n := strings.IndexByte(text[i:], '"')
		if n < 0 {
			return len(text)
		}
		i += n
		if backslashes := i - len(strings.TrimRight(text[:i], `\`)); backslashes%2 == 0 {
			return i + 1
		}
	}
}

// depthChange is 1 for an opening bracket, -1 for a closing one, and otherwise 0.
func depthChange(mark byte) int {
	switch mark {
	case '{', '[':
		return 1
	case '}', ']':
		return -1
	}
	return 0
}

func tooDeep(text string) bool {
	depth := 0
	for i, end := nextMark(text, 0); i < len(text) && depth <= maxDepth; i, end = nextMark(text, end) {
		depth += depthChange(text[i])
	}
	return depth > maxDepth
}

// refuseDuplicates looks through valid JSON for an object that has a key twice, however it is escaped.
func refuseDuplicates(text string) error {
	var (
		keys   = make([]string, 0, 32) // of every object that is open
		starts = make([]int, 0, 8)     // where each one's keys begin
		last   string
	)
	for i, end := nextMark(text, 0); i < len(text); i, end = nextMark(text, end) {
		switch text[i] {
		case '"':
			last = text[i:end]
		case ':':
			keys = append(keys, unquote(last))
		case '{':
			starts = append(starts, len(keys))
		case '}':
			start := starts[len(starts)-1]
			if key, found := sortAndFindRepeat(keys[start:]); found {
				return fmt.Errorf("the payload has the duplicate key %.80q", key)
			}
			keys, starts = keys[:start], starts[:len(starts)-1]
		}
	}
	return nil
}

// sortAndFindRepeat sorts keys, and returns one that occurs twice.
func sortAndFindRepeat(keys []string) (key string, found bool) {
	slices.Sort(keys)
	for i := 1; i < len(keys); i++ {
		if keys[i] == keys[i-1] {
			return keys[i], true
		}
	}
	return "", false
}

// members splits the text of a valid object.
func members(text string) object {
	var (
		all          = make(object, 0, 16)
		key          string
		depth, value int // value is where the current member's value starts, or 0 before its colon
	)
	for i, end := nextMark(text, 0); i < len(text); i, end = nextMark(text, end) {
		mark := text[i]
		switch {
		case depth != 1:
		case mark == '"' && value == 0:
			key = unquote(text[i:end])
		case mark == ':':
			value = end
		case (mark == ',' || mark == '}') && value > 0:
			all = append(all, member{key, strings.Trim(text[value:i], jsonSpace)})
			value = 0
		}
		depth += depthChange(mark)
	}
	slices.SortStableFunc(all, func(a, b member) int { return strings.Compare(a.key, b.key) })
	return all
}

func unquote(value string) string { return gjson.Parse(value).Str }

// get returns the JSON text of a member's value, or "" if it is missing or null.
func (o object) get(key string) string {
	for _, m := range o {
		if m.key == key && m.value != "null" {
			return m.value
		}
	}
	return ""
}

// has reports whether o has any of the keys.
func (o object) has(keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return o.get(key) != "" })
}

// maxSpelledOut is the size past which a value is a file's content rather than something to read.
const maxSpelledOut = 64 << 10

// summary gives o as compact text, with a digest for each long value and without the member named omit, if that is
// not empty. A digest is not JSON, so no value can pose as one.
func (o object) summary(omit string) string {
	kept := make(object, 0, len(o))
	for _, m := range o {
		if len(m.value) > maxSpelledOut {
			sum := sha256.Sum256(unsafe.Slice(unsafe.StringData(m.value), len(m.value)))
			m.value = "sha256-" + hex.EncodeToString(sum[:])
		}
		if omit == "" || m.key != omit {
			kept = append(kept, m)
		}
	}
	return kept.compact()
}

// compact gives o as JSON with no space between its parts.
func (o object) compact() string {
	text := append(make([]byte, 0, 256), '{')
	for n, m := range o {
		if n > 0 {
			text = append(text, ',')
		}
		text = append(gjson.AppendJSONString(text, m.key), ':')
		for done := 0; done < len(m.value); {
			i, end := nextMark(m.value, done)
			text = append(append(text, strings.Trim(m.value[done:i], jsonSpace)...), m.value[i:end]...)
			done = end
		}
	}
	return string(append(text, '}'))
}

func quote(s string) string { return string(gjson.AppendJSONString(nil, s)) }
