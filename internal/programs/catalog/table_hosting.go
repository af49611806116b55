package catalog

import (
	"strings"

	"permhook/internal/effects"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

const (
	hostingTool = wholeNames | namesTask

	deploysSite     = "deploys to the hosting service"
	changesHosted   = "changes a hosted app"
	deletesHosted   = "deletes something on the hosting service"
	deletesHostedDB = "deletes hosted data"
)

// hostingPrograms deploy to a hosting service.
var hostingPrograms = []program{
	{
		names: "vercel vc", options: "--cwd=:dir -t,--token= -S,--scope= --prod -y,--yes -h,--help -v,--version:alone",
		operands: "may...", traits: hostingTool, hook: vercel,
	},
	{names: "netlify ntl", options: "-h,--help", operands: "may...", traits: hostingTool, hook: netlify},
	{
		names: "fly flyctl", operands: "may...", traits: hostingTool,
		options: `-a,--app= -t,--access-token= -c,--config=:may -C,--command=:shell:elsewhere --build-only:rehearses
			-h,--help`,
		hook: func(c *command) { c.applyUsages(flyUsages) },
	},
	{
		names: "heroku", options: "-a,--app= -r,--remote= -c,--command,--confirm= -f,--file=:may -h,--help",
		operands: "may...", traits: hostingTool, hook: heroku,
	},
	{
		names: "railway", options: "-s,--service= -e,--environment= -h,--help", operands: "may...",
		traits: hostingTool, hook: railway,
		facts: effects.AddsVariables,
	},
	{
		names: "wrangler", operands: "may...", traits: hostingTool, hook: wrangler,
		options: `-c,--config=:may -e,--env= --cwd=:dir --command=:sql --file=:may --local --remote --dry-run:rehearses
			-h,--help`,
	},
	{
		names: "firebase", options: "-P,--project= --only= --dry-run:rehearses -h,--help", operands: "may...",
		traits: hostingTool, hook: func(c *command) { c.applyUsages(firebaseUsages) },
	},
	{
		names: "kamal", operands: "may...", traits: hostingTool, hook: kamal,
		options: "-d,--destination= -r,--roles= --hosts= -i,--interactive --reuse -p,--primary -h,--help",
	},
	{
		names:   "doctl hcloud linode-cli vultr-cli scw civo oci ibmcloud render koyeb cf modal auth0",
		options: "-h,--help", operands: "may...", traits: hostingTool,
		hook: func(c *command) { c.applyUsages(providerUsages) },
	},
}

// providerUsages are for command lines that name a kind of resource, and then a verb.
var providerUsages = []usage{
	{"... kubeconfig show", risk.SecretPrint, ""},
	{"databases connection", risk.SecretPrint, ""},
	{"auth token", risk.SecretPrint, ""},
	{"auth|config|context|configure", 0, ""},
	{"... " + deletingVerbs, risk.InfraDestroy, deletesHosted},
	{"... deploy|push|create|update|resize|rebuild|reboot|shutdown|power-off", risk.InfraChange, changesHosted},
}

func vercel(c *command) {
	c.applyUsages([]usage{
		{"blob del|delete|delete-store|empty-store", risk.DataDestroy, deletesHostedDB},
		{"... remove|remove-*|rm|delete|delete-*|dangerously-delete*", risk.InfraDestroy, deletesHosted},
		{"deploy|redeploy|promote|rollback", risk.InfraChange, deploysSite},
		{"env|alias|dns|domains add|set|update", risk.InfraChange, changesHosted},
		{"build|dev|pull|ls|list|logs|inspect", 0, ""},
		{"--prod", risk.InfraChange, deploysSite},
	})
	if len(c.operands) == 0 || wordlist.HasPrefix(c.operands[0].Text, ". /") { // deploying is what it does by default
		c.applyUsage(usage{risks: risk.InfraChange, does: deploysSite})
	}
	if fits(&c.Use, "env pull") {
		target := effects.Word{Text: ".env.local"}
		if len(c.operands) > 2 && !c.unlisted {
			target = c.operands[2]
		}
		c.apply(target, tagEdit)
	}
}

func netlify(c *command) {
	c.applyUsages([]usage{
		{"env:get", risk.SecretPrint, ""},
		{"env:list --plain|--json", risk.SecretPrint, ""},
		{"blob:delete|blobs:delete", losesCloudData, deletesHostedDB},
		{"database|db reset", risk.DataDestroy, resetsDatabase},
		{"*:delete|env:unset|env:remove", risk.InfraDestroy, deletesHosted},
		{"deploy", risk.InfraChange, deploysSite},
		{"env:set|env:import|env:clone|env:migrate", risk.InfraChange, changesHosted},
	})
	if fits(&c.Use, "dev:exec") {
		c.startOperands(1, effects.Launched)
	}
}

var flyUsages = []usage{
	{"auth token", risk.SecretPrint, ""},
	{"tokens create", risk.SecretPrint, ""},
	{"volumes|volume|vol|postgres|pg|mpg|redis|storage destroy|delete|rm", risk.DataDestroy, deletesHostedDB},
	{"... " + deletingVerbs, risk.InfraDestroy, deletesHosted},
	{"deploy|launch !--no-deploy", risk.InfraChange, deploysSite},
	{"secrets set|unset|import|deploy", risk.InfraChange, changesHosted},
	{"scale count|vm|memory", risk.InfraChange, changesHosted},
	{"apps|machine|machines|m restart|stop|kill|update", risk.InfraChange, changesHosted},
}

func heroku(c *command) {
	c.applyUsages([]usage{
		{"config|config:get|auth:token|*pg:credentials:url|redis:credentials|git:credentials", risk.SecretPrint, ""},
		{"authorizations:create|authorizations:info|authorizations:rotate|clients:rotate", risk.SecretPrint, ""},
		{"config:add|config:remove|config:edit|addons:detach", risk.InfraChange, changesHosted},
		{"data:pg:destroy|pg:backups:delete", losesCloudData, deletesHostedDB},
		{"pg:reset", risk.DataDestroy, resetsDatabase},
		{"pg:backups:restore|pg:copy|pg:push", risk.DataDestroy, "overwrites the hosted database"},
		{"accounts:remove|apps:favorites:remove", 0, ""},
		{"authorizations:revoke|destroy|*:destroy|*:delete|*:remove|*:clear", risk.InfraDestroy, deletesHosted},
		{"container:push", risk.Publish, pushesImage},
		{"config:set|config:unset|container:release|pipelines:promote|maintenance:on", risk.InfraChange, changesHosted},
		{"rollback|releases:rollback|restart|stop|kill|*:restart|*:stop|*:kill|pg:killall", risk.InfraChange, changesHosted},
		{"scale|ps:scale|dyno:scale *=*", risk.InfraChange, changesHosted},
	})
	switch {
	case fits(&c.Use, "psql|*pg:psql"):
		c.apply(c.lastValue("--command", ""), tagSQL)
		c.apply(c.lastValue("--file", ""), tagRead|tagSQL)
		sqlClient(c)
	case fits(&c.Use, "redis:cli"):
		c.Code = append(c.Code, effects.Code{Language: effects.Redis, Stdin: true})
	case fits(&c.Use, "run|run:detached|ps:exec"):
		c.startAfterSubcommand(effects.Remote)
	}
}

// startAfterSubcommand records the command in the operands after the first. If it is one word, a shell reads it.
func (c *command) startAfterSubcommand(scope effects.Scope) {
	if len(c.operands) == 2 && strings.Contains(c.operands[1].Text, " ") {
		c.run(effects.Run{Script: &c.operands[1], POSIX: true, Scope: scope})
	} else {
		c.startOperands(1, scope)
	}
}

func railway(c *command) {
	switch {
	case fits(&c.Use, "run|local"):
		c.startAfterSubcommand(effects.Launched)
	case fits(&c.Use, "ssh"):
		c.startAfterSubcommand(effects.Remote)
	default:
		c.applyUsages([]usage{
			{"volume delete|remove|rm", risk.DataDestroy, deletesVolumes},
			{"... down|" + deletingVerbs, risk.InfraDestroy, deletesHosted},
			{"up|deploy|redeploy", risk.InfraChange, deploysSite},
			{"variables|variable|vars --set|--set-from-stdin", risk.InfraChange, changesHosted},
			{"variables|variable|vars set", risk.InfraChange, changesHosted},
			{"variables|variable|vars", risk.SecretPrint, ""},
		})
	}
}

func wrangler(c *command) {
	c.applyUsages([]usage{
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
	})
	if fits(&c.Use, "d1 execute") {
		c.apply(c.lastValue("--file", ""), tagRead|tagSQL)
		readQueries(c)
	}
}

var firebaseUsages = []usage{
	{"functions:secrets:access|functions:config:get|apphosting:secrets:access|login:ci", risk.SecretPrint, ""},
	{"firestore:delete|firestore:*:delete|firestore:bulkdelete|database:remove", risk.DataDestroy, deletesHostedDB},
	{"database:set", risk.DataDestroy, "overwrites hosted data"},
	{"dataconnect:sql:migrate", risk.DataMigrate, "migrates the hosted database"},
	{"*:delete|*:destroy|*:uninstall|*:prune|*:deletegcfartifacts|hosting:disable", risk.InfraDestroy, deletesHosted},
	{"deploy|*:deploy|hosting:clone|apphosting:rollouts:create", risk.InfraChange, deploysSite},
	{"*:secrets:set|functions:config:set|functions:config:unset|database:update", risk.InfraChange, changesHosted},
}

func kamal(c *command) {
	if fits(&c.Use, "app|server exec") && len(c.operands) > 2 {
		c.giveToRemoteShell(c.operands[2:])
		return
	}
	c.applyUsages([]usage{
		{"secrets print|fetch|extract", risk.SecretPrint, ""},
		{"... remove", risk.InfraDestroy, deletesHosted},
		{"... deploy|redeploy|setup|rollback|boot|reboot", risk.InfraChange, deploysSite},
	})
}
