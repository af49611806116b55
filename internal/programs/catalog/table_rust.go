package catalog

import (
	"slices"

	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/programs/tag"
	"permhook/internal/programs/trait"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

// rustPrograms are the tools of Rust.
var rustPrograms = []program{
	{
		// Not even --version is read-only: a project's rust-toolchain.toml may name the program that runs.
		Names: "cargo", Preset: effects.Dev,
		Traits: trait.WholeNames | trait.SharesOptions | trait.TakesToolchain | trait.DevHelp, Hook: cargo,
		More: &more{Login: &cargoLogin, Needs: cargoNeeds},
		Options: `-q,--quiet:harmless -v,--verbose:harmless --color=:harmless --locked --offline --frozen --config=:no-preset
			-Z=:no-preset -C=:dir:no-preset --manifest-path=:list -V,--version --list`,
		Subs: []program{
			{Names: "build b", Options: cargoOptions, Preset: effects.Dev},
			{Names: "check c", Options: cargoOptions, Preset: effects.Dev},
			{Names: "test t", Options: cargoOptions + "--doc --no-run --no-fail-fast", Operands: "text...", Preset: effects.Dev},
			{Names: "bench", Options: cargoOptions + "--no-run --no-fail-fast", Operands: "text...", Preset: effects.Dev},
			{
				Names: "run r", Options: cargoOptions, Operands: "may...", Preset: effects.Dev, Hook: cargoRun,
				HookRisks: risk.GuessDestroy,
			},
			{Names: "doc d", Options: cargoOptions + "--no-deps --document-private-items", Preset: effects.Dev},
			{
				Names: "clippy", Options: cargoOptions + "--no-deps --fix:inplace --allow-dirty --allow-staged",
				Operands: "text...", Preset: effects.Dev,
			},
			{Names: "fmt", Options: "--all -p,--package= --check:dry", Operands: "text...", Preset: effects.Dev},
			{Names: "fix", Options: cargoOptions + "--allow-dirty --allow-staged --edition-idioms", Preset: effects.Dev},
			{Names: "nextest", Subs: []program{
				{Names: "run r", Options: cargoOptions + nextestOptions, Operands: "text...", Preset: effects.Dev},
				{Names: "list", Options: cargoOptions + nextestOptions, Operands: "text...", Preset: effects.Dev},
			}},
			{
				Names: "tree", Preset: effects.Dev,
				Options: cargoOptions + `-i,--invert= -d,--duplicates -e,--edges= --depth= --prune= --prefix= --no-dedupe
					--charset= -f,--format=`,
			},
			{Names: "metadata", Options: cargoOptions + "--format-version= --no-deps --filter-platform=", Preset: effects.Dev},
			{
				Names: "clean", Options: "-p,--package= --workspace -r,--release --profile= --doc -n,--dry-run",
				Preset: effects.Dev,
			},
			{Names: "fetch", Options: "--target=", Preset: effects.Dev},
			{Names: "package", Options: cargoOptions + "-l,--list --no-verify --allow-dirty", Preset: effects.Dev},
			{Names: "locate-project", Options: "--workspace --message-format=", Preset: effects.Dev},
			{Names: "pkgid", Options: "-p,--package=", Operands: "text", Preset: effects.Dev},
			{Names: "version", Preset: effects.Dev},
			{Names: "search", Options: "--limit=", Operands: "text...", Preset: effects.Dev},
			{Names: "info", Operands: "text", Preset: effects.Dev, Hook: onlyPackageNames},
			{Names: "audit", Options: "--json -D,--deny= --ignore= -n,--no-fetch", Preset: effects.Dev},
			{
				Names: "deny",
				Subs:  []program{{Names: "check", Options: "-s,--show-stats", Operands: "text...", Preset: effects.Dev}},
			},
			{Names: "machete", Options: "--with-metadata", Preset: effects.Dev},
			{Names: "udeps", Options: cargoOptions, Preset: effects.Dev},
			{Names: "outdated", Options: "-w,--workspace -R,--root-deps-only -d,--depth= -p,--packages=", Preset: effects.Dev},
			{Names: "expand", Options: cargoOptions, Operands: "text", Preset: effects.Dev},
			{
				Names: "llvm-cov", Preset: effects.Dev,
				Options: cargoOptions + "--summary-only --text --json --lcov --html --no-report --output-path=:edit",
			},
			{Names: "miri", Subs: []program{{Names: "test", Options: cargoOptions, Operands: "text...", Preset: effects.Dev}}},
			{Names: "remove rm", Operands: "text..."},
			{
				Names: "publish", Risks: risk.Publish,
				Options: cargoOptions + "-n,--dry-run:rehearses --index= --registry= --token= --no-verify --allow-dirty",
			},
			{Names: "yank", Options: "--version,--vers= --undo", Operands: "text", Risks: risk.Publish},
		},
	},
	{
		Names: "rustfmt", Options: "--check:dry --edition= --config= --config-path=:list",
		Operands: "read:edit:format...", Preset: effects.Dev, Hook: rustFormatter,
	},
	{
		Names: "rustc", Options: "-o=:edit --out-dir=:edit:below -V,--version -v,--verbose --explain=",
		Operands: "may...", Hook: rustc,
		More: &more{
			Forms: []programs.Form{
				{Preset: effects.Dev, Arguments: "--version"},
			},
		},
	},
	{Names: "rustup", Traits: trait.WholeNames | trait.DevHelp, Subs: rustupCommands, More: &more{Needs: rustupNeeds}},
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
	{Names: "run", Options: "--install", Operands: "text command:launched", Traits: launcher},
	{Names: "show", Options: "-v,--verbose", Operands: "text", Preset: effects.Dev},
	{Names: "which", Operands: "text", Preset: effects.Dev},
	{Names: "toolchain", Subs: rustupLists},
	{Names: "target", Subs: rustupLists},
	{Names: "component", Subs: rustupLists},
}

var rustupLists = []program{{Names: "list", Options: "--installed -v,--verbose", Preset: effects.Dev}}

// cargo records the sources that its subcommands rewrite.
func cargo(c *command) {
	if c.Entry().IsUnlisted() && c.SubAt < len(c.Args) && wordlist.Among(c.Args[c.SubAt].Text, "sqlx prisma") {
		c.Start(c.Args[c.SubAt:], effects.Launched) // a program of its own, which is also installed as a subcommand
	}
	formats := c.Entry().Names == "fmt" && !c.Dry() && !slices.Contains(c.Positional, effects.Word{Text: "--check"})
	if formats || c.Entry().Names == "fix" || c.Tags.Has(tag.InPlace) {
		c.Add(effects.NamedFile{
			Path: effects.Word{Text: "."}, Access: effects.Edit, Purpose: effects.Format, Tree: true,
			Include: []string{"*.rs"},
		})
	}
	if c.Entry().Names == "clippy" && slices.ContainsFunc(c.Positional, mayNameLinker) {
		c.WithdrawPresets()
	}
}

func cargoRun(c *command) {
	if c.OperandsSayDestroy(len(c.Positional)) {
		c.Risks.Add(risk.GuessDestroy)
	}
}

// mayNameLinker reports whether a word that clippy hands to the compiler could do more than set a lint's level.
func mayNameLinker(w effects.Word) bool {
	setsLevel := wordlist.HasPrefix(w.Text, "-A -D -F -W --allow --deny --warn --no-deps")
	return !w.Known() || wordlist.HasPrefix(w.Text, "- @") && !setsLevel
}

func rustc(c *command) {
	if len(c.Positional) == 0 && c.Has("--version --explain") && c.HasOnly("--version --explain --verbose") {
		c.Offer(effects.Dev)
	}
}
