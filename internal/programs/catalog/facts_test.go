package catalog

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"permhook/internal/effects"
)

// checkLines checks one fact of each line, given the lines for each value that it should have.
func checkLines[Fact comparable](t *testing.T, groups map[Fact]string, fact func(effects.Use) Fact) {
	t.Helper()
	for want, lines := range groups {
		for line := range strings.Lines(lines) {
			if got := fact(describeLine(line)); got != want {
				t.Errorf("%s: got %v, want %v", strings.TrimSpace(line), got, want)
			}
		}
	}
}

func TestRisksOfFilesPackagesAndUsers(t *testing.T) {
	checkLines(t, map[string]string{
		"files.delete": `rm -r a
			rm a --frob -fR
			rm --rec a
			rm -r a -- --help
			rm -r --frob --help a
			find . -name a -delete
			bfs . -rm
			find … -exec rm {} +
			fd -L a -x rm
			rimraf a
			shred -u a`,
		"system.disk":      "dd if=a of=/dev/sda\ndd of=/dev//nvme0n1\ncp a.iso /dev/disk2\ntee /dev/mapper/a",
		"system.privilege": "sudo ls --help\ndoas a\nsu -c a\npkexec a\nrun0 a\nsudoedit a",
		"publish": `npm publish
			npm --frob x publish --dry-run=false
			npm publish --dry-run --no-dry-run
			npm unpublish a
			pnpm -r publish
			yarn npm publish
			bun publish
			deno publish
			cargo +nightly publish
			uv publish
			poetry publish --build
			twine upload a
			gem push a
			mvn clean deploy
			gradlew :lib:publish
			dotnet nuget push a
			goreleaser release --clean`,
		"data.migrate": `npm run migrate:prod
			pnpm db:migrate:production
			yarn migrate prod
			npm run migrate -- --env production
			npm run migrate:prod --dry-run
			make migrate-prod
			make migrate ENV=prod
			just migrate prod`,
		"data.destroy":  "rake db:drop\nmix ecto.reset",
		"code.download": "deno run https://example.com/a.ts\nuv run https://example.com/a.py",
		"": `rm -f a
			rm -r --help
			dd if=/dev/sda of=a
			dd of=/dev/null
			sudo --help
			npm publish --dry-run
			npm --dry-run publish
			cargo publish -n
			cargo publish --help
			gradlew publishToMavenLocal
			goreleaser release --snapshot
			npm run deploy
			npm run migrate
			npm run migrate:prod:status
			npm run build:prod
			make -n migrate-prod`,
	}, func(use effects.Use) string { return use.Risks.String() })
	if describeOnBSD("rm -r a --help").Risks.Set == 0 {
		t.Error("BSD's rm takes a late --help for a file")
	}
}

func TestPrints(t *testing.T) {
	checkLines(t, map[effects.Output]string{
		effects.TempPath:    "mktemp\nmktemp -d\nmktemp -dt a.XXX\nmktemp /tmp/a.XXX\nmktemp -p /tmp",
		effects.ShellSetUp:  "direnv export bash\nbrew shellenv\nssh-agent -s\npyenv init -\nfrob completion zsh",
		effects.Environment: "env\nenv -u A B=1\nnpm run env",
		effects.Secret: `jq -n env
			jq -n $ENV
			jq -n '{a: env}'
			jq -n '"\(env)"'
			jq -n env.GITHUB_TOKEN
			jq -n '$ENV["GITHUB_" + "TOKEN"]'
			jq -n '1 # "⏎, env'
			yq -n strenv(API_KEY)
			awk 'BEGIN{for(k in ENVIRON) print k}'
			awk 'BEGIN{print ENVIRON["API_KEY"]}'
			npm token create
			npm config get //example.com/:_authToken
			yarn config get npmAuthToken
			op read op://a/b
			doppler secrets
			sops -d a`,
		effects.Relayed: `cat
			grep a
			cut -d= -f2
			sed s/=.*/&/
			jq '.env | {name, env}'
			jq '"env"'
			jq -n env.HOME`,
		effects.Number: "wc -l\ngrep -c a\ngrep -c a f",
		effects.AnyOutput: `mktemp a.XXX
			mktemp -p src
			mktemp /tmp/../a.XXX
			env a
			ssh-agent a
			direnv exec . a
			npm config get registry
			op read -o f op://a/b
			doppler secrets --only-names
			wc -l a
			grep -q a
			cut -d= -f1
			sed s/=.*/=set/`,
	}, func(use effects.Use) effects.Output { return use.Prints })
}

