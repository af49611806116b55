package claude

import (
	"encoding/json"
	"fmt"
	"slices"
	"sort"
	"strings"
	"unicode"

	"permhook/internal/lint"
	"permhook/rules"
)

// A Config is a permhook config.
type Config struct {
	Permissions []Rule `json:"permissions"`
	Policies    []Rule `json:"policies,omitempty"`
}

// A Rule is a rule or a policy statement as a config spells it. It has a Resource or a Glob.
type Rule struct {
	Action   string       `json:"action"`
	Resource Patterns     `json:"resource,omitempty"`
	Glob     Patterns     `json:"glob,omitempty"`
	Effect   rules.Effect `json:"effect"`
	Reason   string       `json:"reason,omitempty"`
}

// Patterns is a list that is written as a string if it has one element.
type Patterns []string

// MarshalJSON writes a string or a list.
func (p Patterns) MarshalJSON() ([]byte, error) {
	quoted := make([]string, len(p))
	for i := range p {
		quoted[i] = quote(p[i])
	}
	if len(p) == 1 {
		return []byte(quoted[0]), nil
	}
	return []byte("[" + strings.Join(quoted, ", ") + "]"), nil
}

func quote(text string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always encodes
	var quoted strings.Builder
	for _, c := range strings.TrimSuffix(out.String(), "\n") {
		if unicode.IsPrint(c) || c > 0xffff {
			quoted.WriteRune(c)
		} else { // what cannot be seen is spelt out
			fmt.Fprintf(&quoted, `\u%04x`, c)
		}
	}
	return quoted.String()
}

// String gives the config as a file: plain JSON, with one rule a line.
func (c Config) String() string {
	text := "{\n" + section("permissions", c.Permissions)
	if len(c.Policies) > 0 {
		text += ",\n" + section("policies", c.Policies)
	}
	return text + "\n}\n"
}

func section(key string, list []Rule) string {
	if len(list) == 0 {
		return fmt.Sprintf("  %q: []", key)
	}
	lines := make([]string, len(list))
	for i := range list {
		r := &list[i]
		kind, patterns, reason := "resource", r.Resource, ""
		if r.Glob != nil {
			kind, patterns = "glob", r.Glob
		}
		if r.Reason != "" {
			reason = `, "reason": ` + quote(r.Reason)
		}
		value, _ := patterns.MarshalJSON()
		lines[i] = fmt.Sprintf(`    { "action": %s, %q: %s, "effect": %q%s }`, quote(r.Action), kind, value, r.Effect, reason)
	}
	return fmt.Sprintf("  %q: [\n%s\n  ]", key, strings.Join(lines, ",\n"))
}

// An entry is a rule of the config in the making.
type entry struct {
	action   string
	patterns []string
	glob     bool
	effect   rules.Effect
	reason   string
	stage    stage
	policy   bool
	// from is the rule that it stands for, or nil if it only keeps others in bounds.
	from *rule
}

// A stage is a stretch of the config. A later one overrides an earlier one.
type stage uint8

const (
	fences        stage = iota // asks around directories that are opened for something less
	allows                     // Claude Code's allows
	heldBack                   // what those do not cover in Claude Code
	exactAllows                // what a rule with no wildcard allows even so
	exceptedRules              // restrictions that have exceptions, with those
	redirects
	asks
	denies
)

func stageOf(effect rules.Effect) stage {
	return [...]stage{rules.Deny: denies, rules.Ask: asks, rules.Allow: allows}[effect]
}

// config puts the entries in order.
func (im *importer) config() Config {
	sort.SliceStable(im.entries, func(i, j int) bool { return im.entries[i].stage < im.entries[j].stage })
	im.dropOverridden()
	c := Config{Permissions: []Rule{}}
	for _, e := range im.entries {
		if len(e.patterns) == 0 {
			continue
		}
		r := Rule{Action: e.action, Resource: slices.Clone(e.patterns), Effect: e.effect, Reason: e.reason}
		if e.policy && e.action != rules.MCPUse {
			r.Action = "permission"
			for i := range r.Resource {
				r.Resource[i] = e.action + ":" + r.Resource[i]
			}
		}
		if e.glob {
			r.Resource, r.Glob = nil, r.Resource
		}
		if e.policy {
			c.Policies = append(c.Policies, r)
		} else {
			c.Permissions = append(c.Permissions, r)
		}
	}
	return c
}

// dropOverridden removes the patterns that can never win, and notes each rule that a stricter one leaves with none.
func (im *importer) dropOverridden() {
	var list []rules.Rule
	var owners []*entry
	for _, e := range im.entries {
		if e.policy && e.stage == exceptedRules {
			continue
		}
		for _, pattern := range e.patterns {
			list, owners = append(list, rules.Rule{Action: e.action, Resource: pattern, Glob: e.glob, Effect: e.effect}), append(owners, e)
		}
		e.patterns = nil
	}
	for i, shadow := range lint.Shadows(list) {
		e := owners[i]
		if shadow.By < 0 || stillCounts(e, owners[shadow.By], shadow) {
			e.patterns = append(e.patterns, list[i].Resource)
			continue
		}
		last := i+1 == len(owners) || owners[i+1] != e
		if by := owners[shadow.By]; last && len(e.patterns) == 0 && by.effect < e.effect && e.from != nil && by.from != nil {
			where := fmt.Sprintf("%s:%d", by.from.file.path, by.from.line)
			im.note(e.from, Dead, fmt.Sprintf("the %s %s at %s always beats it", by.effect, by.from.text, where),
				"remove it, or add it at the end of the config, where it makes an exception")
		}
	}
}

// stillCounts reports whether an entry has work left though a later one covers it. A rule under a stricter one has
// none in Claude Code, so it gets none here, unless it is an ask of something quiet.
func stillCounts(e, later *entry, shadow lint.Shadow) bool {
	if later.effect.Restricts() && later.effect < e.effect {
		return e.effect == rules.Ask && shadow.Quiet
	}
	return shadow.Except != "" || shadow.Quiet || e.policy && !later.policy
}
