package catalog

import (
	"path"
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/effects"
	"permhook/internal/programs/tag"
	"permhook/internal/programs/trait"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

const (
	goBuildOptions = `-C=:dir -a -n -v -x -p= -race -msan -asan -cover -covermode= -coverpkg= -tags= -trimpath -mod=
		-modfile=:list -buildvcs=? -buildmode= -ldflags= -gcflags= -asmflags=:no-preset -overlay=:no-preset -toolexec=:shell
		-exec=:shell -compiler=:no-preset -pgo= -work -json=? `
	goFormatOptions = "-w:inplace -l -d -s -e -r= -local= -extra -cpuprofile=:edit"
)

// goPrograms are the tools of Go.
var goPrograms = []program{
	{Names: "go", Traits: trait.OneDash | trait.DevHelp, Options: "-C=:dir:harmless", Subs: []program{
		{Names: "version", Options: "-m -v", Operands: "list...", Preset: effects.Dev, Traits: trait.Inspects},
		{
			Names: "env", Options: "-json -changed -w:no-preset -u:no-preset", Operands: "text...", Preset: effects.Dev,
			Traits: trait.Inspects,
		},
		{Names: "help", Operands: "text...", Preset: effects.ReadOnly},
		{
			Names: "doc", Options: "-C=:dir -all -c -cmd -short -src -u", Operands: "text...", Preset: effects.Dev,
			Traits: trait.Inspects, Hook: goBuild,
		},
		{
			Names: "list", Options: goBuildOptions + "-f= -m -u -e -deps -test -versions -find", Operands: "list...",
			Preset: effects.Dev, Hook: goBuild,
		},
		{Names: "build", Options: goBuildOptions + "-o=:edit", Operands: "list...", Preset: effects.Dev, Hook: goBuild},
		{
			Names: "vet", Operands: "list...", Preset: effects.Dev, Hook: goBuild,
			Options: goBuildOptions + `-vettool=:program -assign -atomic -bools -composites -copylocks -errorsas
				-httpresponse -loopclosure -lostcancel -nilfunc -printf -shift -stdmethods -structtag -tests -unreachable
				-unsafeptr -unusedresult`,
		},
		{
			Names: "generate", Options: goBuildOptions + "-run= -skip=", Operands: "list...", Preset: effects.Dev,
			Hook: goBuild,
		},
		{
			Names: "run", Options: goBuildOptions, Operands: "list may...", Preset: effects.Dev,
			Traits: trait.InOrder | trait.NamesTask, Hook: goRun, HookRisks: risk.GuessDestroy,
		},
		{
			Names: "test", Operands: "list...", Preset: effects.Dev, Traits: trait.AnySwitch, Hook: goBuild,
			Options: goBuildOptions + `-o=:edit -c -run= -skip= -bench= -benchtime= -benchmem -count= -cpu= -failfast
				-fuzz= -fuzztime= -list= -parallel= -short -shuffle= -timeout= -vet= -outputdir=:list:no-preset
				-coverprofile,-test.coverprofile=:edit -cpuprofile,-test.cpuprofile=:edit
				-memprofile,-test.memprofile=:edit -blockprofile,-test.blockprofile=:edit
				-mutexprofile,-test.mutexprofile=:edit -trace,-test.trace=:edit -gccgoflags=:no-preset
				-test.testlogfile,-debug-trace,-debug-actiongraph,-debug-runtime-trace=:edit
				-pkgdir,-test.gocoverdir,-test.fuzzcachedir,-test.outputdir=:edit:below -fullpath -fuzzminimizetime= -args
				-update -test.v -test.short -test.run= -test.timeout= -testify.m= -ginkgo.v -ginkgo.focus=
				-ginkgo.label-filter=`,
		},
		{Names: "fmt", Options: "-n:dry -x", Operands: "text...", Preset: effects.Dev, Hook: goFormat},
		{Names: "fix", Options: goBuildOptions, Operands: "text...", Hook: goFormat},
		{Names: "clean", Options: "-testcache -cache -modcache:no-preset -n -x", Preset: effects.Dev},
		{Names: "mod", Subs: []program{
			{Names: "tidy", Options: "-v -e -x -diff:dry -go= -compat=", Preset: effects.Dev, Hook: goModule},
			{Names: "download", Options: "-x -json", Preset: effects.Dev},
			{Names: "verify", Preset: effects.Dev},
			{Names: "vendor", Options: "-v -e", Preset: effects.Dev, Hook: goVendor},
			{Names: "graph", Preset: effects.Dev},
			{Names: "why", Options: "-m -vendor", Operands: "text...", Preset: effects.Dev},
			{Names: "edit", Operands: "text...", Hook: goModule},
			{Names: "init", Operands: "text", Hook: goModule},
		}},
		{Names: "get", Operands: "text...", Hook: goModule},
		{Names: "install", Options: goBuildOptions, Operands: "text..."},
		{
			Names: "tool", Operands: "command:launched", Traits: trait.InOrder | trait.NamesTask,
			Subs: []program{{Names: "cover", Options: "-func=:read -html=:read -o=:edit -mode=", Preset: effects.Dev}},
		},
	}, More: &more{SetsUpShell: "env", Login: &netrcLogin, Needs: goNeeds}},
	{
		Names: "gofmt", Options: goFormatOptions, Operands: formatted, Preset: effects.Dev,
		Traits: trait.OneDash | trait.InOrder | trait.Inspects, Hook: goFiles,
	},
	{
		Names: "gofumpt goimports", Options: goFormatOptions, Operands: formatted, Preset: effects.Dev,
		Traits: trait.OneDash | trait.InOrder, Hook: goFiles,
	},
	{
		Names: "golangci-lint", Traits: trait.WholeNames | trait.SharesOptions,
		Options: "-v,--verbose --color= -c,--config=:read --version:alone",
		Subs: []program{
			{
				Names: "run",
				Options: `--fix:inplace -E,--enable= -D,--disable= --enable-only= --timeout= --build-tags=
					--new-from-rev= --max-issues-per-linter= --max-same-issues= -j,--concurrency= --out-format=
					--output.text.path=:no-preset --output.json.path=:no-preset --output.html.path=:no-preset
					--output.sarif.path=:no-preset --output.tab.path=:no-preset --output.checkstyle.path=:no-preset
					--output.junit-xml.path=:no-preset --cpu-profile-path=:edit --mem-profile-path=:edit
					--trace-path=:edit --output.code-climate.path=:no-preset --output.teamcity.path=:no-preset
					-n,--new --new-from-merge-base= --new-from-patch=:read --whole-files --no-config --default=
					--disable-all --enable-all --fast --fast-only --tests --show-stats --uniq-by-line --path-mode=
					--modules-download-mode= --allow-parallel-runners --allow-serial-runners`,
				Operands: "text...", Preset: effects.Dev, Traits: trait.AnySwitch, Hook: goFormat,
			},
			{Names: "fmt", Options: "-d,--diff:dry -E,--enable=", Operands: "text...", Preset: effects.Dev, Hook: goFormat},
			{Names: "linters", Preset: effects.Dev},
			{Names: "version", Options: "--debug --short --json --format=", Preset: effects.ReadOnly},
			{Names: "help", Operands: "text...", Preset: effects.ReadOnly},
			{
				Names: "cache",
				Subs:  []program{{Names: "status", Preset: effects.ReadOnly}, {Names: "clean", Preset: effects.Dev}},
			},
			{Names: "config", Subs: []program{{Names: "verify", Preset: effects.Dev}, {Names: "path", Preset: effects.Dev}}},
		},
	},
	{
		Names: "staticcheck govulncheck", Options: "-checks= -f= -tags= -tests -show= -format=", Operands: "list...",
		Preset: effects.Dev, Traits: trait.OneDash,
	},
}

// goBuild allows no flag that makes the toolchain run another program, and no package from elsewhere.
func goBuild(c *command) {
	for _, flags := range c.Values("-ldflags -gcflags") {
		for flag := range strings.FieldsSeq(flags.Text) {
			flag = strings.Trim(strings.TrimPrefix(flag, "all="), `'"`)
			harmless := wordlist.Among(flag, "-s -w -X -N -l -m -m=2 -e") || strings.HasPrefix(flag, "-X=")
			if wordlist.HasPrefix(flag, "- @ "+effects.Hole) && !harmless {
				c.WithdrawPresets()
			}
		}
	}
	for _, word := range c.Positional {
		if strings.Contains(word.Text, "@") && c.Entry().Names != "run" {
			c.WithdrawPresets()
		}
	}
}

// goRun allows only a package named by its path.
func goRun(c *command) {
	goBuild(c)
	if len(c.Positional) == 0 {
		return
	}
	target := c.Positional[0].Text
	if strings.ContainsAny(target, "@"+effects.Hole) || !isGoPath(target) {
		c.WithdrawPresets()
	}
	// A project's own package may have any name, such as migrate, and is not the program of that name. But the guard
	// must see permhook when it is run from its source.
	if !isGoPath(target) && !strings.HasPrefix(target, effects.Hole) || goProgram(target) == "permhook" {
		c.Start(renamed(c.Positional, goProgram), effects.Launched)
	} else if c.OperandsSayDestroy(len(c.Positional) - 1) {
		c.Risks.Add(risk.GuessDestroy)
	}
}

// isGoPath reports whether a package is named by its place on disk, and not by an import path.
func isGoPath(name string) bool {
	return wordlist.HasPrefix(name, ". /") || strings.HasSuffix(name, ".go")
}

// goProgram returns the name of the program that an import path builds: "tool" for example.com/tool/v2@latest.
func goProgram(importPath string) string {
	importPath, _, _ = strings.Cut(importPath, "@")
	if version, found := strings.CutPrefix(path.Base(importPath), "v"); found && ascii.IsNumber(version) {
		importPath = path.Dir(importPath)
	}
	return path.Base(importPath)
}

// goFormat covers a tool that rewrites the Go files of some packages.
func goFormat(c *command) {
	rewrites := !c.Dry() && (c.Entry().Names != "run" || c.Tags.Has(tag.InPlace))
	for _, formats := range c.Values("--out-format") {
		writeReports(c, formats)
	}
	packages := c.Positional
	if len(packages) == 0 {
		packages = []effects.Word{{Text: "."}}
	}
	for _, word := range packages {
		word.Text = strings.TrimSuffix(word.Text, "...")
		if word.Known() && !isGoPath(word.Text) {
			word.Text = "." // an import path
		}
		if rewrites {
			c.Add(effects.NamedFile{
				Path: word, Access: effects.Edit, Purpose: effects.Format, Tree: true, Include: []string{"*.go"},
			})
		} else {
			c.Apply(word, tag.List)
		}
	}
}

func goVendor(c *command) { c.Apply(effects.Word{Text: "vendor"}, tag.Edit|tag.Tree) }

func goModule(c *command) {
	if !c.Dry() {
		c.Apply(effects.Word{Text: "go.mod"}, tag.Edit)
		c.Apply(effects.Word{Text: "go.sum"}, tag.Edit)
	}
}
