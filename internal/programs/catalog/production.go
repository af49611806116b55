package catalog

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/effects"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

// stageVariables say which of a project's databases a command works on.
const stageVariables = `RAILS_ENV RACK_ENV NODE_ENV MIX_ENV APP_ENV FLASK_ENV ASPNETCORE_ENVIRONMENT DOTNET_ENVIRONMENT
	DJANGO_SETTINGS_MODULE ENV ENVIRONMENT STAGE DATABASE_URL GOOSE_DBSTRING`

// WithStage returns a command's risks as its variables change them. A migration has data.migrate if its arguments or
// variables name production, and resetting a framework's test database has no risk. The name has no directory.
func WithStage(risks risk.Found, name string, use *effects.Use, getenv func(name string) string) risk.Found {
	switch {
	case risks.Has(risk.DataDestroy) && isForTestDatabase(name, getenv):
		risks.Remove(risk.DataDestroy)
	case migrates(use, name) && namesProduction(use, getenv):
		risks.Add(risk.DataMigrate)
	}
	return risks
}

func isForTestDatabase(name string, getenv func(string) string) bool {
	forTests := wordlist.Among(name, "rails rake") && getenv("RAILS_ENV") == "test" || name == "mix" && getenv("MIX_ENV") == "test"
	return forTests && !saysProduction(getenv("DATABASE_URL"))
}

// migrates reports whether the command changes a database's schema, by a migration tool or by a task so named.
func migrates(u *effects.Use, name string) bool {
	const (
		changes = `*migrat* db:* ecto.* schema:* up up-* down down-* upgrade downgrade update apply push rollback redo`
		looks   = `status *:status *:list *:show *:current* *:version *:dump *:check *:make *:generate *:create make* show*
			generate g new create add list info diff check history current version validate lint help ecto.gen.*
			ecto.dump ecto.migrations sqlmigrate test* *:test* *-test* *_test*`
	)
	if u.Presets.Has(effects.ReadOnly) || len(u.Operands) == 0 && !strings.Contains(name, "migrat") {
		return false
	}
	isTool := find(migrationPrograms, name) != nil
	mayRunTask := u.Interpreter || u.Operation > 0 && wordlist.Among(name, taskRunners)
	found := strings.Contains(name, "migrat") && !isTool
	if !found && !isTool && !mayRunTask {
		return false
	}
	for _, operand := range u.Operands[:min(len(u.Operands), 4)] {
		word := path.Base(operand.Text)
		switch {
		case strings.ContainsAny(operand.Text, " \n="):
		case fitsAny(word, looks) && wordlist.HasPrefix(word, "db: ecto."): // one task of several
		case fitsAny(word, looks):
			return false
		case isTool:
			found = found || fitsAny(word, changes)
		default:
			found = found || fitsAny(word, "*migrat* db:* ecto.*")
		}
	}
	return found && !switchedOn(u, "--help|-help|--dry-run|--pretend|--plan|--sql|--check")
}

// taskRunners take the name of one of the project's own tasks.
const taskRunners = "npm pnpm yarn bun make just task rake mix composer"

func namesProduction(u *effects.Use, getenv func(string) string) bool {
	for variable := range strings.FieldsSeq(stageVariables) {
		if saysProduction(getenv(variable)) {
			return true
		}
	}
	inOption := func(o effects.Option) bool { return saysProduction(o.Value) || saysProduction(o.Names[0]) }
	inOperand := func(o effects.Operand) bool { return !strings.Contains(o.Text, " ") && saysProduction(o.Text) }
	return slices.ContainsFunc(u.Options, inOption) || slices.ContainsFunc(u.Operands, inOperand)
}

// saysProduction reports whether prod or production is a word of text, as in db-prod and unlike in products.
func saysProduction(text string) bool {
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), ascii.IsPunctuation) {
		if wordlist.Among(word, "prod production") {
			return true
		}
	}
	return false
}
