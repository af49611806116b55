package names

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/wordlist"
)

// IsSecretName reports whether a variable's name says that it holds a secret, as GITHUB_TOKEN and DB_PASSWORD do.
// TOKEN_FILE, MAX_TOKENS and a loop's "key" do not.
func IsSecretName(variable string) bool {
	const (
		secrets = `TOKEN SECRET SECRETS PASSWORD PASSWD PASSPHRASE CREDENTIALS CREDENTIAL APIKEY AUTHTOKEN
			ACCESSTOKEN PGPASSWORD SSHPASS`
		// These are secrets only at the end of a longer name: alone they are a loop's variable, a count or a directory.
		endings = "KEY KEYS PASS PWD PAT AUTH DSN JWT COOKIE"
		// One of these before KEY makes it the key of a lookup, or one that is meant to be seen.
		harmless = `PUBLIC PUB PUBLISHABLE CACHE SORT PRIMARY FOREIGN PARTITION ISSUE PROJECT OBJECT S3 IDEMPOTENCY
			ROUTING CONFIG TICKET JSON MAP PAGE NEXT CONTINUATION`
	)
	if !strings.Contains(variable, "_") && variable != strings.ToUpper(variable) {
		return false // a script's own variable, as in "for token in"
	}
	words := strings.Split(strings.ToUpper(variable), "_")
	words = slices.DeleteFunc(words, func(word string) bool { return word == "" || ascii.IsNumber(word) })
	if len(words) == 0 {
		return false
	}
	last := words[len(words)-1]
	switch {
	case slices.Contains(words, "PUBLIC"), variable == "GOOGLE_APPLICATION_CREDENTIALS": // the second is a path
		return false
	case len(words) > 1 && wordlist.Among(last, secrets+" "+endings):
		return !wordlist.Among(words[len(words)-2], harmless)
	case wordlist.Among(last, secrets):
		return true
	}
	return isSecretByWholeName(strings.Join(words, "_"))
}

func isSecretByWholeName(name string) bool {
	const (
		// The address of a database holds its password.
		addresses = "DATABASE_URL DATABASE_URI DB_URL POSTGRES_URL MYSQL_URL MONGODB_URI MONGO_URI MONGO_URL REDIS_URL"
		others    = "CONNECTION_STRING SECRET_KEY_BASE WEBHOOK_URL"
	)
	for ending := range strings.FieldsSeq(addresses + " " + others) {
		if strings.HasSuffix("_"+name, "_"+ending) {
			return true
		}
	}
	// A secret's name may go on to say what it is for, as in API_KEY_PROD.
	stem, use := path.Split(strings.ReplaceAll(name, "_", "/"))
	return wordlist.Among(use, "PROD PRODUCTION STAGING DEV TEST LIVE B64 BASE64 VALUE JSON") &&
		IsSecretName(strings.ReplaceAll(stem, "/", "_"))
}

// IsHarmlessVariable reports whether a variable can neither make a program run other code nor send it to other files.
func IsHarmlessVariable(name string) bool {
	switch name {
	case "CI", "NO_COLOR", "FORCE_COLOR", "CLICOLOR", "CLICOLOR_FORCE", "COLORTERM", "TERM", "COLUMNS", "LINES",
		"LANG", "LANGUAGE", "TZ", "DEBUG", "VERBOSE", "LOG_LEVEL", "DEBIAN_FRONTEND",
		"NODE_ENV", "NODE_NO_WARNINGS", "NEXT_TELEMETRY_DISABLED",
		"GOOS", "GOARCH", "GOARM", "GOAMD64", "CGO_ENABLED", "GO111MODULE", "GOMAXPROCS", "GOGC", "GOTRACEBACK",
		"RUST_BACKTRACE", "RUST_LOG", "RUST_TEST_THREADS", "CARGO_TERM_COLOR", "CARGO_INCREMENTAL",
		"PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE", "PYTHONHASHSEED", "PYTHONIOENCODING", "PYTHONUTF8",
		"PYTHONFAULTHANDLER", "OMP_NUM_THREADS", "CUDA_VISIBLE_DEVICES",
		"DO_NOT_TRACK", "TURBO_TELEMETRY_DISABLED", "DOTNET_CLI_TELEMETRY_OPTOUT", "DOTNET_NOLOGO", "GH_NO_UPDATE_NOTIFIER",
		"GH_PROMPT_DISABLED", "HOMEBREW_NO_AUTO_UPDATE", "PYTHON_COLORS", "PY_COLORS", "UV_NO_SYNC", "UV_OFFLINE",
		"UV_FROZEN", "UV_NO_PROGRESS", "CARGO_BUILD_JOBS", "CARGO_NET_OFFLINE", "GOMEMLIMIT", "RUST_MIN_STACK",
		"SKIP_ENV_VALIDATION", "GIT_TERMINAL_PROMPT", "GIT_OPTIONAL_LOCKS":
		return true
	}
	return strings.HasPrefix(name, "LC_")
}

