package catalog

import (
	"path"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/wordlist"
)

// This file covers the programs under read-only that load settings which a cloned repository can supply.

// loadsNpmrc covers a subcommand of npm. Each checks for an update of npm, at the registry that .npmrc names and with
// variables filled into the address. Each also writes a log where .npmrc says.
func loadsNpmrc(c *command) {
	file := effects.Word{Text: ".npmrc"}.Within(c.Dir)
	c.Settings = append(c.Settings, effects.SettingsFile{Path: file.Text, Upward: true, IsHarmless: isHarmlessNpmrc})
}

// isHarmlessNpmrc accepts only settings that are known to be harmless. The update check does not use the registry of
// a scope, and a host's credentials do not make npm contact that host.
func isHarmlessNpmrc(text string) bool {
	const harmless = `@*:registry //*:_authToken always-auth save save-* engine-strict legacy-peer-deps strict-peer-*
		auto-install-peers package-lock lockfile* fund audit audit-level loglevel progress update-notifier access
		provenance ignore-scripts min-release-age minimum-release-age* prefer-* *hoist* node-linker resolution-mode
		*-workspace-* enable-pre-post-scripts shell-emulator dedupe-* package-manager-strict* fetch-retr* fetch-timeout
		install-links install-strategy git-tag-version tag-version-prefix message`
	isLineEnd := func(r rune) bool { return r == '\n' || r == '\r' }
	for line := range strings.FieldsFuncSeq(strings.TrimPrefix(text, "\ufeff"), isLineEnd) {
		key, value, _ := strings.Cut(line, "=")
		key, value = strings.TrimSpace(key), strings.TrimSuffix(strings.TrimSpace(value), "/")
		switch {
		case key == "" || wordlist.HasPrefix(key, "# ;"):
		case key == "registry" && value == "https://registry.npmjs.org":
		case strings.ContainsAny(key, `#;$"'`) || !wordlist.Matches(key, harmless): // npm would read another key
			return false
		}
	}
	return true
}

// loadsComposeProject covers a subcommand of Compose that loads the project. Compose then fetches the remote files
// that it refers to, with variables filled into their addresses.
func loadsComposeProject(c *command) {
	const defaults = `compose.yaml compose.yml compose.override.yaml compose.override.yml docker-compose.yaml
		docker-compose.yml docker-compose.override.yaml docker-compose.override.yml podman-compose.yaml
		podman-compose.yml container-compose.yaml container-compose.yml`
	add := func(file effects.SettingsFile) { c.Settings = append(c.Settings, file) }
	dir := c.LastValue("--project-directory", ".").Text + "/"
	files := effects.Texts(c.Values("--file"))
	for _, file := range files {
		if wordlist.HasPrefix(file, "- ~ /dev/ /proc/ github.com/") {
			c.WithdrawPresets() // it is not a file that can be checked
		}
		add(effects.SettingsFile{Path: file, IsHarmless: isHarmlessComposeFile})
		add(effects.SettingsFile{Path: path.Dir(file) + "/.env", IsHarmless: isHarmlessComposeEnv})
	}
	if len(files) == 0 {
		for name := range strings.FieldsSeq(defaults) {
			add(effects.SettingsFile{
				Path: dir + name, Upward: true, Variable: "COMPOSE_FILE", IsHarmless: isHarmlessComposeFile,
			})
		}
	}
	add(effects.SettingsFile{Path: dir + ".env", Upward: true, IsHarmless: isHarmlessComposeEnv})
	for _, file := range c.Values("--env-file") {
		add(effects.SettingsFile{Path: file.Text, IsHarmless: isHarmlessComposeEnv})
	}
}

// isHarmlessComposeFile reports whether a text surely refers to no other Compose file. It does not parse the YAML,
// since parsers disagree on odd input. It looks for the two keys anywhere, and for each way to spell them otherwise:
// an escape, a word continued on the next line, a binary tag and UTF-16.
func isHarmlessComposeFile(text string) bool {
	text = strings.ToLower(text)
	if wordlist.ContainsAny(text, "include", "extends", `\x`, `\u`, "!!", "!<", "%tag", "\x00") {
		return false
	}
	pieces := strings.Split(text, `\`)
	for i, after := range pieces[1:] {
		endsLine := strings.IndexAny(after, "\n\r\u0085\u2028\u2029") == 0
		if endsLine && !strings.HasSuffix(pieces[i], " ") {
			return false
		}
	}
	return true
}

// isHarmlessComposeEnv reports whether an env file leaves the choice of Compose's files and of the daemon alone.
func isHarmlessComposeEnv(text string) bool {
	return !wordlist.ContainsAny(text, "COMPOSE_FILE", "COMPOSE_ENV_FILES", "COMPOSE_PROJECT_DIR",
		"DOCKER_HOST", "DOCKER_CONTEXT", "DOCKER_CONFIG", "PODMAN_")
}
