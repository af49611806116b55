package names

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

// IsEnvFiles reports whether the kind is that of the files from which programs are meant to load their settings.
func (k *FileKind) IsEnvFiles() bool { return k == &secretFiles[0] }

// SecretFiles returns the files that hold secrets. The env files come first. Do not change them.
func SecretFiles() []FileKind { return secretFiles }

var secretFiles = []FileKind{
	{
		Why:   "may hold secrets",
		Names: []string{"*.env", ".env.*", ".env-*", ".env_*", ".envrc", ".envrc.*", ".dev.vars", ".dev.vars.*"},
		Except: []string{
			"*example*", "*sample*", "*template*", "*.tpl", "*.tmpl", "*.dist", "*.defaults", "*.schema", "*.d.ts",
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
	{
		Why:    "holds a container's secret",
		Paths:  []string{"/run/secrets/*", "/var/run/secrets/*"},
		Except: []string{"ca.crt", "namespace"},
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
			"~/.pi/agent/auth.json", "~/.local/share/kilo/auth.json",
			"~/.qwen/oauth_creds.json", "~/.qwen/mcp-oauth-tokens.json", "~/.factory/auth.*", "~/.kimi-code/credentials/*",
			"~/.local/share/keyrings/*", "~/Library/Keychains/*", "~/Library/Application Support/pypoetry/auth.toml",
			"/etc/shadow", "/etc/gshadow", "/etc/kubernetes/admin.conf", "/proc/*/environ",
		},
	},
	{Why: "holds credentials", Names: systemLoginNames, Paths: systemLogins},
	{Why: "is a part of the registry that holds passwords", Paths: systemHives},
}
