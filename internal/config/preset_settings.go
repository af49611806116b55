package config

// settingsFiles holds the files that [SecretInSettings] stands for. Each of their Paths has a hidden element, or is in
// ~/Library, AppData or a folder of PowerShell, so that the path of an ordinary file need not be compared with any.
var settingsFiles = []FileKind{
	{
		Why: "holds a tool's login",
		Paths: []string{
			"~/.config/stripe/config.toml", "~/.local/share/com.vercel.cli/auth.json", "~/.vercel/auth.json",
			"~/.config/.wrangler/config/*", "~/.wrangler/config/*", "~/.config/netlify/config.json",
			"~/.netlify/config.json", "~/.fly/config.yml", "~/.railway/config.json", "~/.supabase/access-token",
			"~/.config/doctl/config.yaml", "~/.config/hcloud/cli.toml", "~/.config/configstore/firebase-tools.json",
			"~/.cache/huggingface/*token*", "~/.huggingface/token", "~/.kaggle/kaggle.json", "~/.config/hub",
			"~/.config/ngrok/ngrok.yml", "~/.doppler/.doppler.yaml", "~/.config/argocd/config", "~/.expo/state.json",
			"~/.config/helm/registry/config.json", "~/.cloudflared/*.json", "~/.config/neonctl/credentials.json",
			"~/Library/Application Support/com.vercel.cli/auth.json", "~/Library/Preferences/.wrangler/config/*",
			"~/Library/Preferences/netlify/config.json", "~/Library/Application Support/doctl/config.yaml",
			"~/Library/Application Support/ngrok/ngrok.yml",
		},
	},
	{
		Why: "holds a credential", ByContent: true,
		Names: []string{
			// package managers and infrastructure
			".npmrc", ".yarnrc", ".yarnrc.yml", "bunfig.toml", ".bunfig.toml", "pip.conf", "pip.ini", ".condarc",
			"gradle.properties", "local.properties", "nuget.config", "NuGet.Config", "auth.json", ".sentryclirc",
			"sentry.properties", "*.tfvars", "*.tfvars.json", "*.pkrvars.hcl", "kubeconfig", "*.kubeconfig",
			// agents and their MCP servers
			"*mcp.json", "mcp?config.json", "*mcp_settings.json", "claude_desktop_config.json", ".claude.json*",
			"*settings.local.json", "opencode.json", "opencode.jsonc", ".aider.conf.yml",
			// shells and git
			"*zshrc", ".zshrc*", "*bashrc", ".bashrc*", "*zshenv", "*zprofile", ".profile", ".bash_*",
			".zlogin", ".zsh_*", ".cshrc", ".tcshrc", "config.fish", "fish_variables", "fish_history", "*gitconfig",
			".gitconfig*", ".gitmodules",
		},
		Paths: []string{
			"**/.git/config", "**/.git/modules/*/config", "**/.git/*/config.worktree", "~/.config/git/config",
			"**/.claude/settings.json", "**/.gemini/settings.json", "**/.qwen/settings.json", "**/.codex/config.toml",
			"**/.vscode/settings.json", "~/.copilot/config.json", "~/.continue/config.*", "~/.config/zed/settings.json",
			"~/.config/fish/conf.d/*", "**/.bundle/config", "~/.m2/settings.xml", "~/.config/uv/uv.toml",
			"**/.factory/settings.json", "~/.kimi-code/config.toml",
			"~/.config/pnpm/rc", "~/.aws/config", "~/.databrickscfg", "~/.dbt/profiles.yml", "~/.snowflake/*.toml",
		},
	},
	{Why: "holds a tool's login", Paths: systemToolLogins},
	{Why: "holds a credential", ByContent: true, Paths: systemSettings},
}
