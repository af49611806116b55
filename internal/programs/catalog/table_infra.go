package catalog

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

const (
	terraformInputs = "-var= -var-file=:read:load -target= -replace= -state=:read:load -parallelism= -no-color -json "

	appliesChanges = "applies changes to live infrastructure"
	destroysStack  = "destroys the infrastructure that it manages"
)

// infraPrograms describe infrastructure as code, and apply it.
var infraPrograms = []program{
	{
		names: "terraform tofu", options: "-chdir=:dir:harmless -v,-version:alone", traits: oneDash,
		subs: terraformCommands, hook: terraform,
	},
	{
		names: "terragrunt", options: "-working-dir,-terragrunt-working-dir=:dir -h,-help", operands: "may...",
		traits: oneDash | namesTask, hook: func(c *command) { c.applyUsages(terraformUsages) },
	},
	{
		names: "pulumi", options: "-C,--cwd=:dir -s,--stack= --preview-only:rehearses --show-secrets:secret -h,--help",
		operands: "may...", traits: wholeNames | namesTask, hook: func(c *command) { c.applyUsages(pulumiUsages) },
	},
	{
		names: "cdk aws-cdk cdktf sam serverless sls sst azd amplify eb", operands: "may...",
		options: "--no-execute:rehearses --no-execute-changeset:rehearses -h,--help", traits: wholeNames | namesTask,
		hook: func(c *command) { c.applyUsages(stackUsages) },
	},
	{
		names: "ansible-playbook", operands: "may...", hook: playbook,
		options: ansibleOptions + `--syntax-check:rehearses --list-tasks:rehearses --list-tags:rehearses -t,--tags=
			--skip-tags=`,
	},
	{names: "ansible", options: ansibleOptions + "-m,--module-name= -a,--args=", operands: "text", hook: ansible},
	{
		names: "ansible-vault", options: "--vault-password-file=:read:load --output=:out -h,--help", operands: "text may...",
		traits: namesTask, hook: func(c *command) { c.applyUsages([]usage{{"view", risk.SecretPrint, ""}}) },
	},
	// These two load the plug-ins that a project's ansible.cfg names.
	{
		names: "ansible-lint", operands: "list...", preset: effects.Dev, traits: wholeNames,
		options: "-q -v,--verbose -p,--parseable -f,--format= -L,--list-rules -T,--list-tags -x= -t,--tags= --offline",
	},
	{
		names: "ansible-doc", operands: "text...", preset: effects.Dev, traits: wholeNames,
		options: "-l,--list -F,--list_files -s,--snippet -j,--json -t,--type= -v,--verbose",
	},
	{
		names: "vault bao", operands: "may...", traits: oneDash | namesTask,
		hook: func(c *command) {
			c.applyUsages([]usage{
				{"read", risk.SecretPrint, ""},
				{"kv get", risk.SecretPrint, ""},
				{"print|token token|create", risk.SecretPrint, ""},
				{"... delete|destroy|disable", risk.DataDestroy, "deletes stored secrets"},
			})
		},
	},
	{
		names: "nomad", operands: "may...", traits: oneDash | namesTask,
		hook: func(c *command) {
			c.applyUsages([]usage{
				{"... stop|purge|delete", risk.InfraDestroy, deletesInCluster},
				{"... run|revert|scale", risk.InfraChange, changesCluster},
			})
		},
	},
	{
		names: "vagrant", operands: "may...", traits: wholeNames | namesTask,
		options: "-c,--command=:shell:elsewhere -h,--help",
		hook: func(c *command) {
			c.applyUsages([]usage{{"destroy", risk.DataDestroy, "deletes a virtual machine and its disks"}})
		},
	},
}

