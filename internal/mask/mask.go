// Package mask hides secrets in a tool's output: the values that the project and the environment hold, and private
// keys and well-known tokens. It stops accidents, and does not see through an encoding such as base64.
package mask

import (
	"cmp"
	"slices"
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/credential"
)

// Start is how every mask starts.
const Start = "[masked by permhook: "

// The names of what is masked for its shape, or has no name of its own.
const (
	tokenName    = "token"
	keyName      = "private key"
	passwordName = "password"
)

const (
	// shortest is the least length of a value that is masked.
	shortest = 12
	// longestName is the most of a variable's name that a mask shows.
	longestName = 80
)

// For returns the mask that stands for the value of a variable.
func For(name string) string { return Start + name + "]" }

// NamesIn returns the name in each mask that a text holds. A backslash may escape the closing bracket.
func NamesIn(text string) (names []string) {
	for _, rest := range strings.Split(text, Start)[1:] {
		name, _, closed := strings.Cut(rest, "]")
		if name = strings.TrimRight(name, `\`); closed && (name == keyName || isShowable(name)) {
			names = append(names, name)
		}
	}
	return names
}

func isShowable(name string) bool {
	isOdd := func(r rune) bool { return !ascii.IsAlphanumeric(r) && !strings.ContainsRune("_-.", r) }
	return name != "" && len(name) <= longestName && !strings.ContainsFunc(name, isOdd)
}

// A Masker hides the secrets in the output of one call.
type Masker struct {
	// sources is nil once it has been read.
	sources func() Sources
	values  index
	// skipsShapes is set if keys and tokens are masked only when their values are known.
	skipsShapes bool
}

// New returns a Masker that asks for its sources, and reads them, when it first needs to.
func New(sources func() Sources) *Masker { return &Masker{sources: sources} }

func (m *Masker) load() {
	if m.sources == nil {
		return
	}
	sources := m.sources()
	m.sources, m.skipsShapes = nil, sources.OnlyOrdinary
	for _, s := range sources.secrets() {
		for _, spelling := range spellings(s.value) {
			m.values.add(secret{s.name, spelling})
		}
	}
}

// Knows reports whether a secret of that name is among the sources.
func (m *Masker) Knows(name string) bool {
	m.load()
	return slices.ContainsFunc(m.values.secrets, func(s secret) bool { return s.name == name })
}

// A match is the place of a secret in a text, in bytes.
type match struct {
	start, end int
	name       string
	// rank settles which of two matches of one place is named: a whole value, a part of one, then a shape.
	rank int
}

const (
	wholeValue = iota
	partOfValue
	shape
)

// Mask returns the text with its secrets masked, and their sorted names. With no names, the text is unchanged.
func (m *Masker) Mask(text string) (masked string, names []string) {
	if len(text) < shortest {
		return text, nil
	}
	m.load()
	matches := m.values.find(text)
	if !m.skipsShapes {
		matches = append(matches, findShapes(text)...)
	}
	if len(matches) == 0 {
		return text, nil
	}
	slices.SortStableFunc(matches, func(a, b match) int { return cmp.Or(a.start-b.start, b.end-a.end, a.rank-b.rank) })
	var out strings.Builder
	copied := 0
	for _, found := range matches {
		if found.start >= copied {
			out.WriteString(text[copied:found.start])
			out.WriteString(For(found.name))
			names = append(names, found.name)
		}
		copied = max(copied, found.end)
	}
	out.WriteString(text[copied:])
	slices.Sort(names)
	return out.String(), slices.Compact(names)
}

func findShapes(text string) (matches []match) {
	for _, span := range credential.FindByShape(text) {
		name := tokenName
		if span.Kind == credential.PrivateKey {
			name = keyName
		}
		matches = append(matches, match{span.Start, span.End, name, shape})
	}
	return matches
}
