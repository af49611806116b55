package policy

// These are the files that programs use without being told to, and that a confined command must be able to use.
// Each list is space-separated. A place starts with "/", "~/" or a variable, and stands for all that is below it.
const (
	// cachePlaces are where tools keep what they can fetch or build again. None holds a tool's settings.
	// The last is pyenv's lock, for which some versions would wait a minute whenever a shell starts.
	cachePlaces = `~/.cache $XDG_CACHE_HOME ~/.ccache
		$GOCACHE $GOMODCACHE $GOPATH/pkg ~/go/pkg ~/.config/go/telemetry $XDG_CONFIG_HOME/go/telemetry
		~/.npm $npm_config_cache ~/.node-gyp ~/.pnpm-store ~/.local/state/pnpm $XDG_STATE_HOME/pnpm
		~/.local/share/pnpm/store $XDG_DATA_HOME/pnpm/store $PNPM_HOME/store
		~/.yarn/berry ~/.bun/install/cache $PIP_CACHE_DIR $UV_CACHE_DIR
		~/.cargo/registry ~/.cargo/git ~/.cargo/.package-cache ~/.cargo/.package-cache-mutate
		~/.cargo/.global-cache ~/.cargo/.global-cache-journal
		$CARGO_HOME/registry $CARGO_HOME/git $CARGO_HOME/.package-cache $CARGO_HOME/.package-cache-mutate
		$CARGO_HOME/.global-cache $CARGO_HOME/.global-cache-journal
		~/.m2/repository ~/.m2/wrapper ~/.ivy2/cache ~/.gradle/caches ~/.gradle/wrapper ~/.gradle/daemon
		~/.gradle/native ~/.gradle/notifications ~/.gradle/workers ~/.gradle/.tmp
		~/.nuget/packages ~/.bundle/cache ~/.composer/cache ~/.pub-cache ~/.hex/packages
		~/.pyenv/shims/.pyenv-shim $PYENV_ROOT/shims/.pyenv-shim`

	// probedPlaces are where pnpm tries whether it can link to its store, in a directory that starts with probePrefix.
	// If it cannot, it starts a new store in the project.
	probedPlaces = "~/.local/share/pnpm $XDG_DATA_HOME/pnpm $PNPM_HOME"
	probePrefix  = "_tmp_"

	// softwarePlaces are where programs and their libraries are installed.
	softwarePlaces = `/bin /sbin /lib /lib64 /usr/bin /usr/sbin /usr/lib /usr/lib64 /usr/libexec /usr/include
		/usr/share /usr/local/bin /usr/local/lib /usr/local/include /usr/local/share /usr/local/go /nix/store /snap
		$GOROOT ~/sdk ~/go/bin ~/.nvm ~/.volta ~/.bun/bin ~/.deno/bin ~/.local/share/fnm ~/.pyenv ~/.rbenv
		~/.rustup ~/.cargo/bin ~/.sdkman ~/.asdf ~/.local/share/mise ~/.local/share/uv/python ~/.local/bin ~/.local/lib`

	// systemPlaces are where else any program may have to read in order to run. They hold secrets too.
	systemPlaces = "/etc /usr /opt /home/linuxbrew /proc /sys /dev /run/systemd/resolve ~/.gitconfig ~/.config/git"

	// mountedSecrets are where a container is given the secrets that its programs are meant to load.
	mountedSecrets = "/run/secrets /var/run/secrets"
)

// toolchainEnvFile is named like a secret, but belongs to a toolchain, wherever that is installed.
const toolchainEnvFile = "go.env"
