package catalog

import (
	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/programs/trait"
	"permhook/internal/risk"
)

const (
	dockerList = "-a,--all -q,--quiet -f,--filter= --format= --no-trunc -s,--size -n,--last= -l,--latest --digests"
	dockerLogs = "-f,--follow -n,--tail= --since= --until= -t,--timestamps --details --no-color --no-log-prefix"
	dockerExec = `-e,--env= --env-file,--env-from-file=:read:load -w,--workdir= -u,--user= -i,--interactive -t,--tty
		-T,--no-tty,--no-TTY -d,--detach --detach-keys= --privileged --index= `
	dockerRun = dockerExec + `-v,--volume= --volumes-from= --mount= --tmpfs= -p,--publish= -P,--publish-all --expose=
		--name= --network,--net= -h,--hostname= --add-host= --dns= --link= --entrypoint= --platform= --pull= --restart=
		-l,--label= --label-file=:read --cidfile=:edit -m,--memory= --cpus= --gpus= --shm-size= --ulimit= --device=
		--cap-add= --cap-drop= --security-opt= --pid= --ipc= --userns= --health-cmd= --health-interval= -a,--attach=
		--rm --init --read-only -q,--quiet --build --no-deps --service-ports --remove-orphans`
	dockerBuild = `-t,--tag= -f,--file=:read --build-arg= --target= --platform= -o,--output= --cache-to= --cache-from=
		--iidfile=:edit --metadata-file=:edit --secret= --ssh= --label= --network= --progress= --builder= --push --load
		--no-cache --pull -q,--quiet --check:rehearses --print:rehearses`
	dockerInspect = "-f,--format= -s,--size --type= --pretty"

	composeOptions = `-f,--file=:read -p,--project-name= --profile= --env-file=:may:load --project-directory=:list --ansi=
		--progress= --parallel= --compatibility --dry-run:rehearses`
)

// containerPrograms build and run containers.
var containerPrograms = []program{
	{
		Names: "docker podman nerdctl",
		Options: `-c,--context=:no-preset -H,--host=:no-preset --config=:no-preset -l,--log-level= -D,--debug --tls
			--tlsverify --tlscacert=:no-preset --tlscert=:no-preset --tlskey=:no-preset -n,--namespace=
			-v,--version:alone`,
		Traits: trait.ReadOnlyHelp | trait.WholeNames, Usages: dockerUsages, Hook: docker,
		More: &more{
			Selectors: []*programs.Selector{&dockerContext},
			Login:     &registryLogin,
		}, Subs: dockerCommands,
	},
	{
		Names: "docker-compose podman-compose", Options: composeOptions + " -v,--version:alone",
		Traits: trait.ReadOnlyHelp | trait.WholeNames, Usages: dockerUsages, Hook: docker,
		More: &more{
			Selectors: []*programs.Selector{&dockerContext},
			Login:     &registryLogin,
		}, Subs: composeCommands,
	},
	{
		Names: "minikube microk8s k3s", Operands: "may...", Traits: trait.WholeNames | trait.NamesTask,
		Hook: localCluster,
		More: &more{
			SetsUpShell:    "docker-env, podman-env",
			ChangesContext: "start|profile|update-context",
		},
	},
	{
		Names: "buildah skopeo crane oras", Operands: "may...", Traits: trait.WholeNames | trait.NamesTask,
		Usages: registryToolUsages, More: &more{Login: &registryLogin},
	},
}

