package catalog

import "permhook/internal/effects"

const (
	ghOutput = "--json= -q,--jq= --template= -w,--web:no "
	ghList   = ghOutput + `-L,--limit= -s,--state= -S,--search= -A,--author= -a,--assignee= -l,--label= --app= `
	ghText   = `-t,--title= -b,--body= -F,--body-file=:read -T,--template=:may -l,--label= -a,--assignee=
		-m,--milestone= --attach=:may `
	ghSearch = ghOutput + `-t= -L,--limit= --owner= --language= --state= --author= --assignee= --label= --sort= --order=
		--match= --filename= --extension= --created= --updated= --topic= --stars= --merged --include-prs`
	ghProject = "--owner= --format= -q,--jq= -t,--template= -L,--limit="
)

// ghPrograms are the command lines of GitHub and GitLab.
var ghPrograms = []program{
	{
		names: "gh", options: "-R,--repo= --help --version:alone", traits: wholeNames | sharesOptions,
		subs: ghCommands, hook: gh,
	},
	{
		names: "glab", options: "-R,--repo= -X,--method= -h,--help --version:alone", operands: "may...",
		traits: wholeNames | namesTask, hook: glab,
	},
}

var ghCommands = []program{
	{
		names: "api", operands: "text", preset: effects.ReadOnly, traits: argumentsMatter, prints: effects.Download, hook: ghAPI,
		options: `-X,--method= -f,--raw-field= -F,--field= --input=:read:no -H,--header= -q,--jq= -t,--template=
			--paginate --slurp -i,--include --silent --verbose --cache= -p,--preview= --hostname=:no`,
	},
	{names: "pr", subs: ghPullCommands},
	{names: "co", options: "-b,--branch= -f,--force", operands: "text"},
	{names: "issue", subs: []program{
		{names: "view", options: ghOutput + "-t= -c,--comments", operands: "text", preset: effects.ReadOnly},
		{names: "list ls", options: ghList + "-t= -m,--milestone= --mention= --type=", preset: effects.ReadOnly},
		{names: "status", options: ghOutput + "-t=", preset: effects.ReadOnly},
		{names: "create new", options: ghText},
		{names: "edit", options: ghText, operands: "text..."},
		{names: "comment", options: ghText, operands: "text"},
		{names: "delete", operands: "text", traits: destructive},
	}},
	{names: "run", subs: []program{
		{
			names: "view", operands: "text", preset: effects.ReadOnly,
			options: ghOutput + "-t= --log --log-failed -j,--job= -a,--attempt= --exit-status -v,--verbose",
		},
		{
			names: "list ls", preset: effects.ReadOnly,
			options: `-w,--workflow= -b,--branch= -c,--commit= -e,--event= -s,--status= -u,--user= --created= -a,--all
				-L,--limit= --json= -q,--jq= -t,--template=`,
		},
		{
			names: "watch", options: "--exit-status --compact -i,--interval=", operands: "text", preset: effects.ReadOnly,
			traits: waits,
		},
		{names: "download", options: "-D,--dir= -n,--name= -p,--pattern=", operands: "text", hook: ghDownload},
	}},
	{names: "workflow", subs: []program{
		{names: "view", options: "-r,--ref= -y,--yaml -w,--web:no", operands: "text", preset: effects.ReadOnly},
		{names: "list ls", options: ghOutput + "-t= -L,--limit= -a,--all", preset: effects.ReadOnly},
	}},
	{names: "repo", subs: []program{
		{names: "view", options: ghOutput + "-t= -b,--branch=", operands: "text", preset: effects.ReadOnly},
		{
			names: "list ls", operands: "text", preset: effects.ReadOnly,
			options: ghOutput + `-t= -L,--limit= -l,--language= --topic= --visibility= --fork --source --archived
				--no-archived`,
		},
		{names: "clone", options: "-u,--upstream-remote-name=", operands: "text...", hook: ghClone},
		{names: "sync", options: "-b,--branch= -s,--source= --force", operands: "text"},
		{names: "delete", operands: "text", traits: destructive},
	}},
	{names: "release", subs: []program{
		{names: "view", options: ghOutput + "-t=", operands: "text", preset: effects.ReadOnly},
		{
			names: "list ls", preset: effects.ReadOnly,
			options: ghOutput + "-t= -L,--limit= -O,--order= --exclude-drafts --exclude-pre-releases",
		},
		{names: "create new", options: "-t,--title= -n,--notes= -F,--notes-file=:read --target=", operands: "text read..."},
		{names: "upload", options: "--clobber", operands: "text read..."},
		{
			names: "download", options: "-D,--dir= -O,--output=:out -p,--pattern= -A,--archive=", operands: "text",
			prints: effects.Download, hook: ghDownload,
		},
		{names: "delete", operands: "text", traits: destructive},
	}},
	{names: "gist", subs: []program{
		{
			names: "view", options: "-f,--filename= --files -r,--raw -w,--web:no", operands: "text", preset: effects.ReadOnly,
			prints: effects.Download,
		},
		{names: "list ls", options: "-L,--limit= --public --secret --filter=", preset: effects.ReadOnly},
		{names: "create new", options: "-d,--desc= -f,--filename= -p,--public", operands: "read..."},
	}},
	{names: "search", subs: []program{
		{names: "code", options: ghSearch, operands: "text...", preset: effects.ReadOnly, traits: anyOption},
		{names: "commits", options: ghSearch, operands: "text...", preset: effects.ReadOnly, traits: anyOption},
		{names: "issues", options: ghSearch, operands: "text...", preset: effects.ReadOnly, traits: anyOption},
		{names: "prs", options: ghSearch, operands: "text...", preset: effects.ReadOnly, traits: anyOption},
		{names: "repos", options: ghSearch, operands: "text...", preset: effects.ReadOnly, traits: anyOption},
	}},
	{names: "label", subs: []program{
		{names: "list ls", options: ghOutput + "-t= -L,--limit= -S,--search= --sort= --order=", preset: effects.ReadOnly},
	}},
	{names: "auth", subs: []program{
		{names: "status", options: "-a,--active -t,--show-token:secret --json= --jq= --template=", preset: effects.ReadOnly},
		{names: "token", options: "-h,--hostname= -u,--user=", prints: effects.Secret},
	}},
	{names: "secret", subs: []program{
		{names: "list ls", options: ghOutput + "-t= -a,--app= -e,--env= -o,--org= -u,--user", preset: effects.ReadOnly},
		{names: "set", options: "-b,--body= -f,--env-file=:read -e,--env= -o,--org=", operands: "text"},
	}},
	{names: "variable", subs: []program{
		{names: "list ls", options: ghOutput + "-t= -e,--env= -o,--org=", preset: effects.ReadOnly},
		{names: "get", options: ghOutput + "-t= -e,--env= -o,--org=", operands: "text", preset: effects.ReadOnly},
	}},
	{names: "cache", subs: []program{{
		names: "list ls", preset: effects.ReadOnly,
		options: ghOutput + "-t= -k,--key= -L,--limit= -O,--order= -r,--ref= -S,--sort=",
	}}},
	{names: "project", subs: []program{
		{names: "list ls", options: ghProject + " --closed", preset: effects.ReadOnly},
		{names: "view", options: ghProject, operands: "text", preset: effects.ReadOnly},
		{names: "field-list", options: ghProject, operands: "text", preset: effects.ReadOnly},
		{names: "item-list", options: ghProject + " --query=", operands: "text", preset: effects.ReadOnly},
	}},
	{names: "ruleset rs", subs: []program{
		{names: "list ls", options: "-L,--limit= -o,--org= -p,--parents", preset: effects.ReadOnly},
		{names: "view", options: "-o,--org= -p,--parents", operands: "text", preset: effects.ReadOnly},
		{names: "check", options: "--default", operands: "text", preset: effects.ReadOnly},
	}},
	{names: "codespace cs", subs: []program{
		{names: "list ls", options: ghOutput + "-t= -L,--limit= -o,--org=", preset: effects.ReadOnly},
		{names: "ssh", options: "-c,--codespace= --profile=", operands: "command:elsewhere", traits: interpreter},
	}},
	{names: "extension extensions ext", subs: []program{{names: "list ls", preset: effects.ReadOnly}}},
	{names: "ssh-key", subs: []program{{names: "list ls", preset: effects.ReadOnly}}},
	{names: "gpg-key", subs: []program{{names: "list ls", preset: effects.ReadOnly}}},
	{names: "org", subs: []program{{names: "list ls", options: "-L,--limit=", preset: effects.ReadOnly}}},
	{names: "config", subs: []program{{names: "list ls", preset: effects.ReadOnly}}},
	{names: "status", options: "-e,--exclude= -o,--org=", preset: effects.ReadOnly},
	{names: "version", preset: effects.ReadOnly},
}

