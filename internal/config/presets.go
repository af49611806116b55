package config

import "permhook/rules"

// ReadOnly is the preset that vouches for no command with an implied edit.
const ReadOnly = "read-only"

var (
	onShell = []string{"shell"}
	onFiles = []string{"read", "edit"}
	vouched = []presetEntry{{rules.Allow, onShell, []string{"*"}, ""}}
)

var presets = []Preset{
	{Name: ReadOnly, Summary: "allows readers, search, and the reading forms of git, gh, docker and kubectl", Vouched: true, entries: vouched},
	{Name: "dev", Summary: "allows build, test and lint runners, which run the project's code", Vouched: true, entries: vouched},
	{Name: "git-local", Summary: "allows the git commands that neither publish nor discard work", Vouched: true, entries: vouched},
	{
		Name: "temp", Summary: "allows files in the system's temporary directories", Outside: true,
		Except: []string{"*.env", "*.env.*"},
		entries: []presetEntry{
			{rules.Allow, []string{"external_directory", "read", "edit"}, []string{"/tmp/*", "/var/tmp/*", "/var/folders/*/T/*"}, ""},
		},
	},
	{
		Name: "secrets", Summary: "denies keys and credential files",
		Except: []string{"*.env.example", "*.env.sample", "*.env.template", "*.pub"},
		entries: []presetEntry{
			{rules.Deny, onFiles, []string{"*.env", "**/.env.*"}, "environment files hold secrets"},
			{rules.Deny, onFiles, []string{"~/.ssh/*", "~/.gnupg/*", "*.pem", "*.key"}, "private keys stay private"},
			{rules.Deny, onFiles, []string{"~/.aws/*", "~/.netrc"}, "the file holds credentials"},
		},
	},
	{
		Name: "dangerous", Summary: "asks before commands that publish, destroy or run as another user",
		entries: []presetEntry{
			{rules.Ask, onShell, []string{"sudo *", "doas *"}, "it runs as another user"},
			{rules.Ask, onShell, []string{"rm -rf *"}, "it removes a whole tree"},
			{rules.Ask, onShell, []string{"git push *"}, "it publishes commits"},
			{rules.Ask, onShell, []string{"git reset --hard *", "git clean -f *"}, "it discards uncommitted work"},
			{rules.Ask, onShell, []string{"curl * | sh *", "curl * | bash *"}, "it runs a download unread"},
		},
	},
}
