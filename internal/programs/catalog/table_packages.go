package catalog

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

// packagePrograms manage the packages of the system or of a user. Read-only lets them ask the sources that are
// configured, and no source that the command names.
var packagePrograms = []program{
	{names: "brew", options: brewOptions, traits: wholeNames, subs: brewCommands, hook: brew},
	{
		names: "apt apt-get apt-cache", traits: wholeNames | sharesOptions, subs: aptCommands, hook: namesPackages,
		options: `-y,--yes -q,--quiet -o,--option=:no -c,--config-file=:read:no -t,--target-release= -a,--all-versions
			--installed -n,--names-only --full -v,--version:alone`,
	},
	{names: "apt-mark", subs: []program{
		{names: "showauto", operands: "text...", preset: effects.ReadOnly},
		{names: "showmanual", operands: "text...", preset: effects.ReadOnly},
		{names: "showhold", operands: "text...", preset: effects.ReadOnly},
	}},
	{
		names: "dpkg dpkg-query", operands: "text...", traits: wholeNames,
		options: `-l,--list:looks -L,--listfiles:looks -s,--status:looks -S,--search:looks -W,--show:looks
			-p,--print-avail:looks --get-selections:looks --print-architecture:looks --compare-versions:looks
			--print-foreign-architectures:looks -f,--showformat= --no-pager -r,--remove:destroys -P,--purge:destroys
			--version:alone`,
	},
	{
		names: "dnf yum", traits: wholeNames | sharesOptions, subs: dnfCommands, hook: localOperands,
		options: `-y,--assumeyes,--yes -q,--quiet -v,--verbose -C,--cacheonly -c,--config=:read:no --setopt=:no --all
			--showduplicates --version:alone`,
	},
	{
		names: "rpm", operands: "text...", traits: wholeNames, hook: queryRPM,
		options: `-q,--query -a,--all -f,--file -i,--info -l,--list -c,--configfiles -d,--docfiles -R,--requires
			--provides --whatprovides --whatrequires --changelog --scripts --last -v --quiet -e,--erase:destroys
			--pipe=:shell --version:alone`,
	},
	{
		names: "pacman", operands: "text...", traits: wholeNames, hook: queryPacman,
		options: `-Q,--query -S,--sync -R,--remove:destroys -s,--search -i,--info -l,--list -g,--groups -q,--quiet
			-c -d -e,--explicit -k,--check -m,--foreign -n,--native -o,--owns -t,--unrequired -u -V,--version:alone`,
	},
	{
		names: "apk", traits: wholeNames | sharesOptions, subs: apkCommands, hook: localOperands,
		options: "-q,--quiet -v,--verbose -X,--repository=:no -p,--root=:no -V,--version:alone",
	},
	{
		// To list an environment, mamba runs its Python, which a cloned repository can supply.
		names: "conda mamba micromamba", traits: sharesOptions, subs: condaCommands, hook: namesPackages,
		options: "-n,--name= -p,--prefix=:no -r,--root-prefix=:no -v,--verbose -q,--quiet --json -V,--version:alone",
	},
	{names: "gem", options: "-v,--version:alone", subs: gemCommands},
	{
		names: "nixfmt", options: "-c,--check:dry -w,--width= -q,--quiet", operands: "read:edit:tree:format...",
		preset: effects.Dev, traits: wholeNames, hook: nixFormatter,
	},
	{
		names: "nix", traits: wholeNames | sharesOptions, subs: nixCommands,
		options: `--extra-experimental-features= --experimental-features= --option==:no --impure:no -f,--file=:may:no
			-L,--print-build-logs --show-trace --offline --no-write-lock-file --json --version:alone`,
	},
}

var aptCommands = []program{
	{names: "list", options: "--upgradable,--upgradeable --manual-installed", operands: "text...", preset: effects.ReadOnly},
	{names: "search", operands: "text...", preset: effects.ReadOnly},
	{names: "show", operands: "text...", preset: effects.ReadOnly},
	{names: "showpkg", operands: "text...", preset: effects.ReadOnly},
	{names: "policy", operands: "text...", preset: effects.ReadOnly},
	{names: "madison", operands: "text...", preset: effects.ReadOnly},
	{names: "pkgnames", operands: "text", preset: effects.ReadOnly},
	{names: "depends", options: "--recurse -i,--important", operands: "text...", preset: effects.ReadOnly},
	{names: "rdepends", options: "--recurse -i,--important", operands: "text...", preset: effects.ReadOnly},
	{names: "remove purge autoremove autopurge", operands: "text...", traits: destructive},
}

var dnfCommands = []program{
	{names: "list ls", options: "--installed --available --upgrades --extras", operands: "text...", preset: effects.ReadOnly},
	{names: "info", options: "--installed --available", operands: "text...", preset: effects.ReadOnly},
	{names: "search", operands: "text...", preset: effects.ReadOnly},
	{names: "provides whatprovides", operands: "text...", preset: effects.ReadOnly},
	{names: "repolist", options: "--enabled --disabled", operands: "text", preset: effects.ReadOnly},
	{names: "check-update check-upgrade", operands: "text...", preset: effects.ReadOnly},
	{names: "remove rm erase autoremove", operands: "text...", traits: destructive},
}

