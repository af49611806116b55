package catalog

import (
	"strings"

	"permhook/internal/effects"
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
		names: "pytest py.test", operands: "list...", preset: effects.Dev, traits: pythonTool | anyOption | wholeNames,
		hook: pytest,
		options: `-k= -m= -n= -p= -r= -W= -o,--override-ini= -c,--config-file=:list --tb= --maxfail= --durations=
			--deselect= --ignore= --ignore-glob= --timeout= --rootdir=:list --cov=? --cov-report=
			--junitxml,--junit-xml=:edit --log-file=:edit --html,--report-log,--json-report-file=:edit --debug=?:no
			--basetemp=:edit:tree:no --pastebin=:no --pdbcls=:no --pdb:no --trace:no --tx=:no -x,--exitfirst
			-v,--verbose -q,--quiet -s`,
	},
	{
		names: "unittest", options: "-k= -s,--start-directory=:list -p,--pattern= -t=:list", operands: "list...",
		preset: effects.Dev, traits: pythonTool | anyOption,
	},
	{names: "py_compile compileall", options: "-q -f", operands: "list...", preset: effects.Dev, traits: pythonTool},
	{
		names: "json.tool", operands: "read out", preset: effects.Dev, traits: pythonTool,
		options: "--sort-keys --no-ensure-ascii --json-lines --indent= --tab --compact",
	},
	{
		names: "mypy pyright basedpyright pylint flake8", operands: "list...", preset: effects.Dev,
		traits: pythonTool | anyOption,
		hook:   pythonLinter,
		options: `--config-file,--config,--rcfile=:list --output-file,--output,--junit-xml=:edit --install-types:no
			--init-hook=:python:no --evaluation=:python:no --python-executable,--pythonpath=:no --select= --ignore=
			--disable= --exclude= --max-line-length= -f,--output-format= --cache-dir=:edit:below
			--html-report,--txt-report,--xml-report,--linecount-report,--any-exprs-report=:edit:below
			--cobertura-xml-report,--lineprecision-report,--linecoverage-report=:edit:below
			--import-graph,--ext-import-graph,--int-import-graph=:edit`,
	},
	{
		names: "ty", traits: pythonTool | wholeNames,
		subs: []program{{names: "check", options: "--output-format=", operands: "list...", preset: effects.Dev}},
	},
	{
		names: "tox", options: toxOptions + "-l,--listenvs -a,--listenvs-all", preset: effects.Dev, traits: pythonTool,
		hook: testEnvironments,
		subs: []program{
			{names: "run r", options: toxOptions, preset: effects.Dev},
			{names: "run-parallel p", options: toxOptions, preset: effects.Dev},
			{names: "list l", options: "-d --no-desc -q,--quiet", preset: effects.Dev},
		},
	},
	{
		names: "nox", preset: effects.Dev, traits: pythonTool, hook: testEnvironments,
		options: `-e,-s,--session,--sessions= -l,--list,--list-sessions -r,--reuse-existing-virtualenvs -R --no-install
			-x,--stop-on-first-error -v,--verbose`,
	},
	{
		names: "pyflakes pycodestyle pydocstyle vulture deptry", operands: "list...", preset: effects.Dev, traits: pythonTool,
		options: "--select= --ignore= --exclude= --max-line-length= --min-confidence= --statistics --count -v,--verbose",
	},
	{
		names: "bandit", operands: "list...", preset: effects.Dev, traits: pythonTool,
		options: `-r,--recursive -c,--configfile=:list -l,--level -i,--confidence -f,--format= -o,--output=:edit -q,--quiet
			-s,--skip= -t,--tests= -x,--exclude= --severity-level= --confidence-level=`,
	},
	{
		names: "pyrefly", traits: pythonTool | wholeNames,
		subs: []program{{names: "check", options: "--output-format=", operands: "list...", preset: effects.Dev}},
	},
	{
		names: "mkdocs", traits: pythonTool | wholeNames,
		subs: []program{
			{names: "build", options: "-s,--strict -q,--quiet -v,--verbose -c,--clean", preset: effects.Dev},
			{names: "gh-deploy", risks: risk.Publish},
		},
	},
	{
		names: "coverage", traits: pythonTool,
		subs: []program{
			{
				names: "report", operands: "list...", preset: effects.Dev,
				options: coverageOptions + "-m,--show-missing --sort= --format= --precision=",
			},
			{names: "html", options: coverageOptions + "-d,--directory=:edit:below", operands: "list...", preset: effects.Dev},
			{names: "xml", options: coverageOptions + "-o=:out", operands: "list...", preset: effects.Dev},
			{names: "json", options: coverageOptions + "-o=:out --pretty-print", operands: "list...", preset: effects.Dev},
			{names: "combine", options: "-a,--append --keep -q,--quiet", preset: effects.Dev},
			{names: "erase", preset: effects.Dev},
			{
				names: "run", options: "-m,--module -a,--append -p --branch --source= --include= --omit= --rcfile=:list",
				operands: "text...", preset: effects.Dev, traits: launcher | namesTask, hook: coverageRun,
			},
		},
	},
	{
		names: "black", operands: "read:edit:tree:format...", preset: effects.Dev, traits: pythonTool | wholeNames,
		hook: pythonFiles,
		options: `--check:dry --diff:dry -l,--line-length= -t,--target-version= -S,--skip-string-normalization -q,--quiet
			-C,--skip-magic-trailing-comma -v,--verbose --color --fast --preview --config=:read --exclude=
			--extend-exclude= --include=:no -c,--code= --version:alone`,
	},
	{
		names: "isort", operands: "read:edit:tree:format...", preset: effects.Dev, traits: pythonTool, hook: pythonFiles,
		options: "-c,--check-only,--check:dry --diff:dry --profile= -l,--line-length= -s,--skip= -q,--quiet",
	},
	{
		names: "autopep8 yapf", options: "-i,--in-place:inplace -r,--recursive:recursive -d,--diff -a",
		operands: "read:format...", preset: effects.Dev, traits: pythonTool, hook: pythonFiles,
	},
	{
		names: "ruff", traits: pythonTool | wholeNames | sharesOptions,
		options: `-q,--quiet:harmless -s,--silent -v,--verbose --config=:may --isolated -n,--no-cache --preview --exclude=
			--extend-exclude= --line-length= --target-version= --force-exclude --respect-gitignore --color= --output-format=
			--no-preview -V,--version:alone`,
		subs: []program{
			{
				names: "check", operands: formatted, preset: effects.Dev, traits: hereIfBare, hook: ruffCheck,
				options: `--fix:inplace --fix-only:inplace --add-noqa:inplace --unsafe-fixes --no-fix --diff --show-fixes
					--select= --ignore= --extend-select= -o,--output-file=:edit --statistics -e,--exit-zero --ignore-noqa
					--per-file-ignores= --extend-per-file-ignores= --fixable= --unfixable= --extend-fixable= --show-files
					--show-settings --exit-non-zero-on-fix --no-unsafe-fixes --extend-ignore=`,
			},
			{
				names: "format", options: "--check:dry --diff:dry", operands: "read:edit:tree:format...", preset: effects.Dev,
				traits: hereIfBare, hook: pythonFiles,
			},
			{names: "rule", options: "--all", operands: "text", preset: effects.ReadOnly},
			{names: "config", operands: "text", preset: effects.ReadOnly},
			{names: "linter", preset: effects.ReadOnly},
			{names: "version", preset: effects.ReadOnly},
		},
	},
}

