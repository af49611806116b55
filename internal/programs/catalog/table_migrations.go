package catalog

import "permhook/internal/risk"

const (
	dropsTables = "drops every table of the database"
	emptiesData = "deletes all the data in the database"
	undoesAll   = "undoes every migration, which drops their tables"
	acceptsLoss = "changes the schema even where that loses data"

	migrationTool = wholeNames | namesTask
)

// migrationPrograms change the schema of a database. Undoing one migration is everyday work, and undoing all is not.
var migrationPrograms = []program{
	{
		names: "prisma", options: "--schema=:list --file=:read:sql --stdin -f,--force -h,--help", operands: "may...",
		traits: migrationTool, hook: prisma,
	},
	{
		names: "drizzle-kit", operands: "may...", traits: migrationTool,
		hook: func(c *command) { c.applyUsages([]usage{{"push|push:* --force", risk.DataDestroy, acceptsLoss}}) },
	},
	{
		names: "rails", options: "-e,--environment=:no -h,--help", operands: "may...", traits: migrationTool,
		subs: railsCommands, hook: rails,
	},
	{
		names: "manage.py django-admin django", options: "--plan:rehearses -h,--help", operands: "may...",
		traits: migrationTool, hook: django,
	},
	{
		names: "alembic flask", options: "-c,--config=:may -n,--name= -x= -A,--app= --sql:rehearses -h,--help",
		operands: "may...", traits: migrationTool,
		hook: func(c *command) { c.applyUsages([]usage{{"... downgrade base", risk.DataDestroy, undoesAll}}) },
	},
	{
		names:   "knex sequelize sequelize-cli typeorm typeorm-ts-node-commonjs typeorm-ts-node-esm mikro-orm",
		options: "--env= --all -h,--help", operands: "may...", traits: migrationTool, hook: nodeMigrations,
	},
	{
		names: "artisan", options: "--env=:no --pretend:rehearses -h,--help", operands: "may...", traits: migrationTool,
		subs: artisanCommands, hook: func(c *command) { c.applyUsages(artisanUsages) },
	},
	{
		names: "console", options: "-e,--env= --dry-run:rehearses --dump-sql -h,--help", operands: "may...",
		traits: migrationTool, hook: func(c *command) { c.applyUsages(symfonyUsages) },
	},
	{
		names: "flyway liquibase", operands: "may...", traits: migrationTool | oneDash,
		hook: func(c *command) {
			c.applyUsages([]usage{{"... clean|drop-all|dropAll", risk.DataDestroy, dropsTables}})
		},
	},
	{
		names: "goose migrate", options: "-dir=:list -path=:list -source= -database= -table= -all -f -h,-help",
		operands: "may...", traits: migrationTool | oneDash, hook: goMigrations,
	},
	{
		names: "sqlx diesel dbmate sea-orm-cli", options: "-a,--all --dry-run:rehearses -h,--help", operands: "may...",
		traits: migrationTool, hook: func(c *command) { c.applyUsages(standaloneUsages) },
	},
	{
		// This is the name of a schema tool, and of MongoDB's hosting.
		names: "atlas", options: "--dry-run:rehearses -h,--help", operands: "may...", traits: migrationTool,
		hook: func(c *command) {
			c.applyUsages([]usage{
				{"schema clean", risk.DataDestroy, dropsTables},
				{"... delete", risk.InfraDestroy, "deletes something in MongoDB Atlas"},
			})
		},
	},
	{
		names: "dotnet-ef", options: "--dry-run:rehearses -h,--help", operands: "may...", traits: migrationTool,
		hook: func(c *command) {
			c.applyUsages([]usage{
				{"database drop", risk.DataDestroy, dropsDatabase},
				{"database update 0", risk.DataDestroy, undoesAll},
			})
		},
	},
	{
		names: "supabase", options: "--dry-run:rehearses --local --linked --no-backup --workdir=:dir -h,--help",
		operands: "may...", traits: migrationTool, hook: supabase,
	},
}

var artisanUsages = []usage{
	{"migrate:fresh|migrate:refresh", risk.DataDestroy, resetsDatabase},
	{"migrate:reset", risk.DataDestroy, undoesAll},
	{"db:wipe", risk.DataDestroy, dropsTables},
	{"config:show database*|app|app.key|services*|mail*", risk.SecretPrint, ""},
}

var symfonyUsages = []usage{
	{"secrets:reveal", risk.SecretPrint, ""},
	{"secrets:list -r|--reveal", risk.SecretPrint, ""},
	{"doctrine:migrations:migrate|d:m:m first|0", risk.DataDestroy, undoesAll},
	{"doctrine:schema:drop|d:s:d --force|-f", risk.DataDestroy, dropsTables},
	{"doctrine:database:drop|d:d:d", risk.DataDestroy, dropsDatabase},
	{"doctrine:fixtures:load|d:f:l !--append", risk.DataDestroy, emptiesData},
}

