package credential

import (
	"slices"
	"strings"

	"permhook/internal/ascii"
)

// Masked stands for a credential that is not shown.
const Masked = "[masked]"

// A Masker hides credentials. The zero value hides those that a text shows by itself. One from [In] also hides the
// values that the commands of a call show to be credentials.
type Masker struct {
	known []knownValue
	// secretInput is set if a command takes a secret on its input.
	secretInput bool
	// powerShell is set if the texts may be PowerShell's.
	powerShell bool
}

// A knownValue is masked only after one of its leads, so that a password such as "root" hides nothing else. A lead
// is an option, a name with its "=", a user with its ":", or empty for the start of any word.
type knownValue struct {
	value string
	leads []string
}

// longValue is the length from which a value is unlikely to occur by chance.
const longValue = 6

// Mask hides the credentials in a text.
func (m Masker) Mask(text string) string {
	spans := append(Find(text), m.findKnown(text)...)
	if m.secretInput {
		spans = append(spans, findHereStrings(text)...)
	}
	if m.powerShell {
		spans = append(spans, m.findInPowerShell(text)...)
	}
	if len(spans) == 0 {
		return text
	}
	slices.SortFunc(spans, func(a, b Span) int { return a.Start - b.Start })
	var out strings.Builder
	copied := 0
	for _, span := range spans {
		if span.Start >= copied {
			out.WriteString(text[copied:span.Start] + Masked)
		}
		copied = max(copied, span.End)
	}
	return out.String() + text[copied:]
}

// findKnown finds the known values, however they are quoted.
func (m Masker) findKnown(text string) (spans []Span) {
	if len(m.known) == 0 {
		return nil
	}
	bare, offsets := withoutQuoting(text)
	for _, known := range m.known {
		for _, span := range known.findIn(bare) {
			if start := offsets[span.Start]; start > 0 { // the start of a command is never hidden
				spans = append(spans, Span{start, offsets[span.End-1] + 1, span.Kind})
			}
		}
	}
	return spans
}

// findIn finds the value in a text that has no quoting.
func (k knownValue) findIn(text string) (spans []Span) {
	const enough = 64 // the text may be cut within a long value
	start := k.value[:min(len(k.value), enough)]
	for at := 0; ; at += len(start) {
		skipped := strings.Index(text[at:], start)
		if skipped < 0 {
			return spans
		}
		at += skipped
		end := min(at+len(k.value), len(text))
		isWhole := len(k.value) >= longValue || end == len(text) || !isAlphanumeric(text[end])
		if isWhole && k.follows(text[:at]) {
			spans = append(spans, Span{at, end, Named})
		}
	}
}

// withoutQuoting drops a text's quotes and escapes. It returns the offset of each byte that is left.
func withoutQuoting(text string) (bare string, offsets []int) {
	var out strings.Builder
	for i := range len(text) {
		if !ascii.IsOneOf(text[i], "\"'\\`") {
			out.WriteByte(text[i])
			offsets = append(offsets, i)
		}
	}
	return out.String(), offsets
}

// follows reports whether a text ends in one of the value's leads, or gives a long value to a variable.
func (k knownValue) follows(text string) bool {
	if len(k.value) >= longValue && strings.HasSuffix(strings.TrimRight(text, " "), "=") {
		return true
	}
	return slices.ContainsFunc(k.leads, func(lead string) bool {
		if !strings.HasPrefix(lead, "-") {
			return strings.HasSuffix(text, lead) && (lead != "" || mayStartWord(text))
		}
		option := strings.TrimRight(text[max(0, len(text)-len(lead)-16):], " =:")
		option = option[strings.LastIndexByte(option, ' ')+1:]
		isInCluster := len(lead) == 2 && strings.LastIndexByte(option, '-') == 0 && strings.HasSuffix(option, lead[1:])
		hasSlash := strings.HasPrefix(option, "/") && strings.EqualFold(strings.TrimLeft(option, "/"), lead[1:])
		return option == lead || isInCluster || hasSlash
	})
}

// mayStartWord reports whether a new word may start after a text, whose quotes are gone.
func mayStartWord(text string) bool {
	return text == "" || endsInOneOf(text, " \n(;,:"+quotes)
}

func findHereStrings(text string) (spans []Span) {
	for rest := text; ; {
		_, after, found := strings.Cut(rest, "<<<")
		if !found {
			return spans
		}
		rest = strings.TrimPrefix(strings.TrimLeft(after, " "), "$")
		if quoteLength(rest) == 0 {
			rest = strings.TrimLeft(after, " ")
		}
		start, size := valueAt(rest, 0)
		if at := len(text) - len(rest) + start; size > 0 {
			spans = append(spans, Span{at, at + size, Named})
		}
		rest = rest[start+size:]
	}
}
