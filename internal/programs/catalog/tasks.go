package catalog

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/effects"
	"permhook/internal/names"
	"permhook/internal/programs"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

// A task is routine if its name has one of routineWords and none of riskyTaskWords, or is one of routineNames.
const (
	routineWords = checkingWords + " " + toolWords + ` build compile unit integration types type format fmt vet cover
		cov generate gen codegen typegen docs doc clean all ci dev assemble package jar classes`
	checkingWords = `test tests spec e2e lint linter linters check checks typecheck typing doctest verify validate
		coverage bench benchmark benchmarks`
	toolWords = `tsc prettier eslint oxlint stylelint markdownlint biome knip jest vitest pytest mypy pyright ruff flake8
		pylint isort clippy rustfmt gofmt staticcheck shellcheck`
	// routineNames say too little as part of a longer name: fix-accounts is no routine task.
	routineNames   = "fix tidy style help pre-commit precommit"
	riskyTaskWords = `deploy publish release push upload ship prod production live staging migrate migration migrations db
		database drop destroy reset seed install uninstall login sync apply rollback delete remove purge nuke
		wipe teardown provision rollout promote prd`
)

// taskWords splits a name such as "test:unit" or "assembleDebug" into words in lower case.
func taskWords(name string) []string {
	var spaced strings.Builder
	for i, r := range name {
		if i > 0 && 'A' <= r && r <= 'Z' && name[i-1] >= 'a' {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(r)
	}
	return strings.FieldsFunc(strings.ToLower(spaced.String()), ascii.IsPunctuation)
}

// isRoutine reports whether a task's name says that it builds, tests or checks: test:unit, but not build-and-deploy.
func isRoutine(task effects.Word) bool {
	if strings.ContainsAny(task.Text, "*?^$|="+effects.Hole) {
		return false
	}
	if wordlist.Among(task.Text, routineNames) {
		return true
	}
	words := taskWords(task.Text)
	return wordlist.AnyAmong(words, routineWords) && !wordlist.AnyAmong(words, riskyTaskWords)
}

// isScript is isRoutine for a runner that would also take a path or a command line for a task.
func isScript(task effects.Word) bool {
	return isRoutine(task) && !strings.ContainsAny(task.Text, "/ \t\n;&<>`(") && !IsScriptName(task.Text)
}

// AllowCheckScript puts a program that the table lacks under dev if its path and its arguments say that it is one of
// the project's own checks, as ./scripts/lint.sh is.
func AllowCheckScript(u *effects.Use, words []effects.Word) {
	if !u.Known && isCheckScript(words) {
		u.Presets = effects.Dev
	}
}

// isCheckScript reports whether some words run one of the project's own tests or checks, as scripts/check-links.py
// does. Its folder must say so too: a test.py at the top is as often code that was written for the moment.
func isCheckScript(words []effects.Word) bool {
	if len(words) == 0 || !programs.Joined(words).Known() {
		return false
	}
	dir, file := path.Split(path.Clean(words[0].Text))
	inScripts := wordlist.Among(dir, "scripts/ script/ tools/ hack/ ci/")
	return inScripts && wordlist.AnyAmong(taskWords(file), checkingWords) &&
		!wordlist.AnyAmong(taskWords(programs.Joined(words).Text), riskyTaskWords)
}

// namedTaskRisks covers a task that is named as a production migration: migrate:prod, or migrate with ENV=production.
// What else a task does, its name does not show.
func namedTaskRisks(c *command) {
	const onlyLooks = "status check list show dry diff generate create make new test verify validate lint"
	migrates := slices.ContainsFunc(c.Positional, func(task effects.Word) bool {
		words := taskWords(task.Text)
		return wordlist.AnyAmong(words, "migrate migration migrations") && !wordlist.AnyAmong(words, onlyLooks) &&
			!strings.Contains(task.Text, "/")
	})
	forProduction := wordlist.AnyAmong(taskWords(programs.Joined(c.Args).Text), "prod production prd")
	if migrates && forProduction && !wordlist.AnyAmong(taskWords(programs.Joined(c.Positional).Text), "dry status") {
		c.Risks.Add(risk.DataMigrate)
	}
}

// firstTask allows a runner whose first operand is a routine task, and whose others are that task's arguments.
func firstTask(c *command) {
	if len(c.Positional) == 0 {
		return
	}
	if !isScript(c.Positional[0]) {
		c.WithdrawPresets()
		namedTaskRisks(c)
	}
	noInlineCode(c)
	// Some runners read a later word as a further task.
	for i, word := range c.Positional[1:] {
		if wordlist.Among(word.Text, riskyTaskWords+" ::: +") && !c.AfterDashes(i+1) {
			c.WithdrawPresets()
		}
	}
}

// pastesArguments is firstTask for a runner that puts a task's arguments into shell text as they are.
func pastesArguments(c *command) {
	firstTask(c)
	for _, word := range c.Positional {
		if strings.ContainsAny(word.Text, ";&|<>`$(\n"+effects.Hole) {
			c.WithdrawPresets()
		}
	}
}

// everyTask allows a runner whose operands are all routine tasks.
func everyTask(c *command) {
	namedTaskRisks(c)
	for _, word := range c.Positional {
		isJobCount := ascii.IsNumber(word.Text) // the value of -j
		if !isJobCount && !isRoutine(word) && !isPlainSetting(word) {
			c.WithdrawPresets()
		}
	}
}

// guessByTaskName is for a runner whose tasks are only read in part, so that a name may say more.
func guessByTaskName(c *command, tasks []effects.Word) {
	destroys := func(task effects.Word) bool {
		return !strings.ContainsAny(task.Text, "=/ ") && names.SaysItDestroys(task.Text)
	}
	if slices.ContainsFunc(tasks, destroys) && !programs.LooksLikeRehearsal(&c.Use) && !c.Has("--summary -n") {
		c.Risks.Add(risk.GuessDestroy)
	}
}

// isPlainSetting reports whether a word gives one of a few usual variables a value that holds no command.
func isPlainSetting(word effects.Word) bool {
	name, value, assigns := strings.Cut(word.Text, "=")
	isSpecial := func(r rune) bool { return !ascii.IsAlphanumeric(r) && !strings.ContainsRune("_./", r) }
	return assigns && wordlist.Among(name, "V VERBOSE DEBUG CI TEST TESTS RUN PKG") &&
		!strings.ContainsFunc(value, isSpecial)
}

// noInlineCode withdraws the presets from a tool that is given code to load in the line itself, or from an address,
// as in mocha --import=data:text/javascript,CODE.
func noInlineCode(c *command) {
	for _, word := range c.Args {
		_, value, _ := strings.Cut(word.Text, "=")
		for _, text := range [...]string{word.Text, value} {
			text = strings.ToLower(strings.TrimSpace(text))
			if wordlist.HasPrefix(text, "http: https: npm: jsr: data: php:") || hasDataURL(text) {
				c.WithdrawPresets()
			}
		}
	}
}

// hasDataURL reports whether text has a data: address anywhere, as a setting in JSON may.
func hasDataURL(text string) bool {
	return strings.Contains(text, "data:text/") || strings.Contains(text, "data:application/")
}

// noArgumentsAfterDashes covers a runner that hands all after "--" to a tool, whose options the table cannot see there.
func noArgumentsAfterDashes(c *command) {
	if c.Dashes >= 0 {
		c.WithdrawPresets()
	}
	noArgumentFiles(c)
}

// onlyPackageNames allows a package manager to look up names in its registry, but no address, repository or folder,
// whose code it may fetch and run.
func onlyPackageNames(c *command) {
	for _, word := range c.Positional {
		name := word.Text
		if scope, rest, scoped := strings.Cut(name, "/"); scoped && strings.HasPrefix(scope, "@") {
			name = scope[1:] + rest
		}
		if strings.ContainsAny(name, `:/\#`+effects.Hole) || wordlist.HasPrefix(name, ". ~") {
			c.WithdrawPresets()
		}
	}
}
