#!/bin/sh
# Installs permhook for one user. It asks nothing, needs no root, and is safe to run again.
set -eu

usage() {
	cat <<'END'
Usage: install.sh [--from SOURCE] [--prefix DIR] [--host HOST,...] [--init]

  --from SOURCE    a git URL, a checkout, or a release archive (.tar.gz: a file or a URL);
                   by default, the checkout or unpacked archive that holds this script
  --ref REF        with a git URL, the tag, branch or commit to build
  --sha256 HEX     with an archive, its checksum; by default, SHA256SUMS beside it is read
  --prefix DIR     install as DIR/bin/permhook (default: ~/.local)
  --host HOST,...  also register the hook: claude, codex, gemini, copilot, opencode, kilo, pi,
                   qwen, droid, kimi, cursor
  --init           also write the starter config, unless there is a config; with --host, then run doctor

Building from source needs Go. An archive does not.
END
}

fail() {
	printf 'install.sh: %s\n' "$1" >&2
	if [ $# -gt 1 ]; then printf 'install.sh: hint: %s\n' "$2" >&2; fi
	exit 1
}

have() { command -v "$1" >/dev/null 2>&1; }

# absolute PATH prints a path in a form that no program takes for an option.
absolute() {
	case $1 in
	/*) printf '%s\n' "$1" ;;
	\~ | \~/*) printf '%s\n' "$HOME${1#?}" ;;
	*) printf '%s\n' "$PWD/$1" ;;
	esac
}

# quoted TEXT prints a text as one word for a shell.
quoted() {
	case $1 in
	*[!A-Za-z0-9/._-]*) printf "'%s'\n" "$(printf '%s\n' "$1" | sed "s/'/'\\\\''/g")" ;;
	*) printf '%s\n' "$1" ;;
	esac
}

parse_options() {
	from='' ref='' sum='' prefix='' hosts='' init=''
	while [ $# -gt 0 ]; do
		case $1 in
		-h | --help) usage; exit ;;
		--init) init=yes; shift; continue ;;
		--from | --ref | --sha256 | --prefix | --host) option=$1 value=${2-}; [ $# -lt 2 ] || shift ;;
		--from=* | --ref=* | --sha256=* | --prefix=* | --host=*) option=${1%%=*} value=${1#*=} ;;
		*) fail "unknown argument $1" "run install.sh --help" ;;
		esac
		shift
		case $value in '' | -*) fail "$option needs a value" "run install.sh --help" ;; esac
		case $option in
		--from) from=$value ;;
		--ref) ref=$value ;;
		--sha256) sum=$value ;;
		--prefix) prefix=$value ;;
		--host) hosts=${hosts:+$hosts,}$value ;;
		esac
	done
}

# fetch SOURCE FILE copies a file or downloads a URL.
fetch() {
	case $1 in
	http://* | https://*)
		if have curl; then
			curl -fsSL -o "$2" "$1"
		elif have wget; then
			wget -q -O "$2" "$1"
		else
			fail "downloading $1 needs curl or wget"
		fi
		;;
	*) cp "$(absolute "${1#file://}")" "$2" ;;
	esac
}

sha256() {
	if have sha256sum; then
		sha256sum
	elif have shasum; then
		shasum -a 256
	else
		fail "checking the archive needs sha256sum or shasum"
	fi
}

# Each from_ function leaves the new binary at $new.

from_archive() {
	[ -z "$ref" ] || fail "--ref is for a git URL, not an archive"
	name=${from##*/}
	fetch "$from" "$work/archive.tar.gz" || fail "cannot read $from"
	if [ -z "$sum" ]; then
		sums=${from%"$name"}SHA256SUMS
		fetch "$sums" "$work/sums" || fail "cannot read $sums, so the archive cannot be checked" "put it beside the archive, or give --sha256"
		tr -d '\r' <"$work/sums" >"$work/lines"
		while read -r listed file || [ -n "$listed" ]; do
			case ${file#\*} in "$name" | "./$name") sum=$listed ;; esac
		done <"$work/lines"
		[ -n "$sum" ] || fail "$sums does not list $name" "keep the archive's own name, or give --sha256"
	fi
	actual=$(sha256 <"$work/archive.tar.gz")
	[ "${actual%% *}" = "$(printf %s "$sum" | tr A-F a-f)" ] ||
		fail "the checksum of $name is ${actual%% *}, not $sum" "download it again"
	mkdir "$work/unpacked"
	tar -C "$work/unpacked" -xzf "$work/archive.tar.gz" || fail "cannot unpack $name"
	set -- "$work"/unpacked/*/permhook
	[ -f "$1" ] || fail "$name is not a release of permhook"
	cp "$1" "$new"
}

from_git() {
	have git || fail "cloning $from needs git" "install git, or give --from a release archive"
	export GIT_TERMINAL_PROMPT=0
	git clone --quiet -- "$from" "$work/source" </dev/null || fail "cannot clone $from"
	if [ -n "$ref" ]; then
		git -C "$work/source" -c advice.detachedHead=false checkout --quiet "$ref" -- || fail "$from has no $ref"
	fi
	from_directory "$work/source"
}

from_directory() {
	if [ -d "$1/cmd/permhook" ]; then
		have go || fail "building from source needs Go" "install Go, or give --from a release archive"
		sh "$1/scripts/build" "$work/built" || fail "the build failed"
		cp "$work/built" "$new" # a copy starts faster than the file that the linker wrote
	elif [ -f "$1/permhook" ] && [ -d "$1/licenses" ]; then
		cp "$1/permhook" "$new"
	else
		fail "${from:-$1} holds neither permhook's source nor a release" "give --from a git URL or a release archive"
	fi
}

obtain() {
	case $from in
	*.tar.gz | *.tgz) from_archive; return ;;
	*.zip) fail "$from is for Windows" "take the .tar.gz for this system, or run install.ps1 on Windows" ;;
	esac
	[ -z "$sum" ] || fail "--sha256 is for a release archive"
	if [ -z "$from" ]; then
		[ -z "$ref" ] || fail "--ref needs --from"
		from_directory "$(dirname "$(absolute "$0")")"
	elif [ -z "$ref" ] && [ -f "$(absolute "$from")/install.sh" ]; then
		from_directory "$(absolute "$from")"
	else
		from_git
	fi
}

# is_registered succeeds if some host has the hook, by this run or an earlier one.
is_registered() {
	[ -z "$hosts" ] || return 0
	case $(cd "$HOME" && "$bin/permhook" uninstall --all --print 2>&1) in
	"No host has the hook in its user settings.") return 1 ;;
	esac
}

print_next_step() {
	command=permhook
	if [ "$(command -v permhook)" != "$bin/permhook" ]; then
		command=$(quoted "$bin/permhook")
		printf '\nTo run it by name, put it first on your PATH:\n  export PATH=%s:"%s"\n' "$(quoted "$bin")" "\$PATH"
	fi
	if [ -n "$init" ] && [ -n "$hosts" ]; then return; fi
	printf '\nNext:\n'
	config=${XDG_CONFIG_HOME:-$HOME/.config}/permhook/config
	[ -e "$config.jsonc" ] || [ -e "$config.json" ] || printf '  %s init             # write starter rules\n' "$command"
	is_registered || printf '  %s install claude   # or another host: see install --help\n' "$command"
	printf '  %s doctor           # check that the hook runs\n' "$command"
}

main() {
	parse_options "$@"
	[ -n "${HOME-}" ] || fail "HOME is not set"
	bin=$(absolute "${prefix:-$HOME/.local}")/bin
	[ ! -d "$bin/permhook" ] || fail "$bin/permhook is a directory"
	mkdir -p "$bin" || fail "cannot make $bin" "give another --prefix"
	bin=$(cd "$bin" && pwd)

	# The new binary is made ready beside the old one, which it then replaces in one step.
	work='' staging=''
	trap 'rm -rf "$work" "$staging"' EXIT
	trap 'exit 1' HUP INT TERM
	work=$(mktemp -d)
	staging=$(mktemp -d "$bin/.permhook.XXXXXX") || fail "cannot write to $bin" "give another --prefix"
	new=$staging/permhook
	obtain
	chmod 755 "$new"
	version=$("$new" --version </dev/null) || fail "the new binary does not run on $(uname -sm)" "take the archive for this system"
	if [ -n "$hosts" ]; then
		problem=$("$new" install --print "$hosts" 2>&1 >/dev/null) || {
			printf '%s\n' "$problem" >&2
			fail "cannot register $hosts, so nothing was installed"
		}
	fi
	mv -f "$new" "$bin/permhook"
	printf 'Installed %s as %s\n' "$version" "$bin/permhook"

	[ -z "$hosts" ] || "$bin/permhook" install "$hosts"
	[ -z "$init" ] || "$bin/permhook" init
	print_next_step
	if [ -n "$init" ] && [ -n "$hosts" ]; then
		echo
		(cd "$HOME" && "$bin/permhook" doctor "$hosts") || fail "permhook is installed, but doctor found a fault" "follow its fix"
	fi
}

# Nothing runs until the whole script has been read, so a download that is cut short does nothing.
main "$@"
