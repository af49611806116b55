package catalog

import (
	"strings"

	"permhook/internal/programs"
	"permhook/internal/programs/tag"
	"permhook/internal/programs/trait"
	"permhook/internal/risk"
)

const (
	dropsTables = "drops every table of the database"
	emptiesData = "deletes all the data in the database"
	undoesAll   = "undoes every migration, which drops their tables"
	acceptsLoss = "changes the schema even where that loses data"

	migrationTool = trait.WholeNames | trait.NamesTask
)

// migrationPrograms change the schema of a database. Undoing one migration is everyday work, and undoing all is not.
var migrationPrograms = []program{
	{
		Names: "prisma", Options: "--schema=:list --file=:read:sql --stdin --shadow-database-url= -f,--force -h,--help",
		Operands: "may...", Traits: trait.Migrates | migrationTool, Usages: prismaUsages,
		Hook: prisma, HookRisks: risk.DataDestroy,
	},
	{
		Names: "drizzle-kit", Operands: "may...", Traits: trait.Migrates | migrationTool,
		Usages: []usage{{"push|push:* --force", risk.DataDestroy, acceptsLoss}},
	},
	{
		Names: "rails", Options: "-e,--environment=:no-preset -h,--help", Operands: "may...",
		Traits: trait.Migrates | migrationTool, Usages: frameworkUsages, Hook: rails,
		More: &more{TestStage: "RAILS_ENV"}, Subs: railsCommands,
	},
	{
		Names: "manage.py django-admin django", Options: "--plan:rehearses -h,--help", Operands: "may...",
		Traits: trait.Migrates | migrationTool, Usages: djangoUsages, Hook: django,
	},
	{
		Names: "alembic flask", Options: "-c,--config=:may -n,--name= -x= -A,--app= --sql:rehearses -h,--help",
		Operands: "may...", Traits: trait.Migrates | migrationTool,
		Usages: []usage{{"... downgrade base", risk.DataDestroy, undoesAll}},
	},
	{
		Names:   "knex sequelize sequelize-cli typeorm typeorm-ts-node-commonjs typeorm-ts-node-esm mikro-orm",
		Options: "--env= --all -h,--help", Operands: "may...", Traits: trait.Migrates | migrationTool,
		Usages: nodeMigrationsUsages, Hook: nodeMigrations,
	},
	{
		Names: "artisan", Options: "--env=:no-preset --pretend:rehearses -h,--help", Operands: "may...",
		Traits: trait.Migrates | migrationTool, Usages: artisanUsages, Subs: artisanCommands,
		Hook: artisan, HookRisks: risk.DataDestroy,
	},
	{
		Names: "console", Options: "-e,--env= --dry-run:rehearses --dump-sql -h,--help", Operands: "may...",
		Traits: trait.Migrates | migrationTool, Usages: symfonyUsages, Hook: symfonyConsole,
		HookRisks: risk.DataDestroy,
	},
	{
		Names: "flyway liquibase", Operands: "may...", Traits: trait.Migrates | migrationTool | trait.OneDash,
		Usages: []usage{{"... clean|drop-all|dropAll", risk.DataDestroy, dropsTables}},
	},
	{
		Names: "goose migrate", Options: "-dir=:list -path=:list -source= -database= -table= -all -f -h,-help",
		Operands: "may...", Traits: trait.Migrates | migrationTool | trait.OneDash, Usages: goMigrationsUsages,
		Hook: goMigrations, HookRisks: risk.DataDestroy,
	},
	{
		Names: "sqlx diesel dbmate sea-orm-cli", Options: "-a,--all --target-version= --dry-run:rehearses -h,--help",
		Operands: "may...", Traits: trait.Migrates | migrationTool, Usages: standaloneUsages,
		Hook: standaloneMigrations, HookRisks: risk.DataDestroy,
	},
	{
		// This is the name of a schema tool, and of MongoDB's hosting.
		Names: "atlas", Options: "--dry-run:rehearses -h,--help", Operands: "may...", Traits: trait.Migrates | migrationTool,
		Usages: []usage{
			{"schema clean", risk.DataDestroy, dropsTables},
			{"... delete", risk.InfraDestroy, "deletes something in MongoDB Atlas"},
		},
	},
	{
		Names: "dotnet-ef", Options: "--dry-run:rehearses -h,--help", Operands: "may...",
		Traits: trait.Migrates | migrationTool,
		Usages: []usage{
			{"database drop", risk.DataDestroy, dropsDatabase},
			{"database update 0", risk.DataDestroy, undoesAll},
		},
	},
	{
		Names: "supabase",
		Options: `--dry-run:rehearses --local --linked --remote --no-backup --workdir=:dir -f,--file=:may
			-h,--help`,
		Operands: "may...", Traits: trait.Migrates | migrationTool, Usages: supabaseUsages, Hook: supabase,
		More: &more{Selectors: []*programs.Selector{&supabaseProject}},
	},
}

var artisanUsages = []usage{
	{"migrate:fresh|migrate:refresh", risk.DataDestroy, resetsDatabase},
	{"migrate:reset", risk.DataDestroy, undoesAll},
	{"db:wipe", risk.DataDestroy, dropsTables},
	{"tinker *::truncate()*|*->truncate()*", risk.DataDestroy, emptiesTable},
	{"config:show database*|app|app.key|services*|mail*", risk.SecretPrint, ""},
}

var symfonyUsages = []usage{
	{"secrets:reveal", risk.SecretPrint, ""},
	{"secrets:list -r|--reveal", risk.SecretPrint, ""},
	{"doctrine:migrations:migrate first|0", risk.DataDestroy, undoesAll},
	{"doctrine:schema:drop --force|-f", risk.DataDestroy, dropsTables},
	{"doctrine:database:drop", risk.DataDestroy, dropsDatabase},
	{"doctrine:fixtures:load !--append", risk.DataDestroy, emptiesData},
}

