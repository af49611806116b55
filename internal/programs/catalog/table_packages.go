package catalog

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/programs/trait"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

// packagePrograms manage the packages of the system or of a user. Read-only lets them ask the sources that are
// configured, and no source that the command names.
var packagePrograms = []program{
	{
		Names: "brew", Options: brewOptions, Traits: trait.ReadOnlyHelp | trait.WholeNames, Hook: brew,
		More: &more{SetsUpShell: "shellenv"}, Subs: brewCommands,
	},
	{
		Names: "apt apt-get apt-cache",
		Options: `-y,--yes -q,--quiet -o,--option=:no-preset -c,--config-file=:read:no-preset -t,--target-release=
			-a,--all-versions --installed -n,--names-only --full -v,--version:alone`,
		Traits: trait.WholeNames | trait.SharesOptions, Hook: namesPackages, Subs: aptCommands,
	},
	{Names: "apt-mark", Subs: []program{
		{Names: "showauto", Operands: "text...", Preset: effects.ReadOnly},
		{Names: "showmanual", Operands: "text...", Preset: effects.ReadOnly},
		{Names: "showhold", Operands: "text...", Preset: effects.ReadOnly},
	}},
	{
		Names: "dpkg dpkg-query", Operands: "text...", Traits: trait.WholeNames,
		Options: `-l,--list:read-only -L,--listfiles:read-only -s,--status:read-only -S,--search:read-only -W,--show:read-only
			-p,--print-avail:read-only --get-selections:read-only --print-architecture:read-only --compare-versions:read-only
			--print-foreign-architectures:read-only -f,--showformat= --no-pager -r,--remove:destroys -P,--purge:destroys
			--version:alone`,
	},
	{
		Names: "dnf yum",
		Options: `-y,--assumeyes,--yes -q,--quiet -v,--verbose -C,--cacheonly -c,--config=:read:no-preset
			--setopt=:no-preset --all --showduplicates --version:alone`,
		Traits: trait.WholeNames | trait.SharesOptions, Hook: localOperands, Subs: dnfCommands,
	},
	{
		Names: "rpm", Operands: "text...", Traits: trait.WholeNames, Hook: queryRPM,
		Options: `-q,--query -a,--all -f,--file -i,--info -l,--list -c,--configfiles -d,--docfiles -R,--requires
			--provides --whatprovides --whatrequires --changelog --scripts --last -v --quiet -e,--erase:destroys
			--pipe=:shell --version:alone`,
	},
	{
		Names: "pacman", Operands: "text...", Traits: trait.WholeNames, Hook: queryPacman,
		Options: `-Q,--query -S,--sync -R,--remove:destroys -s,--search -i,--info -l,--list -g,--groups -q,--quiet
			-c -d -e,--explicit -k,--check -m,--foreign -n,--native -o,--owns -t,--unrequired -u -V,--version:alone`,
	},
	{
		Names: "apk", Traits: trait.WholeNames | trait.SharesOptions, Subs: apkCommands, Hook: localOperands,
		Options: "-q,--quiet -v,--verbose -X,--repository=:no-preset -p,--root=:no-preset -V,--version:alone",
	},
	{
		// To list an environment, mamba runs its Python, which a cloned repository can supply.
		Names: "conda mamba micromamba", Traits: trait.SharesOptions, Subs: condaCommands, Hook: namesPackages,
		Options: `-n,--name= -p,--prefix=:no-preset -r,--root-prefix=:no-preset -v,--verbose -q,--quiet --json
			-V,--version:alone`,
		More: &more{SetsUpShell: "shell.bash, shell.zsh, shell.posix, shell, shell"},
	},
	{Names: "gem", Options: "-v,--version:alone", Subs: gemCommands, More: &more{Login: &gemLogin, Needs: gemNeeds}},
	{
		Names: "nixfmt", Options: "-c,--check:dry -w,--width= -q,--quiet", Operands: "read:edit:tree:format...",
		Preset: effects.Dev, Traits: trait.WholeNames, Hook: nixFormatter,
	},
	{
		Names: "nix",
		Options: `--extra-experimental-features= --experimental-features= --option==:no-preset --impure:no-preset
			-f,--file=:may:no-preset -L,--print-build-logs --show-trace --offline --no-write-lock-file --json
			--version:alone`,
		Traits: trait.WholeNames | trait.SharesOptions, More: &more{SetsUpShell: "print-dev-env"}, Subs: nixCommands,
	},
}

