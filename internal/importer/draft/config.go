package draft

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"permhook/rules"
)

// A Config is a permhook config.
type Config struct {
	Permissions []Rule `json:"permissions"`
	Policies    []Rule `json:"policies,omitempty"`
	Tests       []Test `json:"tests,omitempty"`
}

// A Rule is a rule or a policy statement as a config spells it. It has a Resource or a Glob.
type Rule struct {
	Action   string              `json:"action"`
	Resource Patterns            `json:"resource,omitempty"`
	Glob     Patterns            `json:"glob,omitempty"`
	Args     map[string]Patterns `json:"args,omitempty"`
	When     map[string]Patterns `json:"when,omitempty"`
	Effect   rules.Effect        `json:"effect"`
	Reason   string              `json:"reason,omitempty"`
}

// A Test is an entry of a config's "tests".
type Test struct {
	Action   string       `json:"action"`
	Resource string       `json:"resource"`
	Expect   rules.Effect `json:"expect"`
	// From is the rule that gives it as an example.
	From *Source `json:"-"`
}

// Patterns is a list that is written as a string if it has one element.
type Patterns []string

// MarshalJSON writes a string or a list.
func (p Patterns) MarshalJSON() ([]byte, error) { return []byte(p.String()), nil }

// String gives the patterns as JSON.
func (p Patterns) String() string {
	quoted := make([]string, len(p))
	for i := range p {
		quoted[i] = quote(p[i])
	}
	if len(p) == 1 {
		return quoted[0]
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}

// quote gives a text as a JSON string, in which what cannot be seen is spelt out.
func quote(text string) string {
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always encodes
	var quoted strings.Builder
	for _, c := range strings.TrimSuffix(encoded.String(), "\n") {
		if unicode.IsPrint(c) || c > 0xffff {
			quoted.WriteRune(c)
		} else {
			fmt.Fprintf(&quoted, `\u%04x`, c)
		}
	}
	return quoted.String()
}

// String gives the rule as one line of JSON.
func (r Rule) String() string {
	members := []string{`"action": ` + quote(r.Action)}
	if r.Glob != nil {
		members = append(members, `"glob": `+r.Glob.String())
	} else {
		members = append(members, `"resource": `+r.Resource.String())
	}
	if len(r.Args) > 0 {
		members = append(members, `"args": `+conditions(r.Args))
	}
	if len(r.When) > 0 {
		members = append(members, `"when": `+conditions(r.When))
	}
	members = append(members, `"effect": `+quote(r.Effect.String()))
	if r.Reason != "" {
		members = append(members, `"reason": `+quote(r.Reason))
	}
	return object(members...)
}

// String gives the test as one line of JSON.
func (t Test) String() string {
	return object(`"action": `+quote(t.Action), `"resource": `+quote(t.Resource), `"expect": `+quote(t.Expect.String()))
}

func conditions(byKey map[string]Patterns) string {
	var members []string
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		members = append(members, quote(key)+": "+byKey[key].String())
	}
	return object(members...)
}

func object(members ...string) string { return "{ " + strings.Join(members, ", ") + " }" }

// Lines gives each rule or test as a line.
func Lines[T fmt.Stringer](list []T) []string {
	var lines []string
	for _, item := range list {
		lines = append(lines, item.String())
	}
	return lines
}

// String gives the config as a file: plain JSON, with one rule per line.
func (c Config) String() string {
	sections := []string{section("permissions", Lines(c.Permissions))}
	if len(c.Policies) > 0 {
		sections = append(sections, section("policies", Lines(c.Policies)))
	}
	if len(c.Tests) > 0 {
		sections = append(sections, section("tests", Lines(c.Tests)))
	}
	return "{\n" + strings.Join(sections, ",\n") + "\n}\n"
}

// HasRules reports whether the config has a rule or a policy.
func (c Config) HasRules() bool { return len(c.Permissions)+len(c.Policies) > 0 }

func section(key string, lines []string) string {
	if len(lines) == 0 {
		return fmt.Sprintf("  %q: []", key)
	}
	return fmt.Sprintf("  %q: [\n    %s\n  ]", key, strings.Join(lines, ",\n    "))
}
