package hook

import (
	"slices"
	"strings"

	"permhook/rules"

	"github.com/tidwall/gjson"
)

// mcpNewTextKey is what the reference MCP server for files calls a replacement.
const mcpNewTextKey = "newText"

// NewTexts returns the text that an editing tool writes, whatever the host calls it: a new file's content, each
// replacement, or the lines that a patch adds to each of its files. It is empty if c.Arguments holds no such text.
func (c *Call) NewTexts() []string {
	args, err := parseObject(c.Arguments)
	if err != nil {
		return nil
	}
	texts := newTextsIn(args)
	for edit := range gjson.Parse(args.get("edits")).Values() {
		if edit.IsObject() {
			texts = append(texts, newTextsIn(members(edit.Raw))...)
		}
	}
	if slices.ContainsFunc(c.Requests, func(r Request) bool { return r.Action == rules.Shell }) {
		return texts // its "command" is no patch
	}
	for _, key := range patchKeys {
		texts = append(texts, patchAdditions(unquote(args.get(key)))...)
	}
	return texts
}

func newTextsIn(args object) []string {
	var texts []string
	for _, m := range args {
		namesNewText := func(a *adapter) bool { return slices.Contains(a.newTextKeys, m.key) }
		isNewText := m.key == mcpNewTextKey || slices.ContainsFunc(adapters[:], namesNewText)
		if isNewText && strings.HasPrefix(m.value, `"`) {
			texts = append(texts, unquote(m.value))
		}
	}
	return texts
}
