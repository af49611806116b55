package catalog

import "permhook/internal/effects"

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
		names: "docker podman nerdctl", traits: wholeNames, subs: dockerCommands, hook: docker,
		options: `-c,--context=:no -H,--host=:no --config=:no -l,--log-level= -D,--debug --tls --tlsverify
			--tlscacert=:no --tlscert=:no --tlskey=:no -n,--namespace= -v,--version:alone`,
	},
	{
		names: "docker-compose podman-compose", options: composeOptions + " -v,--version:alone", traits: wholeNames,
		subs: composeCommands, hook: docker,
	},
	{names: "minikube microk8s k3s", operands: "may...", traits: wholeNames | namesTask, hook: localCluster},
	{names: "buildah skopeo crane oras", operands: "may...", traits: wholeNames | namesTask, hook: registryTool},
}

var dockerCommands = []program{
	{names: "ps", options: dockerList, preset: effects.ReadOnly},
	{names: "images", options: dockerList, operands: "text", preset: effects.ReadOnly},
	{names: "logs", options: dockerLogs, operands: "text", preset: effects.ReadOnly},
	{names: "inspect", options: dockerInspect, operands: "text...", hook: inspectContainer},
	{names: "history", options: dockerList, operands: "text", preset: effects.ReadOnly},
	{names: "stats", options: "--no-stream " + dockerList, operands: "text...", preset: effects.ReadOnly},
	{names: "top", operands: "text", preset: effects.ReadOnly},
	{names: "port", operands: "text text", preset: effects.ReadOnly},
	{names: "diff", operands: "text", preset: effects.ReadOnly},
	{names: "events", options: "-f,--filter= --format= --since= --until=", preset: effects.ReadOnly},
	{names: "info", options: "-f,--format=", preset: effects.ReadOnly},
	{names: "version", options: "-f,--format=", preset: effects.ReadOnly},
	{names: "container", subs: containerCommands},
	{names: "image", subs: imageCommands},
	{names: "network", subs: dockerObjectCommands},
	{names: "volume", subs: dockerObjectCommands},
	{names: "context", subs: dockerObjectCommands},
	{names: "service", subs: swarmCommands},
	{names: "stack", subs: swarmCommands},
	{names: "node", subs: swarmCommands},
	{names: "system", subs: []program{
		{names: "df", options: "-v,--verbose --format=", preset: effects.ReadOnly},
		{names: "info", options: "-f,--format=", preset: effects.ReadOnly},
		{names: "events", options: "-f,--filter= --format= --since= --until=", preset: effects.ReadOnly},
		{names: "prune", options: "-a,--all -f,--force --volumes --filter=", traits: destructive},
	}},
	{names: "buildx builder", options: "--builder=:no", subs: []program{
		{names: "build b", options: dockerBuild, operands: "list", hook: buildImage},
		{names: "bake", options: dockerBuild, operands: "text..."},
		{names: "ls", options: "--format= --no-trunc", preset: effects.ReadOnly},
		{names: "inspect", operands: "text", preset: effects.ReadOnly},
		{names: "du", options: "--filter= --verbose", preset: effects.ReadOnly},
		{names: "version", preset: effects.ReadOnly},
	}},
	{names: "compose", options: composeOptions, subs: composeCommands},
	{names: "run", options: dockerRun, operands: "text...", traits: inOrder | interpreter, hook: runInContainer},
	{names: "exec", options: dockerExec, operands: "text...", traits: inOrder | interpreter, hook: runInContainer},
	{names: "create", options: dockerRun, operands: "text...", traits: inOrder | interpreter, hook: runInContainer},
	{names: "build", options: dockerBuild, operands: "list", hook: buildImage},
	{names: "cp", options: "-a,--archive -L,--follow-link -q,--quiet", operands: "text...", hook: containerCopy},
	{names: "save", options: "-o,--output=:edit", operands: "text..."},
	{names: "export", options: "-o,--output=:edit", operands: "text"},
	{names: "push", options: "-a,--all-tags -q,--quiet --platform=", operands: "text..."},
	{names: "rm", options: "-f,--force -v,--volumes", operands: "text...", traits: destructive},
	{names: "rmi", options: "-f,--force", operands: "text...", traits: destructive},
}

