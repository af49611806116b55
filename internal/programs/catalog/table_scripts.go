package catalog

import "permhook/internal/effects"

// scriptPrograms run a script in a language of their own.
var scriptPrograms = []program{
	{
		names: "sed gsed", prints: effects.Relayed, operands: "text read...", preset: effects.ReadOnly, traits: editsText, hook: sed,
		options: `-n,--quiet,--silent -e,--expression=:script -f,--file=:read:script -E,-r,--regexp-extended
			-i,--in-place=?:inplace -I=?:inplace -s,--separate -u,--unbuffered -z,--null-data -l,--line-length=:no --posix
			--debug --sandbox --follow-symlinks -b,--binary -a -H --help --version`,
	},
	{
		names: "awk gawk mawk nawk", prints: effects.Relayed, operands: "text...", preset: effects.ReadOnly,
		traits: inOrder | argumentsMatter, hook: awk,
		options: `-F,--field-separator= -v,--assign= -f,--file=:read:script -e,--source=:script -E,--exec=:read:script
			-i,--include= -l,--load= -b,--characters-as-bytes -c,--traditional -P,--posix -r,--re-interval -k,--csv
			-M,--bignum -S,--sandbox -V,--version -W=:no -o,--pretty-print=?:edit:no -p,--profile=?:edit:no
			-d,--dump-variables=?:edit:no`,
	},
	{
		names: "jq gojq", prints: effects.Relayed, operands: "text read...", preset: effects.ReadOnly, traits: anyOption | wholeNames,
		hook: jq,
		options: `--arg== --argjson== --slurpfile==:read --rawfile==:read --argfile==:read -f,--from-file:script
			--indent= --run-tests:script -L,--library-path=:list --args --jsonargs -r,--raw-output -n,--null-input
			-R,--raw-input -s,--slurp`,
	},
	{
		names: "yq", prints: effects.Relayed, operands: "text...", preset: effects.ReadOnly, traits: wholeNames, hook: yq,
		options: `-i,--inplace,--in-place:inplace -s,--split-exp=:no --split-exp-file=:read:no
			--security-enable-system-operator -f,--front-matter= -0,--nul-output --csv-separator= --properties-separator=
			--from-file=:read:script:no --expression=:script -o,--output-format= -p,--input-format= -I,--indent=
			-P,--prettyPrint -r,--unwrapScalar,--raw-output -e,--exit-status -n,--null-input -N,--no-doc -C,--colors
			-M,--no-colors -j,--tojson -y,--yaml-output -Y -c -V,--version`,
	},
	{
		names: "perl", operands: "text...", traits: inOrder | interpreter, hook: perl,
		options: `-e,-E=:script -i=?:inplace -n -p -a -l -0 -w -W -X -s -t -T -u -U -c -f -g -S -v,--version:alone -I=
			-M,-m=? -F=? -C=? -d=? -D=? -x=? -V=?`,
	},
	{
		names: "ruby", operands: "text...", traits: inOrder | interpreter, hook: perl,
		options: "-e=:script -i=?:inplace -n -p -a -l -0 -w -c -s -v,--version:alone -I= -r= -E= -C=:dir -F=? -W=? -x=?",
	},
	{
		names: "python pypy py", traits: ownGrammar | interpreter, hook: python,
		options: "-c= -m= -W= -X= -b -B -d -E -i -I -O -P -q -s -S -u -v -x -V,--version -h,--help",
	},
	{
		names: "node nodejs", options: nodeOptions + nodeTestOptions + "-c,--check --run= -v,--version:alone",
		operands: "list:may may...", traits: inOrder | wholeNames | interpreter, hook: node,
	},
	{
		names: "tsx ts-node", options: nodeOptions + "-P,--project,--tsconfig=:list -v,--version", operands: "may...",
		traits: inOrder | npmTool | interpreter, hook: node,
	},
	{names: "java", options: "-version:alone", operands: "may...", traits: inOrder | oneDash | interpreter},
	{
		names: "claude codex gemini opencode copilot", options: "-h,--help:alone --version:alone", operands: "may...",
		traits: wholeNames | interpreter,
	},
	{
		names: "lua luajit Rscript R julia groovy osascript tclsh expect", operands: "may...",
		options: "-e,--eval=:script --version", traits: interpreter, hook: otherInterpreter,
	},
	{
		names: "pwsh powershell", operands: "may...", traits: interpreter, hook: otherInterpreter,
		options: "-c,-Command,-command=:script -File,-file -NoProfile -NonInteractive -ExecutionPolicy= --version",
	},
	{names: "cmd gdb lldb", operands: "may...", traits: interpreter},
	{names: "apply_patch applypatch", operands: "text...", hook: applyPatch},
}

const nodeOptions = `-e,--eval=:javascript -p,--print -r,--require= --import= --loader= --input-type=
	--env-file,--env-file-if-exists=:may:load `

const nodeTestOptions = `--test --test-only --test-force-exit --test-name-pattern= --test-concurrency= --test-shard=
	--test-timeout= --test-reporter= --test-reporter-destination=:no --experimental-test-coverage
	--experimental-test-module-mocks --experimental-strip-types --no-warnings `
