package hook

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"permhook/rules"
)

// patchKeys are the names that hosts give to the argument that holds a patch.
var patchKeys = []string{"command", "patchText", "input", "patch"}

// patch adds an edit of each file that a patch names.
func (p *parser) patch(text string) {
	names, err := patchFiles(text)
	if err != nil {
		p.fail(err)
	}
	for _, name := range names {
		p.path(Request{Action: rules.Edit, Resource: name})
	}
}

// patchFiles returns every file that a patch in the "*** Begin Patch" format adds, updates, deletes or moves to, once
// each and in order. The hosts' parsers differ in what they tolerate, so this one does not follow the structure: it
// takes any line that one of them could take for a header.
func patchFiles(text string) ([]string, error) {
	var names []string
	seen := map[string]bool{}
	for line := range strings.Lines(text) {
		line = strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
		name, ok := patchHeader(line)
		if !ok && hidesHeader(line) {
			return nil, errors.New("the patch has a header after a lone carriage return")
		}
		if !ok {
			continue
		}
		trimmed := strings.TrimFunc(name, isPatchSpace)
		if trimmed == "" || strings.ContainsAny(name, "\r\u0085\ufeff") { // space to some hosts, and not to others
			return nil, fmt.Errorf("the patch has the unclear file name %.80q", name)
		}
		for _, form := range slices.Compact([]string{trimmed, strings.TrimRightFunc(name, isPatchSpace), name}) {
			if !seen[form] {
				seen[form] = true
				names = append(names, form)
			}
		}
	}
	if len(names) == 0 {
		return nil, errors.New(`the patch names no file: expected a line such as "*** Update File: PATH"`)
	}
	return names, nil
}

// patchAdditions returns, for each header in a patch, the lines that are added below it.
func patchAdditions(text string) []string {
	var added [][]string
	for line := range strings.Lines(text) {
		if _, isHeader := patchHeader(line); isHeader {
			added = append(added, nil)
		} else if strings.HasPrefix(line, "+") && len(added) > 0 {
			last := len(added) - 1
			added[last] = append(added[last], line[1:])
		}
	}
	texts := make([]string, len(added))
	for i, lines := range added {
		texts[i] = strings.Join(lines, "")
	}
	return texts
}

// hidesHeader reports whether line would hold a header if a carriage return ended a line.
func hidesHeader(line string) bool {
	for part := range strings.SplitSeq(line, "\r") {
		if _, ok := patchHeader(part); ok {
			return true
		}
	}
	return false
}

// patchHeader returns what follows the marker and its space, if line is a header.
func patchHeader(line string) (name string, ok bool) {
	line = strings.TrimLeftFunc(line, isPatchSpace)
	for _, marker := range []string{"*** Add File:", "*** Update File:", "*** Delete File:", "*** Move to:"} {
		if name, ok = strings.CutPrefix(line, marker); ok {
			return strings.TrimPrefix(name, " "), true
		}
	}
	return "", false
}

// isPatchSpace covers what either Rust or JavaScript trims.
func isPatchSpace(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' }
