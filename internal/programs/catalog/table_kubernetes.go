package catalog

import (
	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/programs/trait"
	"permhook/internal/risk"
)

const (
	kubeSelect = `-A,--all-namespaces -l,--selector= --field-selector= -f,--filename=:may:no-preset -R,--recursive
		-o,--output= `
	kubeChange = kubeSelect + "-k,--kustomize=:list --dry-run=? --all --force --grace-period= --timeout= "
	kubeStart  = "-c,--container= -i,--stdin -t,--tty -q,--quiet --image= --env= --rm --restart= --command --dry-run=?"

	helmValues = "-f,--values=:read --set= --set-string= --set-json= --set-literal= --set-file= --kube-version= "
	helmChange = helmValues + "--dry-run=? -i,--install --version= --timeout= --wait=? --post-renderer=:program"

	changesCluster   = "changes what runs in the cluster"
	deletesInCluster = "deletes something in the cluster"
)

// kubernetesPrograms work on a Kubernetes cluster.
var kubernetesPrograms = []program{
	{
		Names: "kubectl oc kubecolor",
		Options: `-n,--namespace= --context= --request-timeout=:harmless --cluster= --user= -v,--v=:no-preset
			--kubeconfig=:no-preset -s,--server=:no-preset --token=:no-preset --as=:no-preset --as-group=:no-preset
			--cache-dir=:no-preset --profile=:no-preset --profile-output=:edit -h,--help`,
		Traits: trait.ReadOnlyHelp | trait.WholeNames | trait.SharesOptions, Usages: kubeUsages, Hook: kubectl,
		More: &more{
			Cluster:        &clusterOptions,
			SelectsContext: "config use-context *, ctx *",
			ChangesContext: "config set|unset current-context, config rename-context|delete-context, login|project",
			Login:          &cloudLogin,
		},
		Subs: kubeCommands,
	},
	{
		Names:   "helm",
		Options: "-n,--namespace= --kube-context= --kubeconfig=:no-preset --kube-apiserver=:no-preset -h,--help",
		Traits:  trait.ReadOnlyHelp | trait.WholeNames | trait.SharesOptions, Usages: helmUsages, Hook: helm,
		More: &more{Cluster: &clusterOptions, ContextVariable: "HELM_KUBECONTEXT", Login: &cloudLogin},
		Subs: helmCommands,
	},
	{
		Names: "flux argocd helmfile skaffold istioctl velero kapp",
		Options: `--context,--kube-context,--kubecontext,--kubeconfig-context= --kubeconfig= -n,--namespace=
			--dry-run:rehearses --export:rehearses -h,--help`,
		Operands: "may...", Traits: trait.WholeNames | trait.NamesTask, Usages: deliveryUsages,
		More: &more{Cluster: &clusterOptions},
	},
	{
		Names: "eksctl kops", Options: "--dry-run:rehearses -h,--help", Operands: "may...",
		Traits: trait.WholeNames | trait.NamesTask,
		Usages: []usage{
			{"delete", risk.InfraDestroy, "deletes a cluster, or a part of one"},
			{"create|update|upgrade|scale|drain|rolling-update", risk.InfraChange, "changes a cluster"},
		},
		More: &more{
			Selectors: []*programs.Selector{&awsProfile},
			Cluster:   &clusterOptions, ChangesContext: "... create|export|write-kubeconfig", Login: &awsLogin,
		},
	},
	{Names: "tsh", Traits: trait.FactsOnly, More: &more{ChangesContext: "... login|logout"}},
	{
		Names: "kubectx", Options: "--context= --kubeconfig= -c,--current", Operands: "text...",
		More: &more{Cluster: &clusterOptions, SelectsContext: "*"},
	},
	{
		Names: "stern k9s kubens", Options: "--context= --kubeconfig= -c,--current", Operands: "text...",
		More: &more{Cluster: &clusterOptions, Login: &cloudLogin},
	},
}

