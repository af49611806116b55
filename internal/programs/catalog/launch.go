package catalog

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/programs/trait"
	"permhook/internal/wordlist"
)

// launch covers a runner whose operands are a tool and its arguments. Its preset holds only if the tool has the given
// trait, and dev or read-only allows it.
func launchTool(c *command, fits trait.Set) {
	if len(c.Positional) == 0 || c.Spilled {
		c.WithdrawPresets()
	} else {
		c.Launched, c.LaunchedTraits = c.Positional, fits
	}
	c.StartOperands(0, effects.Launched)
}

// renameLaunched changes the name of each program that the runner starts.
func renameLaunched(c *command, rename func(string) string) {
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
func launchAny(c *command) { launchTool(c, 0) }

// launchInstalled covers a runner of the tools in node_modules, which fetches nothing.
func launchInstalled(c *command) {
	if c.Has("--shell-mode") && len(c.Positional) > 0 {
		launchJoined(c)
		return
	}
	launchTool(c, trait.NodeTool)
}

// launchFromNpm covers a runner that fetches the package of the tool's name if the project lacks it.
func launchFromNpm(c *command) {
	launchInstalled(c)
	if !c.IsOn("--no-install --no") {
		c.LaunchedTraits |= trait.OwnsNpmName
	}
	if !c.Has("--package") {
		renameLaunched(c, npmProgram)
	}
}

// corepack keeps its preset for a package manager in the version that the project has chosen.
func corepack(c *command) {
	launchFromNpm(c)
	c.LaunchedTraits = 0
	if len(c.Positional) == 0 || !wordlist.Among(c.Positional[0].Text, "npm pnpm yarn") {
		c.WithdrawPresets()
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
	launchTool(c, 0)
	if len(c.Positional) > 0 && !wordlist.Among(c.Positional[0].Text, ownPyPIName) {
		c.WithdrawPresets()
	}
	renameLaunched(c, func(spec string) string {
		if end := strings.IndexAny(spec, "@=<>~![ "); end > 0 {
			return spec[:end]
		}
		return spec
	})
}

// launchInPython covers uv run and similar runners, which also take a script in place of a tool.
func launchInPython(c *command) {
	if c.Has("--module") {
		launchTool(c, trait.PythonTool)
	} else {
		launchTool(c, 0)
	}
	runsURL(c)
	for i := range c.Runs {
		words := c.Runs[i].Words
		switch {
		case len(words) == 0:
		case c.Has("--module"):
			c.Runs[i].Words = programs.Prepend("python", programs.Prepend("-m", words))
		case words[0].Text == "-" || path.Ext(words[0].Text) == ".py":
			c.Runs[i].Words = programs.Prepend("python", words)
		}
	}
	if !c.Has("--module") && len(c.Launched) > 0 && path.Ext(c.Launched[0].Text) == ".py" {
		c.Launched = programs.Prepend("python", c.Launched)
	}
	if c.Name == "hatch" {
		renameLaunched(c, func(name string) string { return name[strings.IndexByte(name, ':')+1:] }) // ENVIRONMENT:TOOL
	}
}

// launchTaskOrTool covers a runner of Python tools that also runs the tasks in the project's settings. A task gets
// no arguments here, since it may be a tool of that name.
func launchTaskOrTool(c *command) {
	launchInPython(c)
	if len(c.Positional) == 1 && isScript(c.Positional[0]) {
		c.Launched = nil
	}
}

// launchAfterDashes covers a runner that takes any number of operands of its own, and a command after "--".
func launchAfterDashes(c *command) {
	if c.Dashes >= 0 {
		c.Start(c.Positional[c.Dashes:], effects.Launched)
	}
}

// launchRest covers a runner whose command is all that follows its option --command, as in nix develop -c make test.
func launchRest(c *command) {
	if i := c.Index("--command"); i >= 0 {
		c.Start(c.Args[c.Given[i].To:], effects.Launched)
		c.ForgetOptionsAfter(i)
	}
}

// launchAssigning covers a runner whose command may start with NAME=VALUE words.
func launchAssigning(c *command) {
	command := slices.IndexFunc(c.Positional, func(w effects.Word) bool { return !strings.Contains(w.Text, "=") })
	if command >= 0 {
		c.Run(effects.Run{Words: c.Positional[command:], Env: effects.Texts(c.Positional[:command]), Scope: effects.Launched})
	}
}

// launchJoined covers a runner whose operands, joined by spaces, are shell text.
func launchJoined(c *command) {
	if len(c.Positional) > 0 {
		c.Run(effects.Run{Script: programs.Joined(c.Positional), Dialect: effects.Dash, Scope: effects.Launched})
	}
}

// launchLine covers a runner that takes one word as shell text, and several as a command.
func launchLine(c *command) { startLine(c, c.Positional, effects.Launched) }

func startLine(c *command, words []effects.Word, scope effects.Scope) {
	if len(words) == 1 {
		c.Run(effects.Run{Script: &words[0], Dialect: effects.Dash, Scope: scope})
	} else {
		c.Start(words, scope)
	}
}

// miseExec allows only a command after "--" with no tool to install before it.
func miseExec(c *command) {
	if c.Dashes == 0 {
		launchAny(c)
		return
	}
	c.WithdrawPresets()
	launchAfterDashes(c)
	if c.Dashes < 0 {
		c.Start(slices.DeleteFunc(slices.Clone(c.Positional), isVersionedTool), effects.Launched)
	}
}

func isVersionedTool(word effects.Word) bool { return strings.Contains(word.Text, "@") }

// nixRun covers nix run nixpkgs#NAME -- ARGS.
func nixRun(c *command) {
	if len(c.Positional) > 0 && strings.Contains(c.Positional[0].Text, "#") {
		c.Start(renamed(c.Positional, func(name string) string { return name[strings.IndexByte(name, '#')+1:] }),
			effects.Launched)
	}
}

// IsScriptName reports whether a file's extension says that an interpreter runs it.
func IsScriptName(name string) bool {
	return wordlist.Among(path.Ext(name), ".py .js .mjs .cjs .jsx .ts .mts .cts .tsx .rb .pl .php .lua .sh")
}
