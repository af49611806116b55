package hook

import (
	"cmp"
	"path"
	"strconv"
	"strings"

	"permhook/internal/system"
	"permhook/rules"
)

// maxDecodings is more than the number of times that Gemini decodes one path.
const maxDecodings = 4

// geminiRewrites adds r for what Gemini may make of a path after the hook has seen it: it drops a leading "@" unless
// such a file exists, and decodes percent escapes, in some tools more than once.
func (p *parser) geminiRewrites(r Request, name string) {
	names := []string{name}
	if bare := withoutAt(name); bare != name {
		names = append(names, bare)
		r.Resource = absolute(p.Dir, bare)
		p.add(r)
	}
	for _, name := range names {
		r.Resource = absolute(p.Dir, name)
		for range maxDecodings {
			decoded, ok := percentDecode(r.Resource)
			if !ok {
				break
			}
			r.Resource = absolute(p.Dir, decoded)
			p.add(r)
		}
	}
}

func withoutAt(name string) string {
	rest, found := strings.CutPrefix(name, "@")
	if !found {
		return name
	}
	return cmp.Or(strings.TrimLeft(rest, `/\`), name)
}

// percentDecode reports whether s has escapes, all of them well formed, and decodes them.
func percentDecode(s string) (string, bool) {
	var decoded strings.Builder
	for {
		before, after, found := strings.Cut(s, "%")
		if !found {
			return decoded.String() + s, decoded.Len() > 0
		}
		code, err := strconv.ParseUint(after[:min(2, len(after))], 16, 8)
		if err != nil || len(after) < 2 {
			return "", false
		}
		decoded.WriteString(before)
		decoded.WriteByte(byte(code))
		s = after[2:]
	}
}

// geminiReplace adds an edit. If a relative path names no file, Gemini edits the one whose path ends with it.
func (p *parser) geminiReplace() {
	p.file(rules.Edit, "file_path")
	name := system.Inner(p.args.optional("file_path"))
	if !path.IsAbs(name) && p.args.get("old_string") != `""` {
		p.add(Request{Action: rules.Edit, Resource: withoutAt(name), Unknown: true})
	}
}

// geminiReadMany adds a read of the files that a path or a pattern names.
func (p *parser) geminiReadMany(pattern string) {
	p.path(Request{Action: rules.Read, Resource: pattern})
	fixed, rest := splitGlob(pattern)
	if p.args.mayBeOff("useDefaultExcludes") || p.args.child("file_filtering_options").mayBeOff("respect_git_ignore") {
		search := new(Search)
		if rest != "" {
			search.Names = fileNames([]string{rest})
		}
		p.path(Request{Action: rules.Read, Resource: cmp.Or(fixed, p.here()), Implied: true, Search: search})
	}
	if rest != "" {
		end := rest[strings.LastIndexAny(rest, globSpecials)+1:]
		p.add(Request{Action: rules.Read, Resource: end, Implied: true, Unknown: true})
		if mayLeave(rest) {
			p.searched("/")
		}
	}
}
