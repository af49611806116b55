package catalog

import (
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs/tag"
	"permhook/internal/programs/trait"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

const (
	toxOptions = `-e= -q,--quiet -v,--verbose -p,--parallel -r,--recreate -n,--notest --skip-pkg-install --fail-fast
		-s,--skip-missing-interpreters --colored= `
	coverageOptions = "--fail-under= --include= --omit= --skip-covered --skip-empty -i,--ignore-errors -q,--quiet "
)

// pythonToolPrograms test, lint and format Python.
var pythonToolPrograms = []program{
	{
		Names: "pytest py.test",
		Options: `-k= -m= -n= -p= -r= -W= -o,--override-ini= -c,--config-file=:list --tb= --maxfail= --durations=
			--deselect= --ignore= --ignore-glob= --timeout= --rootdir=:list --cov=? --cov-report=
			--junitxml,--junit-xml=:edit --log-file=:edit --html,--report-log,--json-report-file=:edit
			--debug=?:no-preset --basetemp=:edit:tree:no-preset --pastebin=:no-preset --pdbcls=:no-preset
			--pdb:no-preset --trace:no-preset --tx=:no-preset -x,--exitfirst -v,--verbose -q,--quiet -s
			--output=:edit:tree:remove --alluredir=:edit:tree --clean-alluredir --numprocesses= --dist= --capture=
			--show-capture= --color= --import-mode= --log-level= --log-cli-level= --asyncio-mode= --timeout-method=
			--cov-config=:list --cov-fail-under= --cov-branch --cov-append --no-cov --co,--collect-only --no-header
			--no-summary --lf,--last-failed --ff,--failed-first --sw,--stepwise -l,--showlocals --full-trace
			--disable-warnings --strict-markers --cache-clear --doctest-modules --pyargs --noconftest --setup-show
			--fixtures --runxfail --continue-on-collection-errors --reuse-db --create-db --nomigrations --ds=
			--snapshot-update --benchmark-only --benchmark-skip --benchmark-disable --browser= --headed`,
		Operands: "list...", Preset: effects.Dev, Traits: trait.PythonTool | trait.AnySwitch | trait.WholeNames,
		Hook: pytest,
	},
	{
		Names: "unittest", Options: "-k= -s,--start-directory=:list -p,--pattern= -t=:list", Operands: "list...",
		Preset: effects.Dev, Traits: trait.PythonTool | trait.AnyOption,
	},
	{Names: "py_compile compileall", Options: "-q -f", Operands: "list...", Preset: effects.Dev, Traits: trait.PythonTool},
	{
		Names: "json.tool", Operands: "read out", Preset: effects.Dev, Traits: trait.PythonTool, Prints: effects.Relayed,
		Options: "--sort-keys --no-ensure-ascii --json-lines --indent= --tab --compact",
	},
	{
		Names: "mypy pyright basedpyright pylint flake8",
		Options: `--config-file,--config,--rcfile=:list --output-file,--output,--junit-xml=:edit
			--install-types:no-preset --init-hook=:python:no-preset --evaluation=:python:no-preset
			--python-executable,--pythonpath=:no-preset --select= --ignore= --disable= --exclude= --max-line-length=
			-f,--output-format= --cache-dir=:edit:below
			--html-report,--txt-report,--xml-report,--linecount-report,--any-exprs-report=:edit:below
			--cobertura-xml-report,--lineprecision-report,--linecoverage-report=:edit:below
			--import-graph,--ext-import-graph,--int-import-graph=:edit --strict --ignore-missing-imports --pretty
			--check-untyped-defs --disallow-untyped-defs --explicit-package-bases --namespace-packages --no-incremental
			--show-error-codes --no-error-summary --warn-unused-ignores --follow-imports= --python-version=
			--pythonversion= --platform= --pythonplatform= --enable-error-code= --disable-error-code= -m,--module=
			-p,--package,--project=:list --level= --outputjson --warnings --stats -d= -e,--enable= -E,--errors-only
			-j,--jobs= --score= --reports= --recursive= --fail-under= --ignore-paths= --extend-ignore= --extend-select=
			--extend-exclude= --per-file-ignores= --count --statistics --show-source -v,--verbose -q,--quiet`,
		Operands: "list...", Preset: effects.Dev, Traits: trait.PythonTool | trait.AnySwitch, Hook: pythonLinter,
	},
	{
		Names: "ty", Traits: trait.PythonTool | trait.WholeNames,
		Subs: []program{{Names: "check", Options: "--output-format=", Operands: "list...", Preset: effects.Dev}},
	},
	{
		Names: "tox", Options: toxOptions + "-l,--listenvs -a,--listenvs-all", Preset: effects.Dev, Traits: trait.PythonTool,
		Hook: testEnvironments,
		Subs: []program{
			{Names: "run r", Options: toxOptions, Preset: effects.Dev},
			{Names: "run-parallel p", Options: toxOptions, Preset: effects.Dev},
			{Names: "list l", Options: "-d --no-desc -q,--quiet", Preset: effects.Dev},
		},
	},
	{
		Names: "nox", Preset: effects.Dev, Traits: trait.PythonTool, Hook: testEnvironments,
		Options: `-e,-s,--session,--sessions= -l,--list,--list-sessions -r,--reuse-existing-virtualenvs -R --no-install
			-x,--stop-on-first-error -v,--verbose`,
	},
	{
		Names:    "pyflakes pycodestyle pydocstyle vulture deptry",
		Options:  "--select= --ignore= --exclude= --max-line-length= --min-confidence= --statistics --count -v,--verbose",
		Operands: "list...", Preset: effects.Dev, Traits: trait.PythonTool,
	},
	{
		Names: "bandit", Operands: "list...", Preset: effects.Dev, Traits: trait.PythonTool,
		Options: `-r,--recursive -c,--configfile=:list -l,--level -i,--confidence -f,--format= -o,--output=:edit -q,--quiet
			-s,--skip= -t,--tests= -x,--exclude= --severity-level= --confidence-level=`,
	},
	{
		Names: "pyrefly", Traits: trait.PythonTool | trait.WholeNames,
		Subs: []program{{Names: "check", Options: "--output-format=", Operands: "list...", Preset: effects.Dev}},
	},
	{
		Names: "mkdocs", Traits: trait.PythonTool | trait.WholeNames,
		Subs: []program{
			{Names: "build", Options: "-s,--strict -q,--quiet -v,--verbose -c,--clean", Preset: effects.Dev},
			{Names: "gh-deploy", Risks: risk.Publish},
		},
	},
	{
		Names: "coverage", Traits: trait.PythonTool,
		Subs: []program{
			{
				Names: "report", Operands: "list...", Preset: effects.Dev,
				Options: coverageOptions + "-m,--show-missing --sort= --format= --precision=",
			},
			{Names: "html", Options: coverageOptions + "-d,--directory=:edit:below", Operands: "list...", Preset: effects.Dev},
			{Names: "xml", Options: coverageOptions + "-o=:out", Operands: "list...", Preset: effects.Dev},
			{Names: "json", Options: coverageOptions + "-o=:out --pretty-print", Operands: "list...", Preset: effects.Dev},
			{Names: "combine", Options: "-a,--append --keep -q,--quiet", Preset: effects.Dev},
			{Names: "erase", Preset: effects.Dev},
			{
				Names:    "run",
				Options:  "-m,--module -a,--append -p --branch --source= --include= --omit= --rcfile=:list",
				Operands: "text...", Preset: effects.Dev, Traits: launcher | trait.NamesTask, Hook: coverageRun,
				HookRisks: risk.CodeDownload,
			},
		},
	},
	{
		Names: "black",
		Options: `--check:dry --diff:dry -l,--line-length= -t,--target-version= -S,--skip-string-normalization -q,--quiet
			-C,--skip-magic-trailing-comma -v,--verbose --color --fast --preview --config=:read --exclude=
			--extend-exclude= --include=:no-preset -c,--code= --version:alone`,
		Operands: "read:edit:tree:format...", Preset: effects.Dev, Traits: trait.PythonTool | trait.WholeNames,
		Hook: pythonFiles,
	},
	{
		Names:    "isort",
		Options:  "-c,--check-only,--check:dry --diff:dry --profile= -l,--line-length= -s,--skip= -q,--quiet",
		Operands: "read:edit:tree:format...", Preset: effects.Dev, Traits: trait.PythonTool, Hook: pythonFiles,
	},
	{
		Names: "autopep8 yapf", Options: "-i,--in-place:inplace -r,--recursive:recursive -d,--diff -a",
		Operands: "read:format...", Preset: effects.Dev, Traits: trait.PythonTool, Hook: pythonFiles,
	},
	{
		Names: "ruff", Traits: trait.PythonTool | trait.WholeNames | trait.SharesOptions,
		Options: `-q,--quiet:harmless -s,--silent -v,--verbose --config=:may --isolated -n,--no-cache --preview --exclude=
			--extend-exclude= --line-length= --target-version= --force-exclude --respect-gitignore --color= --output-format=
			--no-preview -V,--version:alone`,
		Subs: []program{
			{
				Names: "check", Operands: formatted, Preset: effects.Dev, Traits: trait.HereIfBare, Hook: ruffCheck,
				Options: `--fix:inplace --fix-only:inplace --add-noqa:inplace --unsafe-fixes --no-fix --diff --show-fixes
					--select= --ignore= --extend-select= -o,--output-file=:edit --statistics -e,--exit-zero --ignore-noqa
					--per-file-ignores= --extend-per-file-ignores= --fixable= --unfixable= --extend-fixable= --show-files
					--show-settings --exit-non-zero-on-fix --no-unsafe-fixes --extend-ignore=`,
			},
			{
				Names: "format", Options: "--check:dry --diff:dry", Operands: "read:edit:tree:format...", Preset: effects.Dev,
				Traits: trait.HereIfBare, Hook: pythonFiles,
			},
			{Names: "rule", Options: "--all", Operands: "text", Preset: effects.ReadOnly},
			{Names: "config", Operands: "text", Preset: effects.ReadOnly},
			{Names: "linter", Preset: effects.ReadOnly},
			{Names: "version", Preset: effects.ReadOnly},
		},
	},
}

// pytest allows no setting that could carry further options or name a file to write.
func pytest(c *command) {
	const harmless = "log_cli log_cli_level log_level asyncio_mode console_output_style xfail_strict timeout junit_family"
	for _, setting := range c.Values("--override-ini") {
		name, value, _ := strings.Cut(setting.Text, "=")
		if !wordlist.Among(name, harmless) && (value != "" || !setting.Known()) {
			c.WithdrawPresets()
		}
	}
	for _, report := range c.Values("--cov-report") {
		if kind, file, _ := strings.Cut(report.Text, ":"); !strings.HasPrefix(kind, "term") {
			c.Apply(effects.Word{Text: file}, tag.Edit)
		}
	}
	if c.Has("--clean-alluredir") {
		c.Apply(c.LastValue("--alluredir", ""), tag.Edit|tag.Tree|tag.Remove)
	}
	noArgumentFiles(c)
}

// pythonLinter records the reports of pylint -f json:FILE,text.
func pythonLinter(c *command) {
	for _, formats := range c.Values("--output-format") {
		writeReports(c, formats)
	}
	noArgumentFiles(c)
}

// writeReports records the files in a list such as json:FILE,text.
func writeReports(c *command, formats effects.Word) {
	for format := range strings.SplitSeq(formats.Text, ",") {
		if _, file, _ := strings.Cut(format, ":"); !wordlist.Among(file, "stdout stderr") {
			c.Apply(effects.Word{Text: file}, tag.Edit)
		}
	}
}

// noArgumentFiles allows no @FILE, which holds further options.
func noArgumentFiles(c *command) {
	for _, word := range c.Positional {
		if strings.HasPrefix(word.Text, "@") {
			c.Apply(word, tag.Data)
			c.WithdrawPresets()
		}
	}
}

// coverageRun covers coverage run, which without -m takes any word for a file of Python.
func coverageRun(c *command) {
	launchInPython(c)
	if !c.Has("--module") && !isCheckScript(c.Positional) {
		c.WithdrawPresets()
	}
}

// ruffCheck covers --config fix=true, which is --fix.
func ruffCheck(c *command) {
	for _, setting := range c.Values("--config") {
		if strings.Contains(setting.Text, "fix") && strings.Contains(setting.Text, "=") {
			c.Tags |= tag.InPlace
			c.Reapply()
		}
	}
	pythonFiles(c)
}

// testEnvironments allows any environment of tox or nox whose name is not risky: most are named like py312.
func testEnvironments(c *command) {
	for _, name := range c.Values("-e") {
		if !isRoutine(name.Plus("-test")) {
			c.WithdrawPresets()
		}
	}
}
