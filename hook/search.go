package hook

import (
	"cmp"
	"slices"
	"strings"

	"permhook/internal/system"
	"permhook/rules"
)

// globSpecials start something other than plain text in some host's glob patterns.
const globSpecials = `*?[]{}()!\`

// places returns the paths in the argument named key, or else the call's directory.
func (p *parser) places(key string) []string {
	places := p.args.list(key)
	if len(places) == 0 {
		return []string{p.here()}
	}
	for i := range places {
		places[i] = cmp.Or(places[i], p.here())
	}
	return places
}

// searched adds the place that a search reads.
func (p *parser) searched(place string) {
	p.path(Request{Action: rules.Read, Resource: place, Implied: true})
}

// glob adds a search for file names, given the names of its arguments.
func (p *parser) glob(patternKey, placesKey string) {
	p.globIn(p.args.required(patternKey), p.places(placesKey))
}

// globIn adds a search for file names in some places. A pattern that is absolute or climbs moves the place searched.
func (p *parser) globIn(pattern string, places []string) {
	p.add(Request{Action: actGlob, Resource: pattern})
	fixed, rest := splitGlob(pattern)
	if isRooted(fixed) {
		p.searched(fixed)
	} else {
		for _, place := range places {
			if slices.Contains(strings.Split(fixed, "/"), "..") {
				place += "/" + fixed
			}
			p.searched(place)
		}
	}
	if mayLeave(rest) {
		p.searched("/")
		p.add(Request{Action: rules.Read, Implied: true, Unknown: true})
	}
}

// splitGlob cuts a pattern before its first segment that is not plain text: "../a/*.go" gives "../a/" and "*.go".
func splitGlob(pattern string) (fixed, rest string) {
	pattern = withSlashes(pattern)
	special := strings.IndexAny(pattern, globSpecials)
	if special < 0 {
		return pattern, ""
	}
	cut := strings.LastIndexByte(pattern[:special], '/') + 1
	return pattern[:cut], pattern[cut:]
}

func isRooted(name string) bool { return system.IsAbs(name) || isInHome(name) }

// mayLeave reports whether some expansion of a pattern could lead out of the directory where it starts,
// as in "*/../../x" or "{/etc,src}/*".
func mayLeave(pattern string) bool {
	pattern = strings.ReplaceAll(strings.ReplaceAll(pattern, `\`, ""), "[.]", ".")
	for _, rooted := range []string{"{/", ",/", "{~", ",~"} {
		if strings.Contains(pattern, rooted) {
			return true
		}
	}
	if system.IsWindows && strings.Contains(pattern, ":") { // a drive
		return true
	}
	isBoundary := func(r rune) bool { return strings.ContainsRune("/{},()|", r) }
	return isRooted(pattern) || slices.Contains(strings.FieldsFunc(pattern, isBoundary), "..")
}