var ghPullCommands = []program{
	{names: "view", options: ghOutput + "-t= -c,--comments", operands: "text", preset: effects.ReadOnly},
	{names: "list ls", options: ghList + "-t= -B,--base= -H,--head= -d,--draft", preset: effects.ReadOnly},
	{
		names: "diff", options: "--color= --patch --name-only -e,--exclude= -w,--web:no", operands: "text...",
		preset: effects.ReadOnly, traits: anyOption,
	},
	{
		names: "checks", options: ghOutput + "-t= --watch --fail-fast --required -i,--interval=", operands: "text",
		preset: effects.ReadOnly,
	},
	{names: "status", options: ghOutput + "-t= -c,--conflict-status", preset: effects.ReadOnly},
	{names: "create new", options: ghText + "-B,--base= -H,--head= -r,--reviewer= -d,--draft -f,--fill"},
	{names: "edit", options: ghText, operands: "text"},
	{names: "comment", options: ghText, operands: "text"},
	{
		names: "review", operands: "text",
		options: "-b,--body= -F,--body-file=:read -a,--approve -c,--comment -r,--request-changes",
	},
	{
		names: "merge", operands: "text", traits: destructive,
		options: `-b,--body= -F,--body-file=:read -t,--subject= -m,--merge -s,--squash -r,--rebase -d,--delete-branch
			--admin --auto`,
	},
	{names: "checkout co", options: "-b,--branch= -f,--force --worktree=:edit:below", operands: "text"},
}