// A project chooses the providers and the backend that Terraform starts, so even its reading commands are dev's.
var terraformCommands = []program{
	{names: "version", options: "-json", preset: effects.ReadOnly},
	{
		names: "fmt", options: "-check:dry -diff -recursive -no-color", operands: "edit:tree:format...", preset: effects.Dev,
		traits: hereIfBare,
	},
	{names: "validate", options: "-json -no-color", preset: effects.Dev},
	{names: "providers", preset: effects.Dev},
	{names: "graph", options: "-type= -draw-cycles", preset: effects.Dev},
	{names: "workspace", subs: []program{{names: "list", preset: effects.Dev}, {names: "show", preset: effects.Dev}}},
	{names: "state", subs: []program{{names: "list", options: "-id=", operands: "text...", preset: effects.Dev}}},
	{names: "output", options: "-json -raw -no-color", operands: "text", hook: terraformOutput},
	{names: "show", options: "-json -no-color", operands: "may"},
	{names: "plan", options: terraformInputs + "-out=:edit -generate-config-out=:edit -destroy"},
	{names: "apply", options: terraformInputs + "-auto-approve -destroy", operands: "may", traits: destructive},
	{names: "destroy", options: terraformInputs + "-auto-approve", traits: destructive},
}

// Terragrunt puts words of its own, such as run-all, before Terraform's.
var terraformUsages = []usage{
	{"state rm -dry-run", 0, ""},
	{"... state rm", risk.InfraDestroy, "makes Terraform forget live resources"},
	{"... workspace delete", risk.InfraDestroy, "deletes a workspace and its state"},
	{"... state mv|push|replace-provider !-dry-run", risk.InfraChange, "rewrites Terraform's state"},
	{"... state pull", risk.SecretPrint, ""},
	{"plan|output|workspace|state", 0, ""},
	{"... destroy|destroy-all", risk.InfraDestroy, destroysStack},
	{"... apply -destroy|--destroy", risk.InfraDestroy, destroysStack},
	{"... apply|apply-all", risk.InfraChange, appliesChanges},
	{"... import|taint|force-unlock", risk.InfraChange, "rewrites Terraform's state"},
	{"show * -json", 0, ""}, // of a saved plan
	{"show -json", risk.SecretPrint, ""},
}

func terraform(c *command) {
	c.applyUsages(terraformUsages)
	c.allowHelp()
}

// terraformOutput notes that sensitive values are hidden only in the plain list of all outputs.
func terraformOutput(c *command) {
	isSecret := func(name effects.Word) bool { return IsSecretName(strings.ToUpper(name.Text)) }
	switch {
	case len(c.operands) == 0 && !c.has("-json -raw"):
		c.preset = effects.Dev
	case slices.ContainsFunc(c.operands, isSecret), len(c.operands) == 0:
		c.Prints = effects.Secret
	}
}

var pulumiUsages = []usage{
	{"destroy|down|dn", risk.InfraDestroy, destroysStack},
	{"stack rm", risk.InfraDestroy, "deletes a stack and its state"},
	{"state delete", risk.InfraDestroy, "makes Pulumi forget live resources"},
	{"up|update|watch", risk.InfraChange, appliesChanges},
	{"env open", risk.SecretPrint, ""},
}

var stackUsages = []usage{
	{"local|logs|invoke|init|synth|diff", 0, ""},
	{"secret list", risk.SecretPrint, ""},
	{"printenv", risk.SecretPrint, ""},
	{"destroy|delete|remove|terminate|down", risk.InfraDestroy, destroysStack},
	{"deploy list", 0, ""},
	{"deploy|sync|watch|bootstrap|rollback|up|provision|push|publish", risk.InfraChange, appliesChanges},
}

const ansibleOptions = `-i,--inventory=:may -l,--limit= -e,--extra-vars=:data -u,--user= -c,--connection= -f,--forks=
	--private-key=:list --vault-password-file=:read:load -b,--become -D,--diff -v,--verbose -C,--check:rehearses
	--list-hosts:rehearses -h,--help --version:alone `

func playbook(c *command) {
	if len(c.operands) > 0 {
		c.applyUsage(usage{risks: risk.InfraChange, does: "changes the machines that the playbook names"})
	}
}

// ansible covers one task for many machines, which is a command unless a module is named.
func ansible(c *command) {
	module := strings.TrimPrefix(c.lastValue("--module-name", "command").Text, "ansible.builtin.")
	switch {
	case c.rehearses(), fitsAny(module, "ping setup debug stat find slurp *_facts *_info"):
	case wordlist.Among(module, "command shell raw"):
		c.apply(c.lastValue("--args", ""), tagShell|tagElsewhere)
	default:
		c.applyUsage(usage{risks: risk.InfraChange, does: "changes the machines that it names"})
	}
}
