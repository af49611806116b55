package catalog

import (
	"permhook/internal/effects"
	"permhook/internal/programs/trait"
	"permhook/internal/risk"
)

const (
	ghOutput = "--json= -q,--jq= --template= -w,--web:no-preset "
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
		Names: "gh", Options: "-R,--repo= --help --version:alone",
		Usages: ghUsages,
		Hook:   gh, HookRisks: risk.Publish, Subs: ghCommands,
		More:   &more{SetsUpShell: "completion", Login: &ghLogin, Needs: ghNeeds},
		Traits: trait.ReadOnlyHelp | trait.WritesGitConfig | trait.WholeNames | trait.SharesOptions | trait.Sends,
	},
	{
		Names: "glab", Options: "-R,--repo= -X,--method= -h,--help --version:alone", Operands: "may...",
		Traits: trait.WritesGitConfig | trait.WholeNames | trait.NamesTask, Usages: glabUsages, Hook: glab,
		HookRisks: risk.InfraDestroy, More: &more{Login: &gitLogin},
	},
}

var ghCommands = []program{
	{
		Names: "api",
		Options: `-X,--method= -f,--raw-field= -F,--field= --input=:read:no-preset -H,--header= -q,--jq= -t,--template=
			--paginate --slurp -i,--include --silent --verbose --cache= -p,--preview= --hostname=:no-preset`,
		Operands: "text", Preset: effects.ReadOnly, Traits: trait.ArgumentsMatter, Prints: effects.Download,
		Hook: ghAPI, HookRisks: risk.InfraDestroy,
	},
	{Names: "pr", Subs: ghPullCommands},
	{Names: "co", Options: "-b,--branch= -f,--force", Operands: "text"},
	{Names: "issue", Subs: []program{
		{Names: "view", Options: ghOutput + "-t= -c,--comments", Operands: "text", Preset: effects.ReadOnly},
		{Names: "list ls", Options: ghList + "-t= -m,--milestone= --mention= --type=", Preset: effects.ReadOnly},
		{Names: "status", Options: ghOutput + "-t=", Preset: effects.ReadOnly},
		{Names: "create new", Options: ghText},
		{Names: "edit", Options: ghText, Operands: "text..."},
		{Names: "close", Options: "-c,--comment= -r,--reason= --duplicate-of=", Operands: "text"},
		{Names: "comment", Options: ghText, Operands: "text"},
		{Names: "delete", Operands: "text", Traits: trait.Destructive},
	}},
	{Names: "run", Subs: []program{
		{
			Names: "view", Operands: "text", Preset: effects.ReadOnly,
			Options: ghOutput + "-t= --log --log-failed -j,--job= -a,--attempt= --exit-status -v,--verbose",
		},
		{
			Names: "list ls", Preset: effects.ReadOnly,
			Options: `-w,--workflow= -b,--branch= -c,--commit= -e,--event= -s,--status= -u,--user= --created= -a,--all
				-L,--limit= --json= -q,--jq= -t,--template=`,
		},
		{
			Names: "watch", Options: "--exit-status --compact -i,--interval=", Operands: "text", Preset: effects.ReadOnly,
			Traits: trait.Waits,
		},
		{Names: "download", Options: "-D,--dir= -n,--name= -p,--pattern=", Operands: "text", Hook: ghDownload},
	}},
	{Names: "workflow", Subs: []program{
		{Names: "view", Options: "-r,--ref= -y,--yaml -w,--web:no-preset", Operands: "text", Preset: effects.ReadOnly},
		{Names: "list ls", Options: ghOutput + "-t= -L,--limit= -a,--all", Preset: effects.ReadOnly},
	}},
	{Names: "repo", Subs: []program{
		{Names: "view", Options: ghOutput + "-t= -b,--branch=", Operands: "text", Preset: effects.ReadOnly},
		{
			Names: "list ls", Operands: "text", Preset: effects.ReadOnly,
			Options: ghOutput + `-t= -L,--limit= -l,--language= --topic= --visibility= --fork --source --archived
				--no-archived`,
		},
		{
			Names: "clone", Options: "-u,--upstream-remote-name=", Operands: "text...", Hook: ghClone,
			HookRisks: risk.GitSkipHooks | risk.GitPushForce | risk.GitHistory,
		},
		{Names: "edit", Options: "--visibility= -d,--description= -h,--homepage= --default-branch=", Operands: "text"},
		{Names: "sync", Options: "-b,--branch= -s,--source= --force", Operands: "text"},
		{Names: "delete", Operands: "text", Traits: trait.Destructive},
	}},
	{Names: "release", Subs: []program{
		{Names: "view", Options: ghOutput + "-t=", Operands: "text", Preset: effects.ReadOnly},
		{
			Names: "list ls", Preset: effects.ReadOnly,
			Options: ghOutput + "-t= -L,--limit= -O,--order= --exclude-drafts --exclude-pre-releases",
		},
		{Names: "create new", Options: "-t,--title= -n,--notes= -F,--notes-file=:read --target=", Operands: "text read..."},
		{Names: "upload", Options: "--clobber", Operands: "text read..."},
		{
			Names: "download", Options: "-D,--dir= -O,--output=:out -p,--pattern= -A,--archive=", Operands: "text",
			Prints: effects.Download, Hook: ghDownload,
		},
		{Names: "delete", Operands: "text", Traits: trait.Destructive},
	}},
	{Names: "gist", Subs: []program{
		{
			Names: "view", Options: "-f,--filename= --files -r,--raw -w,--web:no-preset", Operands: "text",
			Preset: effects.ReadOnly, Prints: effects.Download,
		},
		{Names: "list ls", Options: "-L,--limit= --public --secret --filter=", Preset: effects.ReadOnly},
		{Names: "create new", Options: "-d,--desc= -f,--filename= -p,--public", Operands: "read..."},
	}},
	{Names: "search", Subs: []program{
		{Names: "code", Options: ghSearch, Operands: "text...", Preset: effects.ReadOnly, Traits: trait.AnyOption},
		{Names: "commits", Options: ghSearch, Operands: "text...", Preset: effects.ReadOnly, Traits: trait.AnyOption},
		{Names: "issues", Options: ghSearch, Operands: "text...", Preset: effects.ReadOnly, Traits: trait.AnyOption},
		{Names: "prs", Options: ghSearch, Operands: "text...", Preset: effects.ReadOnly, Traits: trait.AnyOption},
		{Names: "repos", Options: ghSearch, Operands: "text...", Preset: effects.ReadOnly, Traits: trait.AnyOption},
	}},
	{Names: "label", Subs: []program{
		{Names: "list ls", Options: ghOutput + "-t= -L,--limit= -S,--search= --sort= --order=", Preset: effects.ReadOnly},
	}},
	{Names: "auth", Subs: []program{
		{Names: "status", Options: "-a,--active -t,--show-token:secret --json= --jq= --template=", Preset: effects.ReadOnly},
		{Names: "token", Options: "-h,--hostname= -u,--user=", Prints: effects.Secret},
	}},
	{Names: "secret", Subs: []program{
		{Names: "list ls", Options: ghOutput + "-t= -a,--app= -e,--env= -o,--org= -u,--user", Preset: effects.ReadOnly},
		{Names: "set", Options: "-b,--body=:credential -f,--env-file=:read -e,--env= -o,--org=", Operands: "text"},
	}},
	{Names: "variable", Subs: []program{ // these print the values, so no preset covers them
		{Names: "list ls", Options: ghOutput + "-t= -e,--env= -o,--org="},
		{Names: "get", Options: ghOutput + "-t= -e,--env= -o,--org=", Operands: "text"},
	}},
	{Names: "cache", Subs: []program{{
		Names: "list ls", Preset: effects.ReadOnly,
		Options: ghOutput + "-t= -k,--key= -L,--limit= -O,--order= -r,--ref= -S,--sort=",
	}}},
	{Names: "project", Subs: []program{
		{Names: "list ls", Options: ghProject + " --closed", Preset: effects.ReadOnly},
		{Names: "view", Options: ghProject, Operands: "text", Preset: effects.ReadOnly},
		{Names: "field-list", Options: ghProject, Operands: "text", Preset: effects.ReadOnly},
		{Names: "item-list", Options: ghProject + " --query=", Operands: "text", Preset: effects.ReadOnly},
	}},
	{Names: "ruleset rs", Subs: []program{
		{Names: "list ls", Options: "-L,--limit= -o,--org= -p,--parents", Preset: effects.ReadOnly},
		{Names: "view", Options: "-o,--org= -p,--parents", Operands: "text", Preset: effects.ReadOnly},
		{Names: "check", Options: "--default", Operands: "text", Preset: effects.ReadOnly},
	}},
	{Names: "codespace cs", Subs: []program{
		{Names: "list ls", Options: ghOutput + "-t= -L,--limit= -o,--org=", Preset: effects.ReadOnly},
		{Names: "ssh", Options: "-c,--codespace= --profile=", Operands: "command:remote", Traits: trait.Interpreter},
	}},
	{Names: "extension extensions ext", Subs: []program{{Names: "list ls", Preset: effects.ReadOnly}}},
	{Names: "ssh-key", Subs: []program{{Names: "list ls", Preset: effects.ReadOnly}}},
	{Names: "gpg-key", Subs: []program{{Names: "list ls", Preset: effects.ReadOnly}}},
	{Names: "org", Subs: []program{{Names: "list ls", Options: "-L,--limit=", Preset: effects.ReadOnly}}},
	{Names: "config", Subs: []program{{Names: "list ls", Preset: effects.ReadOnly}}},
	{Names: "status", Options: "-e,--exclude= -o,--org=", Preset: effects.ReadOnly},
	{Names: "version", Preset: effects.ReadOnly},
}

