// Package draft holds a config in the making, and what the readers of all formats have in common.
//
// A reader makes a [Source] of each rule that it finds, and gives a [Draft] the entries or the note that it comes
// to. [Draft.Config] puts the entries in order.
package draft

import (
	"fmt"
	"slices"

	"permhook/internal/config"
	"permhook/internal/system"
	"permhook/rules"
)

// A Source is a rule or a setting in a host's file.
type Source struct {
	File         string
	Line, Column int32
	// Text is how a note names it.
	Text   string
	Effect rules.Effect
	// Reason is what the host tells the model when the rule stops a call. It may be empty.
	Reason string
	// Managed is set for an administrator's rule.
	Managed bool

	// noted holds the messages of its notes.
	noted []string
}

// Fault returns an error at the source's place.
func (s *Source) Fault(text, hint string) error {
	return config.Problem{File: s.File, Line: s.Line, Column: s.Column, Text: text, Hint: hint}
}

// IsVeto reports whether s is an administrator's deny, which becomes a policy.
func (s *Source) IsVeto() bool { return s.Managed && s.Effect == rules.Deny }

// A Kind says what became of a rule that a note is about.
type Kind string

// The kinds of note.
const (
	Dead    Kind = "dead"    // left out: it does nothing in the host either
	Skipped Kind = "skipped" // left out: permhook cannot say it
	Changed Kind = "changed" // imported, but stricter, or on an assumption
)

// A Note is about one rule or setting that was not imported as it stands.
type Note struct {
	File   string `json:"file"`
	Line   int32  `json:"line"`
	Column int32  `json:"column"`
	Kind   Kind   `json:"kind"`
	// Rule is the rule as written, or the setting's key.
	Rule    string `json:"rule"`
	Message string `json:"message"`
	Fix     string `json:"fix"`
}

// String gives the note as "file:line:column: kind: rule: message; fix".
func (n Note) String() string {
	return fmt.Sprintf("%s:%d:%d: %s: %s: %s; %s", n.File, n.Line, n.Column, n.Kind, n.Rule, n.Message, n.Fix)
}

// An Entry is a rule of the config in the making.
type Entry struct {
	Action   string
	Patterns []string
	Glob     bool
	// Modes is the rule's "when.mode".
	Modes  []string
	Args   map[string]Patterns
	Effect rules.Effect
	Reason string
	Stage  Stage
	Policy bool
	// From is the rule that it stands for, or nil if it only keeps others in bounds.
	From *Source
}

// HasConditions reports whether the entry holds for only some of the calls that its patterns match.
func (e *Entry) HasConditions() bool { return len(e.Modes)+len(e.Args) > 0 }

// A Stage is a stretch of the config. A later one overrides an earlier one.
type Stage uint8

// The stages.
const (
	Fences      Stage = iota // asks around directories that are opened for something less
	Allows                   // the allows of hosts where the strictest rule wins
	HeldBack                 // what those do not cover in the host
	ExactAllows              // what a rule with no wildcard allows even so
	Ranked                   // rules that have a priority, the lowest first
	Excepted                 // restrictions that have exceptions, with those
	Redirects                // asks about what an allowed command writes
	Asks
	Denies
)

func stageOf(effect rules.Effect) Stage {
	return [...]Stage{rules.Deny: Denies, rules.Ask: Asks, rules.Allow: Allows}[effect]
}

// A Draft is a config in the making. The zero value is empty.
type Draft struct {
	Entries []*Entry
	Tests   []Test
	Notes   []Note
}

// Note records a note on a rule, once however many entries the rule has.
func (d *Draft) Note(s *Source, kind Kind, message, fix string) {
	if !slices.Contains(s.noted, message) {
		s.noted = append(s.noted, message)
		d.Notes = append(d.Notes, Note{s.File, s.Line, s.Column, kind, s.Text, message, fix})
	}
}

// Add appends what a rule comes to for one action, as wildcards.
func (d *Draft) Add(s *Source, action string, wildcards ...string) *Entry {
	e := d.Bound(stageOf(s.Effect), s.Effect, action, wildcards...)
	e.From, e.Policy = s, s.IsVeto()
	if s.Effect.Restricts() {
		e.Reason = s.Reason
	}
	return e
}

// AddGlobs is like [Draft.Add], for doublestar patterns.
func (d *Draft) AddGlobs(s *Source, action string, globs ...string) *Entry {
	if system.IsWindows && action != rules.Shell {
		globs = withBrackets(globs)
	}
	e := d.Add(s, action, globs...)
	e.Glob = true
	return e
}

// Bound appends an entry that stands for no rule, but keeps others within their bounds.
func (d *Draft) Bound(at Stage, effect rules.Effect, action string, patterns ...string) *Entry {
	e := &Entry{Action: action, Patterns: patterns, Effect: effect, Stage: at}
	d.Entries = append(d.Entries, e)
	return e
}

// Allows reports whether there is an allow of the action, on one of the patterns if any are given.
func (d *Draft) Allows(action string, patterns ...string) bool {
	return slices.ContainsFunc(d.Entries, func(e *Entry) bool {
		if e.Action != action || e.Effect != rules.Allow {
			return false
		}
		return len(patterns) == 0 || slices.Contains(patterns, e.Patterns[0])
	})
}

// Merge takes in another host's draft.
func (d *Draft) Merge(other *Draft) {
	d.Notes = append(d.Notes, other.Notes...)
	d.Tests = append(d.Tests, other.Tests...)
	d.noteLifted(d.Entries, other.Entries)
	d.noteLifted(other.Entries, d.Entries)
	d.Entries = append(d.Entries, other.Entries...)
}

// noteLifted warns of the ranked restrictions of one host that a looser rule of another will follow.
func (d *Draft) noteLifted(own, others []*Entry) {
	for _, e := range own {
		if e.Stage != Ranked || e.From == nil {
			continue
		}
		lifts := func(later *Entry) bool {
			return later.Stage > Ranked && !later.Policy && later.Effect > e.Effect && later.MayOverlap(e)
		}
		if slices.ContainsFunc(others, lifts) {
			d.Note(e.From, Changed, "where another host's ask matches too, that one decides", "import one host at a time")
		}
	}
}
