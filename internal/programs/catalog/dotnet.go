package catalog

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/programs/tag"
	"permhook/internal/programs/trait"
	"permhook/internal/wordlist"
)

const (
	dotnetBuild = `-c,--configuration= -f,--framework= -r,--runtime= -a,--arch= --os= -v,--verbosity= --nologo --tl=?
		-o,--output=:edit:below --no-restore --no-build --no-incremental --no-dependencies
		-m=? -p=? --disable-build-servers `
	dotnetFormat = `--verify-no-changes:dry --no-restore --severity= --diagnostics= --exclude-diagnostics= --include=:list
		--exclude= --include-generated --folder -v,--verbosity= --report=:edit:below --binarylog=:edit`
)

// dotnet publish only fills a folder. Uploading is dotnet nuget push.
var dotnetCommands = []program{
	{Names: "build", Options: dotnetBuild, Operands: "list", Preset: effects.Dev, Hook: msbuild},
	{Names: "clean", Options: dotnetBuild, Operands: "list", Preset: effects.Dev, Hook: msbuild},
	{Names: "pack", Options: dotnetBuild, Operands: "list", Preset: effects.Dev, Hook: msbuild},
	{Names: "restore", Options: "--locked-mode -v,--verbosity=", Operands: "list", Preset: effects.Dev, Hook: msbuild},
	{
		Names: "test", Operands: "list", Preset: effects.Dev, Hook: msbuild,
		Options: dotnetBuild + `--filter= -l,--logger= --collect= -t,--list-tests --blame -s,--settings=:list
			--results-directory=:edit:below -d,--diag=:edit`,
	},
	{Names: "format", Options: dotnetFormat, Operands: "list...", Preset: effects.Dev, Hook: dotnetFormatter},
	{
		Names: "list", Options: "--outdated --vulnerable --deprecated --include-transitive --format=",
		Operands: "list...", Preset: effects.Dev, Hook: msbuild,
	},
	{Names: "user-secrets", Subs: []program{{Names: "list", Prints: effects.Secret}}},
	{Names: "ef", Operands: "text...", Traits: trait.InOrder, Hook: entityFramework},
	{Names: "nuget", Subs: nugetCommands},
}

// msbuild allows no argument that may set a property, since a property may hold a command.
func msbuild(c *command) {
	for _, word := range c.Positional {
		isSwitch := wordlist.HasPrefix(word.Text, "@ -") ||
			strings.HasPrefix(word.Text, "/") && path.Ext(word.Text) == ""
		if isSwitch || strings.ContainsAny(word.Text, ":=;"+effects.Hole) {
			c.WithdrawPresets()
		}
	}
	for _, value := range c.Values("--configuration --framework --runtime --arch --os --verbosity --output --tl") {
		if strings.ContainsAny(value.Text, ";,= \""+effects.Hole) {
			c.WithdrawPresets()
		}
	}
	if slices.ContainsFunc(c.Values("-m -p"), isOddBuildSetting) {
		c.WithdrawPresets()
	}
	mayNameFile := func(logger effects.Word) bool { return strings.ContainsAny(logger.Text, `/\`+effects.Hole) }
	if slices.ContainsFunc(c.Values("--logger --collect"), mayNameFile) {
		c.WithdrawPresets()
	}
}

// isOddBuildSetting reports whether what follows -m or -p is other than a count, or a common switch that is set.
func isOddBuildSetting(value effects.Word) bool {
	const switches = "RestoreDisableParallel UseSharedCompilation TreatWarningsAsErrors BuildInParallel CollectCoverage"
	text := strings.TrimPrefix(value.Text, ":")
	name, state, _ := strings.Cut(text, "=")
	return text != "" && !ascii.IsNumber(text) && (!wordlist.Among(name, switches) || !wordlist.Among(state, "true false"))
}

// dotnetFormatter records that the sources beside a project or a solution are rewritten.
func dotnetFormatter(c *command) {
	msbuild(c)
	if c.Dry() {
		return
	}
	dir := "."
	for _, word := range c.Positional {
		switch {
		case wordlist.Among(word.Text, "whitespace style analyzers"):
		case wordlist.Matches(word.Text, "*proj *.sln *.slnx *.slnf"):
			dir = path.Dir(word.Text)
		default:
			dir = word.Text
		}
	}
	c.Apply(effects.Word{Text: dir}, tag.Edit|tag.Tree|tag.Format)
	worksOnlyOn(c, "*.cs *.vb")
}

// entityFramework covers dotnet ef, which runs the program dotnet-ef.
func entityFramework(c *command) {
	c.Start(programs.Prepend("dotnet-ef", c.Args[c.SubAt+1:]), effects.Launched)
}
