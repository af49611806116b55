package hook

import (
	"fmt"
	"path"
	"strings"

	"permhook/internal/system"

	"github.com/tidwall/gjson"
)

// fields reads typed values from one object of a payload. A value that is not as expected is noted as the
// parser's error and read as empty, so that an adapter runs straight through.
type fields struct {
	object
	source string // the object as the payload has it, where it has it in one piece
	name   string // for messages
	p      *parser
}

func (f *fields) fail(key, problem string) {
	f.p.fail(fmt.Errorf("%q in %s %s", key, f.name, problem))
}

// need notes an error if key is missing.
func (f *fields) need(key string) {
	if !f.has(key) {
		f.fail(key, "is missing")
	}
}

// optional returns a string, or "" if it is missing.
func (f *fields) optional(key string) string { return f.text(key, f.get(key)) }

// required returns a string that has to be there, but may be empty.
func (f *fields) required(key string) string {
	f.need(key)
	return f.optional(key)
}

// filled returns a string that has to be there, and not empty.
func (f *fields) filled(key string) string {
	s := f.required(key)
	if s == "" {
		f.fail(key, "is empty")
	}
	return s
}

// word returns a name that has to be there. With space around it, it would be taken for another that no rule covers.
func (f *fields) word(key string) string {
	s := f.filled(key)
	if s != strings.TrimSpace(s) {
		f.fail(key, "has space around it")
	}
	return s
}

// mayBeOn reports whether a switch is there and is anything but false. Some hosts also take "true" and 1.
func (f *fields) mayBeOn(key string) bool { return f.has(key) && f.get(key) != "false" }

// mayBeOff reports whether a switch is there and is anything but true.
func (f *fields) mayBeOff(key string) bool { return f.has(key) && f.get(key) != "true" }

// list returns a list of strings, or a lone string as a list. It is empty if key is missing.
func (f *fields) list(key string) []string {
	value := f.get(key)
	if value == "" {
		return nil
	}
	if value[0] != '[' {
		return []string{f.text(key, value)}
	}
	var all []string
	for item := range gjson.Parse(value).Values() {
		all = append(all, f.text(key, item.Raw))
	}
	return all
}

// filledList returns a list that has to be there, and not empty.
func (f *fields) filledList(key string) []string {
	f.need(key)
	all := f.list(key)
	if len(all) == 0 {
		f.fail(key, "is empty")
	}
	return all
}

func (f *fields) text(key, value string) string {
	if value != "" && value[0] != '"' {
		f.fail(key, "must be a string")
		return ""
	}
	return strings.Clone(unquote(value))
}

// dir returns a directory as a clean absolute path. A relative one starts at base, and a missing one is base.
func (f *fields) dir(key, base string) string {
	dir := f.optional(key)
	if strings.Contains(dir, "\x00") {
		f.fail(key, "holds a NUL character")
	}
	return absolute(base, dir)
}

// child returns an object, which has no members if it is missing.
func (f *fields) child(key string) *fields {
	child := &fields{name: key, p: f.p}
	if value := f.get(key); strings.HasPrefix(value, "{") {
		child.object, child.source = members(value), value
	} else if value != "" {
		f.fail(key, "must be an object")
	}
	return child
}

// encodedChild is child for an object that may be written inside a string.
func (f *fields) encodedChild(key string) *fields {
	if !strings.HasPrefix(f.get(key), `"`) {
		return f.child(key)
	}
	source := strings.TrimPrefix(f.optional(key), byteOrderMark)
	inner, err := parseObject(source)
	if err != nil {
		f.p.fail(fmt.Errorf("in %q: %w", key, err))
	}
	return &fields{inner, source, key, f.p}
}

// spelling returns the one of keys that f has, or else the first. Two that differ leave it open which one the host
// uses, and that is an error.
func (f *fields) spelling(keys ...string) string {
	found := keys[0]
	for _, key := range keys[1:] {
		switch {
		case !f.has(key):
		case !f.has(found):
			found = key
		case f.get(key) != f.get(found):
			f.fail(key, fmt.Sprintf("contradicts %q", found))
		}
	}
	return found
}

// absolute resolves name against dir as text, which is how the hosts do it.
func absolute(dir, name string) string {
	name = system.InnerFrom(dir, name)
	if path.IsAbs(name) {
		return path.Clean(name)
	}
	return path.Join(dir, name)
}
