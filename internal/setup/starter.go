package setup

import (
	_ "embed"
	"errors"
	"fmt"
	"os"
	pathpkg "path"
	"slices"
	"strings"

	"permhook/internal/setup/document"
	"permhook/internal/system"
	"permhook/internal/wordlist"
	"permhook/rules"
)

var (
	//go:embed starter-user.jsonc
	userStarter string
	//go:embed starter-project.jsonc
	projectStarter string
	//go:embed config.schema.json
	schema string
)

const (
	// schemaMark is in the schema of every release.
	schemaMark = `"title": "permhook config"`
	// protectiveMark starts the part of a starter's rules that stops calls.
	protectiveMark = "    // Stop, even where a rule above allows:\n"
	// topicPushRule is the rule of the user's starter that passes a push with no other risk.
	topicPushRule = `{ "action": "shell", "risk": "git.push", "effect": "pass" }`
)

// Additions are what goes into a starter config besides its own rules. The zero value adds nothing.
//
// Each string is a line: a JSON value without a comma after it, or a comment that starts with "//".
type Additions struct {
	// Rules go before the protective presets, which thus overrule them.
	Rules           []string
	Policies, Tests []string
}

// Starter returns the text of the user's or the project's starter config.
func Starter(scope Scope, more Additions) (string, error) {
	text := scope.pick(userStarter, projectStarter, "")
	if len(more.Rules) > 0 {
		text = strings.Replace(text, protectiveMark, listed(more.Rules, "    ")+"\n"+protectiveMark, 1)
	}
	if slices.ContainsFunc(more.Rules, mayStopPush) { // the starter's rule comes later, and would lift that one
		text = strings.Replace(text, topicPushRule, "// "+topicPushRule, 1)
	}
	text = appendToList(text, "policies", more.Policies)
	text = appendToList(text, "tests", more.Tests)
	if _, err := document.ParseJSON(text); err != nil {
		return "", fmt.Errorf("the starter is not valid with its additions: %w", err)
	}
	return text, nil
}

// mayStopPush reports whether a line of [Additions] may hold a rule that asks before a push, or denies one.
func mayStopPush(line string) bool {
	rule, _ := document.ParseJSON(line)
	if effect := rule.Get("effect").Text(); effect != "ask" && effect != "deny" {
		return false
	}
	resource := rule.Get("resource").Text()
	namesOtherProgram := resource != "" && !wordlist.HasPrefix(resource, "g * ? /")
	return rules.Match(rules.Action(rule.Get("action").Text()), rules.Shell) && !namesOtherProgram
}

// listed lays out lines as the items of a list or an object. A comment stays one, whatever is in it.
func listed(lines []string, indent string) string {
	var text strings.Builder
	for _, line := range lines {
		if strings.HasPrefix(line, "//") {
			line = strings.Join(strings.Fields(line), " ")
		} else {
			line += ","
		}
		text.WriteString(indent + line + "\n")
	}
	return text.String()
}

// appendToList adds lines to the end of one of a starter's lists, and makes the list if it is missing.
func appendToList(starter, key string, lines []string) string {
	if len(lines) == 0 {
		return starter
	}
	opening, closing := "\n  \""+key+"\": [\n", "\n  ],\n"
	before, rest, found := strings.Cut(starter, opening)
	if !found {
		return strings.TrimSuffix(starter, "}\n") + opening[1:] + listed(lines, "    ") + closing[1:] + "}\n"
	}
	items, after, _ := strings.Cut(rest, closing)
	return before + opening + items + "\n" + listed(lines, "    ") + closing[1:] + after
}

// ConfigPath returns the user's or the project's config file, and whether it exists.
func (s *Site) ConfigPath(scope Scope) (path string, found bool) {
	stem := scope.pick(s.Machine.ConfigDir()+"/config", s.Root+"/.permhook", "")
	for _, path := range []string{stem + ".jsonc", stem + ".json"} {
		if exists(path) {
			return path, true
		}
	}
	return stem + ".jsonc", false
}