var dockerCommands = []program{
	{Names: "ps", Options: dockerList, Preset: effects.ReadOnly},
	{Names: "images", Options: dockerList, Operands: "text", Preset: effects.ReadOnly},
	{Names: "logs", Options: dockerLogs, Operands: "text", Preset: effects.ReadOnly},
	{Names: "inspect", Options: dockerInspect, Operands: "text...", Hook: inspectContainer},
	{Names: "history", Options: dockerList, Operands: "text", Preset: effects.ReadOnly},
	{Names: "stats", Options: "--no-stream " + dockerList, Operands: "text...", Preset: effects.ReadOnly},
	{Names: "top", Operands: "text", Preset: effects.ReadOnly},
	{Names: "port", Operands: "text text", Preset: effects.ReadOnly},
	{Names: "diff", Operands: "text", Preset: effects.ReadOnly},
	{Names: "events", Options: "-f,--filter= --format= --since= --until=", Preset: effects.ReadOnly},
	{Names: "info", Options: "-f,--format=", Preset: effects.ReadOnly},
	{Names: "version", Options: "-f,--format=", Preset: effects.ReadOnly},
	{Names: "container", Subs: containerCommands},
	{Names: "image", Subs: imageCommands},
	{Names: "network", Subs: dockerObjectCommands},
	{Names: "volume", Subs: dockerObjectCommands},
	{Names: "context", Subs: dockerObjectCommands},
	{Names: "service", Subs: swarmCommands},
	{Names: "stack", Subs: swarmCommands},
	{Names: "node", Subs: swarmCommands},
	{Names: "system", Subs: []program{
		{Names: "df", Options: "-v,--verbose --format=", Preset: effects.ReadOnly},
		{Names: "info", Options: "-f,--format=", Preset: effects.ReadOnly},
		{Names: "events", Options: "-f,--filter= --format= --since= --until=", Preset: effects.ReadOnly},
		{Names: "prune", Options: "-a,--all -f,--force --volumes --filter=", Traits: trait.Destructive},
	}},
	{Names: "buildx builder", Options: "--builder=:no-preset", Subs: []program{
		{Names: "build b", Options: dockerBuild, Operands: "list", Hook: buildImage, HookRisks: risk.Publish},
		{Names: "bake", Options: dockerBuild, Operands: "text..."},
		{Names: "ls", Options: "--format= --no-trunc", Preset: effects.ReadOnly},
		{Names: "inspect", Operands: "text", Preset: effects.ReadOnly},
		{Names: "du", Options: "--filter= --verbose", Preset: effects.ReadOnly},
		{Names: "version", Preset: effects.ReadOnly},
	}},
	{Names: "compose", Options: composeOptions, Subs: composeCommands},
	{
		Names: "run", Options: dockerRun, Operands: "text...", Traits: trait.InOrder | trait.Interpreter,
		Hook: runInContainer,
	},
	{
		Names: "exec", Options: dockerExec, Operands: "text...", Traits: trait.InOrder | trait.Interpreter,
		Hook: runInContainer,
	},
	{
		Names: "create", Options: dockerRun, Operands: "text...", Traits: trait.InOrder | trait.Interpreter,
		Hook: runInContainer,
	},
	{Names: "build", Options: dockerBuild, Operands: "list", Hook: buildImage, HookRisks: risk.Publish},
	{Names: "cp", Options: "-a,--archive -L,--follow-link -q,--quiet", Operands: "text...", Hook: containerCopy},
	{Names: "save", Options: "-o,--output=:edit", Operands: "text..."},
	{Names: "export", Options: "-o,--output=:edit", Operands: "text"},
	{Names: "push", Options: "-a,--all-tags -q,--quiet --platform=", Operands: "text..."},
	{Names: "rm", Options: "-f,--force -v,--volumes", Operands: "text...", Traits: trait.Destructive},
	{Names: "rmi", Options: "-f,--force", Operands: "text...", Traits: trait.Destructive},
}

var containerCommands = []program{
	{Names: "ls list ps", Options: dockerList, Operands: "text", Preset: effects.ReadOnly},
	{Names: "inspect", Options: dockerInspect, Operands: "text...", Hook: inspectContainer},
	{Names: "logs", Options: dockerLogs, Operands: "text", Preset: effects.ReadOnly},
	{Names: "stats", Options: "--no-stream " + dockerList, Operands: "text...", Preset: effects.ReadOnly},
	{Names: "top", Operands: "text", Preset: effects.ReadOnly},
	{Names: "port", Operands: "text text", Preset: effects.ReadOnly},
	{Names: "diff", Operands: "text", Preset: effects.ReadOnly},
	{
		Names: "run", Options: dockerRun, Operands: "text...", Traits: trait.InOrder | trait.Interpreter,
		Hook: runInContainer,
	},
	{
		Names: "exec", Options: dockerExec, Operands: "text...", Traits: trait.InOrder | trait.Interpreter,
		Hook: runInContainer,
	},
	{
		Names: "create", Options: dockerRun, Operands: "text...", Traits: trait.InOrder | trait.Interpreter,
		Hook: runInContainer,
	},
	{Names: "cp", Options: "-a,--archive -L,--follow-link -q,--quiet", Operands: "text...", Hook: containerCopy},
	{Names: "export", Options: "-o,--output=:edit", Operands: "text"},
	{Names: "rm remove", Options: "-f,--force -v,--volumes", Operands: "text...", Traits: trait.Destructive},
	{Names: "prune", Options: "-f,--force --filter=", Traits: trait.Destructive},
}

