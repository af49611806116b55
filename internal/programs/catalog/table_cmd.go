package catalog

import (
	"permhook/internal/effects"
	"permhook/internal/programs/trait"
	"permhook/internal/risk"
)

// cmdCommands are built into cmd. They are not in [Table], since several have the name of a Unix program.
var cmdCommands = []program{
	{
		Names: "rd rmdir", Options: "-s:recursive:files.delete -q", Operands: "edit:entry:remove...",
		Traits: slashes | trait.Destructive, Hook: removeDirectory,
	},
	{
		Names: "del erase", Options: "-s:files.delete -q -f -p -a=?", Operands: "edit:entry:tree:remove...",
		Traits: slashes | trait.Destructive, Hook: deleteFiles, HookRisks: risk.FilesDelete,
	},
	{
		Names: "type", Operands: "read...", Preset: effects.ReadOnly, Traits: slashes, Facts: effects.Copies,
		Prints: effects.Relayed, Hook: typeFiles,
	},
	{
		Names: "dir", Options: "-a=? -b -c -d -l -n -o=? -p -q -r -s -t=? -w -x -4", Operands: "list...",
		Preset: effects.ReadOnly, Traits: slashes | trait.HereIfBare, Hook: listDirectory,
	},
	{Names: "copy", Options: "-a -b -d -l -n -v -y -z", Operands: "list...", Traits: slashes, Hook: copyOnWindows},
	{Names: "move", Options: "-y", Operands: "list...", Traits: slashes, Hook: moveOnWindows},
	{Names: "ren rename", Operands: "list text", Traits: slashes, Hook: renameFile},
	{Names: "md mkdir", Operands: "edit...", Traits: slashes, Hook: makeDirectory},
	{Names: "mklink", Options: "-d -h -j", Operands: "list...", Traits: slashes, Hook: makeLink},
	{Names: "cd chdir pushd popd", Options: "-d", Operands: "list...", Preset: effects.ReadOnly, Traits: slashes},
	{
		Names: "echo rem cls ver vol title color pause exit goto shift setlocal endlocal break", Preset: effects.ReadOnly,
		Traits: trait.OwnGrammar | trait.AnyOption, Hook: (*command).ParseAsText,
	},
	{Names: "set", Preset: effects.ReadOnly, Traits: trait.OwnGrammar, Hook: showVariables},
	{Names: "call", Traits: trait.OwnGrammar | trait.Interpreter, Hook: callCommand},
	{Names: "start", Traits: trait.OwnGrammar | trait.Interpreter, Facts: effects.TakesWindowsPaths, Hook: startCommand},
}
