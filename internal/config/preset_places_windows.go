package config

import "permhook/rules"

// temp holds the rules of the preset of that name.
var temp = []rules.Rule{
	{Effect: rules.Allow, Action: rules.ExternalDirectory, Resource: "~/AppData/Local/Temp/*"},
	{Effect: rules.Allow, Action: rules.Read, Resource: "~/AppData/Local/Temp/*"},
	{Effect: rules.Allow, Action: rules.Edit, Resource: "~/AppData/Local/Temp/*"},
}

// systemProfiles run each time PowerShell starts, or when it meets one of their commands. Documents may be in OneDrive.
var systemProfiles = []string{
	"~/Documents/*PowerShell/*profile.ps1", "~/Documents/*PowerShell/Modules/*",
	"~/OneDrive*/*PowerShell/*profile.ps1", "~/OneDrive*/*PowerShell/Modules/*",
	"/?/Program Files/PowerShell/*", "/?/Program Files/WindowsPowerShell/*",
}

// systemStartUp run when a user logs in.
var systemStartUp = []string{
	"~/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Startup/*",
	"/?/ProgramData/Microsoft/Windows/Start Menu/Programs/StartUp/*",
}

// systemFiles are the system's programs and settings, its scheduled tasks and its hosts file among them.
var systemFiles = []string{
	"/?/Windows/System32/*", "/?/Windows/SysWOW64/*", "/?/Windows/Sysnative/*", "/?/Windows/Tasks/*",
	"/?/ProgramData/ssh/*", "/?/Program Files/Git/etc/*", "~/AppData/Local/Microsoft/WindowsApps/*",
}

// systemToolLogins hold a login of a tool that other programs may load.
var systemToolLogins = []string{
	"~/AppData/*/com.vercel.cli/*auth.json", "~/AppData/*/.wrangler/config/*", "~/AppData/*/netlify/Config/config.json",
	"~/AppData/*/doctl/config.yaml", "~/AppData/*/hcloud/cli.toml", "~/AppData/*/ngrok/ngrok.yml",
	"~/AppData/*/helm/registry/config.json",
}

// systemSettings are secrets only where they hold a credential. The first is PowerShell's history.
var systemSettings = []string{
	"~/AppData/*/PSReadLine/*_history.txt", "~/Documents/*PowerShell/*profile.ps1",
	"~/OneDrive*/*PowerShell/*profile.ps1", "~/AppData/Roaming/*/User/settings.json", "~/AppData/Roaming/uv/uv.toml",
	"~/AppData/Local/pnpm/config/rc", "~/AppData/Roaming/npm/etc/npmrc",
}