var imageCommands = []program{
	{Names: "ls list", Options: dockerList, Operands: "text", Preset: effects.ReadOnly},
	{Names: "inspect", Options: dockerInspect, Operands: "text...", Preset: effects.ReadOnly},
	{Names: "history", Options: dockerList, Operands: "text", Preset: effects.ReadOnly},
	{Names: "build", Options: dockerBuild, Operands: "list", Hook: buildImage, HookRisks: risk.Publish},
	{Names: "save", Options: "-o,--output=:edit", Operands: "text..."},
	{Names: "push", Options: "-a,--all-tags -q,--quiet --platform=", Operands: "text..."},
	{Names: "rm remove", Options: "-f,--force", Operands: "text...", Traits: trait.Destructive},
	{Names: "prune", Options: "-a,--all -f,--force --filter=", Traits: trait.Destructive},
}

var dockerObjectCommands = []program{
	{Names: "ls list", Options: dockerList, Operands: "text", Preset: effects.ReadOnly},
	{Names: "inspect", Options: dockerInspect, Operands: "text...", Preset: effects.ReadOnly},
	{Names: "rm remove", Options: "-f,--force", Operands: "text...", Traits: trait.Destructive},
	{Names: "prune", Options: "-a,--all -f,--force --filter=", Traits: trait.Destructive},
}

var swarmCommands = []program{
	{Names: "ls list", Options: dockerList, Preset: effects.ReadOnly},
	{Names: "ps", Options: dockerList, Operands: "text...", Preset: effects.ReadOnly},
	{Names: "services", Options: dockerList, Operands: "text", Preset: effects.ReadOnly},
	{Names: "logs", Options: dockerLogs, Operands: "text", Preset: effects.ReadOnly},
	{Names: "inspect", Options: dockerInspect, Operands: "text...", Hook: inspectContainer},
	{Names: "rm remove down", Options: "-f,--force", Operands: "text...", Traits: trait.Destructive},
}

var composeCommands = []program{
	{Names: "ps", Options: "--services --status= " + dockerList, Operands: "text...", Preset: effects.ReadOnly},
	{Names: "ls", Options: dockerList, Preset: effects.ReadOnly},
	{Names: "images", Options: dockerList, Operands: "text...", Preset: effects.ReadOnly},
	{Names: "logs", Options: dockerLogs, Operands: "text...", Preset: effects.ReadOnly},
	{Names: "top", Operands: "text...", Preset: effects.ReadOnly},
	{Names: "events", Options: "--json", Operands: "text...", Preset: effects.ReadOnly},
	{Names: "stats", Options: "--no-stream " + dockerList, Operands: "text", Preset: effects.ReadOnly},
	{Names: "port", Options: "--index= --protocol=", Operands: "text text", Preset: effects.ReadOnly},
	{Names: "version", Options: "--short -f,--format=", Preset: effects.ReadOnly},
	{
		Names: "config convert", Operands: "text...", Hook: composeConfig,
		Options: `-o,--output=:edit --format= -q,--quiet --services --volumes --networks --images --profiles --hash=
			--no-interpolate --environment`,
	},
	{
		Names: "run", Options: dockerRun, Operands: "text...", Traits: trait.InOrder | trait.Interpreter,
		Hook: runInContainer,
	},
	{
		Names: "exec", Options: dockerExec, Operands: "text...", Traits: trait.InOrder | trait.Interpreter,
		Hook: runInContainer,
	},
	{Names: "cp", Options: "-a,--archive -L,--follow-link --index=", Operands: "text...", Hook: containerCopy},
	{Names: "build", Options: "--build-arg= --no-cache --pull --push -q,--quiet --dry-run:rehearses", Operands: "text..."},
	{Names: "push", Options: "-q,--quiet --include-deps --dry-run:rehearses", Operands: "text..."},
	{Names: "rm", Options: "-f,--force -s,--stop -v,--volumes --dry-run:rehearses", Operands: "text..."},
	{
		Names: "down", Operands: "text...",
		Options: "-v,--volumes,--volume --rmi=:destroys --remove-orphans -t,--timeout= --dry-run:rehearses",
	},
}
