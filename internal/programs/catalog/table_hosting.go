package catalog

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/programs/tag"
	"permhook/internal/programs/trait"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

const (
	hostingTool = trait.WholeNames | trait.NamesTask

	deploysSite     = "deploys to the hosting service"
	changesHosted   = "changes a hosted app"
	deletesHosted   = "deletes something on the hosting service"
	deletesHostedDB = "deletes hosted data"
)

// hostingPrograms deploy to a hosting service.
var hostingPrograms = []program{
	{
		Names: "vercel vc",
		Options: `--cwd=:dir -t,--token=:credential -S,--scope= --prod -y,--yes
			-h,--help -v,--version:alone
			--target= -e,--env= -b,--build-env= -m,--meta= --regions= --archive= -T,--team= --project= -d,--debug
			-A,--local-config=:may -Q,--global-config=:may --no-color --prebuilt`,
		Operands: "may...", Traits: hostingTool, Usages: vercelUsages, Hook: vercel, HookRisks: risk.InfraChange,
		More: &more{Selectors: []*programs.Selector{&vercelProject}},
	},
	{
		Names: "netlify ntl", Options: "-h,--help", Operands: "may...", Traits: hostingTool, Usages: netlifyUsages,
		Hook: netlify,
	},
	{
		Names: "fly flyctl", Operands: "may...", Traits: hostingTool,
		Options: `-a,--app= -t,--access-token=:credential -c,--config=:may -C,--command=:shell:remote
			--build-only:rehearses
			-h,--help`,
		Usages: flyUsages, More: &more{Targets: "--app", TargetVariables: "FLY_APP"},
	},
	{
		Names: "heroku", Options: "-a,--app= -r,--remote= -c,--command,--confirm= -f,--file=:may -h,--help",
		Operands: "may...", Traits: hostingTool, Usages: herokuUsages, Hook: heroku,
		More: &more{Targets: "--app --remote", TargetVariables: "HEROKU_APP"},
	},
	{
		Names: "railway", Options: "-s,--service= -e,--environment= -h,--help", Operands: "may...",
		Traits: hostingTool, Usages: railwayUsages, Hook: railway,
		Facts: effects.AddsVariables, More: &more{Targets: "--environment"},
	},
	{
		Names: "wrangler", Operands: "may...", Traits: hostingTool, Usages: wranglerUsages, Hook: wrangler,
		Options: `-c,--config=:may -e,--env= --cwd=:dir --command=:sql --file=:may --local --remote --dry-run:rehearses
			-h,--help`,
	},
	{
		Names: "firebase", Options: "-P,--project= --only= --dry-run:rehearses -h,--help", Operands: "may...",
		Traits: hostingTool, Usages: firebaseUsages,
		More: &more{Selectors: []*programs.Selector{&firebaseProject}},
	},
	{
		Names: "kamal", Operands: "may...", Traits: hostingTool, Usages: kamalUsages, Hook: kamal,
		Options: "-d,--destination= -r,--roles= -h,--hosts= -i,--interactive --reuse -p,--primary --help",
	},
	{
		Names:   "doctl hcloud linode-cli vultr-cli scw civo oci ibmcloud render koyeb cf modal auth0",
		Options: "-h,--help", Operands: "may...", Traits: hostingTool,
		Usages: providerUsages,
		More:   &more{ChangesContext: "... kubeconfig save"},
	},
}

// providerUsages are for command lines that name a kind of resource, and then a verb.
var providerUsages = []usage{
	{"config --allow-sensitive", risk.SecretPrint, ""},
	{"... kubeconfig show", risk.SecretPrint, ""},
	{"databases connection", risk.SecretPrint, ""},
	{"auth token", risk.SecretPrint, ""},
	{"auth|config|context|configure", 0, ""},
	{"... " + deletingVerbs, risk.InfraDestroy, deletesHosted},
	{"... deploy|push|create|update|resize|rebuild|reboot|shutdown|power-off", risk.InfraChange, changesHosted},
}

// vercelLocalCommands change nothing that is hosted.
const vercelLocalCommands = "build|dev|pull|ls|list|logs|inspect|whoami|link|help"

