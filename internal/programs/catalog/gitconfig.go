package catalog

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/programs/tag"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

const hooksPath = "core.hookspath"

// A gitKey is the name of a setting in lower case, such as remote.origin.url.
type gitKey string

func gitKeyOf(text string) gitKey { return gitKey(strings.ToLower(text)) }

func (k gitKey) section() string {
	section, _, _ := strings.Cut(string(k), ".")
	return section
}

func (k gitKey) name() string { return string(k[strings.LastIndexByte(string(k), '.')+1:]) }

func (k gitKey) isPager() bool { return k == "core.pager" || k.section() == "pager" }

// isHarmless reports whether a setting changes only how things are shown, or the author's name.
func (k gitKey) isHarmless(value string) bool {
	const keys = "core.quotepath core.abbrev diff.renames diff.noprefix log.decorate user.name user.email"
	if k.isPager() {
		return value == "" || wordlist.Among(value, "cat false")
	}
	return wordlist.Among(k.section(), "color advice") || wordlist.Among(string(k), keys)
}

// pointsToCode reports whether a setting names a place from which git takes hooks or further settings.
func (k gitKey) pointsToCode() bool {
	return wordlist.Among(k.section(), "include includeif") || wordlist.Among(k.name(), "hookspath templatedir")
}

// holdsCommand reports whether git runs a setting's value.
func (k gitKey) holdsCommand(value string) bool {
	const names = `editor sshcommand askpass fsmonitor gitproxy external textconv command cmd driver clean smudge process
		program uploadpack receivepack packobjectshook difffilter alternaterefscommand defaultkeycommand browser
		recentobjectshook tunnel tocmd cccmd headercmd sendmailcmd`
	if wordlist.Among(k.name(), "helper update") {
		return wordlist.HasPrefix(value, "! / "+effects.Hole)
	}
	isToolPath := k.name() == "path" && wordlist.Among(k.section(), "difftool mergetool browser man")
	return isToolPath || k.isPager() || wordlist.Among(k.name(), names)
}

// reroutes reports whether a setting has a say in where a push goes.
func (k gitKey) reroutes() bool {
	if k == "push.autosetupremote" {
		return false
	}
	return wordlist.Among(k.section(), "push remote branch include includeif") || strings.Contains(string(k), effects.Hole)
}

// expiresHistory reports whether a setting makes git's clean-up drop what could still be recovered.
func (k gitKey) expiresHistory(value string) bool {
	expiry := wordlist.Among(k.name(), "pruneexpire reflogexpire reflogexpireunreachable")
	return expiry && !wordlist.Among(value, "never false")
}

func (k gitKey) holdsSecret() bool {
	return wordlist.Among(k.name(), "token oauthtoken oauth-token password pass smtppass secret apikey extraheader")
}

// runsNothing reports whether a value, given where a command could be, switches the feature off or on.
func runsNothing(value string) bool {
	return value == "" || wordlist.Among(value, "true false : /dev/null")
}

// gitGlobalSettings covers the global options that can make git run something else.
func gitGlobalSettings(c *command) {
	for _, g := range c.Given[:c.Globals] {
		switch {
		case g.Is("-c"):
			gitSetting(c, g.Value)
		case g.Is("--config-env"):
			key, _, _ := strings.Cut(g.Value.Text, "=")
			gitSetting(c, effects.Word{Text: key + "=" + effects.Hole})
		case g.Is("--exec-path") && g.Valued:
			c.RunUnknown("the programs in git's --exec-path")
		}
	}
}

// gitSetting covers one KEY=VALUE that holds for this command alone.
func gitSetting(c *command, setting effects.Word) {
	text, value, _ := strings.Cut(setting.Text, "=")
	key := gitKeyOf(text)
	switch {
	case strings.Contains(text, effects.Hole):
		c.RunUnknown("whatever a git setting that is not known names")
	case key.isHarmless(value):
		return
	case key.section() == "alias":
		gitAlias(c, key.name(), value)
	case runsNothing(value):
	case key.pointsToCode():
		c.RunUnknown("the hooks or settings that git is pointed to")
	case key.holdsCommand(value):
		c.RunScript(effects.Word{Text: strings.TrimPrefix(value, "!")})
	}
	c.WithdrawPresets()
	gitSettingRisks(c, key, value)
}

func gitSettingRisks(c *command, key gitKey, value string) {
	gitOf(c).Reroutes = gitOf(c).Reroutes || key.reroutes()
	switch {
	case key == hooksPath && c.Git.RunsHooks:
		c.Risks.Add(risk.GitSkipHooks)
	case key.expiresHistory(value):
		gitPrune(c)
	case c.Git.Push != nil && key.section() == "remote" && forcesPushes(key, value):
		c.Risks.Add(risk.GitPushForce)
	}
}

func forcesPushes(key gitKey, value string) bool {
	refspec := ParseRefspec(value)
	return key.name() == "mirror" || key.name() == "push" && (refspec.Forces || refspec.Deletes())
}

// gitAlias covers an alias that the command defines, and so most likely uses.
func gitAlias(c *command, name, value string) {
	if len(c.Path) == 1 || !strings.EqualFold(c.Args[c.SubAt].Text, name) {
		c.Run(RunOfGitAlias(value, []effects.Word{{Text: name}}))
		return
	}
	run := RunOfGitAlias(value, c.Args[c.SubAt:])
	if run.Words != nil { // the other settings hold on, and may define what this alias stands for
		run.Words = slices.Insert(run.Words, 1, gitSettingsBut(c, "alias."+name+"=")...)
	}
	c.Run(run)
}

