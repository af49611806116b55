package catalog

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/effects"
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

// IsInstalledPackages reports whether a directory's name says that a package manager fills it.
func IsInstalledPackages(dirName string) bool {
	const names = `node_modules bower_components jspm_packages .pnpm-store .venv venv .virtualenv site-packages
		dist-packages __pypackages__ .tox .nox .eggs vendor Pods .terraform .dart_tool`
	return wordlist.Among(dirName, names) || wordlist.HasPrefix(dirName, ".venv- .venv_ .venv3")
}

// IsBuildOutput reports whether the name of a file or a directory says that a tool made it and can make it again.
// The name may be a pattern such as *.pyc, and then the answer holds for all that it matches.
func IsBuildOutput(name string) bool {
	const (
		names = `dist build _build target out obj coverage htmlcov .coverage .nyc_output test-results playwright-report
			storybook-static __pycache__ .pytest_cache .mypy_cache .ruff_cache .hypothesis .ipynb_checkpoints .cache
			.next .nuxt .output .svelte-kit .astro .angular .docusaurus .turbo .vite .parcel-cache .eslintcache .expo
			.gradle .build DerivedData CMakeFiles CMakeCache.txt cmake-build-debug cmake-build-release _site
			.zig-cache zig-cache zig-out .stack-work dist-newstyle cdk.out .terragrunt-cache .DS_Store coverage.out
			.vercel .netlify .serverless .nx .swc .tanstack .vinxi .nitro .pytype .pyre .benchmarks blob-report`
		extensions = ".pyc .pyo .py[co] .py[cod] .o .obj .class .egg-info .dist-info .tsbuildinfo .gcda .gcno .dSYM"
	)
	name = inOneCase(name)
	return wordlist.Among(name, names) || wordlist.Among(path.Ext(name), extensions) || IsInstalledPackages(name)
}

// inOneCase undoes [anyCase], so that *.[pP][yY][cC] is *.pyc again.
func inOneCase(pattern string) string {
	if !strings.Contains(pattern, "[") {
		return pattern
	}
	for letter := 'a'; letter <= 'z'; letter++ {
		pattern = strings.ReplaceAll(pattern, anyCase(string(letter)), string(letter))
	}
	return pattern
}

// IsScriptName reports whether a file's extension says that an interpreter runs it.
func IsScriptName(name string) bool {
	return wordlist.Among(path.Ext(name), ".py .js .mjs .cjs .jsx .ts .mts .cts .tsx .rb .pl .php .lua .sh")
}

// IsOftenBuildOutput reports whether a directory's name is one for build output in some projects, and for sources in
// others.
func IsOftenBuildOutput(name string) bool {
	return wordlist.Among(name, "bin lib libs es esm cjs umd types gen generated __generated__ public site tmp temp .tmp")
}

// IsFileExtension reports whether an extension is one that files have, and directories do not.
func IsFileExtension(extension string) bool {
	return wordlist.Among(extension, `.json .jsonl .lock .lockb .yaml .yml .toml .hcl .sum .xml .txt .md .log .pid
		.csv .html .map .png .zip .tgz .gz .tar .whl .out .prof .test`)
}

// mayNameHost reports whether a word may be an address, and no path or name on this machine.
func mayNameHost(word effects.Word) bool { return !word.Known() || strings.Contains(word.Text, "://") }