var aptCommands = []program{
	{
		Names: "list", Options: "--upgradable,--upgradeable --manual-installed", Operands: "text...",
		Preset: effects.ReadOnly,
	},
	{Names: "search", Operands: "text...", Preset: effects.ReadOnly},
	{Names: "show", Operands: "text...", Preset: effects.ReadOnly},
	{Names: "showpkg", Operands: "text...", Preset: effects.ReadOnly},
	{Names: "policy", Operands: "text...", Preset: effects.ReadOnly},
	{Names: "madison", Operands: "text...", Preset: effects.ReadOnly},
	{Names: "pkgnames", Operands: "text", Preset: effects.ReadOnly},
	{Names: "depends", Options: "--recurse -i,--important", Operands: "text...", Preset: effects.ReadOnly},
	{Names: "rdepends", Options: "--recurse -i,--important", Operands: "text...", Preset: effects.ReadOnly},
	{Names: "remove purge autoremove autopurge", Operands: "text...", Traits: trait.Destructive},
}

var dnfCommands = []program{
	{
		Names: "list ls", Options: "--installed --available --upgrades --extras", Operands: "text...",
		Preset: effects.ReadOnly,
	},
	{Names: "info", Options: "--installed --available", Operands: "text...", Preset: effects.ReadOnly},
	{Names: "search", Operands: "text...", Preset: effects.ReadOnly},
	{Names: "provides whatprovides", Operands: "text...", Preset: effects.ReadOnly},
	{Names: "repolist", Options: "--enabled --disabled", Operands: "text", Preset: effects.ReadOnly},
	{Names: "check-update check-upgrade", Operands: "text...", Preset: effects.ReadOnly},
	{Names: "remove rm erase autoremove", Operands: "text...", Traits: trait.Destructive},
}

var apkCommands = []program{
	{
		Names: "info", Operands: "text...", Preset: effects.ReadOnly,
		Options: "-a,--all -e,--installed -L,--contents -R,--depends -r,--rdepends -s,--size -W,--who-owns",
	},
	{
		Names: "list", Options: "-I,--installed -u,--upgradable -a,--available", Operands: "text...",
		Preset: effects.ReadOnly,
	},
	{Names: "search", Options: "-a,--all -d,--description -e,-x,--exact", Operands: "text...", Preset: effects.ReadOnly},
	{Names: "policy", Operands: "text...", Preset: effects.ReadOnly},
	{Names: "del", Operands: "text...", Traits: trait.Destructive},
}

var condaCommands = []program{
	{Names: "list", Options: "-e,--export --no-pip --show-channel-urls", Operands: "text", Preset: effects.ReadOnly},
	{Names: "info", Options: "-e,--envs --base", Preset: effects.ReadOnly},
	{Names: "search", Options: "-i,--info", Operands: "text", Preset: effects.ReadOnly},
	{
		Names: "env",
		Subs:  []program{{Names: "list", Preset: effects.ReadOnly}, {Names: "remove", Traits: trait.Destructive}},
	},
	{Names: "remove uninstall", Operands: "text...", Traits: trait.Destructive},
	{
		Names: "run", Options: "--cwd=:dir --no-capture-output,--live-stream -e,--env=", Operands: "command:launched",
		Traits: launcher,
	},
}

const gemQuery = "-a,--all -d,--details -e,--exact -i,--installed -l,--local -r,--remote -v,--version= --no-versions"

