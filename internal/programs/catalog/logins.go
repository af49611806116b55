package catalog

import (
	"path"
	"strings"

	"permhook/internal/programs"
	"permhook/internal/programs/trait"
)

// The places in which programs keep their credentials, which a confined command has to be left.
var (
	sshLogin = programs.Login{Reads: "~/.ssh", Writes: knownHosts}
	gitLogin = programs.Login{Reads: gitReads, Writes: gitWrites}
	ghLogin  = programs.Login{Reads: gitReads, Writes: gitWrites + " ~/.local/state/gh $XDG_STATE_HOME/gh"}
	gpgLogin = programs.Login{Reads: gpgReads}

	npmLogin      = programs.Login{Reads: "~/.npmrc ./.npmrc ~/.yarnrc.yml ./.yarnrc.yml"}
	pypiLogin     = programs.Login{Reads: "~/.netrc ~/.pypirc ~/.config/pypoetry"}
	cargoLogin    = programs.Login{Reads: "~/.cargo/credentials ~/.cargo/credentials.toml $CARGO_HOME/credentials.toml"}
	gemLogin      = programs.Login{Reads: "~/.gem/credentials ~/.local/share/gem/credentials ~/.bundle/config"}
	mavenLogin    = programs.Login{Reads: "~/.m2/settings.xml ~/.m2/settings-security.xml ~/.gradle/gradle.properties"}
	netrcLogin    = programs.Login{Reads: "~/.netrc"}
	registryLogin = programs.Login{Reads: "~/.docker ~/.config/containers", Writes: "~/.docker/buildx"}

	awsLogin    = programs.Login{Reads: "~/.aws", Writes: awsWrites}
	gcloudLogin = programs.Login{Reads: "~/.boto", Writes: "~/.config/gcloud"}
	azureLogin  = programs.Login{Writes: "~/.azure"}
	// cloudLogin is for the programs that log in to any cloud.
	cloudLogin = programs.Login{
		Reads:  "~/.aws ~/.boto ~/.kube ~/.terraform.d ~/.terraformrc ~/.pulumi/credentials.json",
		Writes: awsWrites + " ~/.config/gcloud ~/.azure ~/.kube/cache",
	}

	postgresLogin = programs.Login{Reads: "~/.pgpass"}
	mysqlLogin    = programs.Login{Reads: "~/.my.cnf"}
	vaultLogin    = programs.Login{Reads: "~/.vault-token"}
)

// The commands that print settings, credentials included. npm hides those itself.
var (
	claudeListings = []programs.Listing{{Patterns: "mcp list|get", Files: "~/.claude.json .mcp.json"}}
	codexListings  = []programs.Listing{{Patterns: "mcp list|get", Files: "~/.codex/config.toml .codex/config.toml"}}
	agentListings  = []programs.Listing{
		{Patterns: "debug config", Files: `~/.config/opencode/opencode.json ~/.config/opencode/opencode.jsonc
			opencode.json opencode.jsonc`},
	}
	geminiListings = []programs.Listing{{Patterns: "mcp list", Files: "~/.gemini/settings.json .gemini/settings.json"}}
	nodeListings   = []programs.Listing{{Patterns: "config list|ls", Files: "~/.npmrc .npmrc ~/.yarnrc .yarnrc"}}
	stripeListings = []programs.Listing{{Patterns: "config --list", Files: "~/.config/stripe/config.toml"}}
	pipListings    = []programs.Listing{
		{Patterns: "config list|debug, config get *url", Files: "~/.config/pip/pip.conf ~/.pip/pip.conf /etc/pip.conf"},
	}
)

const (
	knownHosts = "~/.ssh/known_hosts ~/.ssh/known_hosts.old"
	gpgReads   = "~/.gnupg $GNUPGHOME"
	// gitReads includes the files of gh and glab, which are git's credential helpers.
	gitReads = gpgReads + ` ~/.ssh ~/.netrc ~/.config/git/credentials $XDG_CONFIG_HOME/git/credentials
		~/.config/gh $XDG_CONFIG_HOME/gh $GH_CONFIG_DIR ~/.config/glab-cli`
	gitWrites = knownHosts + " ~/.git-credentials ~/.git-credentials.lock"
	awsWrites = "~/.aws/cli/cache ~/.aws/sso/cache"
)

// Credentials returns the places in which a program keeps its credentials: those that it only reads, and those that
// it also writes. Credentials("psql") reads "~/.pgpass".
func Credentials(program string) (reads, writes []string) {
	login := Table.Lookup(path.Base(program)).Extra().Login
	if login == nil {
		return nil, nil
	}
	return strings.Fields(login.Reads), strings.Fields(login.Writes)
}

// WritesGitConfig reports whether a program sets up git repositories as its ordinary work.
func WritesGitConfig(program string) bool {
	return Table.Lookup(path.Base(program)).Traits&trait.WritesGitConfig != 0
}
