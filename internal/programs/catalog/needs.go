package catalog

import "permhook/internal/programs"

// What programs change outside the project. Where a line will be confined, the hook asks about these places first.
var (
	gitNeeds = []programs.Need{
		{
			Patterns: "config --global", Below: ".",
			Roots: "$GIT_CONFIG_GLOBAL ?~/.gitconfig ?$XDG_CONFIG_HOME/git/config ?~/.config/git/config ~/.gitconfig",
		},
		{Patterns: "config --system", Roots: "$GIT_CONFIG_SYSTEM /etc/gitconfig", Below: "."},
		{Patterns: "clone, worktree add, init --bare", Roots: "EDITED", Below: "./"},
		{Patterns: "init !--bare", Roots: "EDITED ./", Below: ".git/"},
		{Patterns: "add|commit|fetch|tag|branch", Roots: "./", Below: ".git/"},
		{Patterns: "checkout|switch|restore|reset|stash|merge|rebase|cherry-pick|revert|pull", Roots: "./", Below: "./"},
	}
	ghNeeds = []programs.Need{
		{Patterns: "repo clone", Roots: "EDITED", Below: "./"},
		{
			Patterns: "config set, alias set|delete", Below: "config.yml",
			Roots: "$GH_CONFIG_DIR $XDG_CONFIG_HOME/gh ~/.config/gh",
		},
		{Patterns: "extension|ext install|upgrade|remove", Roots: dataHome, Below: "gh/extensions/"},
	}
	goNeeds = []programs.Need{
		{
			Patterns: "install !-n", Below: "./",
			Roots: "$GOBIN {~/.config/go/env:GOBIN} $GOPATH/bin {~/.config/go/env:GOPATH}/bin ~/go/bin",
		},
		{Patterns: "env -w|-u", Roots: "$GOENV $XDG_CONFIG_HOME/go/env ~/.config/go/env", Below: "."},
	}
	cargoNeeds = []programs.Need{{
		Patterns: "install !--list, uninstall", Roots: "--root $CARGO_INSTALL_ROOT $CARGO_HOME ~/.cargo",
		Below: "bin/ .crates.toml .crates2.json",
	}}
	rustupNeeds = []programs.Need{{
		Patterns: "install|update|default, toolchain|target|component add|install|remove|uninstall, override set|unset",
		Roots:    "$RUSTUP_HOME ~/.rustup", Below: "./",
	}}

	npmNeeds = []programs.Need{
		{
			Patterns: nodeChanges + " -g|--global, link|ln", Below: "lib/node_modules/ bin/ share/man/",
			Roots: "--prefix $npm_config_prefix $NPM_CONFIG_PREFIX {~/.npmrc:prefix} {node}",
		},
		{Patterns: nodeChanges + " !-g|--global", Roots: "./", Below: "node_modules/ package.json package-lock.json"},
		{
			Patterns: "config set|delete|rm|del|fix !-g|--global, set|login|logout|adduser", Below: ".",
			Roots: "--userconfig $npm_config_userconfig $NPM_CONFIG_USERCONFIG ~/.npmrc",
		},
	}
	pnpmNeeds = []programs.Need{
		{Patterns: nodeChanges + " -g|--global", Roots: "$PNPM_HOME $XDG_DATA_HOME/pnpm ~/.local/share/pnpm", Below: "./"},
		{Patterns: nodeChanges + " !-g|--global", Roots: "./", Below: "./"},
		{Patterns: "global add|remove|upgrade", Roots: "~/", Below: ".config/yarn/global/ .yarn/bin/"},
		{Patterns: "config set|delete", Roots: "~/", Below: ".npmrc .config/pnpm/rc .yarnrc"},
	}
	bunNeeds = []programs.Need{
		{Patterns: nodeChanges + " -g|--global", Roots: "$BUN_INSTALL ~/.bun", Below: "install/global/ bin/"},
	}
	denoNeeds = []programs.Need{
		{Patterns: "install|uninstall -g|--global", Roots: "--root $DENO_INSTALL_ROOT ~/.deno", Below: "bin/"},
	}

	venvNeeds = []programs.Need{{Roots: "OPERAND", Below: "./"}}
	pipNeeds  = []programs.Need{
		{Patterns: "install --user", Roots: "$PYTHONUSERBASE ~/.local", Below: "lib/ bin/"},
		{Patterns: "install !--user !--target, uninstall", Roots: "--prefix {venv} $VIRTUAL_ENV $CONDA_PREFIX", Below: "./"},
		{Patterns: "config set|unset", Roots: configHome, Below: "pip/pip.conf"},
	}
	pipxNeeds = []programs.Need{
		{Patterns: pipxChanges, Roots: "$PIPX_HOME ?~/.local/pipx $XDG_DATA_HOME/pipx ~/.local/share/pipx", Below: "./"},
		{Patterns: pipxChanges, Roots: "$PIPX_BIN_DIR ~/.local/bin", Below: "./"},
		{Patterns: pipxChanges, Roots: "$PIPX_MAN_DIR ~/.local/share/man", Below: "./"},
		{Patterns: pipxChanges, Roots: "$XDG_STATE_HOME ~/.local/state", Below: "pipx/"},
	}
	uvNeeds = []programs.Need{
		{Patterns: "tool " + uvChanges, Roots: "$UV_TOOL_DIR $XDG_DATA_HOME/uv/tools ~/.local/share/uv/tools", Below: "./"},
		{
			Patterns: "python " + uvChanges, Below: "./",
			Roots: "$UV_PYTHON_INSTALL_DIR $XDG_DATA_HOME/uv/python ~/.local/share/uv/python",
		},
		{Patterns: "tool|python " + uvChanges, Roots: "$UV_TOOL_BIN_DIR $XDG_BIN_HOME ~/.local/bin", Below: "./"},
		{Patterns: "venv", Roots: "OPERAND", Below: "./"},
		{Patterns: "pip install|uninstall|sync", Roots: "{venv} $VIRTUAL_ENV", Below: "./"},
	}

	gemNeeds = []programs.Need{
		{Patterns: gemChanges + " --user-install", Roots: "?~/.gem $XDG_DATA_HOME/gem ~/.local/share/gem", Below: "./"},
		{
			Patterns: gemChanges + " !--user-install", Below: "./",
			Roots: "--install-dir $GEM_HOME ?{ruby}/lib/ruby/gems ?~/.gem $XDG_DATA_HOME/gem ~/.local/share/gem",
		},
		{Patterns: gemChanges + " !--user-install", Roots: "--bindir $GEM_HOME/bin {ruby}/bin", Below: "./"},
	}
)

const (
	dataHome    = "$XDG_DATA_HOME ~/.local/share"
	configHome  = "$XDG_CONFIG_HOME ~/.config"
	nodeChanges = "install|ci|add|uninstall|remove|update"
	pipxChanges = "install|install-all|uninstall|uninstall-all|upgrade|upgrade-all|reinstall|reinstall-all|inject|uninject"
	uvChanges   = "install|uninstall|upgrade"
	gemChanges  = "install|i|uninstall|update"
)