var gemCommands = []program{
	{Names: "list", Options: gemQuery, Operands: "text...", Preset: effects.ReadOnly},
	{Names: "info", Options: gemQuery, Operands: "text...", Preset: effects.ReadOnly},
	{Names: "search", Options: gemQuery, Operands: "text...", Preset: effects.ReadOnly},
	{Names: "contents", Options: "-v,--version=", Operands: "text...", Preset: effects.ReadOnly},
	{Names: "which", Options: "-a,--all", Operands: "text...", Preset: effects.ReadOnly},
	{Names: "outdated", Preset: effects.ReadOnly},
	{Names: "build", Options: "--strict -o,--output=:edit", Operands: "list", Preset: effects.Dev},
	{Names: "uninstall", Operands: "text...", Traits: trait.Destructive},
	{Names: "push", Options: "-k,--key= --host= --otp=", Operands: "read", Risks: risk.Publish},
	{Names: "yank", Options: "-v,--version=", Operands: "text", Risks: risk.Publish},
	{Names: "exec", Options: "-v,--version= -g,--gem=", Operands: "command:launched", Traits: launcher},
}

// A project's flake chooses what is fetched and built, so even looking at it is under dev.
var nixCommands = []program{
	{Names: "develop", Options: "-c,--command", Operands: "text...", Traits: trait.Interpreter, Hook: launchRest},
	{Names: "shell", Options: "-c,--command", Operands: "text...", Traits: trait.Interpreter, Hook: launchRest},
	{Names: "run", Operands: "text...", Traits: trait.Interpreter, Hook: nixRun},
	{
		Names: "build", Options: "--no-link --print-out-paths --dry-run -o,--out-link=:edit", Operands: "text...",
		Preset: effects.Dev, Hook: ownFlake,
	},
	{Names: "eval", Options: "--raw", Operands: "text", Preset: effects.Dev, Hook: ownFlake},
	{Names: "fmt", Operands: "edit:tree:format...", Preset: effects.Dev, Traits: trait.HereIfBare, Hook: nixFormatter},
	{Names: "flake", Subs: []program{
		{
			Names: "check", Options: "--no-build --all-systems --keep-going", Operands: "text", Preset: effects.Dev,
			Hook: ownFlake,
		},
		{Names: "show", Options: "--all-systems", Operands: "text", Preset: effects.Dev, Hook: ownFlake},
		{Names: "metadata info", Operands: "text", Preset: effects.Dev, Hook: ownFlake},
	}},
	{Names: "profile", Subs: []program{{Names: "list", Preset: effects.ReadOnly}}},
	{Names: "registry", Subs: []program{{Names: "list", Preset: effects.ReadOnly}}},
}

// namesPackages allows a command only if no argument may be a package's file or address.
func namesPackages(c *command) {
	mayBeFile := func(w effects.Word) bool {
		extension := strings.ToLower(path.Ext(w.Text))
		return strings.ContainsAny(w.Text, "/"+effects.Hole) || wordlist.Among(extension, ".rb .json .gz .deb .conda .bz2")
	}
	if slices.ContainsFunc(c.Args, mayBeFile) {
		c.WithdrawPresets()
	}
}

// queryRPM allows a query of what is installed. Before -q, -i installs. A package's file may be a list of addresses,
// and a macro in its name may run a command.
func queryRPM(c *command) {
	mayRun := func(w effects.Word) bool {
		return strings.ContainsAny(w.Text, "%:"+effects.Hole) || strings.HasSuffix(w.Text, ".rpm")
	}
	if c.Index("--query") == 0 && !slices.ContainsFunc(c.Positional, mayRun) {
		c.Offer(effects.ReadOnly)
	}
}

// queryPacman allows -Q, and -S where it only searches or shows.
func queryPacman(c *command) {
	const shows = "--search --info --list --groups"
	queries := c.Has("--query") && !c.Has("--sync")
	if queries || c.Has("--sync") && c.Has(shows) && c.HasOnly(shows+" --sync --quiet") {
		c.Offer(effects.ReadOnly)
	}
}

// ownFlake allows only the flake of the current directory, as in .#app.
func ownFlake(c *command) {
	for _, word := range c.Positional {
		if flake, _, _ := strings.Cut(word.Text, "#"); flake != "." {
			c.WithdrawPresets()
		}
	}
}

// nixFormatter allows no option for the project's formatter, which gets all that follows "--".
func nixFormatter(c *command) {
	formatsOnly(c, "*.nix")
	if slices.ContainsFunc(c.Positional, func(w effects.Word) bool { return programs.IsOption(w) || w.MayBeOption() }) {
		c.WithdrawPresets()
	}
}