var vercelUsages = []usage{
	{"blob del|delete|delete-store|empty-store", risk.DataDestroy, deletesHostedDB},
	{"... remove|remove-*|rm|delete|delete-*|dangerously-delete*", risk.InfraDestroy, deletesHosted},
	{"deploy|redeploy|promote|rollback", risk.InfraChange, deploysSite},
	{"env|alias|dns|domains add|set|update", risk.InfraChange, changesHosted},
	{vercelLocalCommands, 0, ""},
	{"--prod", risk.InfraChange, deploysSite},
}

func vercel(c *command) {
	onlyValues := !slices.ContainsFunc(c.Operands, func(o effects.Operand) bool { return !o.MayBeValue })
	hasNoSubcommand := len(c.Positional) == 0 || onlyValues && !c.Fits(vercelLocalCommands)
	if hasNoSubcommand || wordlist.HasPrefix(c.Positional[0].Text, ". /") { // deploying is what it does by default
		c.ApplyUsage(usage{Risks: risk.InfraChange, Does: deploysSite})
	}
	if c.Fits("env pull") {
		target := effects.Word{Text: ".env.local"}
		if len(c.Positional) > 2 && !c.Unlisted {
			target = c.Positional[2]
		}
		c.Apply(target, tag.Edit)
	}
}

var netlifyUsages = []usage{
	{"env:get", risk.SecretPrint, ""},
	{"env:list --plain|--json", risk.SecretPrint, ""},
	{"blob:delete|blobs:delete", losesCloudData, deletesHostedDB},
	{"database|db reset", risk.DataDestroy, resetsDatabase},
	{"*:delete|env:unset|env:remove", risk.InfraDestroy, deletesHosted},
	{"deploy", risk.InfraChange, deploysSite},
	{"env:set|env:import|env:clone|env:migrate", risk.InfraChange, changesHosted},
}

func netlify(c *command) {
	if c.Fits("dev:exec") {
		c.StartOperands(1, effects.Launched)
	}
}

var flyUsages = []usage{
	{"auth token", risk.SecretPrint, ""},
	{"tokens create", risk.SecretPrint, ""},
	{"volumes|volume|vol|postgres|pg|mpg|redis|storage destroy|delete|rm", risk.DataDestroy, deletesHostedDB},
	{"... " + deletingVerbs, risk.InfraDestroy, deletesHosted},
	{"ips release", risk.InfraDestroy, deletesHosted},
	{"deploy|launch !--no-deploy", risk.InfraChange, deploysSite},
	{"secrets set|unset|import|deploy", risk.InfraChange, changesHosted},
	{"scale count|vm|memory", risk.InfraChange, changesHosted},
	{"apps|machine|machines|m restart|stop|kill|update", risk.InfraChange, changesHosted},
}

var herokuUsages = []usage{
	{"config|config:get|auth:token|*pg:credentials:url|redis:credentials|git:credentials", risk.SecretPrint, ""},
	{"authorizations:create|authorizations:info|authorizations:rotate|clients:rotate", risk.SecretPrint, ""},
	{"config:add|config:remove|config:edit|addons:detach", risk.InfraChange, changesHosted},
	{"data:pg:destroy|pg:backups:delete", losesCloudData, deletesHostedDB},
	{"pg:reset", risk.DataDestroy, resetsDatabase},
	{"pg:backups:restore|pg:copy|pg:push", risk.DataDestroy, "overwrites the hosted database"},
	{"accounts:remove|apps:favorites:remove", 0, ""},
	{"authorizations:revoke|destroy|*:destroy|*:delete|*:remove|*:rm|*:clear", risk.InfraDestroy, deletesHosted},
	{"container:push", risk.Publish, pushesImage},
	{"config:set|config:unset|container:release|pipelines:promote|maintenance:on", risk.InfraChange, changesHosted},
	{"rollback|releases:rollback|restart|stop|kill|*:restart|*:stop|*:kill|pg:killall", risk.InfraChange, changesHosted},
	{"scale|ps:scale|dyno:scale *=*", risk.InfraChange, changesHosted},
}