var containerCommands = []program{
	{names: "ls list ps", options: dockerList, operands: "text", preset: effects.ReadOnly},
	{names: "inspect", options: dockerInspect, operands: "text...", hook: inspectContainer},
	{names: "logs", options: dockerLogs, operands: "text", preset: effects.ReadOnly},
	{names: "stats", options: "--no-stream " + dockerList, operands: "text...", preset: effects.ReadOnly},
	{names: "top", operands: "text", preset: effects.ReadOnly},
	{names: "port", operands: "text text", preset: effects.ReadOnly},
	{names: "diff", operands: "text", preset: effects.ReadOnly},
	{names: "run", options: dockerRun, operands: "text...", traits: inOrder | interpreter, hook: runInContainer},
	{names: "exec", options: dockerExec, operands: "text...", traits: inOrder | interpreter, hook: runInContainer},
	{names: "create", options: dockerRun, operands: "text...", traits: inOrder | interpreter, hook: runInContainer},
	{names: "cp", options: "-a,--archive -L,--follow-link -q,--quiet", operands: "text...", hook: containerCopy},
	{names: "export", options: "-o,--output=:edit", operands: "text"},
	{names: "rm remove", options: "-f,--force -v,--volumes", operands: "text...", traits: destructive},
	{names: "prune", options: "-f,--force --filter=", traits: destructive},
}

var imageCommands = []program{
	{names: "ls list", options: dockerList, operands: "text", preset: effects.ReadOnly},
	{names: "inspect", options: dockerInspect, operands: "text...", preset: effects.ReadOnly},
	{names: "history", options: dockerList, operands: "text", preset: effects.ReadOnly},
	{names: "build", options: dockerBuild, operands: "list", hook: buildImage},
	{names: "save", options: "-o,--output=:edit", operands: "text..."},
	{names: "push", options: "-a,--all-tags -q,--quiet --platform=", operands: "text..."},
	{names: "rm remove", options: "-f,--force", operands: "text...", traits: destructive},
	{names: "prune", options: "-a,--all -f,--force --filter=", traits: destructive},
}

var dockerObjectCommands = []program{
	{names: "ls list", options: dockerList, operands: "text", preset: effects.ReadOnly},
	{names: "inspect", options: dockerInspect, operands: "text...", preset: effects.ReadOnly},
	{names: "rm remove", options: "-f,--force", operands: "text...", traits: destructive},
	{names: "prune", options: "-a,--all -f,--force --filter=", traits: destructive},
}

var swarmCommands = []program{
	{names: "ls list", options: dockerList, preset: effects.ReadOnly},
	{names: "ps", options: dockerList, operands: "text...", preset: effects.ReadOnly},
	{names: "services", options: dockerList, operands: "text", preset: effects.ReadOnly},
	{names: "logs", options: dockerLogs, operands: "text", preset: effects.ReadOnly},
	{names: "inspect", options: dockerInspect, operands: "text...", hook: inspectContainer},
	{names: "rm remove down", options: "-f,--force", operands: "text...", traits: destructive},
}

var composeCommands = []program{
	{names: "ps", options: "--services --status= " + dockerList, operands: "text...", preset: effects.ReadOnly},
	{names: "ls", options: dockerList, preset: effects.ReadOnly},
	{names: "images", options: dockerList, operands: "text...", preset: effects.ReadOnly},
	{names: "logs", options: dockerLogs, operands: "text...", preset: effects.ReadOnly},
	{names: "top", operands: "text...", preset: effects.ReadOnly},
	{names: "events", options: "--json", operands: "text...", preset: effects.ReadOnly},
	{names: "stats", options: "--no-stream " + dockerList, operands: "text", preset: effects.ReadOnly},
	{names: "port", options: "--index= --protocol=", operands: "text text", preset: effects.ReadOnly},
	{names: "version", options: "--short -f,--format=", preset: effects.ReadOnly},
	{
		names: "config convert", operands: "text...", hook: composeConfig,
		options: `-o,--output=:edit --format= -q,--quiet --services --volumes --networks --images --profiles --hash=
			--no-interpolate --environment`,
	},
	{names: "run", options: dockerRun, operands: "text...", traits: inOrder | interpreter, hook: runInContainer},
	{names: "exec", options: dockerExec, operands: "text...", traits: inOrder | interpreter, hook: runInContainer},
	{names: "cp", options: "-a,--archive -L,--follow-link --index=", operands: "text...", hook: containerCopy},
	{names: "build", options: "--build-arg= --no-cache --pull --push -q,--quiet --dry-run:rehearses", operands: "text..."},
	{names: "push", options: "-q,--quiet --include-deps --dry-run:rehearses", operands: "text..."},
	{names: "rm", options: "-f,--force -s,--stop -v,--volumes --dry-run:rehearses", operands: "text..."},
	{
		names: "down", operands: "text...",
		options: "-v,--volumes,--volume --rmi=:destroys --remove-orphans -t,--timeout= --dry-run:rehearses",
	},
}