// Init writes the user's or the project's [Starter], unless there is a config already. It returns the config's
// path, and the text if it wrote it. Where the config names the schema beside it, that is brought up to date.
func (s *Site) Init(scope Scope, more Additions) (path, written string, err error) {
	path, found := s.ConfigPath(scope)
	if !found {
		if written, err = Starter(scope, more); err != nil {
			return "", "", err
		}
		if err := create(path, written, scope); err != nil {
			return "", "", err
		}
	}
	if schemaPath, due := schemaFor(path); due {
		err = write(schemaPath, Content{schema, true}, scope)
	}
	return path, written, err
}

// schemaFor returns the schema beside a config, and whether the config names it and it is missing or out of date.
func schemaFor(configPath string) (path string, due bool) {
	path = strings.TrimSuffix(configPath, pathpkg.Ext(configPath)) + ".schema.json"
	config, _ := read(configPath)
	// A link may lead anywhere, if it came with a repository.
	if !strings.Contains(config.Text, pathpkg.Base(path)) || isLink(path) {
		return path, false
	}
	old, _ := read(path)
	return path, !exists(path) || strings.Contains(old.Text, schemaMark) && old.Text != schema
}

// StarterUpgrades says what the user's config lacks if it began as an older release's starter.
// A preset that it names anywhere, even in a comment, is taken to be left out on purpose.
func (s *Site) StarterUpgrades() []Finding {
	path, _ := s.ConfigPath(User)
	content, _ := read(path)
	root, _ := document.ParseJSON(content.Text)
	var findings []Finding
	isProtective := func(rule document.Node) bool {
		return slices.Contains([]string{"dangerous", "secrets"}, rule.Get("preset").Text())
	}
	hasPreset := func(name string) bool { return strings.Contains(content.Text, `"`+name+`"`) }
	if slices.ContainsFunc(root.Get("permissions").Elements(), isProtective) && !hasPreset("outside-read") {
		text := s.native(path) +
			" lacks presets of today's starter, so calls that only read outside the project ask"
		missing := `{ "preset": "outside-read" }`
		if !hasPreset("temp") {
			text += ", and so do those that use /tmp"
			missing = `{ "preset": "temp" }, ` + missing
		}
		findings = append(findings, Finding{Note, text, "add " + missing + ` before "dangerous" and "secrets"`})
	}
	isDangerous := func(rule document.Node) bool {
		return rule.Get("preset").Text() == "dangerous" && rule.Get("effect").Text() != "deny"
	}
	if slices.ContainsFunc(root.Get("permissions").Elements(), isDangerous) && !mentionsPushes(content.Text) {
		text := s.native(path) +
			" asks before every push, while today's starter leaves a plain push of a topic branch to the host"
		fix := "add " + topicPushRule + ` after "dangerous"; to read outside the project with no prompt, ` +
			`give "outside-read" the effect "allow"`
		findings = append(findings, Finding{Note, text, fix})
	}
	if schemaPath, due := schemaFor(path); due && exists(schemaPath) {
		text := schemaPath + " is the schema of another release"
		findings = append(findings, Finding{Note, text, "run `permhook init`, which leaves your rules as they are"})
	}
	return findings
}

// mentionsPushes reports whether a config has a rule about pushes, even in a comment.
func mentionsPushes(config string) bool {
	const inEveryStarter = `check shell "git push"`
	config = strings.ReplaceAll(config, inEveryStarter, "")
	return strings.Contains(config, `"git.push`) || strings.Contains(config, `"git push`)
}

// create writes a new file, and leaves none if it fails.
func create(path, text string, scope Scope) error {
	if err := makeDirs(pathpkg.Dir(path), scope); err != nil {
		return err
	}
	file, err := system.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	if err := errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, system.Remove(path))
	}
	return nil
}
