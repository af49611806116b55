package catalog

import (
	"slices"
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/effects"
	"permhook/internal/wordlist"
)

// shellSetUps lists the starts of the commands whose output is meant for eval, apart by commas.
const shellSetUps = `ssh-agent, dircolors, keychain, lesspipe, register-python-argcomplete, brew shellenv,
	direnv export, direnv hook, mise activate, mise env, mise hook-env, rtx activate, fnm env, opam env, luarocks path,
	pyenv init, pyenv virtualenv-init, rbenv init, nodenv init, goenv init, jenv init, plenv init, phpenv init,
	conda shell.bash, conda shell.zsh, conda shell.posix, mamba shell, micromamba shell, pixi shell-hook,
	poetry env activate, pdm venv activate, uv generate-shell-completion, devbox shellenv, devbox global shellenv,
	nix print-dev-env, flox activate, hermit env, starship init, zoxide init, atuin init, oh-my-posh init,
	minikube docker-env, minikube podman-env, docker-machine env, op signin, aws configure export-credentials,
	go env, gh completion, npm completion, pip completion`

// printsShellSetUp reports whether a command is a tool's usual way to set up a shell. Most of these tools need no entry
// in the table for anything else.
func printsShellSetUp(name string, args []effects.Word) bool {
	if len(args) == 2 && wordlist.Among(args[0].Text, "completion completions") && wordlist.Among(args[1].Text, "bash zsh") {
		return true
	}
	if !strings.Contains(shellSetUps, name) {
		return false
	}
	line := name + " " + joined(args).Text + " "
	for start := range strings.SplitSeq(shellSetUps, ",") {
		rest, found := strings.CutPrefix(line, strings.TrimSpace(start))
		if found && rest[0] == ' ' {
			return !runsAfterSetUp(name, args)
		}
	}
	return false
}

// runsAfterSetUp reports whether a tool is also given a command, whose output would then be what is printed.
func runsAfterSetUp(name string, args []effects.Word) bool {
	if name == "ssh-agent" {
		return slices.ContainsFunc(args, func(w effects.Word) bool { return !isOption(w) && !ascii.IsNumber(w.Text) })
	}
	return slices.Contains(args, effects.Word{Text: "--"})
}

// printsNamedSecrets covers a program that prints the variables that it is given, or else all of them.
func printsNamedSecrets(c *command) {
	if len(c.operands) == 0 || slices.ContainsFunc(c.operands, func(w effects.Word) bool { return IsSecretName(w.Text) }) {
		c.Prints = effects.Secret
	}
}

// printsUnlessSaved covers a program that prints a secret unless it writes it to a file.
func printsUnlessSaved(c *command) {
	saves := func(f effects.NamedFile) bool {
		return f.Access == effects.Edit && !strings.HasPrefix(f.Path.Text, "/dev/")
	}
	if !slices.ContainsFunc(c.Files, saves) {
		c.Prints = effects.Secret
	}
}

// printsSecretSetting covers "config get" of a package manager, whose settings hold its registry's token.
func printsSecretSetting(c *command) {
	for _, key := range c.operands {
		name := strings.ToLower(key.Text)
		for word := range strings.FieldsSeq("token _auth authident password http-basic") {
			if strings.Contains(name, word) {
				c.Prints = effects.Secret
			}
		}
	}
}

// countsInput covers wc, which prints a bare number if it counts one thing in its standard input.
func countsInput(c *command) {
	if len(c.given) == 1 && len(c.operands) == 0 && c.has("--lines --bytes --words --chars") {
		c.Prints = effects.Number
	}
}

// cut shows no value of NAME=VALUE lines if it keeps only what stands before the "=".
func cut(c *command) {
	fields := c.values("--fields")
	keepsFirst := len(fields) == 1 && fields[0].Text == "1"
	if keepsFirst && c.lastValue("--delimiter", "").Text == "=" && !c.doubtful() {
		c.Prints = effects.AnyOutput
	}
}

// searchOutput says what a program like grep prints of its input.
func (c *command) searchOutput() {
	const beyondLines = beyondPattern + " --after-context --before-context --context"
	patterns := c.searchPatterns()
	switch {
	case c.has("--quiet --files-with-matches --files-without-match"):
		c.Prints = effects.AnyOutput
	case c.has("--count --count-matches"):
		c.Prints = effects.AnyOutput
		if len(c.given) == 1 && len(c.operands) <= 2 && !c.doubtful() && c.name != "rg" { // rg prints nothing for 0
			c.Prints = effects.Number
		}
	case c.doubtful() || c.has(beyondLines) || slices.ContainsFunc(c.given, isNumberOption):
	case joined(patterns).Known():
		c.Selects = texts(patterns)
	}
}

// masksValues reports whether a sed script replaces all that follows the "=" of each line, as s/=.*/=set/ does.
func masksValues(script string) bool {
	if len(script) < 2 || script[0] != 's' || !ascii.IsOneOf(script[1], "/|#,") {
		return false
	}
	parts := strings.Split(script[2:], script[1:2])
	if len(parts) != 3 || strings.ContainsAny(parts[1], `&\`+effects.Hole) {
		return false
	}
	return wordlist.Among(parts[0], `=.* =.*$ =.+ =.\+ =..*`) && (parts[2] == "" || parts[2] == "g")
}
