// Package names says what the name of a file, a directory or a variable suggests about it: that it holds a secret,
// that a tool can make it again, or that it is temporary. It does not look at the disk.
package names

import (
	"path"
	"strings"
	"unicode"

	"permhook/internal/wordlist"
)

// IsInstalledPackages reports whether a directory's name says that a package manager fills it.
func IsInstalledPackages(dirName string) bool {
	const names = `node_modules bower_components jspm_packages .pnpm-store .venv venv .virtualenv site-packages
		dist-packages __pypackages__ .tox .nox .eggs vendor Pods .terraform .dart_tool dbt_packages`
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
	return wordlist.Among(name, names+" "+systemBuildOutput) || wordlist.Among(path.Ext(name), extensions) ||
		IsInstalledPackages(name)
}

// inOneCase simplifies a pattern that ignores case, so that *.[pP][yY][cC] is *.pyc.
func inOneCase(pattern string) string {
	if !strings.Contains(pattern, "[") {
		return pattern
	}
	for letter := 'a'; letter <= 'z'; letter++ {
		pattern = strings.ReplaceAll(pattern, "["+string(letter)+string(unicode.ToUpper(letter))+"]", string(letter))
	}
	return pattern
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
