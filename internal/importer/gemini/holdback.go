package gemini

import (
	"maps"
	"slices"
	"strings"

	"permhook/internal/importer/draft"
	"permhook/rules"
)

// buildFiles holds wildcards for the files that Gemini CLI asks before editing, whatever a rule allows.
const buildFiles = `BUILD */BUILD WORKSPACE */WORKSPACE *.bazel *.bazelrc *.blazerc *.bzl *.bzlmod
	*Makefile *makefile *.mk *CMakeLists.txt *.cmake
	*package.json *package-lock.json *pnpm-lock.yaml *yarn.lock *bun.lockb *setup.py *setup.cfg *pyproject.toml
	*go.mod *go.sum *Cargo.toml *Cargo.lock *pom.xml *.gradle *.gradle.kts *Dockerfile* *Containerfile*`

// holdBack takes out of an allow what Gemini CLI would still stop at.
func (im *importer) holdBack(r *rule, allow *draft.Entry) {
	if allow.Action == "*" {
		im.askWithin(allow, rules.ExternalDirectory, "*")
		im.askWithin(allow, "doom_loop", "*")
	}
	if allow.Action == "*" || allow.Action == rules.Edit {
		im.holdBackBuildFiles(allow)
	}
	if allow.Action == "*" || allow.Action == rules.Shell {
		im.holdBackCommands(r, allow)
	}
}

// askWithin adds an ask that has the conditions of an allow.
func (im *importer) askWithin(allow *draft.Entry, action string, wildcards ...string) *draft.Entry {
	e := im.Bound(draft.Ranked, rules.Ask, action, wildcards...)
	e.Modes, e.Args = allow.Modes, maps.Clone(allow.Args)
	return e
}

func (im *importer) holdBackBuildFiles(allow *draft.Entry) {
	e := im.askWithin(allow, rules.Edit, strings.Fields(buildFiles)...)
	e.Reason = "a rule for edits does not cover a build file"
	if !slices.Contains(allow.Patterns, "*") { // a path must match both
		e.Args["file_path"], e.Patterns = e.Patterns, slices.Clone(allow.Patterns)
	}
}

func (im *importer) holdBackCommands(r *rule, allow *draft.Entry) {
	if !r.hasPattern() {
		im.Note(r.Source, draft.Changed, "Gemini CLI still asks about what it finds dangerous, and this rule does not",
			`have { "preset": "dangerous" } after it, as init --import does`)
	}
	var wildcards []string
	for _, command := range allow.Patterns {
		if !r.isOn("allowRedirection", "allow_redirection") {
			wildcards = append(wildcards, command+" > *", command+" < *")
		}
		if !r.isOn("allowCommandSubstitution", "allow_command_substitution") && strings.HasSuffix(command, "*") {
			wildcards = append(wildcards, command+"$(*", command+"`*")
		}
	}
	e := im.askWithin(allow, rules.Shell, wildcards...)
	e.Reason = "a rule for a command does not cover a redirect or a command within it"
}
