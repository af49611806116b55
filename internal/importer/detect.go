package importer

import (
	pathpkg "path"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"permhook/hook"
	"permhook/internal/config"
	"permhook/internal/importer/claude"
	"permhook/internal/importer/cursor"
	"permhook/internal/importer/draft"
	"permhook/internal/places"
	"permhook/internal/setup/document"
	"permhook/internal/system"
)

const knownFormats = "it reads Claude Code's settings, Codex's .rules, Cursor's cli.json and Gemini CLI's policies"

// Keys at the top of a file that tell whose it is.
const (
	claudeKeys = `hooks env model statusLine enabledPlugins enabledMcpjsonServers enableAllProjectMcpServers
		includeCoAuthoredBy attribution outputStyle sandbox allowManagedPermissionRulesOnly`
	geminiKeys = `general security ui tools context privacy telemetry coreTools excludeTools allowedTools
		selectedAuthType contextFileName`
	codexKeys    = "approval_policy sandbox_mode model model_provider mcp_servers projects profiles features rules"
	permhookKeys = "policies agents tests fallback"
)

// A candidate is a file whose format is not known yet.
type candidate struct {
	machine places.Machine
	path    string
	// name is in lower case, and dir is the name of the directory that holds the file.
	name, dir string
}

// detect returns the host in whose format a file is. Where the content leaves that open, the name decides.
func detect(m places.Machine, path string) (hook.Host, error) {
	text, err := config.ReadText(path)
	if err != nil {
		return "", err
	}
	abs, _ := system.Abs(path)
	c := candidate{m, path, strings.ToLower(pathpkg.Base(abs)), pathpkg.Base(pathpkg.Dir(abs))}
	file, notJSON := draft.ReadJSON(path)
	switch extension := pathpkg.Ext(c.name); {
	case notJSON == nil && file.Top.Exists():
		return c.detectJSON(file)
	case extension == ".rules" || extension == ".codexpolicy":
		return hook.Codex, nil
	case extension == ".toml" || hasLineStarting(text, "[[rule]]"):
		return c.detectTOML(text)
	case hasLineStarting(text, "prefix_rule(") || hasLineStarting(text, "network_rule("):
		return hook.Codex, nil
	case notJSON == nil: // it is empty
		return hook.Claude, nil
	case extension == ".json" || extension == ".jsonc" || strings.HasPrefix(strings.TrimSpace(text), "{"):
		return "", notJSON
	}
	return "", c.unknown()
}

// hasLineStarting ignores white space.
func hasLineStarting(text, start string) bool {
	for line := range strings.Lines(text) {
		if strings.HasPrefix(strings.Join(strings.Fields(line), ""), start) {
			return true
		}
	}
	return false
}

func (c candidate) refuse(what, hint string) error {
	return config.Problem{File: c.path, Line: 1, Column: 1, Text: what, Hint: hint}
}

func (c candidate) unknown() error {
	return c.refuse("the file is in no format that import knows", knownFormats)
}

func (c candidate) detectTOML(text string) (hook.Host, error) {
	top, _ := document.ParseTOML(text) // the reader reports a fault
	has := func(key string) bool { return top.Get(key).Exists() }
	isCodexName := strings.HasSuffix(c.name, "config.toml") && c.dir == ".codex" || c.name == "requirements.toml"
	switch {
	case has("rule") || has("safety_checker") || c.dir == "policies":
		return hook.Gemini, nil
	case isCodexName || slices.ContainsFunc(strings.Fields(codexKeys), has):
		return "", c.refuse("this is Codex's config.toml, which import does not read", "name a file in .codex/rules")
	case len(top.Members()) == 0:
		return hook.Gemini, nil
	}
	return "", c.unknown()
}

