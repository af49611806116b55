package config

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"permhook/rules"
)

// maxPresets keeps a small file from standing for millions of rules.
const maxPresets = 1000

// The keys of a rule or a policy statement, in the order of ruleKeys.
const (
	keyAction = iota
	keyResource
	keyEffect
	keyGlob
	keyReason
	keyRisk
	keyWhen
	keyArgs
	keyPreset
	keyInclude
	keyOptional
)

// ruleKeys spells the keys. A policy statement has those before "preset".
var ruleKeys = [...]string{
	"action", "resource", "effect", "glob", "reason", "risk", "when", "args", "preset", "include", "optional",
}

// A ruleEntry is one object of a list of rules or policies.
type ruleEntry struct {
	at     gjson.Result
	values [len(ruleKeys)]gjson.Result
	// unknownKey is the first key that is neither known nor a note.
	unknownKey string
	// severity is that of any fault in the entry.
	severity Severity
}

// has is [gjson.Result.Exists] without a copy of the value, since it is asked several times for each rule.
func (e *ruleEntry) has(key int) bool {
	return e.values[key].Type != gjson.Null || e.values[key].Raw != ""
}

// readEntry fills e from an object that may have the given keys. It reports false if that is no sound object.
func (p *parser) readEntry(e *ruleEntry, object gjson.Result, keys []string, severity Severity) (ok bool) {
	e.at, e.severity = object, severity
	clear(e.values[:])
	e.unknownKey, ok = p.fields(object, severity, keys, e.values[:])
	if e.has(keyOptional) && !e.has(keyInclude) {
		p.report(Ignored, e.values[keyOptional], `only an include takes "optional"`, "remove it")
		e.unknownKey = cmp.Or(e.unknownKey, "optional")
	}
	return ok
}

// ruleList appends the rules of a "permissions" list.
func (p *parser) ruleList(list []rules.Rule, value gjson.Result) []rules.Rule {
	if isClaudePermissions(value) {
		p.report(BadRule, value, `"permissions" is in Claude Code's format`, "convert the file with `permhook import FILE`")
		return list
	}
	if !p.is(value.IsArray(), value, BadRule, "permissions", `a list of rules, or name the key "permission" for a map`) {
		return list
	}
	list = slices.Grow(list, min(strings.Count(value.Raw, "{"), len(value.Raw)/len(`{"preset":"dev"}`)))
	var e ruleEntry
	for _, object := range value.ForEach {
		switch {
		case !p.readEntry(&e, object, ruleKeys[:], BadRule):
		case e.has(keyInclude):
			list = p.include(list, &e)
		case e.has(keyPreset):
			list = p.preset(list, &e)
		default:
			list = p.rule(list, &e)
		}
	}
	return list
}

func isClaudePermissions(value gjson.Result) bool {
	keys := []string{"allow", "ask", "deny", "defaultMode", "additionalDirectories"}
	return value.IsObject() && slices.ContainsFunc(keys, func(key string) bool { return value.Get(key).Exists() })
}

// rule appends the rules of an entry, or none if it is wrong.
func (p *parser) rule(list []rules.Rule, e *ruleEntry) []rules.Rule {
	rule := p.ruleAt(e.at)
	action, hasAction := p.text(e.at, e.values[keyAction], "action", e.severity)
	effect, hasEffect := p.effect(e.at, e.values[keyEffect], "effect", e.severity)
	if !hasAction || !hasEffect {
		return list
	}
	limits, sound := p.limits(e)
	if !sound || !p.plainAction(e.values[keyAction], e.severity) {
		return list
	}
	rule.Action, rule.Effect, rule.Reason, rule.Limits = rules.Action(action), effect, e.values[keyReason].Str, limits
	return p.withResources(list, rule, e)
}

func (p *parser) ruleAt(at gjson.Result) rules.Rule {
	line, column := p.source.position(at.Index)
	return rules.Rule{Origin: p.origin, Line: line, Column: column}
}

// lacks reports whether an entry has none of some keys, and says so if it has one.
func (p *parser) lacks(e *ruleEntry, what string, keys ...int) bool {
	for _, key := range keys {
		if e.has(key) {
			text := fmt.Sprintf("%s takes no %q", what, ruleKeys[key])
			p.report(e.severity, e.values[key], text, "put that in a rule of its own")
			return false
		}
	}
	return true
}

// preset appends the rules that { "preset": NAME } stands for.
func (p *parser) preset(list []rules.Rule, e *ruleEntry) []rules.Rule {
	preset := p.namedPreset(e)
	if preset == nil || !p.lacks(e, "a preset", keyAction, keyResource, keyGlob, keyRisk) {
		return list
	}
	limits, sound := p.limits(e)
	if !sound {
		return list
	}
	at := p.ruleAt(e.at)
	at.Limits = limits
	at.Origin = &rules.Origin{File: p.origin.File, Name: preset.Name, Kind: rules.Preset}
	at.Reason = e.values[keyReason].Str
	if !e.has(keyEffect) {
		return preset.appendRules(list, at)
	}
	effect, sound := p.presetEffect(preset, e)
	if !sound {
		return list
	}
	p.file.givenEffect = append(p.file.givenEffect, at.Origin)
	for _, rule := range preset.appendRules(nil, at) {
		rule.Effect = effect
		list = append(list, rule)
	}
	return list
}

// namedPreset returns the preset that an entry names, or nil if there is none or the file names too many.
func (p *parser) namedPreset(e *ruleEntry) *Preset {
	value := e.values[keyPreset]
	name, ok := p.text(e.at, value, "preset", BadRule)
	if !ok {
		return nil
	}
	preset := PresetNamed(strings.ToLower(name))
	if preset == nil {
		hint := "the presets are " + strings.Join(PresetNames(), ", ")
		p.report(BadRule, value, fmt.Sprintf("unknown preset %q", name), hint)
		return nil
	}
	p.presets++
	if p.presets == maxPresets+1 {
		p.report(Fatal, value, "the file is past the limit of 1,000 uses of presets", "name each preset once in a list")
	}
	if p.presets > maxPresets {
		return nil
	}
	return preset
}

func (p *parser) presetEffect(preset *Preset, e *ruleEntry) (rules.Effect, bool) {
	hint := `write "ask" or "deny"`
	switch {
	case preset.OnlyLiftsAsks:
		hint = `write "allow" or "pass"`
	case !preset.Restricts():
		return rules.Deny, p.lacks(e, "a preset that does not restrict", keyEffect)
	}
	effect, ok := p.effect(e.at, e.values[keyEffect], "effect", BadRule)
	if ok && effect.Restricts() != preset.Restricts() {
		text := fmt.Sprintf("the preset %s cannot %s", preset.Name, effect)
		p.report(BadRule, e.values[keyEffect], text, hint)
		return effect, false
	}
	return effect, ok
}
