package config

import "permhook/rules"

// A restricting preset has one of these in place of a path pattern. Each stands for a list of [FileKind], and for
// what a call must do to such a file.
const (
	// SecretByName is a secret that is read or copied by its name, or one in the home directory that is changed.
	SecretByName = "(a secret, by name)"
	// SecretAtStake is a secret that is overwritten, handed to a program, or reached by a sweep.
	SecretAtStake = "(a secret, at stake)"
	// SecretInSettings is a file of settings whose credential would be shown. Any program may load such a file.
	SecretInSettings = "(a secret, in settings)"
	// RunsLater is a file whose change makes code run later.
	RunsLater = "(a file that runs later)"
)

// A FileKind is some files that a preset protects for one reason.
type FileKind struct {
	// Why follows the file's name in a reason, as in ".env, which holds secrets".
	Why string
	// Names holds wildcards for the last element of a path, wherever it is. Paths holds path patterns.
	Names, Paths []string
	// Except holds wildcards for the last element, or the last two, of files that are not of the kind.
	Except []string
	// Keys is set if a file that holds only certificates or public keys is not of the kind.
	Keys bool
	// ByContent is set if a file of the kind is a secret only where it holds a credential.
	ByContent bool
}

// FileKindsOf returns the files that a rule stands for, or nil if it has an ordinary pattern.
func FileKindsOf(rule *rules.Rule) []FileKind {
	switch {
	case rule.Kind() != rules.Preset:
		return nil
	case rule.Resource == SecretByName || rule.Resource == SecretAtStake:
		return secretFiles
	case rule.Resource == SecretInSettings:
		return settingsFiles
	case rule.Resource == RunsLater:
		return runLaterFiles
	}
	return nil
}

// SecretFiles returns the files that [SecretByName] and [SecretAtStake] stand for. Do not change them.
func SecretFiles() []FileKind { return secretFiles }

// RunLaterFiles returns the files that [RunsLater] stands for. Do not change them.
func RunLaterFiles() []FileKind { return runLaterFiles }

// IsEnvFiles reports whether the kind is that of the files from which programs are meant to load their settings.
func (k *FileKind) IsEnvFiles() bool { return k == &secretFiles[0] }

var secretFiles = []FileKind{
	{
		Why:   "may hold secrets",
		Names: []string{"*.env", ".env.*", ".envrc", ".envrc.*", ".dev.vars", ".dev.vars.*"},
		Except: []string{
			"*example*", "*sample*", "*template*", "*.tpl", "*.tmpl", "*.dist", "*.defaults", "*.schema", "*.d.ts",
			".env.test", ".env.development",
		},
	},
	{
		Why:   "holds Terraform's state, secrets included",
		Names: []string{"*.tfstate", "*.tfstate*.backup", "*.tfstate.bak"},
	},
	{
		Why: "may hold a private key", Keys: true,
		Names:  []string{"*.pem", "*.key", "*.p12", "*.pfx", "*id_rsa", "*id_dsa", "*id_ecdsa", "*id_ed25519"},
		Except: []string{"cacert.pem"},
	},
	{
		Why:    "may hold a private key",
		Paths:  []string{"~/.ssh/*", "~/.gnupg/*"},
		Except: []string{"*.pub", "config", "config.d/*", "known_hosts*", "allowed_signers"},
	},
	{Why: "holds credentials", Paths: []string{"~/.aws/*"}, Except: []string{"config"}},
	{
		Why: "holds credentials",
		Names: []string{
			"*.credentials.json", "*.netrc", "*.git-credentials", "*.pypirc", "*.pgpass", "*.vault-token", ".boto",
		},
		Paths: []string{
			"~/.azure/*", "~/.config/gcloud/*", "~/.kube/config", "~/.docker/config.json", "~/.my.cnf", "~/.s3cfg",
			"~/.npmrc", "~/.cargo/credentials*", "~/.gem/credentials", "~/.local/share/gem/credentials",
			"~/.terraform.d/credentials.tfrc.json", "~/.terraformrc", "~/.pulumi/credentials.json",
			"~/.config/gh/hosts.yml", "~/.config/glab-cli/config.yml", "~/.config/git/credentials",
			"~/.config/pypoetry/auth.toml", "~/.config/containers/auth.json", "~/.config/composer/auth.json",
			"~/.config/rclone/rclone.conf", "~/.config/sops/age/*", "~/.config/github-copilot/*",
			"~/.codex/auth.json", "~/.gemini/oauth_creds.json", "~/.local/share/opencode/auth.json",
			"~/.local/share/keyrings/*", "~/Library/Keychains/*", "~/Library/Application Support/pypoetry/auth.toml",
			"/etc/shadow", "/etc/gshadow", "/etc/kubernetes/admin.conf", "/proc/*/environ",
		},
	},
}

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
}
