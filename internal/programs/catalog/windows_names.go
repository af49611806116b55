package catalog

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/wordlist"
)

// batchFiles are the programs that Windows has as batch files.
const batchFiles = `npm npx pnpm pnpx yarn corepack tsc eslint prettier jest vitest az gcloud gsutil bq mvn mvnw
	gradle gradlew ant sbt code flutter composer bundle gem rake rails conda mix`

// NameOnWindows returns the name of the entry that a program has on Windows, where neither case nor an extension makes
// it another: Git.EXE is git, and npm.cmd is npm. A name that has an entry of its own, such as find.exe, or none, is
// returned as it is. So is that of a batch file whose arguments cmd would change.
func NameOnWindows(name string, args []effects.Word) string {
	plain, extension := programs.CutExtension(name)
	plain = strings.ToLower(plain)
	switch shim, isScript := strings.CutSuffix(plain, ".ps1"); {
	case isScript && wordlist.Among(shim, "npm npx pnpm yarn"): // what PowerShell runs in place of the batch file
		return shim
	case !Table.Lookup(name).IsUnlisted(), extension != "" && !Table.Lookup(plain+extension).IsUnlisted():
	case programs.IsBatchFile(name) && slices.ContainsFunc(args, programs.MayBeCmdSyntax):
	case !Table.Lookup(plain).IsUnlisted():
		return plain
	}
	return name
}

// AddBatchRun adds what cmd may make of a command's arguments, if Windows has its program as a batch file.
func AddBatchRun(use *effects.Use, words []effects.Word) {
	if !wordlist.Among(words[0].Text, batchFiles) {
		return
	}
	line := programs.CommandLine(words[1:])
	for i, part := range strings.Split(line, `"`) {
		if isQuoted := i%2 == 1; !isQuoted && strings.ContainsAny(part, "&|<>") {
			use.Runs = append(use.Runs, programs.CmdRun("echo "+line))
			return
		}
	}
}
