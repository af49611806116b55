package names

import (
	"path"
	"strings"

	"permhook/internal/wordlist"
)

// IsEnvFile reports whether a file's name is that of an env file, or of a template for one.
func IsEnvFile(name string) bool {
	return wordlist.MatchesAny(secretFiles[0].Names, name)
}

// IsTemplate reports whether a file's name says that it is an example to copy, as .env.example is.
func IsTemplate(name string) bool {
	return wordlist.MatchesAny(secretFiles[0].Except, name)
}

// IsSettingsFile reports whether a file's name is one that settings have, and source code and prose do not.
func IsSettingsFile(name string) bool {
	const extensions = ".json .jsonc .yaml .yml .toml .ini .cfg .conf .cnf .config .properties .tfvars .txt .local"
	if wordlist.Matches(name, "package.json *-lock.json *-lock.yaml") {
		return false
	}
	return path.Ext(strings.TrimPrefix(name, ".")) == "" || wordlist.Among(path.Ext(name), extensions)
}

// IsTestOrProse reports whether a path within a project is named like a test, test data, documentation or a part of
// an installed package. What looks like a secret in such a file is an example.
func IsTestOrProse(name string) bool {
	const folders = `test tests __tests__ spec e2e testdata test-data test_data fixtures __fixtures__ __mocks__
		__snapshots__ docs locales i18n`
	for dir := range strings.SplitSeq(path.Dir(name), "/") {
		if wordlist.Among(dir, folders) || IsInstalledPackages(dir) {
			return true
		}
	}
	return strings.Contains(name, "/pkg/mod/") ||
		wordlist.Matches(path.Base(name), "*.md *.mdx *.rst *.adoc *_test.* test_* ?*.test.?s* *.spec.*")
}
