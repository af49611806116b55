package catalog

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/wordlist"
)

// launch covers a runner whose operands are a tool and its arguments. Its preset holds only if the tool has the given
// trait, and dev or read-only vouches for it.
func (c *command) launch(fits trait) {
	if len(c.operands) == 0 || c.spilled {
		c.veto()
	} else {
		c.launched, c.launchedTrait = c.operands, fits
	}
	c.startOperands(0, effects.Launched)
}

// renameLaunched changes the name of each program that the runner starts.
func (c *command) renameLaunched(rename func(string) string) {
	for i := range c.Runs {
		if r := &c.Runs[i]; r.Scope == effects.Launched && len(r.Words) > 0 {
			r.Words = renamed(r.Words, rename)
		}
	}
}

func renamed(words []effects.Word, rename func(string) string) []effects.Word {
	words = slices.Clone(words)
	words[0].Text = rename(words[0].Text)
	return words
}

// launchAny covers a runner that looks for the tool in the project and then on PATH.
func launchAny(c *command) { c.launch(0) }

// launchInstalled covers a runner of the tools in node_modules, which fetches nothing.
func launchInstalled(c *command) {
	if c.has("--shell-mode") && len(c.operands) > 0 {
		launchJoined(c)
		return
	}
	c.launch(nodeTool)
}

// launchFromNpm covers a runner that fetches the package of the tool's name if the project lacks it.
func launchFromNpm(c *command) {
	launchInstalled(c)
	if !c.has("--no-install --no") {
		c.launchedTrait |= ownsNpmName
	}
	if !c.has("--package") {
		c.renameLaunched(npmProgram)
	}
}

// npmProgram returns the program that a package of npm most likely holds: "prisma" for prisma@6 and "biome" for
// @biomejs/biome.
func npmProgram(spec string) string {
	if spec == "" || wordlist.HasPrefix(spec, ". / "+effects.Hole) {
		return spec
	}
	spec = strings.TrimPrefix(strings.TrimPrefix(spec, "npm:"), "jsr:")
	if version := strings.LastIndexByte(spec, '@'); version > 0 {
		spec = spec[:version]
	}
	const renames = `typescript=tsc firebase-tools=firebase aws-cdk=cdk @angular/cli=ng @nestjs/cli=nest
		@playwright/test=playwright @changesets/cli=changeset @anthropic-ai/claude-code=claude`
	for rename := range strings.FieldsSeq(renames) {
		if program, found := strings.CutPrefix(rename, spec+"="); found {
			return program
		}
	}
	return path.Base(strings.TrimPrefix(strings.TrimSuffix(strings.TrimSuffix(spec, "/cli"), "-cli"), "@"))
}

// launchFromPyPI covers a runner whose tool may have a version or extras, as in uvx 'black[d]==25.1'.
func launchFromPyPI(c *command) {
	// Under any other name, the package that is fetched may be a stranger's.
	const ownPyPIName = "ruff black isort mypy pyright basedpyright ty pylint flake8 pytest pre-commit tox nox bandit"
	c.launch(0)
	if len(c.operands) > 0 && !wordlist.Among(c.operands[0].Text, ownPyPIName) {
		c.veto()
	}
	c.renameLaunched(func(spec string) string {
		if end := strings.IndexAny(spec, "@=<>~![ "); end > 0 {
			return spec[:end]
		}
		return spec
	})
}

// launchInPython covers uv run and its kin, which also take a script in place of a tool.
func launchInPython(c *command) {
	if c.has("--module") {
		c.launch(pythonTool)
	} else {
		c.launch(0)
	}
	runsURL(c)
	for i := range c.Runs {
		words := c.Runs[i].Words
		switch {
		case len(words) == 0:
		case c.has("--module"):
			c.Runs[i].Words = prepend("python", prepend("-m", words))
		case words[0].Text == "-" || path.Ext(words[0].Text) == ".py":
			c.Runs[i].Words = prepend("python", words)
		}
	}
	if !c.has("--module") && len(c.launched) > 0 && path.Ext(c.launched[0].Text) == ".py" {
		c.launched = prepend("python", c.launched)
	}
	if c.name == "hatch" {
		c.renameLaunched(func(name string) string { return name[strings.IndexByte(name, ':')+1:] }) // ENVIRONMENT:TOOL
	}
}