func heroku(c *command) {
	switch {
	case c.Fits("psql|*pg:psql"):
		c.Apply(c.LastValue("--command", ""), tag.SQL)
		c.Apply(c.LastValue("--file", ""), tag.Read|tag.SQL)
		sqlClient(c)
	case c.Fits("redis:cli"):
		c.Code = append(c.Code, effects.Code{Language: effects.Redis, Stdin: true})
	case c.Fits("run|run:detached|ps:exec"):
		startAfterSubcommand(c, effects.Remote)
	}
}

// startAfterSubcommand records the command in the operands after the first. If it is one word, a shell reads it.
func startAfterSubcommand(c *command, scope effects.Scope) {
	if len(c.Positional) == 2 && strings.Contains(c.Positional[1].Text, " ") {
		c.Run(effects.Run{Script: &c.Positional[1], Dialect: effects.Dash, Scope: scope})
	} else {
		c.StartOperands(1, scope)
	}
}

var railwayUsages = []usage{
	{"run|local|ssh", 0, ""},
	{"volume delete|remove|rm", risk.DataDestroy, deletesVolumes},
	{"... down|" + deletingVerbs, risk.InfraDestroy, deletesHosted},
	{"up|deploy|redeploy", risk.InfraChange, deploysSite},
	{"variables|variable|vars --set|--set-from-stdin", risk.InfraChange, changesHosted},
	{"variables|variable|vars set", risk.InfraChange, changesHosted},
	{"variables|variable|vars", risk.SecretPrint, ""},
}

func railway(c *command) {
	switch {
	case c.Fits("run|local"):
		startAfterSubcommand(c, effects.Launched)
	case c.Fits("ssh"):
		startAfterSubcommand(c, effects.Remote)
	}
}

var wranglerUsages = []usage{
	{"auth token", risk.SecretPrint, ""},
	{"d1 migrations apply --remote", risk.DataMigrate, "migrates the hosted database"},
	{"d1 time-travel restore", risk.DataDestroy, "overwrites the hosted database"},
	{"--local", 0, ""},
	{"d1 delete", risk.DataDestroy, deletesHostedDB},
	{"r2|kv|kv:*|vectorize|queues ... delete|delete-vectors|purge", risk.DataDestroy, deletesHostedDB},
	{"... remove|terminate|terminate-all|delete|delete-*|secret:delete", risk.InfraDestroy, deletesHosted},
	{"... deploy|publish|rollback", risk.InfraChange, deploysSite},
	{"pages deployment create", risk.InfraChange, deploysSite},
	{"... secret put|bulk|create|update", risk.InfraChange, changesHosted},
}

func wrangler(c *command) {
	if c.Fits("d1 execute") {
		c.Apply(c.LastValue("--file", ""), tag.Read|tag.SQL)
		readQueries(c)
	}
}

var firebaseUsages = []usage{
	{"functions:secrets:access|functions:config:get|apphosting:secrets:access|login:ci", risk.SecretPrint, ""},
	{"login:list --json", risk.SecretPrint, ""},
	{"firestore:delete|firestore:*:delete|firestore:bulkdelete|database:remove", risk.DataDestroy, deletesHostedDB},
	{"database:set|database:import", risk.DataDestroy, "overwrites hosted data"},
	{"dataconnect:sql:migrate", risk.DataMigrate, "migrates the hosted database"},
	{"*:delete|*:destroy|*:uninstall|*:prune|*:deletegcfartifacts|hosting:disable", risk.InfraDestroy, deletesHosted},
	{"deploy|*:deploy|hosting:clone|apphosting:rollouts:create", risk.InfraChange, deploysSite},
	{"*:secrets:set|functions:config:set|functions:config:unset|database:update", risk.InfraChange, changesHosted},
}

var kamalUsages = []usage{
	{"app|server exec *", 0, ""},
	{"secrets print|fetch|extract", risk.SecretPrint, ""},
	{"... remove", risk.InfraDestroy, deletesHosted},
	{"... deploy|redeploy|setup|rollback|boot|reboot", risk.InfraChange, deploysSite},
}

func kamal(c *command) {
	if c.Fits("app|server exec") && len(c.Positional) > 2 {
		giveToRemoteShell(c, c.Positional[2:])
	}
}