// clusterOptions holds the spellings of kubectl and helm, which the other programs here copy.
var clusterOptions = programs.ClusterOptions{
	Context: "--context --kube-context", Config: "--kubeconfig", Server: "--server --cluster --kube-apiserver",
	Deletes: "-d",
}

var deliveryUsages = []usage{
	{"repo|context|config|completion", 0, ""},
	{"account generate-token", risk.SecretPrint, ""},
	{"admin initial-password", risk.SecretPrint, ""},
	{"... uninstall|" + deletingVerbs, risk.InfraDestroy, deletesInCluster},
	{"... apply|sync|deploy|run|install|upgrade|bootstrap|create|set|patch", risk.InfraChange, changesCluster},
	{"... rollback|reconcile|suspend|resume", risk.InfraChange, changesCluster},
}

var kubeCommands = []program{
	{
		Names: "get",
		Options: kubeSelect + `-w,--watch --watch-only --no-headers --show-labels --show-kind -L,--label-columns=
			--sort-by= --ignore-not-found --chunk-size= --show-managed-fields --subresource= --template=:no-preset
			--raw=:no-preset`,
		Operands: "text...", Preset: effects.ReadOnly, Hook: kubeGet,
	},
	{
		Names: "describe", Options: kubeSelect + "--show-events", Operands: "text...", Preset: effects.ReadOnly,
		Hook: kubeDescribe,
	},
	{
		Names: "logs", Operands: "text...", Preset: effects.ReadOnly,
		Options: `-c,--container= -f,--follow -p,--previous --tail= --since= --since-time= --timestamps --all-containers
			--all-pods --ignore-errors --max-log-requests= --prefix -l,--selector= --limit-bytes=`,
	},
	{
		Names: "top", Options: kubeSelect + "--containers --sort-by= --no-headers", Operands: "text...",
		Preset: effects.ReadOnly,
	},
	{Names: "events", Options: kubeSelect + "--for= --types= -w,--watch --no-headers", Preset: effects.ReadOnly},
	{
		Names: "wait", Options: kubeSelect + "--for= --timeout= --all", Operands: "text...", Preset: effects.ReadOnly,
		Traits: trait.Waits, Hook: kubeGet,
	},
	{Names: "explain", Options: "--recursive --api-version=", Operands: "text", Preset: effects.ReadOnly},
	{
		Names: "api-resources", Preset: effects.ReadOnly,
		Options: "-o,--output= --namespaced=? --api-group= --verbs= --no-headers --sort-by=",
	},
	{Names: "api-versions", Preset: effects.ReadOnly},
	{Names: "plugin", Subs: []program{{Names: "list", Options: "--name-only", Preset: effects.ReadOnly}}},
	{Names: "cluster-info", Preset: effects.ReadOnly},
	{Names: "version", Options: "--client=? --short -o,--output=", Preset: effects.ReadOnly},
	{Names: "completion", Operands: "text", Preset: effects.ReadOnly, Prints: effects.ShellSetUp},
	{Names: "auth", Subs: []program{
		{
			Names: "can-i", Operands: "text...", Preset: effects.ReadOnly,
			Options: "--list -A,--all-namespaces -q,--quiet --subresource=",
		},
		{Names: "whoami", Options: "-o,--output=", Preset: effects.ReadOnly},
	}},
	{Names: "config", Subs: []program{
		{Names: "current-context", Preset: effects.ReadOnly},
		{Names: "get-contexts", Options: "-o,--output= --no-headers", Operands: "text...", Preset: effects.ReadOnly},
		{Names: "get-clusters", Preset: effects.ReadOnly},
		{Names: "view", Options: "--minify -o,--output= --raw --flatten", Hook: kubeConfigView},
		{Names: "use-context use", Operands: "text"},
	}},
	{Names: "rollout", Subs: []program{
		{
			Names: "status", Operands: "text...", Preset: effects.ReadOnly,
			Options: "--timeout= -w,--watch=? --revision= -l,--selector=",
		},
		{Names: "history", Options: "--revision= -o,--output=", Operands: "text...", Preset: effects.ReadOnly},
	}},
	{
		Names: "kustomize", Options: "-o,--output=:edit --helm-command=:program", Operands: "list", Preset: effects.Dev,
		Hook: kustomize,
	},
	{Names: "exec", Options: kubeStart, Operands: "text...", Traits: trait.Interpreter, Hook: runInPod},
	{Names: "run", Options: kubeStart, Operands: "text...", Traits: trait.Interpreter, Hook: runInPod},
	{Names: "debug", Options: kubeStart, Operands: "text...", Traits: trait.Interpreter, Hook: runInPod},
	{Names: "rsh", Options: kubeStart, Operands: "text command:remote", Traits: trait.InOrder | trait.Interpreter},
	{Names: "cp", Options: "-c,--container=", Operands: "text...", Hook: containerCopy},
	{Names: "apply", Options: kubeChange + "--prune", Operands: "text..."},
	{Names: "replace", Options: kubeChange, Operands: "text..."},
	{Names: "patch", Options: kubeChange + "-p,--patch= --patch-file=:read --type=", Operands: "text..."},
	{
		Names: "create", Operands: "text...", Hook: kubeCreate,
		Options: kubeChange + "--from-file= --from-env-file=:read --from-literal=",
	},
	{Names: "delete", Options: kubeChange, Operands: "text...", Traits: trait.Destructive},
	{Names: "drain", Options: kubeChange, Operands: "text...", Traits: trait.Destructive},
}