var ghPullCommands = []program{
	{Names: "view", Options: ghOutput + "-t= -c,--comments", Operands: "text", Preset: effects.ReadOnly},
	{Names: "list ls", Options: ghList + "-t= -B,--base= -H,--head= -d,--draft", Preset: effects.ReadOnly},
	{
		Names: "diff", Options: "--color= --patch --name-only -e,--exclude= -w,--web:no-preset", Operands: "text...",
		Preset: effects.ReadOnly, Traits: trait.AnyOption,
	},
	{
		Names: "checks", Options: ghOutput + "-t= --watch --fail-fast --required -i,--interval=", Operands: "text",
		Preset: effects.ReadOnly,
	},
	{Names: "status", Options: ghOutput + "-t= -c,--conflict-status", Preset: effects.ReadOnly},
	{Names: "create new", Options: ghText + "-B,--base= -H,--head= -r,--reviewer= -d,--draft -f,--fill"},
	{Names: "edit", Options: ghText, Operands: "text"},
	{Names: "close", Options: "-c,--comment= -d,--delete-branch", Operands: "text"},
	{Names: "comment", Options: ghText, Operands: "text"},
	{
		Names: "review", Operands: "text",
		Options: "-b,--body= -F,--body-file=:read -a,--approve -c,--comment -r,--request-changes",
	},
	{
		Names: "merge", Operands: "text", Traits: trait.Destructive,
		Options: `-b,--body= -F,--body-file=:read -t,--subject= -m,--merge -s,--squash -r,--rebase -d,--delete-branch
			--admin --auto`,
	},
	{Names: "checkout co", Options: "-b,--branch= -f,--force --worktree=:edit:below", Operands: "text"},
}
