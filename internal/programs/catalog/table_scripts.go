package catalog

import (
	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/programs/trait"
)

// scriptPrograms run a script in a language of their own.
var scriptPrograms = []program{
	{
		Names: "sed gsed", Prints: effects.Relayed, Operands: "text read...", Preset: effects.ReadOnly,
		Traits: trait.EditsText, Hook: sed,
		Options: `-n,--quiet,--silent -e,--expression=:script -f,--file=:read:script -E,-r,--regexp-extended
			-i,--in-place=?:inplace -I=?:inplace -s,--separate -u,--unbuffered -z,--null-data -l,--line-length=:no-preset --posix
			--debug --sandbox --follow-symlinks -b,--binary -a -H --help --version`,
		More: &more{
			Forms: []programs.Form{
				{Preset: effects.FileEdits, Arguments: "-i *"},
			},
		},
	},
	{
		Names: "awk gawk mawk nawk", Prints: effects.Relayed, Operands: "text...", Preset: effects.ReadOnly,
		Traits: trait.InOrder | trait.ArgumentsMatter, Hook: awk,
		Options: `-F,--field-separator= -v,--assign= -f,--file=:read:script -e,--source=:script -E,--exec=:read:script
			-i,--include= -l,--load= -b,--characters-as-bytes -c,--traditional -P,--posix -r,--re-interval -k,--csv
			-M,--bignum -S,--sandbox -V,--version -W=:no-preset -o,--pretty-print=?:edit:no-preset -p,--profile=?:edit:no-preset
			-d,--dump-variables=?:edit:no-preset`,
		More: &more{VariablesBy: "ENVIRON"},
	},
	{
		Names: "jq gojq", Prints: effects.Relayed, Operands: "text read...", Preset: effects.ReadOnly,
		Traits: trait.AnyOption | trait.WholeNames,
		Hook:   jq,
		Options: `--arg== --argjson== --slurpfile==:read --rawfile==:read --argfile==:read -f,--from-file:script
			--indent= --run-tests:script -L,--library-path=:list --args --jsonargs -r,--raw-output -n,--null-input
			-R,--raw-input -s,--slurp`,
		More: &more{VariablesBy: "env ENV"},
	},
	{
		Names: "yq", Prints: effects.Relayed, Operands: "text...", Preset: effects.ReadOnly, Traits: trait.WholeNames,
		Hook: yq,
		Options: `-i,--inplace,--in-place:inplace -s,--split-exp=:no-preset --split-exp-file=:read:no-preset
			--security-enable-system-operator -f,--front-matter= -0,--nul-output --csv-separator= --properties-separator=
			--from-file=:read:script:no-preset --expression=:script -o,--output-format= -p,--input-format= -I,--indent=
			-P,--prettyPrint -r,--unwrapScalar,--raw-output -e,--exit-status -n,--null-input -N,--no-doc -C,--colors
			-M,--no-colors -j,--tojson -y,--yaml-output -Y -c -V,--version`,
		More: &more{VariablesBy: "env ENV"},
	},
	{
		Names: "perl", Operands: "text...", Traits: trait.HasVersionedNames | trait.InOrder | trait.Interpreter,
		Hook: perl,
		Options: `-e,-E=:script -i=?:inplace -n -p -a -l -0 -w -W -X -s -t -T -u -U -c -f -g -S -v,--version:alone -I=
			-M,-m=? -F=? -C=? -d=? -D=? -x=? -V=?`,
	},
	{
		Names: "ruby", Operands: "text...", Traits: trait.HasVersionedNames | trait.InOrder | trait.Interpreter,
		Hook: ruby, More: &more{Forms: []programs.Form{{Preset: effects.Dev, Arguments: "-c *"}}},
		Options: "-e=:script -i=?:inplace -n -p -a -l -0 -w -c -s -v,--version:alone -I= -r= -E= -C=:dir -F=? -W=? -x=?",
	},
	{
		Names: "python pypy py", Traits: trait.HasVersionedNames | trait.OwnGrammar | trait.Interpreter, Hook: python,
		Options: "-c= -m= -W= -X= -b -B -d -E -i -I -O -P -q -s -S -u -v -x -V,--version -h,--help",
		More: &more{
			Forms: []programs.Form{
				{Preset: effects.ReadOnly, Arguments: "--version"},
				{Preset: effects.Dev, Arguments: "-m *"},
			},
		},
	},
	{
		Names: "node nodejs", Options: nodeOptions + nodeTestOptions + "-c,--check --run= -v,--version:alone",
		Operands: "list:may may...", Traits: trait.InOrder | trait.WholeNames | trait.Interpreter | trait.RunsScripts,
		Hook: node,
		More: &more{
			Forms: []programs.Form{
				{Preset: effects.Dev, Arguments: "--test *"},
			},
		},
	},
	{
		Names: "tsx ts-node", Options: nodeOptions + "-P,--project,--tsconfig=:list -v,--version", Operands: "may...",
		Traits: trait.InOrder | npmTool | trait.Interpreter, Hook: node,
	},
	{
		Names: "java", Options: "-version:alone", Operands: "may...",
		Traits: trait.InOrder | trait.OneDash | trait.Interpreter,
	},
	{
		Names: "claude", Options: "-h,--help:alone --version:alone", Operands: "may...",
		Traits: trait.WholeNames | trait.Interpreter, More: &more{Listings: claudeListings},
	},
	{
		Names: "codex", Options: "-h,--help:alone --version:alone", Operands: "may...",
		Traits: trait.WholeNames | trait.Interpreter, More: &more{Listings: codexListings},
	},
	{
		// This and the next may load the project's settings before they read their arguments.
		Names: "gemini", Options: "-h,--help --version", Operands: "may...",
		Traits: trait.WholeNames | trait.Interpreter | trait.DevHelp, More: &more{Listings: geminiListings},
	},
	{
		Names: "opencode copilot", Options: "-h,--help --version", Operands: "may...",
		Traits: trait.WholeNames | trait.Interpreter | trait.DevHelp, More: &more{Listings: agentListings},
	},
	{
		Names: "lua luajit Rscript R julia groovy osascript tclsh expect", Operands: "may...",
		Options: "-e,--eval=:script --version", Traits: trait.HasVersionedNames | trait.Interpreter,
		Hook: otherInterpreter,
	},
	{Names: "gdb lldb", Operands: "may...", Traits: trait.Interpreter},
	{Names: "apply_patch applypatch", Operands: "text...", Hook: applyPatch},
}

const nodeOptions = `-e,--eval=:javascript -p,--print -r,--require= --import= --loader= --input-type=
	--env-file,--env-file-if-exists=:may:load `

const nodeTestOptions = `--test --test-only --test-force-exit --test-name-pattern= --test-concurrency= --test-shard=
	--test-timeout= --test-reporter= --test-reporter-destination=:no-preset --experimental-test-coverage
	--experimental-test-module-mocks --experimental-strip-types --no-warnings `