var helmCommands = []program{
	{
		Names: "list ls", Preset: effects.ReadOnly,
		Options: `-A,--all-namespaces -a,--all -q,--short -o,--output= -f,--filter= -d,--date -r,--reverse -m,--max=
			-l,--selector= --no-headers --deployed --failed --pending --superseded --uninstalled --uninstalling`,
	},
	{Names: "history hist", Options: "--max= -o,--output=", Operands: "text", Preset: effects.ReadOnly},
	// As JSON or YAML, the status holds the release's values and manifests.
	{Names: "status", Options: "--revision= -o,--output=:no-preset", Operands: "text", Preset: effects.ReadOnly},
	{Names: "version", Options: "--short --template=", Preset: effects.ReadOnly},
	{Names: "completion", Operands: "text", Preset: effects.ReadOnly, Prints: effects.ShellSetUp},
	{Names: "search", Subs: []program{{
		Names: "repo", Operands: "text...", Preset: effects.ReadOnly,
		Options: "-l,--versions --version= --devel -r,--regexp -o,--output= --max-col-width=",
	}}},
	{Names: "repo", Subs: []program{{Names: "list ls", Options: "-o,--output=", Preset: effects.ReadOnly}}},
	{Names: "plugin", Subs: []program{{Names: "list ls", Preset: effects.ReadOnly}}},
	{
		Names: "dependency dep dependencies",
		Subs:  []program{{Names: "list ls", Operands: "list", Preset: effects.ReadOnly}},
	},
	{
		Names: "show inspect", Options: "--version= --devel", Operands: "text may:tree", Preset: effects.ReadOnly,
		Hook: helmChart,
	},
	{
		Names: "lint", Options: helmValues + "--strict --quiet --with-subcharts", Operands: "list...", Preset: effects.Dev,
		Hook: helmChart,
	},
	{
		Names: "template", Operands: "list...", Preset: effects.Dev, Hook: helmChart,
		Options: helmValues + `-s,--show-only= -a,--api-versions= --version= --include-crds --skip-crds --skip-tests
			--no-hooks --debug --output-dir=:edit:below --post-renderer=:program`,
	},
	{Names: "install", Options: helmChange, Operands: "text list"},
	{Names: "upgrade", Options: helmChange, Operands: "text list"},
	{Names: "uninstall delete del un", Options: "--dry-run=?", Operands: "text...", Traits: trait.Destructive},
}