// launchTaskOrTool covers a runner of Python tools that also runs the tasks in the project's settings. A task gets
// no arguments here, since it may be a tool of that name.
func launchTaskOrTool(c *command) {
	launchInPython(c)
	if len(c.operands) == 1 && isScript(c.operands[0]) {
		c.launched = nil
	}
}

// launchAfterDashes covers a runner that takes any number of operands of its own, and a command after "--".
func launchAfterDashes(c *command) {
	if c.dashes >= 0 {
		c.start(c.operands[c.dashes:], effects.Launched)
	}
}

// launchRest covers a runner whose command is all that follows its option --command, as in nix develop -c make test.
func launchRest(c *command) {
	if i := c.index("--command"); i >= 0 {
		c.start(c.args[c.given[i].to:], effects.Launched)
		c.forgetOptionsAfter(i)
	}
}

// forgetOptionsAfter keeps the options of an inner command, such as --help, from speaking for the runner.
func (c *command) forgetOptionsAfter(i int) { c.given = c.given[:i+1] }

// launchAssigning covers a runner whose command may start with NAME=VALUE words.
func launchAssigning(c *command) {
	command := slices.IndexFunc(c.operands, func(w effects.Word) bool { return !strings.Contains(w.Text, "=") })
	if command >= 0 {
		c.run(effects.Run{Words: c.operands[command:], Env: texts(c.operands[:command]), Scope: effects.Launched})
	}
}

// launchJoined covers a runner whose operands, joined by spaces, are shell text.
func launchJoined(c *command) {
	if len(c.operands) > 0 {
		c.run(effects.Run{Script: joined(c.operands), POSIX: true, Scope: effects.Launched})
	}
}

// launchLine covers a runner that takes one word as shell text, and several as a command.
func launchLine(c *command) { c.startLine(c.operands, effects.Launched) }

func (c *command) startLine(words []effects.Word, scope effects.Scope) {
	if len(words) == 1 {
		c.run(effects.Run{Script: &words[0], POSIX: true, Scope: scope})
	} else {
		c.start(words, scope)
	}
}

// vouchForLaunched keeps a project runner's preset only if it starts a tool that dev vouches for, as in uv run pytest.
func (c *command) vouchForLaunched(onBSD bool) {
	inner := describeForms(c.launched[0].Text, c.launched[1:], onBSD)
	if len(inner.launched) > 0 && inner.preset != 0 {
		// One more step is followed, for uv run python -m pytest.
		if c.launchedTrait != 0 || inner.launchedTrait == 0 {
			c.preset = 0
			return
		}
		inner.vouchForLaunched(onBSD)
	}
	fits := inner.path[0].traits&c.launchedTrait == c.launchedTrait
	vouched := inner.preset == effects.Dev || inner.preset == effects.ReadOnly
	if c.is(passesGitOn) && inner.recordsWorkHere() {
		c.preset, vouched = effects.GitLocal, true
		c.git() // so that the repository is checked as it is for git itself
	}
	if !fits || !vouched || slices.ContainsFunc(inner.Runs, isDirect) {
		c.preset = 0
		return
	}
	c.Operation += inner.Operation
}

// recordsWorkHere reports whether a command is git add or git commit, in a form that git-local covers, with no global
// option that could lead to another repository.
func (c *command) recordsWorkHere() bool {
	return c.preset == effects.GitLocal && c.globals == 0 && wordlist.Among(c.entry().name(), "add commit")
}

// miseExec vouches only for a command after "--" with no tool to install before it.
func miseExec(c *command) {
	if c.dashes == 0 {
		launchAny(c)
		return
	}
	c.veto()
	launchAfterDashes(c)
	if c.dashes < 0 {
		c.start(slices.DeleteFunc(slices.Clone(c.operands), isVersionedTool), effects.Launched)
	}
}

func isVersionedTool(word effects.Word) bool { return strings.Contains(word.Text, "@") }

// nixRun covers nix run nixpkgs#NAME -- ARGS.
func nixRun(c *command) {
	if len(c.operands) > 0 && strings.Contains(c.operands[0].Text, "#") {
		c.start(renamed(c.operands, func(name string) string { return name[strings.IndexByte(name, '#')+1:] }), effects.Launched)
	}
}