var apkCommands = []program{
	{
		names: "info", operands: "text...", preset: effects.ReadOnly,
		options: "-a,--all -e,--installed -L,--contents -R,--depends -r,--rdepends -s,--size -W,--who-owns",
	},
	{names: "list", options: "-I,--installed -u,--upgradable -a,--available", operands: "text...", preset: effects.ReadOnly},
	{names: "search", options: "-a,--all -d,--description -e,-x,--exact", operands: "text...", preset: effects.ReadOnly},
	{names: "policy", operands: "text...", preset: effects.ReadOnly},
	{names: "del", operands: "text...", traits: destructive},
}

var condaCommands = []program{
	{names: "list", options: "-e,--export --no-pip --show-channel-urls", operands: "text", preset: effects.ReadOnly},
	{names: "info", options: "-e,--envs --base", preset: effects.ReadOnly},
	{names: "search", options: "-i,--info", operands: "text", preset: effects.ReadOnly},
	{names: "env", subs: []program{{names: "list", preset: effects.ReadOnly}, {names: "remove", traits: destructive}}},
	{names: "remove uninstall", operands: "text...", traits: destructive},
	{
		names: "run", options: "--cwd=:dir --no-capture-output,--live-stream -e,--env=", operands: "command:launched",
		traits: launcher,
	},
}

const gemQuery = "-a,--all -d,--details -e,--exact -i,--installed -l,--local -r,--remote -v,--version= --no-versions"

var gemCommands = []program{
	{names: "list", options: gemQuery, operands: "text...", preset: effects.ReadOnly},
	{names: "info", options: gemQuery, operands: "text...", preset: effects.ReadOnly},
	{names: "search", options: gemQuery, operands: "text...", preset: effects.ReadOnly},
	{names: "contents", options: "-v,--version=", operands: "text...", preset: effects.ReadOnly},
	{names: "which", options: "-a,--all", operands: "text...", preset: effects.ReadOnly},
	{names: "outdated", preset: effects.ReadOnly},
	{names: "build", options: "--strict -o,--output=:edit", operands: "list", preset: effects.Dev},
	{names: "uninstall", operands: "text...", traits: destructive},
	{names: "push", options: "-k,--key= --host= --otp=", operands: "read", risks: risk.Publish},
	{names: "yank", options: "-v,--version=", operands: "text", risks: risk.Publish},
	{names: "exec", options: "-v,--version= -g,--gem=", operands: "command:launched", traits: launcher},
}

// A project's flake chooses what is fetched and built, so even looking at it is under dev.
var nixCommands = []program{
	{names: "develop", options: "-c,--command", operands: "text...", traits: interpreter, hook: launchRest},
	{names: "shell", options: "-c,--command", operands: "text...", traits: interpreter, hook: launchRest},
	{names: "run", operands: "text...", traits: interpreter, hook: nixRun},
	{
		names: "build", options: "--no-link --print-out-paths --dry-run -o,--out-link=:edit", operands: "text...",
		preset: effects.Dev, hook: ownFlake,
	},
	{names: "eval", options: "--raw", operands: "text", preset: effects.Dev, hook: ownFlake},
	{names: "fmt", operands: "edit:tree:format...", preset: effects.Dev, traits: hereIfBare, hook: nixFormatter},
	{names: "flake", subs: []program{
		{names: "check", options: "--no-build --all-systems --keep-going", operands: "text", preset: effects.Dev, hook: ownFlake},
		{names: "show", options: "--all-systems", operands: "text", preset: effects.Dev, hook: ownFlake},
		{names: "metadata info", operands: "text", preset: effects.Dev, hook: ownFlake},
	}},
	{names: "profile", subs: []program{{names: "list", preset: effects.ReadOnly}}},
	{names: "registry", subs: []program{{names: "list", preset: effects.ReadOnly}}},
}

// namesPackages allows a command only if no argument may be a package's file or address.
func namesPackages(c *command) {
	mayBeFile := func(w effects.Word) bool {
		extension := strings.ToLower(path.Ext(w.Text))
		return strings.ContainsAny(w.Text, "/"+effects.Hole) || wordlist.Among(extension, ".rb .json .gz .deb .conda .bz2")
	}
	if slices.ContainsFunc(c.args, mayBeFile) {
		c.veto()
	}
}

// queryRPM allows a query of what is installed. Before -q, -i installs. A package's file may be a list of addresses,
// and a macro in its name may run a command.
func queryRPM(c *command) {
	mayRun := func(w effects.Word) bool {
		return strings.ContainsAny(w.Text, "%:"+effects.Hole) || strings.HasSuffix(w.Text, ".rpm")
	}
	if c.index("--query") == 0 && !slices.ContainsFunc(c.operands, mayRun) {
		c.preset = effects.ReadOnly
	}
}

// queryPacman allows -Q, and -S where it only searches or shows.
func queryPacman(c *command) {
	const shows = "--search --info --list --groups"
	queries := c.has("--query") && !c.has("--sync")
	if queries || c.has("--sync") && c.has(shows) && c.hasOnly(shows+" --sync --quiet") {
		c.preset = effects.ReadOnly
	}
}

// ownFlake allows only the flake of the current directory, as in .#app.
func ownFlake(c *command) {
	for _, word := range c.operands {
		if flake, _, _ := strings.Cut(word.Text, "#"); flake != "." {
			c.veto()
		}
	}
}

// nixFormatter allows no option for the project's formatter, which gets all that follows "--".
func nixFormatter(c *command) {
	c.formatsOnly("*.nix")
	if slices.ContainsFunc(c.operands, func(w effects.Word) bool { return isOption(w) || w.MayBeOption() }) {
		c.veto()
	}
}
