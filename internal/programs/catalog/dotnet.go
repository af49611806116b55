package catalog

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/wordlist"
)

const (
	dotnetBuild = `-c,--configuration= -f,--framework= -r,--runtime= -a,--arch= --os= -v,--verbosity= --nologo --tl=?
		-o,--output=:edit:below --no-restore --no-build --no-incremental --no-dependencies `
	dotnetFormat = `--verify-no-changes:dry --no-restore --severity= --diagnostics= --exclude-diagnostics= --include=:list
		--exclude= --include-generated --folder -v,--verbosity= --report=:edit:below --binarylog=:edit`
)

// dotnet publish only fills a folder. Uploading is dotnet nuget push.
var dotnetCommands = []program{
	{names: "build", options: dotnetBuild, operands: "list", preset: effects.Dev, hook: msbuild},
	{names: "clean", options: dotnetBuild, operands: "list", preset: effects.Dev, hook: msbuild},
	{names: "pack", options: dotnetBuild, operands: "list", preset: effects.Dev, hook: msbuild},
	{names: "restore", options: "--locked-mode -v,--verbosity=", operands: "list", preset: effects.Dev, hook: msbuild},
	{
		names: "test", operands: "list", preset: effects.Dev, hook: msbuild,
		options: dotnetBuild + `--filter= -l,--logger= --collect= -t,--list-tests --blame -s,--settings=:list
			--results-directory=:edit:below -d,--diag=:edit`,
	},
	{names: "format", options: dotnetFormat, operands: "list...", preset: effects.Dev, hook: dotnetFormatter},
	{
		names: "list", options: "--outdated --vulnerable --deprecated --include-transitive --format=",
		operands: "list...", preset: effects.Dev, hook: msbuild,
	},
	{names: "user-secrets", subs: []program{{names: "list", prints: effects.Secret}}},
	{names: "ef", operands: "text...", traits: inOrder, hook: entityFramework},
	{names: "nuget", subs: nugetCommands},
}

// msbuild allows no argument that may set a property, since a property may hold a command.
func msbuild(c *command) {
	for _, word := range c.operands {
		isSwitch := wordlist.HasPrefix(word.Text, "@ -") || word.Text != "" && word.Text[0] == '/' && path.Ext(word.Text) == ""
		if isSwitch || strings.ContainsAny(word.Text, ":=;"+effects.Hole) {
			c.veto()
		}
	}
	for _, value := range c.values("--configuration --framework --runtime --arch --os --verbosity --output --tl") {
		if strings.ContainsAny(value.Text, ";,= \""+effects.Hole) {
			c.veto()
		}
	}
	mayNameFile := func(logger effects.Word) bool { return strings.ContainsAny(logger.Text, `/\`+effects.Hole) }
	if slices.ContainsFunc(c.values("--logger --collect"), mayNameFile) {
		c.veto()
	}
}

// dotnetFormatter records that the sources beside a project or a solution are rewritten.
func dotnetFormatter(c *command) {
	msbuild(c)
	if c.dry() {
		return
	}
	dir := "."
	for _, word := range c.operands {
		switch {
		case wordlist.Among(word.Text, "whitespace style analyzers"):
		case fitsAny(word.Text, "*proj *.sln *.slnx *.slnf"):
			dir = path.Dir(word.Text)
		default:
			dir = word.Text
		}
	}
	c.apply(effects.Word{Text: dir}, tagEdit|tagTree|tagFormat)
	c.only("*.cs *.vb")
}

// entityFramework covers dotnet ef, which runs the program dotnet-ef.
func entityFramework(c *command) { c.start(prepend("dotnet-ef", c.args[c.subAt+1:]), effects.Launched) }
