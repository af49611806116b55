package catalog

import (
	"path"
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/effects"
	"permhook/internal/wordlist"
)

const (
	goBuildOptions = `-C=:dir -a -n -v -x -p= -race -msan -asan -cover -covermode= -coverpkg= -tags= -trimpath -mod=
		-modfile=:list -buildvcs=? -buildmode= -ldflags= -gcflags= -asmflags=:no -overlay=:no -toolexec=:shell
		-exec=:shell -compiler=:no -pgo= -work -json=? `
	goFormatOptions = "-w:inplace -l -d -s -e -r= -local= -extra -cpuprofile=:edit"
)

// goPrograms are the tools of Go.
var goPrograms = []program{
	{names: "go", traits: oneDash | devHelp, options: "-C=:dir:harmless", subs: []program{
		{names: "version", options: "-m -v", operands: "list...", preset: effects.Dev, traits: inspects},
		{names: "env", options: "-json -changed -w:no -u:no", operands: "text...", preset: effects.Dev, traits: inspects},
		{names: "help", operands: "text...", preset: effects.ReadOnly},
		{
			names: "doc", options: "-C=:dir -all -c -cmd -short -src -u", operands: "text...", preset: effects.Dev,
			traits: inspects, hook: goBuild,
		},
		{
			names: "list", options: goBuildOptions + "-f= -m -u -e -deps -test -versions -find", operands: "list...",
			preset: effects.Dev, hook: goBuild,
		},
		{names: "build", options: goBuildOptions + "-o=:edit", operands: "list...", preset: effects.Dev, hook: goBuild},
		{
			names: "vet", operands: "list...", preset: effects.Dev, hook: goBuild,
			options: goBuildOptions + `-vettool=:program -assign -atomic -bools -composites -copylocks -errorsas
				-httpresponse -loopclosure -lostcancel -nilfunc -printf -shift -stdmethods -structtag -tests -unreachable
				-unsafeptr -unusedresult`,
		},
		{names: "generate", options: goBuildOptions + "-run= -skip=", operands: "list...", preset: effects.Dev, hook: goBuild},
		{
			names: "run", options: goBuildOptions, operands: "list may...", preset: effects.Dev, traits: inOrder | namesTask,
			hook: goRun,
		},
		{
			names: "test", operands: "list...", preset: effects.Dev, traits: anyOption, hook: goBuild,
			options: goBuildOptions + `-o=:edit -c -run= -skip= -bench= -benchtime= -benchmem -count= -cpu= -failfast
				-fuzz= -fuzztime= -list= -parallel= -short -shuffle= -timeout= -vet= -outputdir=:list:no
				-coverprofile,-test.coverprofile=:edit -cpuprofile,-test.cpuprofile=:edit
				-memprofile,-test.memprofile=:edit -blockprofile,-test.blockprofile=:edit
				-mutexprofile,-test.mutexprofile=:edit -trace,-test.trace=:edit -gccgoflags=:no
				-test.testlogfile,-debug-trace,-debug-actiongraph,-debug-runtime-trace=:edit
				-pkgdir,-test.gocoverdir,-test.fuzzcachedir,-test.outputdir=:edit:below`,
		},
		{names: "fmt", options: "-n:dry -x", operands: "text...", preset: effects.Dev, hook: goFormat},
		{names: "fix", options: goBuildOptions, operands: "text...", hook: goFormat},
		{names: "clean", options: "-testcache -cache -modcache:no -n -x", preset: effects.Dev},
		{names: "mod", subs: []program{
			{names: "tidy", options: "-v -e -x -diff:dry -go= -compat=", preset: effects.Dev, hook: goModule},
			{names: "download", options: "-x -json", preset: effects.Dev},
			{names: "verify", preset: effects.Dev},
			{names: "vendor", options: "-v -e", preset: effects.Dev, hook: goVendor},
			{names: "graph", preset: effects.Dev},
			{names: "why", options: "-m -vendor", operands: "text...", preset: effects.Dev},
			{names: "edit", operands: "text...", hook: goModule},
			{names: "init", operands: "text", hook: goModule},
		}},
		{names: "get", operands: "text...", hook: goModule},
		{names: "install", options: goBuildOptions, operands: "text..."},
		{
			names: "tool", operands: "command:launched", traits: inOrder | namesTask,
			subs: []program{{names: "cover", options: "-func=:read -html=:read -o=:edit -mode=", preset: effects.Dev}},
		},
	}},
	{
		names: "gofmt", options: goFormatOptions, operands: formatted, preset: effects.Dev,
		traits: oneDash | inOrder | inspects, hook: goFiles,
	},
	{
		names: "gofumpt goimports", options: goFormatOptions, operands: formatted, preset: effects.Dev,
		traits: oneDash | inOrder, hook: goFiles,
	},
	{
		names: "golangci-lint", traits: wholeNames | sharesOptions,
		options: "-v,--verbose --color= -c,--config=:read --version:alone",
		subs: []program{
			{
				names: "run", operands: "text...", preset: effects.Dev, traits: anyOption, hook: goFormat,
				options: `--fix:inplace -E,--enable= -D,--disable= --enable-only= --timeout= --build-tags= --new-from-rev=
					--max-issues-per-linter= --max-same-issues= -j,--concurrency= --out-format= --output.text.path=:no
					--output.json.path=:no --output.html.path=:no --output.sarif.path=:no --output.tab.path=:no
					--output.checkstyle.path=:no --output.junit-xml.path=:no --cpu-profile-path=:edit --mem-profile-path=:edit
					--trace-path=:edit --output.code-climate.path=:no --output.teamcity.path=:no`,
			},
			{names: "fmt", options: "-d,--diff:dry -E,--enable=", operands: "text...", preset: effects.Dev, hook: goFormat},
			{names: "linters", preset: effects.Dev},
			{names: "version", options: "--debug --short --json --format=", preset: effects.ReadOnly},
			{names: "help", operands: "text...", preset: effects.ReadOnly},
			{names: "cache", subs: []program{{names: "status", preset: effects.ReadOnly}, {names: "clean", preset: effects.Dev}}},
			{names: "config", subs: []program{{names: "verify", preset: effects.Dev}, {names: "path", preset: effects.Dev}}},
		},
	},
	{
		names: "staticcheck govulncheck", options: "-checks= -f= -tags= -tests -show= -format=", operands: "list...",
		preset: effects.Dev, traits: oneDash,
	},
}