var standaloneUsages = []usage{
	{"drop", risk.DataDestroy, dropsDatabase},
	{"database|db drop", risk.DataDestroy, dropsDatabase},
	{"database|db reset", risk.DataDestroy, resetsDatabase},
	{"migrate fresh|refresh|reset", risk.DataDestroy, resetsDatabase},
	{"migration revert|redo --all", risk.DataDestroy, undoesAll},
}

func prisma(c *command) {
	c.applyUsages([]usage{
		{"migrate reset", risk.DataDestroy, resetsDatabase},
		{"db push --force-reset", risk.DataDestroy, resetsDatabase},
		{"db push --accept-data-loss", risk.DataDestroy, acceptsLoss},
		{"migrate deploy", risk.DataMigrate, ""},
	})
	if c.has("--stdin") {
		sqlClient(c)
	}
}

func rails(c *command) {
	frameworkTasks(c)
	c.applyUsages([]usage{{"credentials:show|credentials:fetch", risk.SecretPrint, ""}})
	if fits(&c.Use, "dbconsole|db") {
		sqlClient(c)
	}
}

// frameworkTasks finds the tasks of Rails and Ecto that destroy data. Rails, rake and mix take several in a row.
func frameworkTasks(c *command) {
	if fits(&c.Use, "... RAILS_ENV=test") {
		return // the tests fill and empty that database anyway
	}
	c.applyUsages([]usage{
		{"... db:drop|db:drop:*|ecto.drop|ecto.drop,", risk.DataDestroy, dropsDatabase},
		{"... db:reset|db:reset:*|db:migrate:reset|ecto.reset|ecto.reset,", risk.DataDestroy, resetsDatabase},
		{"... db:purge|db:purge:*|db:truncate_all|db:seed:replant", risk.DataDestroy, emptiesData},
		{"... db:schema:load|db:schema:load:*|db:structure:load", risk.DataDestroy, "replaces every table with an empty one"},
		{"... ecto.rollback --all", risk.DataDestroy, undoesAll},
		{"... VERSION=0", risk.DataDestroy, undoesAll},
	})
}

func django(c *command) {
	c.applyUsages([]usage{
		{"flush", risk.DataDestroy, emptiesData},
		{"reset_db|reset_schema", risk.DataDestroy, dropsTables},
		{"migrate * zero", risk.DataDestroy, "undoes every migration of an app, which drops its tables"},
	})
	if fits(&c.Use, "dbshell") {
		sqlInOperands(c)
	}
}

func nodeMigrations(c *command) {
	c.applyUsages([]usage{
		{"db:drop", risk.DataDestroy, dropsDatabase},
		{"schema:drop", risk.DataDestroy, dropsTables},
		{"schema:fresh|migration:fresh", risk.DataDestroy, resetsDatabase},
		{"db:migrate:undo:all", risk.DataDestroy, undoesAll},
		{"migrate:rollback --all", risk.DataDestroy, undoesAll},
	})
	if fits(&c.Use, "query") {
		sqlInOperands(c)
	}
}

func goMigrations(c *command) {
	c.applyUsages([]usage{
		{"create", 0, ""},
		{"drop", risk.DataDestroy, dropsTables},
		{"... reset", risk.DataDestroy, undoesAll},
		{"... down-to 0", risk.DataDestroy, undoesAll},
	})
	// With no count, migrate goes all the way down, and goose one step.
	if c.name == "migrate" && fits(&c.Use, "down") && !fits(&c.Use, "down *") {
		c.applyUsage(usage{risks: risk.DataDestroy, does: undoesAll})
	}
}

func supabase(c *command) {
	c.applyUsages([]usage{
		{"db reset", risk.DataDestroy, resetsDatabase},
		{"stop --no-backup", risk.DataDestroy, "deletes the local database's volumes"},
		{"storage rm", risk.DataDestroy, "deletes stored objects"},
		{"db push !--local", risk.DataMigrate, "migrates the hosted database"},
		{"migration up|down --linked", risk.DataMigrate, "migrates the hosted database"},
		{"projects api-keys", risk.SecretPrint, ""},
		{"... delete|remove|unset", risk.InfraDestroy, "deletes something on Supabase"},
		{"functions|secrets|config deploy|set|push", risk.InfraChange, "changes the hosted project"},
	})
	if fits(&c.Use, "db query") {
		sqlInOperands(c)
	}
}
