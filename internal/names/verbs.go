package names

import (
	"slices"
	"strings"
	"unicode"

	"permhook/internal/ascii"
	"permhook/internal/wordlist"
)

// IsDestroyingVerb reports whether a word in lower case says that something is destroyed, as "purge" does.
func IsDestroyingVerb(word string) bool {
	return wordlist.Among(word, `delete del destroy drop purge wipe reset truncate erase nuke obliterate expunge
		terminate teardown deprovision decommission undeploy dispose flushall flushdb`)
}

// IsRemovingVerb reports whether a word in lower case says that something is taken away, which is often harmless:
// a label is removed, and so is a volume.
func IsRemovingVerb(word string) bool {
	return wordlist.Among(word, "remove rm prune clear flush empty forget")
}

// IsReadingVerb reports whether a word in lower case says that something is only looked at, as "list" does.
func IsReadingVerb(word string) bool {
	return wordlist.Among(word, `list ls describe show get view logs log help status search find query read inspect
		info check diff plan preview explain count fetch lookup validate grep cat history version docs man`)
}

// SaysItDestroys reports whether the name of an operation says that it destroys something that lasts. That holds for
// delete_repository, volumeDelete and db:drop, and not for list_deleted_items, drag_and_drop or reset_zoom.
func SaysItDestroys(operation string) bool { return WordsSayDestroy(Words(operation)) }

// WordsSayDestroy is [SaysItDestroys] for a name that is split into words. The first verb decides.
func WordsSayDestroy(words []string) bool {
	if wordlist.AnyAmong(words, passingThings) && !wordlist.AnyAmong(words, lastingThings) {
		return false
	}
	for i, word := range words {
		isNoun := wordlist.Among(word, verbsOrNouns) && i+1 < len(words) && IsDestroyingVerb(words[i+1])
		switch {
		case IsDestroyingVerb(word):
			return true
		case IsRemovingVerb(word):
			return wordlist.AnyAmong(words[max(i-1, 0):min(i+3, len(words))], lastingThings)
		case (IsReadingVerb(word) || wordlist.Among(word, otherVerbs)) && !isNoun:
			return false
		}
	}
	return false
}

const (
	// otherVerbs neither read nor destroy. What follows them is a name or text.
	otherVerbs = `add create new make generate gen g test set enable disable send request cancel undo drag mark build open
		install start write edit update rename click type say echo print commit checkout switch lint format restore`
	// verbsOrNouns are the object of a destroying verb that follows them, as in "logs delete".
	verbsOrNouns = "log logs history version plan view build request set"
	// passingThings are not missed when they are gone, and lastingThings are.
	passingThings = `cache caches zoom viewport mouse cursor selection highlight breakpoint breakpoints timer tab tabs
		cookie cookies reaction label labels filter filters terminal tmp temp down protection bisect failed buffer watch
		browser`
	lastingThings = `db database databases data table tables collection collections volume volumes bucket buckets cluster
		clusters repository repositories project projects accounts user users backup backups snapshot snapshots
		instance instances server servers vm app apps site stack queue topic secret secrets domain zone deployment
		service namespace prod production`
)

// NameLastingThing reports whether some words name a thing that lasts, such as a database or a bucket.
func NameLastingThing(words []string) bool { return wordlist.AnyAmong(words, lastingThings) }

// DestroyingMutation returns the name of a field in a GraphQL mutation that [SaysItDestroys], or "". The text may be
// the query itself, or JSON or code that holds it.
func DestroyingMutation(text string) string {
	_, rest, _ := strings.Cut(text, "mutation")
	head, rest, _ := strings.Cut(rest, "{")
	if head = strings.TrimSpace(head); strings.HasPrefix(head, `"`) || strings.HasPrefix(head, "'") {
		return "" // the word ends a string
	}
	fields := topFields(strings.NewReplacer(`\n`, " ", `\t`, " ", `\r`, " ").Replace(rest))
	if i := slices.IndexFunc(fields, SaysItDestroys); i >= 0 {
		return fields[i]
	}
	return ""
}

// topFields returns the names in a GraphQL selection, which starts after its brace. It skips what is nested.
func topFields(selection string) []string {
	var fields []string
	for depth, i := 0, 0; i < len(selection) && depth >= 0; i++ {
		switch name := ascii.LeadingIdentifier(selection[i:]); {
		case name != "":
			if depth == 0 {
				fields = append(fields, name)
			}
			i += len(name) - 1
		case ascii.IsOneOf(selection[i], "{("):
			depth++
		case ascii.IsOneOf(selection[i], "})"):
			depth--
		}
	}
	return fields
}

// Words splits a name such as file_path, filePath, file-path or SQLText into words in lower case.
func Words(name string) []string {
	var spaced strings.Builder
	letters := []rune(name)
	isLower := func(i int) bool { return 0 <= i && i < len(letters) && unicode.IsLower(letters[i]) }
	for i, r := range letters {
		startsWord := isLower(i-1) || isLower(i+1) && isLower(i+2) // the s of "URLs" is no word
		if unicode.IsUpper(r) && startsWord {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
