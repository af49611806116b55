package catalog

import (
	"permhook/internal/effects"
	"permhook/internal/risk"
)

const (
	kubeSelect = "-A,--all-namespaces -l,--selector= --field-selector= -f,--filename=:may:no -R,--recursive -o,--output= "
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
		names: "kubectl oc", traits: wholeNames | sharesOptions, subs: kubeCommands, hook: kubectl,
		options: `-n,--namespace= --context= --request-timeout=:harmless --cluster= --user= -v,--v=:no --kubeconfig=:no
			-s,--server=:no --token=:no --as=:no --as-group=:no --cache-dir=:no --profile=:no --profile-output=:edit
			-h,--help`,
	},
	{
		names: "helm", traits: wholeNames | sharesOptions, subs: helmCommands, hook: helm,
		options: "-n,--namespace= --kube-context= --kubeconfig=:no --kube-apiserver=:no -h,--help",
	},
	{
		names: "flux argocd helmfile skaffold istioctl velero kapp", operands: "may...", traits: wholeNames | namesTask,
		options: "--context,--kube-context= --kubeconfig= -n,--namespace= --dry-run:rehearses --export:rehearses -h,--help",
		hook:    func(c *command) { c.applyUsages(deliveryUsages) },
	},
	{
		names: "eksctl kops", options: "--dry-run:rehearses -h,--help", operands: "may...", traits: wholeNames | namesTask,
		hook: func(c *command) {
			c.applyUsages([]usage{
				{"delete", risk.InfraDestroy, "deletes a cluster, or a part of one"},
				{"create|update|upgrade|scale|drain|rolling-update", risk.InfraChange, "changes a cluster"},
			})
		},
	},
	{names: "stern k9s kubens kubectx", options: "--context= --kubeconfig= -c,--current", operands: "text..."},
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
		names: "get", operands: "text...", preset: effects.ReadOnly, hook: kubeGet,
		options: kubeSelect + `-w,--watch --watch-only --no-headers --show-labels --show-kind -L,--label-columns=
			--sort-by= --ignore-not-found --chunk-size= --show-managed-fields --subresource= --template=:no --raw=:no`,
	},
	{names: "describe", options: kubeSelect + "--show-events", operands: "text...", preset: effects.ReadOnly, hook: kubeDescribe},
	{
		names: "logs", operands: "text...", preset: effects.ReadOnly,
		options: `-c,--container= -f,--follow -p,--previous --tail= --since= --since-time= --timestamps --all-containers
			--all-pods --ignore-errors --max-log-requests= --prefix -l,--selector= --limit-bytes=`,
	},
	{names: "top", options: kubeSelect + "--containers --sort-by= --no-headers", operands: "text...", preset: effects.ReadOnly},
	{names: "events", options: kubeSelect + "--for= --types= -w,--watch --no-headers", preset: effects.ReadOnly},
	{
		names: "wait", options: kubeSelect + "--for= --timeout= --all", operands: "text...", preset: effects.ReadOnly,
		traits: waits, hook: kubeGet,
	},
	{names: "explain", options: "--recursive --api-version=", operands: "text", preset: effects.ReadOnly},
	{
		names: "api-resources", preset: effects.ReadOnly,
		options: "-o,--output= --namespaced=? --api-group= --verbs= --no-headers --sort-by=",
	},
	{names: "api-versions", preset: effects.ReadOnly},
	{names: "plugin", subs: []program{{names: "list", options: "--name-only", preset: effects.ReadOnly}}},
	{names: "cluster-info", preset: effects.ReadOnly},
	{names: "version", options: "--client=? --short -o,--output=", preset: effects.ReadOnly},
	{names: "completion", operands: "text", preset: effects.ReadOnly, prints: effects.ShellSetUp},
	{names: "auth", subs: []program{
		{
			names: "can-i", operands: "text...", preset: effects.ReadOnly,
			options: "--list -A,--all-namespaces -q,--quiet --subresource=",
		},
		{names: "whoami", options: "-o,--output=", preset: effects.ReadOnly},
	}},
	{names: "config", subs: []program{
		{names: "current-context", preset: effects.ReadOnly},
		{names: "get-contexts", options: "-o,--output= --no-headers", operands: "text...", preset: effects.ReadOnly},
		{names: "get-clusters", preset: effects.ReadOnly},
		{names: "view", options: "--minify -o,--output= --raw --flatten", hook: kubeConfigView},
		{names: "use-context use", operands: "text"},
	}},
	{names: "rollout", subs: []program{
		{
			names: "status", operands: "text...", preset: effects.ReadOnly,
			options: "--timeout= -w,--watch=? --revision= -l,--selector=",
		},
		{names: "history", options: "--revision= -o,--output=", operands: "text...", preset: effects.ReadOnly},
	}},
	{
		names: "kustomize", options: "-o,--output=:edit --helm-command=:program", operands: "list", preset: effects.Dev,
		hook: kustomize,
	},
	{names: "exec", options: kubeStart, operands: "text...", traits: interpreter, hook: runInPod},
	{names: "run", options: kubeStart, operands: "text...", traits: interpreter, hook: runInPod},
	{names: "debug", options: kubeStart, operands: "text...", traits: interpreter, hook: runInPod},
	{names: "rsh", options: kubeStart, operands: "text command:elsewhere", traits: inOrder | interpreter},
	{names: "cp", options: "-c,--container=", operands: "text...", hook: containerCopy},
	{names: "apply", options: kubeChange + "--prune", operands: "text..."},
	{names: "replace", options: kubeChange, operands: "text..."},
	{names: "patch", options: kubeChange + "-p,--patch= --patch-file=:read --type=", operands: "text..."},
	{
		names: "create", operands: "text...", hook: kubeCreate,
		options: kubeChange + "--from-file= --from-env-file=:read --from-literal=",
	},
	{names: "delete", options: kubeChange, operands: "text...", traits: destructive},
	{names: "drain", options: kubeChange, operands: "text...", traits: destructive},
}