func (c candidate) detectJSON(file *draft.JSONFile) (hook.Host, error) {
	if !file.Top.IsObject() {
		return "", file.At(file.Top).Fault("the settings are not a JSON object", knownFormats)
	}
	if err := c.readAsItIs(file); err != nil {
		return "", err
	}
	top := file.Top
	isCursorName := c.name == cursor.UserFile || c.name == cursor.ProjectFile
	switch {
	case claude.Owns(c.machine, c.path):
		return hook.Claude, nil
	case isCursorName && (c.dir == ".cursor" || !top.Get("permissions").Exists()):
		return hook.Cursor, nil
	case top.Get("permissions").Exists():
		return claudeOrCursor(top, isCursorName), nil
	case hasKeyOf(top, "terminalAllowlist mcpAllowlist"):
		return "", c.refuse("this is the permissions.json of Cursor's editor, which import does not read", knownFormats)
	case c.dir == ".gemini" || hasKeyOf(top, geminiKeys):
		return "", c.refuse("this is Gemini CLI's settings.json, which import does not read",
			"name a file in .gemini/policies")
	case c.mayBeClaudes(top):
		return hook.Claude, nil
	}
	return "", c.unknown()
}

// readAsItIs returns an error for a file that permhook reads without an import.
func (c candidate) readAsItIs(file *draft.JSONFile) error {
	const openCodeHint = "permhook reads OpenCode's files as they are"
	if strings.HasPrefix(c.name, "opencode.") || strings.Contains(file.Top.Get(`\$schema`).Str, "opencode") {
		return c.refuse("this is OpenCode's config", openCodeHint)
	}
	for _, m := range draft.Members(file.Top) {
		switch {
		case m.Key.Str == "permission":
			return file.At(m.Key).Fault(`"permission" is OpenCode's key`, openCodeHint)
		case m.Key.Str == "permissions" && m.Value.Get("0").Type == gjson.String && m.Value.IsArray():
			return file.At(m.Value).Fault(`"permissions" is a list of strings`, `write { "allow": […], "deny": […] }`)
		case m.Key.Str == "permissions" && m.Value.IsArray():
			return file.At(m.Value).Fault(`"permissions" is a list, as in permhook's own format`, "use the file as it is")
		}
	}
	isOthers := file.Top.Get("permissions").Exists() || hasKeyOf(file.Top, geminiKeys+" "+claudeKeys)
	if !isOthers && hasKeyOf(file.Top, permhookKeys) {
		return c.refuse("this is in permhook's own format", "use the file as it is")
	}
	return nil
}

// claudeOrCursor decides by the names in the lists of rules, of which each host has some that the other lacks.
func claudeOrCursor(top gjson.Result, isCursorName bool) hook.Host {
	votesForCursor := 0
	for _, rule := range top.Get("permissions.[allow,ask,deny].@flatten").Array() {
		switch tool, _ := draft.SplitRule(rule.Str); {
		case tool == "Shell" || tool == "Mcp":
			votesForCursor++
		case tool == "Bash" || tool == "PowerShell" || tool == "Edit" || strings.HasPrefix(tool, "mcp__"):
			votesForCursor--
		}
	}
	hasCursorsLook := isCursorName || top.Get("version").Exists() && top.Get("editor").Exists()
	if votesForCursor > 0 || votesForCursor == 0 && hasCursorsLook {
		return hook.Cursor
	}
	return hook.Claude
}

// mayBeClaudes reports whether a file with no "permissions" can pass for Claude Code's settings.
func (c candidate) mayBeClaudes(top gjson.Result) bool {
	members := draft.Members(top)
	if len(members) == 0 || strings.HasPrefix(c.name, "settings.") || hasKeyOf(top, claudeKeys) {
		return c.dir != ".codex" && c.dir != ".cursor" && c.dir != ".copilot"
	}
	return slices.ContainsFunc(members, func(m draft.Member) bool { return claude.IsMisplacedKey(m.Key.Str) })
}

func hasKeyOf(object gjson.Result, keys string) bool {
	return slices.ContainsFunc(strings.Fields(keys), func(key string) bool { return object.Get(key).Exists() })
}