// IsHarmlessValue reports whether a variable is harmless with this one value: it picks the settings for tests, or
// switches off a pager or an editor.
func IsHarmlessValue(name, value string) bool {
	switch name {
	case "RAILS_ENV", "RACK_ENV", "APP_ENV", "MIX_ENV":
		return value == "test"
	case "PAGER", "GIT_PAGER", "GH_PAGER", "AWS_PAGER":
		return value == "" || value == "cat"
	case "GIT_EDITOR":
		return value == "true"
	}
	return false
}

// IsCacheVariable reports whether a variable names the directory in which a build tool keeps what it can make again.
// It is harmless if that is a temporary one.
func IsCacheVariable(name string) bool {
	return wordlist.Among(name, `GOCACHE GOTMPDIR GOLANGCI_LINT_CACHE STATICCHECK_CACHE CARGO_TARGET_DIR UV_CACHE_DIR
		PIP_CACHE_DIR RUFF_CACHE_DIR MYPY_CACHE_DIR CCACHE_DIR npm_config_cache NPM_CONFIG_CACHE`)
}

// MaySelectSecret reports whether a search of the environment's NAME=VALUE lines for a pattern may print a secret.
// "PATH" and "^AWS_REGION=" do not, but "AWS" does.
func MaySelectSecret(pattern string) bool {
	alternatives := strings.ReplaceAll(pattern, `\|`, "|")
	start, end := "", ""
	if before, rest, grouped := strings.Cut(alternatives, "("); grouped { // as in ^(A|B)=
		start = before
		alternatives, end, _ = strings.Cut(rest, ")")
	}
	for alternative := range strings.SplitSeq(alternatives, "|") {
		if !selectsHarmlessNames(start + alternative + end) {
			return true
		}
	}
	return false
}

// selectsHarmlessNames is the opposite of [MaySelectSecret], for a pattern with no alternatives.
func selectsHarmlessNames(pattern string) bool {
	const (
		// No service that hands out secrets has one of these in the names of its variables.
		parts = `PATH HOME SHELL LANG LC_ LOCALE TERM DISPLAY EDITOR PAGER XDG XDG_ TMPDIR PYTHON VIRTUAL VENV PYENV
			JAVA JDK GOPATH GOROOT GOFLAGS CUDA NVM RUSTUP CFLAGS LDFLAGS LD_ HOSTNAME COLOR`
		// A name that ends in one of these holds a setting.
		endings = "PATH HOME ROOT DIR ENV VERSION REGION PROFILE PORT HOST LEVEL MODE PREFIX"
	)
	name, atStart := strings.CutPrefix(strings.ToUpper(pattern), "^")
	name, atEnd := strings.CutSuffix(name, "=")
	switch last := strings.LastIndexByte(name, '_'); {
	case name == "" || strings.ContainsFunc(name, func(r rune) bool { return r != '_' && !ascii.IsAlphanumeric(r) }):
		return false
	case atStart && atEnd:
		return !IsSecretName(name)
	case last > 0:
		return wordlist.Among(name[last+1:], endings) || wordlist.Among(name, parts) || IsHarmlessVariable(name)
	}
	return wordlist.Among(name, parts)
}
