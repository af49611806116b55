package catalog

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/names"
	"permhook/internal/programs/trait"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

// stageVariables say which of a project's databases a command works on.
const stageVariables = `RAILS_ENV RACK_ENV NODE_ENV MIX_ENV APP_ENV FLASK_ENV ASPNETCORE_ENVIRONMENT DOTNET_ENVIRONMENT
	DJANGO_SETTINGS_MODULE ENV ENVIRONMENT STAGE DATABASE_URL GOOSE_DBSTRING`

// WithStage returns a command's risks as its variables change them. A migration has data.migrate if its arguments or
// variables name production, and resetting a framework's test database has no risk. The name has no directory.
func WithStage(risks risk.Found, name string, use *effects.Use, getenv func(name string) string) risk.Found {
	entry := Table.Lookup(name)
	switch {
	case risks.Has(risk.DataDestroy) && isForTestDatabase(entry, getenv):
		risks.Remove(risk.DataDestroy)
	case migrates(use, entry) && namesProduction(use, getenv):
		risks.Add(risk.DataMigrate)
	}
	return risks
}

func isForTestDatabase(entry *program, getenv func(string) string) bool {
	stage := entry.Extra().TestStage
	return stage != "" && getenv(stage) == "test" && !names.SaysProduction(getenv("DATABASE_URL"))
}

// migrates reports whether the command changes a database's schema, by a migration tool or by a task so named.
func migrates(u *effects.Use, entry *program) bool {
	const (
		changes = `*migrat* db:* ecto.* schema:* up up-* down down-* upgrade downgrade update apply push rollback redo`
		looks   = `status *:status *:list *:show *:current* *:version *:dump *:check *:make *:generate *:create make* show*
			generate g new create add list info diff check history current version validate lint help ecto.gen.*
			ecto.dump ecto.migrations sqlmigrate test* *:test* *-test* *_test*`
	)
	if u.Presets.Has(effects.ReadOnly) || len(u.Operands) == 0 && !strings.Contains(u.Program, "migrat") {
		return false
	}
	isTool := entry.Traits&trait.Migrates != 0
	mayRunTask := u.Interpreter || u.Operation > 0 && entry.Traits&trait.RunsTasks != 0
	found := strings.Contains(u.Program, "migrat") && !isTool
	if !found && !isTool && !mayRunTask {
		return false
	}
	for _, operand := range u.Operands[:min(len(u.Operands), 4)] {
		word := path.Base(operand.Text)
		switch {
		case strings.ContainsAny(operand.Text, " \n="):
		case wordlist.Matches(word, looks) && wordlist.HasPrefix(word, "db: ecto."): // one task of several
		case wordlist.Matches(word, looks):
			return false
		case isTool:
			found = found || wordlist.Matches(word, changes)
		default:
			found = found || wordlist.Matches(word, "*migrat* db:* ecto.*")
		}
	}
	return found && !u.SwitchedOn("--help|-help|--dry-run|--pretend|--plan|--sql|--check")
}

func namesProduction(u *effects.Use, getenv func(string) string) bool {
	for variable := range strings.FieldsSeq(stageVariables) {
		if names.SaysProduction(getenv(variable)) {
			return true
		}
	}
	inOption := func(o effects.Option) bool { return names.SaysProduction(o.Value) || names.SaysProduction(o.Names[0]) }
	inOperand := func(o effects.Operand) bool { return !strings.Contains(o.Text, " ") && names.SaysProduction(o.Text) }
	return slices.ContainsFunc(u.Options, inOption) || slices.ContainsFunc(u.Operands, inOperand)
}
