package catalog

import (
	"slices"

	"permhook/internal/effects"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

// rustPrograms are the tools of Rust.
var rustPrograms = []program{
	{
		// Not even --version is read-only: a project's rust-toolchain.toml may name the program that runs.
		names: "cargo", preset: effects.Dev, traits: wholeNames | sharesOptions | takesToolchain | devHelp, hook: cargo,
		options: `-q,--quiet:harmless -v,--verbose:harmless --color=:harmless --locked --offline --frozen --config=:no
			-Z=:no -C=:dir:no --manifest-path=:list -V,--version --list`,
		subs: []program{
			{names: "build b", options: cargoOptions, preset: effects.Dev},
			{names: "check c", options: cargoOptions, preset: effects.Dev},
			{names: "test t", options: cargoOptions + "--doc --no-run --no-fail-fast", operands: "text...", preset: effects.Dev},
			{names: "bench", options: cargoOptions + "--no-run --no-fail-fast", operands: "text...", preset: effects.Dev},
			{names: "run r", options: cargoOptions, operands: "may...", preset: effects.Dev},
			{names: "doc d", options: cargoOptions + "--no-deps --document-private-items", preset: effects.Dev},
			{
				names: "clippy", options: cargoOptions + "--no-deps --fix:inplace --allow-dirty --allow-staged",
				operands: "text...", preset: effects.Dev,
			},
			{names: "fmt", options: "--all -p,--package= --check:dry", operands: "text...", preset: effects.Dev},
			{names: "fix", options: cargoOptions + "--allow-dirty --allow-staged --edition-idioms", preset: effects.Dev},
			{names: "nextest", subs: []program{
				{names: "run r", options: cargoOptions + nextestOptions, operands: "text...", preset: effects.Dev},
				{names: "list", options: cargoOptions + nextestOptions, operands: "text...", preset: effects.Dev},
			}},
			{
				names: "tree", preset: effects.Dev,
				options: cargoOptions + `-i,--invert= -d,--duplicates -e,--edges= --depth= --prune= --prefix= --no-dedupe
					--charset= -f,--format=`,
			},
			{names: "metadata", options: cargoOptions + "--format-version= --no-deps --filter-platform=", preset: effects.Dev},
			{names: "clean", options: "-p,--package= --workspace -r,--release --profile= --doc -n,--dry-run", preset: effects.Dev},
			{names: "fetch", options: "--target=", preset: effects.Dev},
			{names: "package", options: cargoOptions + "-l,--list --no-verify --allow-dirty", preset: effects.Dev},
			{names: "locate-project", options: "--workspace --message-format=", preset: effects.Dev},
			{names: "pkgid", options: "-p,--package=", operands: "text", preset: effects.Dev},
			{names: "version", preset: effects.Dev},
			{names: "search", options: "--limit=", operands: "text...", preset: effects.Dev},
			{names: "info", operands: "text", preset: effects.Dev, hook: onlyPackageNames},
			{names: "audit", options: "--json -D,--deny= --ignore= -n,--no-fetch", preset: effects.Dev},
			{names: "deny", subs: []program{{names: "check", options: "-s,--show-stats", operands: "text...", preset: effects.Dev}}},
			{names: "machete", options: "--with-metadata", preset: effects.Dev},
			{names: "udeps", options: cargoOptions, preset: effects.Dev},
			{names: "outdated", options: "-w,--workspace -R,--root-deps-only -d,--depth= -p,--packages=", preset: effects.Dev},
			{names: "expand", options: cargoOptions, operands: "text", preset: effects.Dev},
			{
				names: "llvm-cov", preset: effects.Dev,
				options: cargoOptions + "--summary-only --text --json --lcov --html --no-report --output-path=:edit",
			},
			{names: "miri", subs: []program{{names: "test", options: cargoOptions, operands: "text...", preset: effects.Dev}}},
			{names: "remove rm", operands: "text..."},
			{
				names: "publish", risks: risk.Publish,
				options: cargoOptions + "-n,--dry-run:rehearses --index= --registry= --token= --no-verify --allow-dirty",
			},
			{names: "yank", options: "--version,--vers= --undo", operands: "text", risks: risk.Publish},
		},
	},
	{
		names: "rustfmt", options: "--check:dry --edition= --config= --config-path=:list",
		operands: "read:edit:format...", preset: effects.Dev, hook: rustFormatter,
	},
	{
		names: "rustc", options: "-o=:edit --out-dir=:edit:below -V,--version -v,--verbose --explain=",
		operands: "may...", hook: rustc,
	},
	{names: "rustup", traits: wholeNames | devHelp, subs: rustupCommands},
}

const cargoOptions = `-p,--package= --workspace --all --exclude= --lib --bins --bin= --examples --example= --tests
	--test= --benches --bench= --all-targets -F,--features= --all-features --no-default-features -r,--release --profile=
	--target= --target-dir=:edit:below -j,--jobs= --message-format= --keep-going --timings=?
	--ignore-rust-version --future-incompat-report `

const nextestOptions = `-E,--filterset,--filter-expr= -P= --cargo-profile= --test-threads= --retries= --no-fail-fast
	--fail-fast --no-capture,--nocapture --run-ignored= --status-level= --final-status-level= --failure-output=
	--success-output= --no-tests= --partition= --hide-progress-bar`

// rustupCommands are not read-only: each may first install the toolchain that the project names.
var rustupCommands = []program{
	{names: "run", options: "--install", operands: "text command:launched", traits: launcher},
	{names: "show", options: "-v,--verbose", operands: "text", preset: effects.Dev},
	{names: "which", operands: "text", preset: effects.Dev},
	{names: "toolchain", subs: rustupLists},
	{names: "target", subs: rustupLists},
	{names: "component", subs: rustupLists},
}

var rustupLists = []program{{names: "list", options: "--installed -v,--verbose", preset: effects.Dev}}

// cargo records the sources that its subcommands rewrite.
func cargo(c *command) {
	if c.entry() == &unlistedProgram && c.subAt < len(c.args) && wordlist.Among(c.args[c.subAt].Text, "sqlx prisma") {
		c.start(c.args[c.subAt:], effects.Launched) // a program of its own, which is also installed as a subcommand
	}
	formats := c.entry().names == "fmt" && !c.dry() && !slices.Contains(c.operands, effects.Word{Text: "--check"})
	if formats || c.entry().names == "fix" || c.tags.has(tagInPlace) {
		c.add(effects.NamedFile{Path: effects.Word{Text: "."}, Access: effects.Edit, Purpose: effects.Format, Tree: true, Include: []string{"*.rs"}})
	}
	if c.entry().names == "clippy" && slices.ContainsFunc(c.operands, mayNameLinker) {
		c.veto()
	}
}

// mayNameLinker reports whether a word that clippy hands to the compiler could do more than set a lint's level.
func mayNameLinker(w effects.Word) bool {
	setsLevel := wordlist.HasPrefix(w.Text, "-A -D -F -W --allow --deny --warn --no-deps")
	return !w.Known() || wordlist.HasPrefix(w.Text, "- @") && !setsLevel
}

func rustc(c *command) {
	if len(c.operands) == 0 && c.has("--version --explain") && c.hasOnly("--version --explain --verbose") {
		c.preset = effects.Dev
	}
}
