package catalog

import (
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/wordlist"
)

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
		"GIT_TERMINAL_PROMPT", "GIT_OPTIONAL_LOCKS":
		return true
	}
	return strings.HasPrefix(name, "LC_")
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
