package catalog

import (
	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/programs/trait"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

// launcher holds the traits of an entry whose options end where the command that it launches starts.
const launcher = trait.InOrder | trait.Interpreter

// runnerPrograms start another program in an environment of their own. Those of one language are with its tools.
var runnerPrograms = []program{
	{
		Names: "rtk", Options: "-v,--verbose -u,--ultra-compact --skip-env", Operands: "text...", Preset: effects.Dev,
		Traits: launcher | trait.NamesTask | trait.PassesGitOn, Hook: rtk,
	},
	{
		Names: "tmux", Options: "-L= -S= -f=:read -c=:shell:launched -2 -u -v", Traits: trait.Interpreter, Hook: tmux,
		Subs: tmuxCommands,
	},
	{
		Names: "screen", Operands: "text...", Traits: launcher, Hook: screen,
		Options: "-d -D -m -S= -t= -c=:read -p= -h= -T= -L -Logfile=:edit -U -A -a -q -X -r -R -x -ls -list -wipe",
	},

	// Versions of tools.
	{
		Names: "direnv",
		Subs:  []program{{Names: "exec", Operands: "list command:launched", Traits: launcher}},
		Facts: effects.AddsVariables,
		More:  &more{SetsUpShell: "export, hook"},
	},
	{
		Names: "asdf pyenv rbenv nodenv goenv jenv fnm",
		Subs:  []program{{Names: "exec", Options: "--using=", Operands: "command:launched", Traits: launcher}},
		More:  &more{SetsUpShell: "env, init, virtualenv-init, init, init, init, init"},
	},
	{
		Names: "nvm",
		Subs:  []program{{Names: "exec", Options: "--silent", Operands: "text command:launched", Traits: launcher}},
	},
	{
		Names: "volta",
		Subs: []program{
			{
				Names: "run", Options: "--node= --npm= --pnpm= --yarn= --env=", Operands: "command:launched",
				Traits: launcher,
			},
		},
	},
	{Names: "sail", Operands: "text...", Traits: launcher, Hook: sail},
	{
		Names: "corepack", Operands: "text...", Preset: effects.Dev, Traits: launcher, Hook: corepack,
		More: &more{Login: &npmLogin},
	},
	{Names: "xcrun", Options: "--sdk,-sdk= --toolchain= -r,--run", Operands: "command:launched", Traits: launcher},
	{
		Names: "pixi devbox", Traits: trait.WholeNames,
		Subs: []program{{
			Names: "run", Operands: "text...", Traits: launcher, Hook: launchLine,
			Options: `-e,--environment,--env= --manifest-path= -c,--config= --env-file=:may:load --frozen --locked
				-q,--quiet`,
		}},
		More: &more{SetsUpShell: "shell-hook, shellenv, global shellenv"},
	},
	{
		Names: "flox",
		Subs:  []program{{Names: "activate", Operands: "text...", Traits: trait.Interpreter, Hook: launchAfterDashes}},
		More:  &more{SetsUpShell: "activate"},
	},
	// These two enter a container that shares the home directory.
	{
		Names: "distrobox", Operands: "may...", Traits: trait.WholeNames,
		Subs: []program{{
			Names: "enter", Options: "-n,--name= -a,--additional-flags= -T,--no-tty", Operands: "text...",
			Traits: trait.Interpreter, Hook: launchAfterDashes,
		}},
	},
	{
		Names: "toolbox", Operands: "may...", Traits: trait.WholeNames,
		Subs: []program{{
			Names: "run", Options: "-c,--container= -d,--distro= -r,--release= --preserve-fds=",
			Operands: "command:launched", Traits: launcher,
		}},
	},
	{
		Names: "nix-shell", Operands: "may...", Traits: trait.WholeNames | trait.Interpreter,
		Options: "--run,--command=:shell:launched -p,--packages --pure -A,--attr= -I= --arg== --argstr==",
	},

	// Variables and secrets.
	{
		Names: "dotenv", Operands: "command:launched", Traits: trait.WholeNames | launcher,
		Options: "-e,-f,--file=:may:load -v=:env -c=? -o,--override --no-expand --debug -p=:secret",
		Subs: []program{
			{Names: "run", Options: "--override --no-override", Operands: "command:launched", Traits: launcher},
			{Names: "list", Options: "--format=", Prints: effects.Secret},
			{Names: "get", Operands: "text", Hook: printsNamedSecrets},
		},
		Facts: effects.AddsVariables,
	},
	{
		Names: "dotenvx", Options: "-f,--env-file=:may:load -e,--env= -o,--overload -q,--quiet",
		Traits: trait.SharesOptions,
		Subs: []program{
			{Names: "run", Operands: "command:launched", Traits: trait.Interpreter},
			{Names: "get", Operands: "text", Hook: printsNamedSecrets},
			{Names: "keypair", Operands: "text", Prints: effects.Secret},
		},
		Facts: effects.AddsVariables,
	},
	{
		Names: "env-cmd", Options: "-f,--file=:may:load -e,--environments=", Operands: "command:launched",
		Traits: launcher,
		Facts:  effects.AddsVariables,
	},
	{Names: "cross-env", Operands: "text...", Traits: launcher, Hook: launchAssigning},
	{Names: "cross-env-shell", Operands: "text...", Traits: launcher, Hook: launchJoined},
	{
		Names: "op", Options: "--account= --format= --vault=", Traits: trait.WholeNames | trait.SharesOptions,
		Subs: []program{
			{
				Names: "run", Options: "--env-file=:may:load --no-masking", Operands: "command:launched",
				Traits: trait.Interpreter,
			},
			{Names: "read", Options: "-o,--out-file=:edit -n,--no-newline", Operands: "text", Hook: printsUnlessSaved},
			{Names: "inject", Options: "-i,--in-file=:read -o,--out-file=:edit -f,--force", Hook: printsUnlessSaved},
			{Names: "document", Subs: []program{
				{Names: "get", Options: "-o,--out-file=:edit", Operands: "text", Hook: printsUnlessSaved},
			}},
			{Names: "item", Subs: []program{{Names: "get", Options: "--fields=", Operands: "text", Prints: effects.Secret}}},
		},
		Facts: effects.AddsVariables,
		More:  &more{SetsUpShell: "signin"},
	},
	{
		Names: "doppler infisical", Traits: trait.WholeNames | trait.SharesOptions,
		Options: "-p,--project,--projectId= -c,--config= -e,--env= --path= -t,--token=:credential",
		Subs: []program{
			{
				Names: "run", Options: "--command=:shell:launched", Operands: "command:launched",
				Traits: trait.Interpreter,
			},
			{Names: "export", Prints: effects.Secret},
			{Names: "configure", Options: "--all", Subs: []program{
				{Names: "get", Options: "--plain", Operands: "text...", Hook: getsToken},
			}},
			{Names: "secrets", Options: "--only-names", Hook: listsSecrets, Subs: []program{
				{Names: "get", Options: "--plain", Operands: "text...", Prints: effects.Secret},
				{Names: "download", Options: "--no-file:secret --format=", Operands: "edit"},
			}},
		},
		Facts: effects.AddsVariables,
	},
	{
		Names: "aws-vault", Options: "--backend= --prompt= --debug", Traits: trait.WholeNames | trait.SharesOptions,
		Subs: []program{
			{
				Names: "exec", Operands: "text command:launched", Traits: trait.Interpreter,
				Options: `-d,--duration= -n,--no-session --region= -t,--mfa-token=:credential -s,--server
			--ecs-server -j,--json:secret`,
			},
			{Names: "export", Options: "--format=", Operands: "text", Prints: effects.Secret},
		},
		Facts: effects.AddsVariables,
	},
	{
		Names: "chamber", Traits: trait.WholeNames,
		Subs: []program{
			{Names: "exec", Operands: "text...", Traits: trait.Interpreter, Hook: launchAfterDashes},
			{Names: "read", Operands: "text...", Prints: effects.Secret},
			{Names: "env", Operands: "text...", Prints: effects.Secret},
			{
				Names: "export", Options: "-f,--format= -o,--output-file=:edit", Operands: "text...",
				Hook: printsUnlessSaved,
			},
		},
		Facts: effects.AddsVariables,
	},
	{
		Names: "sops", Operands: "read...", Traits: trait.WholeNames | trait.SharesOptions, Hook: sops,
		Options: "-d,--decrypt -e,--encrypt -i,--in-place:inplace --output=:edit --extract= --input-type= --output-type=",
		Subs: []program{
			{Names: "exec-env", Operands: "read:load shell:launched", Traits: trait.Interpreter},
			{Names: "exec-file", Operands: "read:load shell:launched", Traits: trait.Interpreter},
			{Names: "decrypt", Operands: "read", Hook: printsUnlessSaved},
			{Names: "encrypt", Operands: "read"},
		},
		Facts: effects.AddsVariables,
	},

	// Several commands at once, or one again and again.
	{
		Names: "concurrently conc", Operands: "shell:launched...", Traits: trait.WholeNames | trait.Interpreter,
		Hook: concurrently,
		Options: `-n,--names= -c,--prefix-colors= -p,--prefix= -s,--success= -m,--max-processes= -k,--kill-others
			-r,--raw`,
	},
	{
		Names: "nodemon", Operands: "may...", Traits: trait.WholeNames | trait.Interpreter,
		Options: "-x,--exec=:shell:launched -w,--watch= -e,--ext= -i,--ignore=",
	},
	{
		Names: "watchexec", Operands: "text...", Traits: trait.WholeNames | launcher, Hook: launchLine,
		Options: "-w,--watch= -e,--exts= -i,--ignore= -f,--filter= -r,--restart -c,--clear=?",
	},
	{Names: "entr", Options: "-a -c -d -n -p -r -s -z", Operands: "text...", Traits: launcher, Hook: launchLine},
}

var tmuxCommands = []program{
	{
		Names: "new-session new", Options: "-A -d -D -E -P -X -c=:dir -e= -f= -F= -n= -s= -t= -x= -y=",
		Operands: "text...", Traits: launcher, Hook: tmuxStart,
	},
	{Names: "new-window neww", Options: tmuxPaneOptions, Operands: "text...", Traits: launcher, Hook: tmuxStart},
	{Names: "split-window splitw", Options: tmuxPaneOptions, Operands: "text...", Traits: launcher, Hook: tmuxStart},
	{Names: "respawn-pane respawnp", Options: tmuxPaneOptions, Operands: "text...", Traits: launcher, Hook: tmuxStart},
	{
		Names: "respawn-window respawnw", Options: tmuxPaneOptions, Operands: "text...", Traits: launcher,
		Hook: tmuxStart,
	},
	{Names: "run-shell run", Options: "-b -d= -t= -c=:dir", Operands: "text...", Traits: launcher, Hook: tmuxStart},
	{Names: "pipe-pane pipep", Options: "-I -O -o -t=", Operands: "text...", Traits: launcher, Hook: tmuxStart},
	{
		Names: "display-popup popup", Options: "-E -d=:dir -h= -w= -t= -T=", Operands: "text...", Traits: launcher,
		Hook: tmuxStart,
	},
	{Names: "send-keys send", Options: "-l -R -N= -t=", Operands: "text...", Traits: launcher, Hook: tmuxKeys},
	{Names: "show-environment showenv", Options: "-g -h -s -t=", Operands: "text", Hook: printsNamedSecrets},
	{Names: "kill-server", Risks: risk.SystemKill},
}

const tmuxPaneOptions = "-a -b -d -f -h -k -v -P -Z -c=:dir -e= -F= -l= -p= -n= -t="

// sail runs a tool in a Laravel project's container, and hands any other word to Docker Compose.
func sail(c *command) {
	if len(c.Positional) > 0 && wordlist.Among(c.Positional[0].Text, "up down stop restart build ps logs exec run rm") {
		c.Start(programs.Prepend("docker", programs.Prepend("compose", c.Positional)), effects.Launched)
	} else {
		c.Start(c.Positional, effects.Remote)
	}
}

func sops(c *command) {
	if c.Has("--decrypt") {
		printsUnlessSaved(c)
	}
}

// listsSecrets covers "doppler secrets" with no further subcommand.
func listsSecrets(c *command) {
	if c.Entry().Subs != nil && !c.Has("--only-names") {
		c.Prints = effects.Secret
	}
}

// getsToken covers "doppler configure get".
func getsToken(c *command) {
	if c.Fits("configure get token") {
		c.Prints = effects.Secret
	}
}