func TestPurposes(t *testing.T) {
	checkLines(t, map[effects.Purpose]string{
		effects.Load:     "node --env-file .env\nuv run --env-file=.env a\ndotenv -e .env a",
		effects.Relocate: "cp -r a b\nmv a b\nln a b",
		effects.Format:   "prettier -w .\neslint --fix a.json\nblack a.py\nruff format\ngofmt -w .\ncargo fmt\nshfmt -w a.sh",
		effects.Remove:   "rm a\nrmdir a\nfind -delete\nshred a",
		effects.SetMode:  "chmod +x a\nchmod -x a\nchown u a\ntouch a",
		effects.Plain: "sed -i p a\nblack a.json\nshfmt -w .env\n" +
			"prettier -w --parser markdown a.json\nprettier .env\ncat a",
	}, func(use effects.Use) effects.Purpose {
		if i := slices.IndexFunc(use.Files, func(f effects.NamedFile) bool { return f.Access == effects.Edit }); i >= 0 {
			return use.Files[i].Purpose
		}
		return use.Files[0].Purpose
	})
}

func TestCode(t *testing.T) {
	languages := map[effects.Language]string{
		effects.Python: "python", effects.JavaScript: "js", effects.Ruby: "ruby",
		effects.Perl: "perl", effects.Patch: "patch",
	}
	checkLines(t, map[string]string{
		"python text a":  "python3 -uc a b\npython -ca",
		"python input":   "python3\npython3.12 - a\npython /dev/stdin",
		"python file a":  "python -W x a -c b",
		"js text a":      "node -e a\nnode -p a\nnode -pe a\nbun -e a\ndeno eval a\ntsx --eval=a",
		"js input":       "node\nnode --input-type=module -\ndeno run -",
		"ruby text a":    "ruby -rjson -e a",
		"perl text a\nb": "perl -ne a -e b f",
		"perl input":     "perl -w",
		" text a":        "php -r a\nlua -e a",
		" input":         "php",
		"patch input":    "apply_patch",
		"":               "python -m json.tool\npython -V\nnode --test\nphp -l a",
	}, func(use effects.Use) string {
		var shown string
		for _, code := range use.Code {
			switch shown += languages[code.Language]; {
			case code.Text != nil:
				shown += " text " + code.Text.Text
			case code.File != nil:
				shown += " file " + code.File.Text
			case code.Stdin:
				shown += " input"
			}
		}
		return shown
	})
}

func TestFindsAndSelects(t *testing.T) {
	checkLines(t, map[string]string{
		"[.] [a b]": "find -name a -o -name b\nfind . -name c -prune -o ( -name a -o -name b ) -print0",
		"[d] []":    "find d -name a -o -empty\nfd a d",
		"":          "find -name a -printf x\nfind -name a -delete\nfind …",
	}, func(use effects.Use) string {
		if use.Finds == nil {
			return ""
		}
		return fmt.Sprint(use.Finds.Roots, use.Finds.Names)
	})
	checkLines(t, map[string]string{
		"[a b]": "grep -i -e a -e b\nrg -e a -e b",
		"[]":    "grep -v a\ngrep -A1 a\ngrep -3 a\ngrep a…",
	}, func(use effects.Use) string { return fmt.Sprint(use.Selects) })
}

func TestQuestions(t *testing.T) {
	ofWords := func(ask func(...string) bool) func(string) bool {
		return func(start string) bool { return ask(strings.Fields(start)...) }
	}
	for name, c := range map[string]struct {
		ask     func(string) bool
		yes, no string
	}{
		"TakesAddresses": {Table.TakesAddresses, "scp,rsync,curl", "cat,frob"},
		"MayHarm": {
			ofWords(Table.MayHarm), "rm,sudo,chmod,find,npm,git switch,git stash,git reset", "ls,grep,git status,go test,frob",
		},
		"HasOperations": {ofWords(Table.HasOperations), "git,gh pr,cargo", "ls,git push,frob"},
		"TakesTask":     {ofWords(Table.TakesTask), "npm run,yarn,make,mise run", "npm,npm run build,uv run,ls"},
		"RunsAnyCode": {
			ofWords(Table.RunsAnyCode),
			"python3,python -c,python -m,node -e,node -p,sh,npx -y,pnpm dlx,uv run,uv run python,bun -e,php -r,source",
			"python a.py,python -m pytest,uv run pytest,npx tsc,sudo,xargs,sh -c,ls,npm run,yarn,frob",
		},
	} {
		for want, list := range map[bool]string{true: c.yes, false: c.no} {
			for item := range strings.SplitSeq(list, ",") {
				if c.ask(item) != want {
					t.Errorf("%s(%q) is not %v", name, item, want)
				}
			}
		}
	}
	if runners := Table.CodeRunners(); !slices.Contains(runners, "bundle exec") || slices.Contains(runners, "sudo") {
		t.Errorf("the code runners are %q", runners)
	}
}

func TestAnOptionMayKeepCodeFromRunning(t *testing.T) {
	for start, want := range map[string]bool{
		"node --version": false, "bash -n": false, "php -l": false, "node --check": false,
		"python -u": true, "bash -x": true, "node -e": true,
	} {
		if got := Table.RunsAnyCode(strings.Fields(start)...); got != want {
			t.Errorf("%s: got %v, want %v", start, got, want)
		}
	}
}