// goBuild vouches for no flag that makes the toolchain run another program, nor for a package from elsewhere.
func goBuild(c *command) {
	for _, flags := range c.values("-ldflags -gcflags") {
		for flag := range strings.FieldsSeq(flags.Text) {
			flag = strings.Trim(strings.TrimPrefix(flag, "all="), `'"`)
			harmless := wordlist.Among(flag, "-s -w -X -N -l -m -m=2 -e") || strings.HasPrefix(flag, "-X=")
			if wordlist.HasPrefix(flag, "- @ "+effects.Hole) && !harmless {
				c.veto()
			}
		}
	}
	for _, word := range c.operands {
		if strings.Contains(word.Text, "@") && c.entry().names != "run" {
			c.veto()
		}
	}
}

// goRun vouches only for a package named by its path.
func goRun(c *command) {
	goBuild(c)
	if len(c.operands) == 0 {
		return
	}
	target := c.operands[0].Text
	if strings.ContainsAny(target, "@"+effects.Hole) || !isGoPath(target) {
		c.veto()
	}
	// A project's own package may have any name, such as migrate, and is not the program of that name. But the guard
	// must see permhook when it is run from its source.
	if !isGoPath(target) && !strings.HasPrefix(target, effects.Hole) || goProgram(target) == "permhook" {
		c.start(renamed(c.operands, goProgram), effects.Launched)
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
	rewrites := !c.dry() && (c.entry().names != "run" || c.tags.has(tagInPlace))
	for _, formats := range c.values("--out-format") {
		c.writeReports(formats)
	}
	packages := c.operands
	if len(packages) == 0 {
		packages = []effects.Word{{Text: "."}}
	}
	for _, word := range packages {
		word.Text = strings.TrimSuffix(word.Text, "...")
		if word.Known() && !isGoPath(word.Text) {
			word.Text = "." // an import path
		}
		if rewrites {
			c.add(effects.NamedFile{Path: word, Access: effects.Edit, Purpose: effects.Format, Tree: true, Include: []string{"*.go"}})
		} else {
			c.apply(word, tagList)
		}
	}
}

func goVendor(c *command) { c.apply(effects.Word{Text: "vendor"}, tagEdit|tagTree) }

func goModule(c *command) {
	if !c.dry() {
		c.apply(effects.Word{Text: "go.mod"}, tagEdit)
		c.apply(effects.Word{Text: "go.sum"}, tagEdit)
	}
}
