package lint

import (
	"permhook/internal/config"
	"permhook/internal/pattern/cover"
	"permhook/rules"
)

// A ruleList is one list of rules or of policies, in which the last match wins.
type ruleList struct {
	rules []rules.Rule
	// scopes holds each rule, parsed.
	scopes     []*cover.Scope
	isPolicies bool
}

func newRuleList(list []rules.Rule) *ruleList {
	l := &ruleList{rules: list, scopes: make([]*cover.Scope, len(list))}
	for i, r := range list {
		if config.FileKindsOf(&r) != nil { // only a catch-all is sure to cover such files
			r.Resource = "*"
		}
		l.scopes[i] = cover.ScopeOf(&r)
	}
	return l
}

func newPolicyList(list []rules.Rule) *ruleList {
	l := newRuleList(list)
	l.isPolicies = true
	return l
}

// findings gives each rule, and each preset, at most one finding.
func (l *ruleList) findings(where folders) []Finding {
	var found []Finding
	for start := 0; start < len(l.rules); start = l.endOfEntry(start) {
		var finding Finding
		var ok bool
		if l.rules[start].Kind() == rules.Preset {
			finding, ok = l.presetOverridden(start, l.endOfEntry(start))
		} else {
			finding, ok = l.findingFor(start, where)
		}
		if ok {
			found = append(found, finding)
		}
	}
	return found
}

// endOfEntry returns the place after a rule, or after the last rule of the preset that it starts.
func (l *ruleList) endOfEntry(start int) int {
	first, end := &l.rules[start], start+1
	for first.Kind() == rules.Preset && end < len(l.rules) && l.rules[end].Origin == first.Origin {
		end++
	}
	return end
}

// findingFor returns the most basic fault of a rule: that it matches nothing, then that it never wins, and then that
// it matches too little or too much.
func (l *ruleList) findingFor(i int, where folders) (Finding, bool) {
	r := &l.rules[i]
	if finding, ok := misspelt(r); ok {
		return finding, true
	}
	if finding, ok := cannotMatch(r); ok && !namesScripts(r, l.rules) {
		return finding, true
	}
	if finding, ok := l.overridden(i); ok {
		return finding, true
	}
	if finding, ok := l.missesContents(i, where); ok {
		return finding, true
	}
	if found := where.leadingSlashFlaw(r); found.exists() {
		return found.findingAt(r), true
	}
	if l.isPolicies { // a policy's allow grants nothing
		return Finding{}, false
	}
	if finding, ok := l.stoppedByFile(r); ok {
		return finding, true
	}
	return runsAnything(r)
}
