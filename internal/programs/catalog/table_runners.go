package catalog

import (
	"permhook/internal/effects"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

// launcher holds the traits of an entry whose options end where the command that it launches starts.
const launcher = inOrder | interpreter

// runnerPrograms start another program in an environment of their own. Those of one language are with its tools.
var runnerPrograms = []program{
	{
		names: "rtk", options: "-v,--verbose -u,--ultra-compact --skip-env", operands: "text...", preset: effects.Dev,
		traits: launcher | namesTask | passesGitOn, hook: rtk,
	},
	{
		names: "tmux", options: "-L= -S= -f=:read -c=:shell:launched -2 -u -v", traits: interpreter, hook: tmux,
		subs: tmuxCommands,
	},
	{
		names: "screen", operands: "text...", traits: launcher, hook: screen,
		options: "-d -D -m -S= -t= -c=:read -p= -h= -T= -L -Logfile=:edit -U -A -a -q -X -r -R -x -ls -list -wipe",
	},

	// Versions of tools.
	{
		names: "direnv",
		subs:  []program{{names: "exec", operands: "list command:launched", traits: launcher}},
		facts: effects.AddsVariables,
	},
	{
		names: "asdf pyenv rbenv nodenv goenv jenv fnm",
		subs:  []program{{names: "exec", options: "--using=", operands: "command:launched", traits: launcher}},
	},
	{
		names: "nvm",
		subs:  []program{{names: "exec", options: "--silent", operands: "text command:launched", traits: launcher}},
	},
	{
		names: "volta",
		subs: []program{
			{names: "run", options: "--node= --npm= --pnpm= --yarn= --env=", operands: "command:launched", traits: launcher},
		},
	},
	{names: "sail", operands: "text...", traits: launcher, hook: sail},
	{names: "corepack", operands: "text...", traits: launcher, hook: launchFromNpm},
	{names: "xcrun", options: "--sdk,-sdk= --toolchain= -r,--run", operands: "command:launched", traits: launcher},
	{
		names: "pixi devbox", traits: wholeNames,
		subs: []program{{
			names: "run", operands: "text...", traits: launcher, hook: launchLine,
			options: `-e,--environment,--env= --manifest-path= -c,--config= --env-file=:may:load --frozen --locked
				-q,--quiet`,
		}},
	},
	{
		names: "flox",
		subs:  []program{{names: "activate", operands: "text...", traits: interpreter, hook: launchAfterDashes}},
	},
	// These two enter a container that shares the home directory.
	{
		names: "distrobox", operands: "may...", traits: wholeNames,
		subs: []program{{
			names: "enter", options: "-n,--name= -a,--additional-flags= -T,--no-tty", operands: "text...",
			traits: interpreter, hook: launchAfterDashes,
		}},
	},
	{
		names: "toolbox", operands: "may...", traits: wholeNames,
		subs: []program{{
			names: "run", options: "-c,--container= -d,--distro= -r,--release= --preserve-fds=",
			operands: "command:launched", traits: launcher,
		}},
	},
	{
		names: "nix-shell", operands: "may...", traits: wholeNames | interpreter,
		options: "--run,--command=:shell:launched -p,--packages --pure -A,--attr= -I= --arg== --argstr==",
	},

	// Variables and secrets.
	{
		names: "dotenv", operands: "command:launched", traits: wholeNames | launcher,
		options: "-e,-f,--file=:may:load -v=:env -c=? -o,--override --no-expand --debug -p=:secret",
		subs: []program{
			{names: "run", options: "--override --no-override", operands: "command:launched", traits: launcher},
			{names: "list", options: "--format=", prints: effects.Secret},
			{names: "get", operands: "text", hook: printsNamedSecrets},
		},
		facts: effects.AddsVariables,
	},
	{
		names: "dotenvx", options: "-f,--env-file=:may:load -e,--env= -o,--overload -q,--quiet", traits: sharesOptions,
		subs: []program{
			{names: "run", operands: "command:launched", traits: interpreter},
			{names: "get", operands: "text", hook: printsNamedSecrets},
			{names: "keypair", operands: "text", prints: effects.Secret},
		},
		facts: effects.AddsVariables,
	},
	{
		names: "env-cmd", options: "-f,--file=:may:load -e,--environments=", operands: "command:launched",
		traits: launcher,
		facts:  effects.AddsVariables,
	},
	{names: "cross-env", operands: "text...", traits: launcher, hook: launchAssigning},
	{names: "cross-env-shell", operands: "text...", traits: launcher, hook: launchJoined},
	{
		names: "op", options: "--account= --format= --vault=", traits: wholeNames | sharesOptions,
		subs: []program{
			{names: "run", options: "--env-file=:may:load --no-masking", operands: "command:launched", traits: interpreter},
			{names: "read", options: "-o,--out-file=:edit -n,--no-newline", operands: "text", hook: printsUnlessSaved},
			{names: "inject", options: "-i,--in-file=:read -o,--out-file=:edit -f,--force", hook: printsUnlessSaved},
			{names: "document", subs: []program{
				{names: "get", options: "-o,--out-file=:edit", operands: "text", hook: printsUnlessSaved},
			}},
			{names: "item", subs: []program{{names: "get", options: "--fields=", operands: "text", prints: effects.Secret}}},
		},
		facts: effects.AddsVariables,
	},
	{
		names: "doppler infisical", traits: wholeNames | sharesOptions,
		options: "-p,--project,--projectId= -c,--config= -e,--env= --path= -t,--token=",
		subs: []program{
			{names: "run", options: "--command=:shell:launched", operands: "command:launched", traits: interpreter},
			{names: "export", prints: effects.Secret},
			{names: "secrets", options: "--only-names", hook: listsSecrets, subs: []program{
				{names: "get", options: "--plain", operands: "text...", prints: effects.Secret},
				{names: "download", options: "--no-file:secret --format=", operands: "edit"},
			}},
		},
		facts: effects.AddsVariables,
	},
	{
		names: "aws-vault", options: "--backend= --prompt= --debug", traits: wholeNames | sharesOptions,
		subs: []program{
			{
				names: "exec", operands: "text command:launched", traits: interpreter,
				options: "-d,--duration= -n,--no-session --region= -t,--mfa-token= -s,--server --ecs-server -j,--json:secret",
			},
			{names: "export", options: "--format=", operands: "text", prints: effects.Secret},
		},
		facts: effects.AddsVariables,
	},
	{
		names: "chamber", traits: wholeNames,
		subs: []program{
			{names: "exec", operands: "text...", traits: interpreter, hook: launchAfterDashes},
			{names: "read", operands: "text...", prints: effects.Secret},
			{names: "env", operands: "text...", prints: effects.Secret},
			{names: "export", options: "-f,--format= -o,--output-file=:edit", operands: "text...", hook: printsUnlessSaved},
		},
		facts: effects.AddsVariables,
	},
	{
		names: "sops", operands: "read...", traits: wholeNames | sharesOptions, hook: sops,
		options: "-d,--decrypt -e,--encrypt -i,--in-place:inplace --output=:edit --extract= --input-type= --output-type=",
		subs: []program{
			{names: "exec-env", operands: "read:load shell:launched", traits: interpreter},
			{names: "exec-file", operands: "read:load shell:launched", traits: interpreter},
			{names: "decrypt", operands: "read", hook: printsUnlessSaved},
			{names: "encrypt", operands: "read"},
		},
		facts: effects.AddsVariables,
	},

	// Several commands at once, or one again and again.
	{
		names: "concurrently", operands: "shell:launched...", traits: wholeNames | interpreter,
		options: `-n,--names= -c,--prefix-colors= -p,--prefix= -s,--success= -m,--max-processes= -k,--kill-others
			-r,--raw`,
	},
	{
		names: "nodemon", operands: "may...", traits: wholeNames | interpreter,
		options: "-x,--exec=:shell:launched -w,--watch= -e,--ext= -i,--ignore=",
	},
	{
		names: "watchexec", operands: "text...", traits: wholeNames | launcher, hook: launchLine,
		options: "-w,--watch= -e,--exts= -i,--ignore= -f,--filter= -r,--restart -c,--clear=?",
	},
	{names: "entr", options: "-a -c -d -n -p -r -s -z", operands: "text...", traits: launcher, hook: launchLine},
}

var tmuxCommands = []program{
	{
		names: "new-session new", options: "-A -d -D -E -P -X -c=:dir -e= -f= -F= -n= -s= -t= -x= -y=",
		operands: "text...", traits: launcher, hook: tmuxStart,
	},
	{names: "new-window neww", options: tmuxPaneOptions, operands: "text...", traits: launcher, hook: tmuxStart},
	{names: "split-window splitw", options: tmuxPaneOptions, operands: "text...", traits: launcher, hook: tmuxStart},
	{names: "respawn-pane respawnp", options: tmuxPaneOptions, operands: "text...", traits: launcher, hook: tmuxStart},
	{
		names: "respawn-window respawnw", options: tmuxPaneOptions, operands: "text...", traits: launcher,
		hook: tmuxStart,
	},
	{names: "run-shell run", options: "-b -d= -t= -c=:dir", operands: "text...", traits: launcher, hook: tmuxStart},
	{names: "pipe-pane pipep", options: "-I -O -o -t=", operands: "text...", traits: launcher, hook: tmuxStart},
	{
		names: "display-popup popup", options: "-E -d=:dir -h= -w= -t= -T=", operands: "text...", traits: launcher,
		hook: tmuxStart,
	},
	{names: "send-keys send", options: "-l -R -N= -t=", operands: "text...", traits: launcher, hook: tmuxKeys},
	{names: "show-environment showenv", options: "-g -h -s -t=", operands: "text", hook: printsNamedSecrets},
	{names: "kill-server", risks: risk.SystemKill},
}

const tmuxPaneOptions = "-a -b -d -f -h -k -v -P -Z -c=:dir -e= -F= -l= -p= -n= -t="

// sail runs a tool in a Laravel project's container, and hands any other word to Docker Compose.
func sail(c *command) {
	if len(c.operands) > 0 && wordlist.Among(c.operands[0].Text, "up down stop restart build ps logs exec run rm") {
		c.start(prepend("docker", prepend("compose", c.operands)), effects.Launched)
	} else {
		c.start(c.operands, effects.Remote)
	}
}

func sops(c *command) {
	if c.has("--decrypt") {
		printsUnlessSaved(c)
	}
}

// listsSecrets covers "doppler secrets" with no further subcommand.
func listsSecrets(c *command) {
	if c.entry().subs != nil && !c.has("--only-names") {
		c.Prints = effects.Secret
	}
}
