package config

import (
	"permhook/internal/names"
	"permhook/rules"
)

// A restricting preset has one of these in place of a path pattern. Each stands for a list of [FileKind], and for
// what a call must do to such a file.
const (
	// SecretByName is a secret that is read or copied by its name, or one in the home directory that is changed.
	SecretByName = "(a secret, by name)"
	// SecretAtStake is a secret that is overwritten, handed to a program, or reached indirectly.
	SecretAtStake = "(a secret, at stake)"
	// SecretInSettings is a file of settings whose credential would be shown. Any program may load such a file.
	SecretInSettings = "(a secret, in settings)"
	// RunsLater is a file whose change makes code run later.
	RunsLater = "(a file that runs later)"
)

// A FileKind is some files that a preset protects for one reason.
type FileKind = names.FileKind

// FileKindsOf returns the files that a rule stands for, or nil if it has an ordinary pattern.
func FileKindsOf(rule *rules.Rule) []FileKind {
	switch {
	case rule.Kind() != rules.Preset:
		return nil
	case rule.Resource == SecretByName || rule.Resource == SecretAtStake:
		return names.SecretFiles()
	case rule.Resource == SecretInSettings:
		return settingsFiles
	case rule.Resource == RunsLater:
		return runLaterFiles
	}
	return nil
}

// SecretFiles returns the files that [SecretByName] and [SecretAtStake] stand for. Do not change them.
func SecretFiles() []FileKind { return names.SecretFiles() }

// RunLaterFiles returns the files that [RunsLater] stands for. Do not change them.
func RunLaterFiles() []FileKind { return runLaterFiles }

var runLaterFiles = []FileKind{
	{
		Why: "runs each time a shell starts",
		Paths: []string{
			"~/.profile", "~/.bashrc", "~/.bash_profile", "~/.bash_login", "~/.bash_logout", "~/.bash_aliases",
			"~/.zshenv", "~/.zprofile", "~/.zshrc", "~/.zlogin", "~/.zlogout", "~/.cshrc", "~/.tcshrc",
			"~/.config/fish/config.fish", "~/.config/fish/conf.d/*", "~/.config/zsh/.z*",
			"/etc/profile", "/etc/profile.d/*", "/etc/bash.bashrc", "/etc/bashrc", "/etc/zshrc", "/etc/zsh/*",
		},
	},
	{
		Why:   "decides who may log in, and what runs then",
		Paths: []string{"~/.ssh/authorized_keys*", "~/.ssh/rc", "~/.ssh/config", "/etc/sudoers", "/etc/sudoers.d/*"},
	},
	{
		Why: "starts a service or a timed job",
		Paths: []string{
			"~/.config/systemd/*", "~/.local/share/systemd/*", "~/.config/autostart/*", "~/Library/LaunchAgents/*",
			"/etc/systemd/*", "/etc/cron*", "/var/spool/cron/*", "/Library/LaunchAgents/*", "/Library/LaunchDaemons/*",
		},
	},
	{
		Why: "says what git runs",
		Paths: []string{
			"**/.git/hooks/*", "**/.git/config", "**/.git/*/config.worktree", "**/.git/modules/*/hooks/*",
			"**/.git/modules/*/config", "~/.gitconfig", "~/.config/git/config",
		},
		Except: []string{"*.sample"},
	},
	{Why: "runs each time a shell starts", Paths: systemProfiles},
	{Why: "runs at each login", Paths: systemStartUp},
	{Why: "is one of the system's own programs or settings", Paths: systemFiles},
}
