package gemini

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"permhook/internal/config"
	"permhook/internal/importer/draft"
	"permhook/internal/setup/document"
	"permhook/internal/wordlist"
	"permhook/rules"
)

const (
	maxPriority = 999
	ruleKeys    = `toolName mcpName subagent argsPattern commandPrefix commandRegex decision priority modes interactive
		toolAnnotations denyMessage deny_message allowRedirection allow_redirection
		allowCommandSubstitution allow_command_substitution`
)

// A rule is one [[rule]] table.
type rule struct {
	*draft.Source
	table document.Node
	// rank is its priority, above those of all lower tiers.
	rank      int
	toolNames []string
	// modes is empty for a rule that holds in every mode.
	modes []string
}

func (r *rule) has(key string) bool    { return r.table.Get(key).Exists() }
func (r *rule) text(key string) string { return r.table.Get(key).Text() }

// texts returns a string or a list of strings.
func (r *rule) texts(key string) []string {
	if text := r.text(key); text != "" {
		return []string{text}
	}
	return r.table.Get(key).Texts()
}

// isOn reports whether a switch is set, under its name or else under its older one.
func (r *rule) isOn(key, olderKey string) bool {
	if r.has(key) {
		return r.table.Get(key).Is(true)
	}
	return r.table.Get(olderKey).Is(true)
}

func (im *importer) read(path string, t tier) error {
	text, err := config.ReadText(path)
	if err != nil {
		return err
	}
	top, err := document.ParseTOML(text)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	at := func(key string, index int) *draft.Source {
		return &draft.Source{File: path, Line: headerLine(text, key, index), Column: 1, Text: key, Managed: t == admin}
	}
	for _, m := range top.Members() {
		switch {
		case m.Key == "safety_checker":
			im.Note(at(m.Key, 0), draft.Skipped, "it is a check that Gemini CLI runs, not a rule", keepInGemini)
		case m.Key != "rule":
			im.Note(at(m.Key, 0), draft.Dead, "Gemini CLI reads no such key", "write [[rule]]")
		case len(m.Value.Elements()) == 0 && !m.Value.Empty():
			return at(m.Key, 0).Fault(`"rule" is not a list of tables`, "write [[rule]]")
		}
	}
	for i, table := range top.Get("rule").Elements() {
		r := &rule{Source: at("rule", i), table: table}
		if err := r.parse(t); err != nil {
			return err
		}
		if t == workspace {
			const message = "Gemini CLI does not load a project's policies, but this one is imported"
			im.Note(r.Source, draft.Changed, message, "remove it if it should not count")
		}
		im.rules = append(im.rules, r)
	}
	return nil
}

// headerLine returns the line of one of the headers [[key]], or 1 if the file has no such header.
func headerLine(text, key string, index int) int32 {
	number := int32(0)
	for line := range strings.Lines(text) {
		number++
		if !strings.Contains(line, "[[") || !strings.HasPrefix(strings.Join(strings.Fields(line), ""), "[["+key+"]]") {
			continue
		}
		if index == 0 {
			return number
		}
		index--
	}
	return 1
}

// parse reads what every rule must have. Gemini CLI loads no rule of a file in which one lacks it.
func (r *rule) parse(t tier) error {
	switch r.text("decision") {
	case "allow":
		r.Effect = rules.Allow
	case "ask_user":
		r.Effect = rules.Ask
	case "deny":
		r.Effect = rules.Deny
		r.Reason = r.denyMessage()
	default:
		return r.Fault(fmt.Sprintf("unknown decision %q", r.text("decision")), `write "allow", "ask_user" or "deny"`)
	}
	priority, err := strconv.Atoi(r.text("priority"))
	if err != nil || priority < 0 || priority > maxPriority {
		return r.Fault("the rule has no priority from 0 to 999, so Gemini CLI refuses the file", "write priority = 100")
	}
	r.rank = int(t)*(maxPriority+1) + priority
	if err := r.parseTools(); err != nil {
		return err
	}
	r.Text = r.summary()
	return r.parseModes()
}

func (r *rule) denyMessage() string {
	if r.has("denyMessage") {
		return r.text("denyMessage")
	}
	return r.text("deny_message")
}

func (r *rule) parseTools() error {
	for _, key := range []string{"mcpName", "argsPattern", "commandRegex"} {
		if len(r.table.Get(key).Elements())+len(r.table.Get(key).Members()) > 0 {
			return r.Fault(fmt.Sprintf("%q is not a string", key), "write one rule for each")
		}
	}
	switch {
	case r.has("toolName"):
		r.toolNames = r.texts("toolName")
	case r.has("mcpName"):
		r.toolNames = []string{"*"}
	case r.has("commandPrefix") || r.has("commandRegex"):
		r.toolNames = []string{shellTool}
	}
	if len(r.toolNames) == 0 || slices.Contains(r.toolNames, "") {
		return r.Fault("the rule names no tool", `write toolName = "*" for every tool`)
	}
	return nil
}

func (r *rule) parseModes() error {
	given := r.texts("modes")
	for _, mode := range given {
		if modeNames(mode) == nil {
			return r.Fault(fmt.Sprintf("unknown mode %q", mode), "the modes are "+strings.Join(allModes, ", "))
		}
	}
	isMissing := func(mode string) bool { return !slices.Contains(given, mode) }
	if slices.ContainsFunc(allModes, isMissing) {
		r.modes = given
	}
	return nil
}

// summary names the rule in a note, as in "run_shell_command(git push)".
func (r *rule) summary() string {
	name := strings.Join(slices.Concat(r.texts("mcpName"), r.toolNames), " ")
	patterns := slices.Concat(r.texts("commandPrefix"), r.texts("commandRegex"), r.texts("argsPattern"))
	if len(patterns) == 0 {
		return name
	}
	return name + "(" + strings.Join(patterns, ", ") + ")"
}

// unknownKey returns a key of the rule that Gemini CLI does not read, or "".
func (r *rule) unknownKey() string {
	for _, m := range r.table.Members() {
		if !wordlist.Among(m.Key, ruleKeys+" name description comment") {
			return m.Key
		}
	}
	return ""
}
