package catalog

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/names"
	"permhook/internal/programs"
	"permhook/internal/programs/trait"
	"permhook/internal/wordlist"
)

// OnlyReads reports whether the table knows that a command's own words change nothing, wherever it is aimed.
func OnlyReads(use *effects.Use) bool {
	const reading = effects.ReadOnly | effects.CloudRead
	if use.Presets.Has(reading) || Table.Lookup(use.Program).Traits&trait.SparesTarget != 0 {
		return true
	}
	if use.Bare != nil && Describe(use.Program, use.Bare).Presets.Has(reading) { // as in docker --context NAME ps
		return true
	}
	if use.Program == "nginx" {
		return use.HasOption("-t -v -V") && !use.HasOption("-s")
	}
	const sends = `--request --data --data-raw --data-binary --data-ascii --data-urlencode --json --form --form-string
		--upload-file --config`
	edits := func(f effects.NamedFile) bool { return f.Access == effects.Edit && f.Path.Text != "/dev/null" }
	return use.Program == "curl" && use.IsWhollyKnown() && !use.HasOption(sends) && !slices.ContainsFunc(use.Files, edits)
}

// SeemsToRead reports whether the name of a command's operation says that it leaves its target as it is, as in
// "pm2 list" and "dbt compile".
func SeemsToRead(use *effects.Use) bool {
	const (
		sparing = `build compile generate parse lint debug deps ps top stats tail dump export download pull whoami current
			port-forward proxy use-context set-context template synth events ping health is-active showmigrations
			configtest`
		changing = "run exec up down start stop restart set add create update apply deploy import restore seed rm remove"
	)
	if programs.LooksLikeRehearsal(use) {
		return true
	}
	entry := Table.Lookup(use.Program)
	hasOperations := !use.Known || use.Operation > 0 || entry.Usages != nil
	if !hasOperations || use.Risks.Set != 0 || use.Destructive {
		return false
	}
	for _, operation := range operationNames(use) {
		words := names.Words(operation)
		switch {
		case wordlist.Among(operation, entry.Extra().ChangesTarget):
			return false
		case wordlist.Among(operation, sparing), operation == "test" && !use.Known: // a project's tests empty tables
			return true
		case names.IsReadingVerb(operation[strings.LastIndexByte(operation, ':')+1:]): // as in update:list
			return true
		case strings.ContainsAny(operation, "/. ="), wordlist.AnyAmong(words, changing):
			return false
		case slices.ContainsFunc(words, names.IsReadingVerb), wordlist.AnyAmong(words, sparing):
			return true
		}
	}
	return false
}

// operationNames returns the first few operands, which may name the operation. A script's name stands for "run NAME".
func operationNames(use *effects.Use) []string {
	var texts []string
	for i, operand := range use.Operands {
		if !operand.MayBeValue && len(texts) < 3 && (i > 0 || operand.Text != "run" || len(use.Scripts) == 0) {
			texts = append(texts, operand.Text)
		}
	}
	return texts
}

// OnlyPassesOn reports whether a command does nothing but run others, as ssh and sudo do.
func OnlyPassesOn(use *effects.Use) bool {
	if Table.Lookup(use.Program).Traits&trait.NamesHost != 0 {
		return true
	}
	startsContainer := startsRemotely(use) && slices.ContainsFunc(use.Operands[:min(use.Operation, len(use.Operands))],
		func(o effects.Operand) bool { return o.Text == "run" })
	runsWords := slices.ContainsFunc(use.Runs, func(run effects.Run) bool { return len(run.Words) > 0 })
	return len(use.Runs) > 0 && !startsContainer && !isClient(use) &&
		(use.Interpreter || use.Wrapper || runsWords || startsRemotely(use))
}