// pytest vouches for no setting that could carry further options or name a file to write.
func pytest(c *command) {
	const harmless = "log_cli log_cli_level log_level asyncio_mode console_output_style xfail_strict timeout junit_family"
	for _, setting := range c.values("--override-ini") {
		name, value, _ := strings.Cut(setting.Text, "=")
		if !wordlist.Among(name, harmless) && (value != "" || !setting.Known()) {
			c.veto()
		}
	}
	for _, report := range c.values("--cov-report") {
		if kind, file, _ := strings.Cut(report.Text, ":"); !strings.HasPrefix(kind, "term") {
			c.apply(effects.Word{Text: file}, tagEdit)
		}
	}
	c.noArgumentFiles()
}

// pythonLinter records the reports of pylint -f json:FILE,text.
func pythonLinter(c *command) {
	for _, formats := range c.values("--output-format") {
		c.writeReports(formats)
	}
	c.noArgumentFiles()
}

// writeReports records the files in a list such as json:FILE,text.
func (c *command) writeReports(formats effects.Word) {
	for format := range strings.SplitSeq(formats.Text, ",") {
		if _, file, _ := strings.Cut(format, ":"); !wordlist.Among(file, "stdout stderr") {
			c.apply(effects.Word{Text: file}, tagEdit)
		}
	}
}

// noArgumentFiles vouches for no @FILE, which holds further options.
func (c *command) noArgumentFiles() {
	for _, word := range c.operands {
		if strings.HasPrefix(word.Text, "@") {
			c.apply(word, tagData)
			c.veto()
		}
	}
}

// coverageRun covers coverage run, which without -m takes any word for a file of Python.
func coverageRun(c *command) {
	launchInPython(c)
	if !c.has("--module") && !isCheckScript(c.operands) {
		c.veto()
	}
}

// ruffCheck covers --config fix=true, which is --fix.
func ruffCheck(c *command) {
	for _, setting := range c.values("--config") {
		if strings.Contains(setting.Text, "fix") && strings.Contains(setting.Text, "=") {
			c.tags |= tagInPlace
			c.reapply()
		}
	}
	pythonFiles(c)
}

// testEnvironments vouches for any environment of tox or nox whose name is not weighty: most are named like py312.
func testEnvironments(c *command) {
	for _, name := range c.values("-e") {
		if !isRoutine(name.Plus("-test")) {
			c.veto()
		}
	}
}
