package catalog

import "permhook/internal/wordlist"

// What comes of a command, where that decides whether something of value is shown or lost.

// IsOftenBuildOutput reports whether a directory's name is one for build output in some projects, and for sources in
// others.
func IsOftenBuildOutput(name string) bool {
	return wordlist.Among(name, "bin lib libs es esm cjs umd types gen generated __generated__ public site tmp temp .tmp")
}

// IsFileExtension reports whether an extension is one that files have, and directories do not.
func IsFileExtension(extension string) bool {
	return wordlist.Among(extension, `.json .jsonl .lock .lockb .yaml .yml .toml .hcl .sum .xml .txt .md .log .pid .csv .html .map
		.png .zip .tgz .gz .tar .whl .out .prof .test`)
}