// gitSettingsBut returns the command's -c options, less those that start with a prefix in lower case.
func gitSettingsBut(c *command, prefix string) []effects.Word {
	var words []effects.Word
	for _, g := range c.Given[:c.Globals] {
		if g.Is("-c") && !strings.HasPrefix(strings.ToLower(g.Value.Text), prefix) {
			words = append(words, effects.Word{Text: "-c"}, g.Value)
		}
	}
	return words
}

// RunOfGitAlias returns what git runs for an alias with this value. The call holds its name and its arguments.
func RunOfGitAlias(value string, call []effects.Word) effects.Run {
	args := call[1:]
	if script, ok := strings.CutPrefix(value, "!"); ok {
		if len(args) > 0 {
			script += ` "$@"`
		}
		return effects.Run{Script: &effects.Word{Text: script}, Params: call, Dialect: effects.Dash}
	}
	if words, ok := splitString(value); ok {
		return effects.Run{Words: programs.Concat(programs.Prepend("git", words), args...)}
	}
	return effects.Run{Unknown: "a git alias that is not known"}
}

// gitConfig tells reading a setting from writing one.
func gitConfig(c *command) {
	verb, operands := "", c.Positional
	if len(operands) > 0 && wordlist.Among(operands[0].Text, "get list set unset rename-section remove-section edit") {
		verb, operands = operands[0].Text, operands[1:]
	}
	// Without a verb, options end at the first operand: in "git config KEY --get" the last word is a value.
	late := verb == "" && slices.ContainsFunc(c.Given[c.Globals:], func(g given) bool { return g.After > 0 })
	onlyKey := verb == "" && len(operands) == 1 && strings.Contains(operands[0].Text, ".")
	switch {
	case late:
		c.Offer(0)
	case wordlist.Among(verb, "get list") || onlyKey:
		c.Offer(effects.ReadOnly)
	}
	reads := c.Offered() == effects.ReadOnly && !c.Tags.Has(tag.NoPreset)
	if !reads || c.Doubtful() {
		for _, file := range c.Values("--file") {
			c.Apply(file, tag.Edit)
		}
	}
	if reads || c.Has("--list") {
		showGitSettings(c, operands)
	}
	switch {
	case len(operands) == 0:
	case !reads:
		gitStoreSetting(c, gitKeyOf(operands[0].Text), operands[1:], verb == "unset" || c.Has("--unset --unset-all"))
	case gitKeyOf(operands[0].Text).holdsSecret():
		c.Prints = effects.Secret
	}
}

// showGitSettings covers a form of git config that prints values.
func showGitSettings(c *command, operands []effects.Word) {
	switch {
	case c.Has("--name-only --file"): // the file is judged as one that is read
	case len(operands) == 0 || !operands[0].Known() || c.Has("--get-urlmatch"):
		c.Shows = &effects.ShownSettings{GitKeys: "*"}
	case c.Has("--get-regexp --regexp"):
		c.Shows = &effects.ShownSettings{GitKeys: keysMatching(operands[0].Text)}
	case !gitKeyOf(operands[0].Text).isHarmless(""):
		c.Shows = &effects.ShownSettings{GitKeys: string(gitKeyOf(operands[0].Text))}
	}
}

// keysMatching returns a wildcard for at least the keys that a regular expression matches.
func keysMatching(expression string) string {
	plain := strings.NewReplacer(`\.`, "*", ".*", "*", ".+", "*", ".", "*", "^", "", "$", "").Replace(expression)
	if strings.ContainsAny(plain, `\|()[]{}+?`) || strings.Count(expression, "*") > strings.Count(expression, ".*") {
		return "*"
	}
	return "*" + strings.ToLower(plain) + "*"
}

// gitVar covers -l, which lists the settings too.
func gitVar(c *command) {
	if c.Has("-l") {
		c.Shows = &effects.ShownSettings{GitKeys: "*"}
	}
}

// gitStoreSetting covers a setting that is saved or removed, and so holds for later commands.
func gitStoreSetting(c *command, key gitKey, values []effects.Word, removes bool) {
	gitOf(c).Reroutes = key.reroutes()
	if key == hooksPath {
		c.Risks.Add(risk.GitSkipHooks)
	}
	if removes || len(values) == 0 {
		return
	}
	value := values[0].Text
	if key.section() == "alias" {
		c.Git.Defines = &effects.GitAlias{Name: key.name(), Value: value}
	}
	if key == hooksPath || key.runsLater(value) {
		c.Risks.AddWorded(risk.SystemPersist, risk.Words{
			Does: "changes what later git commands run", Instead: "`git -c KEY=VALUE` would hold for one command",
		})
	}
}

// runsLater reports whether a saved setting makes later commands run code.
func (k gitKey) runsLater(value string) bool {
	if k.isHarmless(value) || runsNothing(value) {
		return false
	}
	if k.section() != "alias" {
		return k.pointsToCode() || k.holdsCommand(value)
	}
	words, ok := splitString(value)
	if !ok || strings.HasPrefix(value, "!") {
		return true
	}
	return slices.ContainsFunc(words, func(w effects.Word) bool {
		return wordlist.Among(w.Text, "-c --config-env") || !w.Known()
	})
}
