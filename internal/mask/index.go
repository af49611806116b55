package mask

import (
	"strings"
	"unicode/utf8"

	"permhook/internal/ascii"
)

// An index finds values, and parts of them, in one pass over a text. It knows where each gram, a run of 8 bytes,
// occurs in the values. A gram of the text that it knows is then extended in both directions.
type index struct {
	secrets []secret
	seen    map[string]bool
	places  map[uint64][]place
	// filter has a bit set for each gram in places, and spares most of a text the look-up.
	filter [1 << (filterBits - 6)]uint64
}

const (
	gramSize   = 8
	filterBits = 16
	// mostPlaces limits the work for a gram that many values share, such as "sk_live_".
	mostPlaces = 4
)

// A place is an offset in one of the secrets.
type place struct{ secret, offset int }

func gramAt(text string, at int) uint64 {
	b := text[at : at+gramSize]
	return uint64(b[0]) | uint64(b[1])<<8 | uint64(b[2])<<16 | uint64(b[3])<<24 |
		uint64(b[4])<<32 | uint64(b[5])<<40 | uint64(b[6])<<48 | uint64(b[7])<<56
}

// filterBit returns the word of the filter, and the bit in it, that stand for a gram.
func filterBit(gram uint64) (word, bit uint64) {
	const goldenRatio = 0x9e3779b97f4a7c15
	hash := gram * goldenRatio >> (64 - filterBits)
	return hash / 64, 1 << (hash % 64)
}

func (x *index) add(s secret) {
	if x.seen[s.value] || len(s.value) < shortest {
		return
	}
	if x.seen == nil {
		x.seen, x.places = map[string]bool{}, map[uint64][]place{}
	}
	x.seen[s.value] = true
	number, isListed := len(x.secrets), false
	x.secrets = append(x.secrets, s)
	last := len(s.value) - gramSize
	for offset := 0; offset <= last; offset++ {
		gram := gramAt(s.value, offset)
		others := x.places[gram]
		isRepeated := len(others) > 0 && others[len(others)-1].secret == number
		if len(others) < mostPlaces && !isRepeated || offset == last && !isListed {
			x.places[gram], isListed = append(others, place{number, offset}), true
			word, bit := filterBit(gram)
			x.filter[word] |= bit
		}
	}
}

// find returns the matches of whole values, and of parts that may be what is left of a value that was cut short.
func (x *index) find(text string) (matches []match) {
	if len(x.secrets) == 0 {
		return nil
	}
	// compared holds, for each alignment of a secret with the text, how far the two were compared.
	compared := map[place]int{}
	for at := 0; at+gramSize <= len(text); at++ {
		gram := gramAt(text, at)
		if word, bit := filterBit(gram); x.filter[word]&bit == 0 {
			continue
		}
		for _, p := range x.places[gram] {
			alignment := place{p.secret, at - p.offset}
			if at < compared[alignment] {
				continue
			}
			found, counts := x.secrets[p.secret].extend(text, at, p.offset)
			if counts {
				matches = append(matches, found)
			}
			if found.end-found.start >= shortest {
				compared[alignment] = found.end
			}
		}
	}
	return matches
}

// extend returns all that a text and the secret have in common around a gram, and whether that is to be masked.
func (s secret) extend(text string, at, offset int) (found match, counts bool) {
	shift := at - offset
	start, end := at, at+gramSize
	for start > max(0, shift) && text[start-1] == s.value[start-1-shift] {
		start--
	}
	for end < min(len(text), shift+len(s.value)) && text[end] == s.value[end-shift] {
		end++
	}
	if end-start == len(s.value) {
		return match{start, end, s.name, wholeValue}, true
	}
	// A text that goes on differently is another value that starts alike, as two JSON web tokens do.
	isOther := end-shift < len(s.value) && end < len(text) &&
		(ascii.IsAlphanumeric(rune(text[end])) || ascii.IsOneOf(text[end], "+/"))
	found = trimmed(text, match{start, end, s.name, partOfValue})
	return found, !isOther && s.isTellingPart(text[found.start:found.end])
}

// trimmed narrows a match to whole characters.
func trimmed(text string, m match) match {
	for m.start < m.end && !utf8.RuneStart(text[m.start]) {
		m.start++
	}
	for m.start < m.end && m.end < len(text) && !utf8.RuneStart(text[m.end]) {
		m.end--
	}
	return m
}

// isTellingPart reports whether a part of the secret is unlikely to have come from anywhere else.
func (s secret) isTellingPart(part string) bool {
	if len(part) < shortest || strings.HasPrefix(part, "eyJ") && !strings.Contains(part, ".") { // a token's header
		return false
	}
	return isRandom(part) || 2*len(part) > len(s.value) && !isWords(part)
}