var helmCommands = []program{
	{
		names: "list ls", preset: effects.ReadOnly,
		options: `-A,--all-namespaces -a,--all -q,--short -o,--output= -f,--filter= -d,--date -r,--reverse -m,--max=
			-l,--selector= --no-headers --deployed --failed --pending --superseded --uninstalled --uninstalling`,
	},
	{names: "history hist", options: "--max= -o,--output=", operands: "text", preset: effects.ReadOnly},
	// As JSON or YAML, the status holds the release's values and manifests.
	{names: "status", options: "--revision= -o,--output=:no", operands: "text", preset: effects.ReadOnly},
	{names: "version", options: "--short --template=", preset: effects.ReadOnly},
	{names: "completion", operands: "text", preset: effects.ReadOnly, prints: effects.ShellSetUp},
	{names: "search", subs: []program{{
		names: "repo", operands: "text...", preset: effects.ReadOnly,
		options: "-l,--versions --version= --devel -r,--regexp -o,--output= --max-col-width=",
	}}},
	{names: "repo", subs: []program{{names: "list ls", options: "-o,--output=", preset: effects.ReadOnly}}},
	{names: "plugin", subs: []program{{names: "list ls", preset: effects.ReadOnly}}},
	{names: "dependency dep dependencies", subs: []program{{names: "list ls", operands: "list", preset: effects.ReadOnly}}},
	{
		names: "show inspect", options: "--version= --devel", operands: "text may:tree", preset: effects.ReadOnly,
		hook: helmChart,
	},
	{
		names: "lint", options: helmValues + "--strict --quiet --with-subcharts", operands: "list...", preset: effects.Dev,
		hook: helmChart,
	},
	{
		names: "template", operands: "list...", preset: effects.Dev, hook: helmChart,
		options: helmValues + `-s,--show-only= -a,--api-versions= --version= --include-crds --skip-crds --skip-tests
			--no-hooks --debug --output-dir=:edit:below --post-renderer=:program`,
	},
	{names: "install", options: helmChange, operands: "text list"},
	{names: "upgrade", options: helmChange, operands: "text list"},
	{names: "uninstall delete del un", options: "--dry-run=?", operands: "text...", traits: destructive},
}
