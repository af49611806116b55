package names

import (
	"cmp"
	"strings"

	"permhook/internal/winpath"
)

const (
	// systemState are the directories of a drive in which the system keeps its settings and its state.
	systemState = `/programdata /recovery /$recycle.bin /windows/system32/config /windows/panther /windows/repair
		/windows/ntds /windows/serviceprofiles /windows/minidump /windows.old /inetpub`
	homeParents = "/users"
	// systemBuildOutput adds to the names of build output.
	systemBuildOutput = ".vs TestResults BenchmarkDotNet.Artifacts"
)

// systemLogins are where Windows, its browsers and its tools keep credentials.
var systemLogins = []string{
	// Credential Manager, and the keys with which Windows encrypts for a user
	"~/AppData/*/Microsoft/Credentials/*", "~/AppData/*/Microsoft/Vault/*", "~/AppData/*/Microsoft/Protect/*",
	"~/AppData/*/Microsoft/Crypto/*", "~/AppData/Local/Microsoft/TokenBroker/*", "~/AppData/Local/.IdentityService/*",
	"~/AppData/Local/Microsoft/PowerShell/secretmanagement/localstore/*", "~/.gcm/*store/*",
	"/?/Windows/System32/Microsoft/Protect/*", "/?/ProgramData/Microsoft/Crypto/*",
	"/?/ProgramData/Microsoft/Wlansvc/Profiles/*", "/?/ProgramData/ssh/ssh_host_*_key", "/?/Windows/Panther/*nattend*",
	// browsers
	"~/AppData/*/Login Data*", "~/AppData/*/Web Data*", "~/AppData/*/Network/Cookies*", "~/AppData/*/Local State",
	"~/AppData/*/Profiles/*/logins*.json", "~/AppData/*/Profiles/*/key?.db", "~/AppData/*/Profiles/*/cookies.sqlite*",
	// tools that use ~/.config elsewhere
	"~/AppData/Roaming/gcloud/*", "~/AppData/Roaming/GitHub CLI/hosts.yml", "~/AppData/*/glab-cli/config.yml",
	"~/AppData/Roaming/terraform.d/credentials.tfrc.json", "~/AppData/Roaming/terraform.rc",
	"~/AppData/Roaming/pypoetry/auth.toml", "~/AppData/Roaming/Composer/auth.json", "~/AppData/Roaming/gnupg/*",
	"~/AppData/Roaming/rclone/rclone.conf", "~/AppData/Roaming/sops/age/*", "~/AppData/Local/github-copilot/*",
	"~/AppData/Roaming/postgresql/pgpass.conf", "~/AppData/Roaming/MySQL/.mylogin.cnf", "~/AppData/Roaming/s3cmd.ini",
	"~/AppData/Roaming/Microsoft/UserSecrets/*", "~/AppData/Roaming/FileZilla/sitemanager.xml",
	"~/AppData/Roaming/FileZilla/recentservers.xml", "~/AppData/Roaming/WinSCP.ini",
}

// systemLoginNames are the names of files that hold credentials wherever they are.
var systemLoginNames = []string{"_netrc", "*.ppk"}

// systemHives are the files of the registry that hold passwords or their hashes.
var systemHives = []string{
	"/?/Windows/System32/config/*SAM*", "/?/Windows/System32/config/*SECURITY*", "/?/Windows/System32/config/SYSTEM",
	"/?/Windows/System32/config/RegBack/*", "/?/Windows/repair/*", "/?/Windows/NTDS/*", "~/NTUSER.DAT*",
}

// onItsDrive returns a path as the lists of places spell it: /c/Users is /Users.
func onItsDrive(name string) string {
	return cmp.Or(strings.TrimPrefix(name, winpath.Drive(name)), "/")
}

// isSystemTempDir reports whether a clean path is a temporary directory that only this system has.
func isSystemTempDir(name string) bool {
	name = strings.ToLower(onItsDrive(name))
	return strings.HasSuffix(name, "/appdata/local/temp") || name == "/windows/temp"
}