var standaloneUsages = []usage{
	{"drop", risk.DataDestroy, dropsDatabase},
	{"database|db drop", risk.DataDestroy, dropsDatabase},
	{"database|db reset", risk.DataDestroy, resetsDatabase},
	{"migrate fresh|refresh|reset", risk.DataDestroy, resetsDatabase},
	{"migration revert|redo --all", risk.DataDestroy, undoesAll},
}

func standaloneMigrations(c *command) {
	if c.Fits("migrate revert") && c.LastValue("--target-version", "").Text == "0" {
		c.ApplyUsage(usage{Risks: risk.DataDestroy, Does: undoesAll})
	}
}

var prismaUsages = []usage{
	{"migrate reset", risk.DataDestroy, resetsDatabase},
	{"db push --force-reset", risk.DataDestroy, resetsDatabase},
	{"db push --accept-data-loss", risk.DataDestroy, acceptsLoss},
	{"migrate deploy", risk.DataMigrate, ""},
}

func prisma(c *command) {
	// It resets the shadow database, which is harmless only for one that is kept for the purpose.
	shadow := c.LastValue("--shadow-database-url", "shadow").Text
	if c.Fits("migrate diff") && !strings.Contains(strings.ToLower(shadow), "shadow") {
		c.ApplyUsage(usage{Risks: risk.DataDestroy, Does: "wipes the shadow database"})
	}
	if c.Has("--stdin") {
		sqlClient(c)
	}
}

func rails(c *command) {
	if c.Fits("dbconsole|db") {
		sqlClient(c)
	}
}

const emptiesTable = "deletes every row of a table"

var djangoUsages = []usage{
	{"flush", risk.DataDestroy, emptiesData},
	{"shell|shell_plus *.objects.all().delete()*", risk.DataDestroy, emptiesTable},
	{"reset_db|reset_schema", risk.DataDestroy, dropsTables},
	{"migrate * zero", risk.DataDestroy, "undoes every migration of an app, which drops its tables"},
}

func django(c *command) {
	if c.Fits("dbshell") {
		sqlInOperands(c)
	}
}

var nodeMigrationsUsages = []usage{
	{"db:drop", risk.DataDestroy, dropsDatabase},
	{"schema:drop", risk.DataDestroy, dropsTables},
	{"schema:fresh|migration:fresh", risk.DataDestroy, resetsDatabase},
	{"db:migrate:undo:all", risk.DataDestroy, undoesAll},
	{"migrate:rollback --all", risk.DataDestroy, undoesAll},
}

func nodeMigrations(c *command) {
	if c.Fits("query") {
		sqlInOperands(c)
	}
}

var goMigrationsUsages = []usage{
	{"create", 0, ""},
	{"drop", risk.DataDestroy, dropsTables},
	{"... reset", risk.DataDestroy, undoesAll},
	{"... down-to 0", risk.DataDestroy, undoesAll},
}

func goMigrations(c *command) {
	// With no count, migrate goes all the way down, and goose one step.
	if c.Name == "migrate" && c.Fits("down") && !c.Fits("down *") {
		c.ApplyUsage(usage{Risks: risk.DataDestroy, Does: undoesAll})
	}
}

var supabaseUsages = []usage{
	{"db reset", risk.DataDestroy, resetsDatabase},
	{"stop --no-backup", risk.DataDestroy, "deletes the local database's volumes"},
	{"backups restore", risk.DataDestroy, "overwrites the hosted database"},
	{"encryption update-root-key", risk.DataDestroy, "replaces the key to the encrypted data"},
	{"storage rm", risk.DataDestroy, "deletes stored objects"},
	{"db push !--local", risk.DataMigrate, "migrates the hosted database"},
	{"migration up|down --linked|--remote", risk.DataMigrate, "migrates the hosted database"},
	{"projects api-keys", risk.SecretPrint, ""},
	{"encryption get-root-key", risk.SecretPrint, ""},
	{"branches get", risk.SecretPrint, ""},
	{"... delete|remove|unset", risk.InfraDestroy, "deletes something on Supabase"},
	{"functions|secrets|config deploy|set|push", risk.InfraChange, "changes the hosted project"},
}

func supabase(c *command) {
	if c.Fits("db query") {
		for _, file := range c.Values("--file") {
			c.Apply(file, tag.Read|tag.SQL)
		}
		sqlInOperands(c)
	}
}

// frameworkUsages are the tasks of Rails and Ecto.
var frameworkUsages = []usage{
	{"runner|r *where*|*find*", 0, ""},
	{"runner|r *.delete_all*|*.destroy_all*", risk.DataDestroy, emptiesTable},
	{"credentials:show|credentials:fetch", risk.SecretPrint, ""},
	{"... RAILS_ENV=test", 0, ""}, // the tests fill and empty that database anyway
	{"... db:drop|db:drop:*|ecto.drop|ecto.drop,", risk.DataDestroy, dropsDatabase},
	{"... db:reset|db:reset:*|db:migrate:reset|ecto.reset|ecto.reset,", risk.DataDestroy, resetsDatabase},
	{"... db:purge|db:purge:*|db:truncate_all|db:seed:replant", risk.DataDestroy, emptiesData},
	{"... db:schema:load|db:schema:load:*|db:structure:load", risk.DataDestroy, "replaces every table with an empty one"},
	{"... ecto.rollback --all", risk.DataDestroy, undoesAll},
	{"... VERSION=0", risk.DataDestroy, undoesAll},
}
