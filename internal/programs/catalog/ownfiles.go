package catalog

import (
	"path"
	"slices"
	"strings"
)

// These are the files that programs use without being told to, which a confined command has to be left.
// Each list holds places apart by spaces. A place starts with "/", "~/" or a variable, and stands for all below it.

// A login is where some programs keep their credentials.
type login struct {
	programs string
	// reads are only read. writes are also kept up to date by the programs.
	reads, writes string
}

const (
	sshUsers = "ssh scp sftp ssh-add ssh-keygen ssh-copy-id mosh rsync ansible ansible-playbook "
	gitUsers = "git git-lfs gh glab hub jj "
	// cloudUsers log in to any cloud.
	cloudUsers = "kubectl oc helm kustomize k9s terraform tofu terragrunt pulumi "
)

var logins = [...]login{
	{sshUsers + gitUsers, "~/.ssh", "~/.ssh/known_hosts ~/.ssh/known_hosts.old"},
	{gitUsers, "~/.netrc ~/.config/git/credentials $XDG_CONFIG_HOME/git/credentials", ""},
	{gitUsers, "", "~/.git-credentials ~/.git-credentials.lock"},
	{gitUsers, "~/.config/gh $XDG_CONFIG_HOME/gh $GH_CONFIG_DIR ~/.config/glab-cli", ""}, // git's credential helpers
	{"gh", "", "~/.local/state/gh $XDG_STATE_HOME/gh"},
	{"gpg gpg2 " + gitUsers, "~/.gnupg $GNUPGHOME", ""},
	{"npm npx pnpm pnpx yarn bun bunx corepack", "~/.npmrc ./.npmrc ~/.yarnrc.yml ./.yarnrc.yml", ""},
	{"pip pip3 uv uvx poetry pdm hatch twine", "~/.netrc ~/.pypirc ~/.config/pypoetry", ""},
	{"cargo", "~/.cargo/credentials ~/.cargo/credentials.toml $CARGO_HOME/credentials.toml", ""},
	{"gem bundle", "~/.gem/credentials ~/.local/share/gem/credentials ~/.bundle/config", ""},
	{"mvn mvnw gradle gradlew", "~/.m2/settings.xml ~/.m2/settings-security.xml ~/.gradle/gradle.properties", ""},
	{"go curl wget", "~/.netrc", ""},
	{"docker docker-compose podman buildah skopeo", "~/.docker ~/.config/containers", "~/.docker/buildx"},
	{"aws sam cdk eksctl " + cloudUsers, "~/.aws", "~/.aws/cli/cache ~/.aws/sso/cache"},
	{"gcloud gsutil bq " + cloudUsers, "~/.boto", "~/.config/gcloud"},
	{"az " + cloudUsers, "", "~/.azure"},
	{cloudUsers, "~/.kube ~/.terraform.d ~/.terraformrc ~/.pulumi/credentials.json", "~/.kube/cache"},
	{"psql pg_dump pg_dumpall pg_restore", "~/.pgpass", ""},
	{"mysql mysqldump mariadb", "~/.my.cnf", ""},
	{"vault", "~/.vault-token", ""},
}

// Credentials returns the places in which a program keeps its credentials: those that it only reads, and those that
// it also writes. A place may start with "./", for the project. Credentials("psql") reads "~/.pgpass".
func Credentials(program string) (reads, writes []string) {
	for _, l := range logins {
		if slices.Contains(strings.Fields(l.programs), path.Base(program)) {
			reads, writes = append(reads, strings.Fields(l.reads)...), append(writes, strings.Fields(l.writes)...)
		}
	}
	return reads, writes
}

// WritesGitConfig reports whether a program sets up git repositories as its ordinary work.
func WritesGitConfig(program string) bool {
	return slices.Contains(strings.Fields(gitUsers), path.Base(program))
}

// TempPlaces returns the directories in which programs keep files for a moment.
func TempPlaces() []string {
	return strings.Fields(tempDirs + " $TMPDIR $GOTMPDIR $CLAUDE_CODE_TMPDIR")
}

// CachePlaces returns where tools keep what they can fetch or build again. None holds a tool's settings.
func CachePlaces() []string {
	return strings.Fields(`~/.cache $XDG_CACHE_HOME ~/.ccache
		$GOCACHE $GOMODCACHE $GOPATH/pkg ~/go/pkg ~/.config/go/telemetry $XDG_CONFIG_HOME/go/telemetry
		~/.npm $npm_config_cache ~/.node-gyp ~/.pnpm-store ~/.local/share/pnpm/store ~/.local/state/pnpm
		~/.yarn/berry ~/.bun/install/cache $PIP_CACHE_DIR $UV_CACHE_DIR
		~/.cargo/registry ~/.cargo/git ~/.cargo/.package-cache ~/.cargo/.package-cache-mutate
		~/.cargo/.global-cache ~/.cargo/.global-cache-journal
		$CARGO_HOME/registry $CARGO_HOME/git $CARGO_HOME/.package-cache $CARGO_HOME/.package-cache-mutate
		$CARGO_HOME/.global-cache $CARGO_HOME/.global-cache-journal
		~/.m2/repository ~/.m2/wrapper ~/.ivy2/cache ~/.gradle/caches ~/.gradle/wrapper ~/.gradle/daemon
		~/.gradle/native ~/.gradle/notifications ~/.gradle/workers ~/.gradle/.tmp
		~/.nuget/packages ~/.bundle/cache ~/.composer/cache ~/.pub-cache ~/.hex/packages`)
}

// SoftwarePlaces returns where programs and their libraries are installed.
func SoftwarePlaces() []string {
	return strings.Fields(`/bin /sbin /lib /lib64 /usr/bin /usr/sbin /usr/lib /usr/lib64 /usr/libexec /usr/include
		/usr/share /usr/local/bin /usr/local/lib /usr/local/include /usr/local/share /usr/local/go /nix/store /snap
		$GOROOT ~/sdk ~/go/bin ~/.nvm ~/.volta ~/.bun/bin ~/.deno/bin ~/.local/share/fnm ~/.pyenv ~/.rbenv
		~/.rustup ~/.cargo/bin ~/.sdkman ~/.asdf ~/.local/share/mise ~/.local/share/uv/python ~/.local/bin ~/.local/lib`)
}

// IsPartOfToolchain reports whether a file that looks like a secret belongs to a toolchain, wherever that is.
func IsPartOfToolchain(name string) bool { return path.Base(name) == "go.env" }

// SystemPlaces returns where else any program may have to read in order to run. Secrets lie there too.
func SystemPlaces() []string {
	return strings.Fields("/etc /usr /opt /home/linuxbrew /proc /sys /dev /run/systemd/resolve ~/.gitconfig ~/.config/git")
}

// IsDraft reports whether a file's name is one under which a program writes the new text of another file, which it
// then replaces: sedXXXXXX for sed, eight letters for Perl, and for most others the file's own name with more to it.
func IsDraft(name, of string) bool {
	const sedLength, perlLength = 9, 8
	isRandom := !strings.ContainsAny(name, "._-")
	bySed := strings.HasPrefix(name, "sed") && len(name) == sedLength
	return isRandom && (bySed || len(name) == perlLength) || strings.HasPrefix(strings.TrimPrefix(name, "."), of)
}
