package catalog

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/names"
	"permhook/internal/programs/tag"
	"permhook/internal/programs/trait"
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
		Names: "terraform tofu", Options: "-chdir=:dir:harmless -v,-version:alone",
		Traits: trait.ReadOnlyHelp | trait.OneDash, Usages: terraformUsages, More: &more{
			Selectors: terraformSelectors,
			Login:     &cloudLogin,
		},
		Subs: terraformCommands,
	},
	{
		Names: "terragrunt", Options: "-working-dir,-terragrunt-working-dir=:dir -h,-help", Operands: "may...",
		Traits: trait.OneDash | trait.NamesTask, Usages: terraformUsages,
		More: &more{
			Selectors: terraformSelectors,
			Login:     &cloudLogin,
		},
	},
	{
		Names: "pulumi", Options: "-C,--cwd=:dir -s,--stack= --preview-only:rehearses --show-secrets:secret -h,--help",
		Operands: "may...", Traits: trait.WholeNames | trait.NamesTask, Usages: pulumiUsages,
		More: &more{
			Selectors: pulumiSelectors,
			Login:     &cloudLogin,
		},
	},
	{
		Names:   "cdk aws-cdk cdktf sam serverless sls sst azd amplify eb",
		Options: "--no-execute:rehearses --no-execute-changeset:rehearses -h,--help", Operands: "may...",
		Traits: trait.WholeNames | trait.NamesTask, Usages: stackUsages, More: &more{
			Selectors: anyCloud,
			Login:     &awsLogin,
		},
	},
	{
		Names: "ansible-playbook", Operands: "may...", Hook: playbook, HookRisks: risk.InfraChange,
		Options: ansibleOptions + `--syntax-check:rehearses --list-tasks:rehearses --list-tags:rehearses -t,--tags=
			--skip-tags=`,
		More: &more{
			Selectors: anyCloud,
			Login:     &sshLogin,
		},
	},
	{
		Names: "ansible", Options: ansibleOptions + "-m,--module-name= -a,--args=", Operands: "text", Hook: ansible,
		HookRisks: risk.InfraChange, More: &more{Login: &sshLogin},
	},
	{
		Names: "ansible-vault", Options: "--vault-password-file=:read:load --output=:out -h,--help", Operands: "text may...",
		Traits: trait.NamesTask, Usages: []usage{{"view", risk.SecretPrint, ""}},
	},
	// These two load the plug-ins that a project's ansible.cfg names.
	{
		Names: "ansible-lint", Operands: "list...", Preset: effects.Dev, Traits: trait.WholeNames,
		Options: "-q -v,--verbose -p,--parseable -f,--format= -L,--list-rules -T,--list-tags -x= -t,--tags= --offline",
	},
	{
		Names: "ansible-doc", Operands: "text...", Preset: effects.Dev, Traits: trait.WholeNames,
		Options: "-l,--list -F,--list_files -s,--snippet -j,--json -t,--type= -v,--verbose",
	},
	{
		Names: "vault bao", Operands: "may...", Traits: trait.OneDash | trait.NamesTask,
		Usages: []usage{
			{"read", risk.SecretPrint, ""},
			{"kv get", risk.SecretPrint, ""},
			{"print|token token|create", risk.SecretPrint, ""},
			{"... delete|destroy|disable", risk.DataDestroy, "deletes stored secrets"},
		},
		More: &more{Login: &vaultLogin},
	},
	{
		Names: "nomad", Operands: "may...", Traits: trait.OneDash | trait.NamesTask,
		Usages: []usage{
			{"... stop|purge|delete", risk.InfraDestroy, deletesInCluster},
			{"... run|revert|scale", risk.InfraChange, changesCluster},
		},
	},
	{
		Names: "vagrant", Operands: "may...", Traits: trait.WholeNames | trait.NamesTask,
		Options: "-c,--command=:shell:remote -h,--help",
		Usages:  []usage{{"destroy", risk.DataDestroy, "deletes a virtual machine and its disks"}},
	},
}

// A project chooses the providers and the backend that Terraform starts, so even its reading commands are dev's.
var terraformCommands = []program{
	{Names: "version", Options: "-json", Preset: effects.ReadOnly},
	{
		Names: "fmt", Options: "-check:dry -diff -recursive -no-color", Operands: "edit:tree:format...", Preset: effects.Dev,
		Traits: trait.HereIfBare,
	},
	{Names: "validate", Options: "-json -no-color", Preset: effects.Dev},
	{Names: "providers", Preset: effects.Dev},
	{Names: "graph", Options: "-type= -draw-cycles", Preset: effects.Dev},
	{Names: "workspace", Subs: []program{{Names: "list", Preset: effects.Dev}, {Names: "show", Preset: effects.Dev}}},
	{Names: "state", Subs: []program{{Names: "list", Options: "-id=", Operands: "text...", Preset: effects.Dev}}},
	{Names: "output", Options: "-json -raw -no-color", Operands: "text", Hook: terraformOutput},
	{Names: "show", Options: "-json -no-color", Operands: "may"},
	{Names: "plan", Options: terraformInputs + "-out=:edit -generate-config-out=:edit -destroy"},
	{Names: "apply", Options: terraformInputs + "-auto-approve -destroy", Operands: "may", Traits: trait.Destructive},
	{Names: "destroy", Options: terraformInputs + "-auto-approve", Traits: trait.Destructive},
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

// terraformOutput notes that sensitive values are hidden only in the plain list of all outputs.
func terraformOutput(c *command) {
	isSecret := func(name effects.Word) bool { return names.IsSecretName(strings.ToUpper(name.Text)) }
	switch {
	case len(c.Positional) == 0 && !c.Has("-json -raw"):
		c.Offer(effects.Dev)
	case slices.ContainsFunc(c.Positional, isSecret), len(c.Positional) == 0:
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
	if len(c.Positional) > 0 {
		c.ApplyUsage(usage{Risks: risk.InfraChange, Does: "changes the machines that the playbook names"})
	}
}

// ansible covers one task for many machines, which is a command unless a module is named.
func ansible(c *command) {
	module := strings.TrimPrefix(c.LastValue("--module-name", "command").Text, "ansible.builtin.")
	switch {
	case c.Rehearses(), wordlist.Matches(module, "ping setup debug stat find slurp *_facts *_info"):
	case wordlist.Among(module, "command shell raw"):
		c.Apply(c.LastValue("--args", ""), tag.Shell|tag.Remote)
	default:
		c.ApplyUsage(usage{Risks: risk.InfraChange, Does: "changes the machines that it names"})
	}
}
