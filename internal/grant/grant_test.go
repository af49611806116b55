package grant_test

import (
	"strings"
	"testing"

	"permhook/hook"
	"permhook/internal/lint"
	"permhook/internal/need"
	"permhook/internal/scene"
	"permhook/internal/session"
	"permhook/internal/state"
	"permhook/rules"
)

// request reads "ACTION RESOURCE", or "pwsh LINE".
func request(s *scene.Scene, text string) hook.Request {
	action, resource, _ := strings.Cut(s.Fill(text), " ")
	if action == "pwsh" {
		return hook.Request{Action: rules.Shell, Resource: resource, Shell: hook.PowerShell}
	}
	return hook.Request{Action: action, Resource: resource}
}

func TestAlwaysSavesNarrowRules(t *testing.T) {
	// In want, "=" marks an exact rule and "!" the reason why there is none.
	for _, c := range []grantCase{
		{"shell git push origin main", "git push *", []string{"shell git pull", "shell PAGER=x git push"}},
		{"shell git push origin topic", "git push *", []string{"shell git push origin main", "shell git push -f"}},
		{"shell git commit -m a", "git commit *", []string{"shell git commit --no-verify"}},
		{"shell kubectl apply -f a", "=kubectl apply -f a", []string{"shell cd scratch && kubectl apply -f a"}},
		{"shell CI=1 git -C src push", "git push *", nil},
		{"shell timeout 5 npm run build -- --watch", "npm run build *", []string{"shell npm run deploy"}},
		{"shell npm i left-pad", "npm i *", nil},
		{"shell make -j4 test", "make -j4 test *", []string{"shell make -j4 deploy"}},
		{"shell ls src | wc -l", "ls *, wc *", nil},
		{"shell mkdir -p a/b", "mkdir *, {project}/a/*", nil},
		{"shell PAGER=less git log", "PAGER=less git log *", []string{"shell PAGER=sh git log"}},
		{"shell ./scripts/db migrate up 3", "./scripts/db migrate up *", []string{"shell ./scripts/db drop"}},
		{"shell frobnicate -x file", "=frobnicate -x file", nil},
		{"shell make", "=make", []string{"shell make deploy"}},
		{"shell npm run", "=npm run", nil},
		{"shell aws s3", "=aws s3", []string{"shell aws s3 ls"}},
		{"shell gcloud compute instances", "=gcloud compute instances", nil},
		{"shell az vm", "=az vm", []string{"shell az vm list"}},
		{"shell git --version", "=git --version", nil},
		{"shell git -c core.pager=x log", "=git -c core.pager=x log, =x", []string{"shell git -c core.pager=y log"}},
		{"shell git push --force", "=git push --force", nil},
		{"shell curl https://example.com", "=curl https://example.com", nil},
		{"shell gh api user", "=gh api user", nil},
		{"shell npx tsc", "=npx tsc", nil},
		{"shell sudo apt update", "=sudo apt update, apt update *", []string{"shell sudo apt purge x"}},
		{`shell rm -rf "scratch"`, "=rm -rf scratch", []string{"shell rm -rf scratch scratch/a"}},
		{"shell kill '1 2'", "=kill '1 2'", []string{"shell kill 1 2"}},
		{"shell rm 'scratch/*'", "=rm 'scratch/*'", []string{"shell rm scratch/*", "shell rm 'scratch/a'"}},
		{"shell rm scratch/*.go", "=rm scratch/*.go", []string{"shell rm scratch/a scratch/b.go"}},
		{`shell python3 -c 'f(2 * 3)'`, "=python3 -c 'f(2 * 3)'", []string{`shell python3 -c 'f(2 + evil() + 3)'`}},
		{"shell echo 1 | python3 x.py", "echo *, =python3 x.py", []string{"shell python3 y.py"}},
		{"shell python3 <<E\nprint(1)\nE", "!standard input", nil},
		{"shell go run /dev/stdin", "!standard input", nil},
		{"shell awk 1 f", "=awk 1 f", nil},
		{"shell python3 -", "!standard input", nil},
		{"shell echo 'select 1' | psql -h db", "!standard input", nil},
		{`shell X='a b'; rm "$X"`, "!no rule can match only", nil},
		{"shell git push $REMOTE", "!not known", nil},
		{"shell make && if", "!error", nil},
		{"shell terraform plan", "!managed", nil},

		{"pwsh git push origin topic", "git push *", []string{"shell git push origin topic", "pwsh git push -f"}},
		{"pwsh gci scratch | measure", "Get-ChildItem *, Measure-Object *", nil},
		{"pwsh Remove-Item scratch -Recurse", "=Remove-Item scratch -Recurse", []string{"pwsh del scratch/a.go"}},
		{"pwsh Remove-Item scratch/*.go", "=Remove-Item scratch/*.go", []string{"pwsh del scratch/*"}},
		{"pwsh 'scratch/a.go' | Remove-Item", "=Remove-Item scratch/a.go", []string{"pwsh 'scratch/b' | Remove-Item"}},
		{"pwsh Remove-Item ('scratch/a' + '.go')", "=Remove-Item scratch/a.go", nil},
		{"pwsh Remove-Thing old", "=Remove-Thing old", []string{"pwsh Remove-Thing old -Force"}},
		{"pwsh Invoke-RestMethod https://example.com", "=Invoke-RestMethod https://example.com", nil},
		{"pwsh 'print(1)' | python3", "!standard input", nil},
		{"pwsh git push $env:REMOTE", "!not known", nil},

		{"edit src/a.go", "{project}/src/*", []string{"edit docs/a.md"}},
		{"edit README.md", "={project}/README.md", []string{"edit go.mod"}},
		{"edit .github/ci.yml", "={project}/.github/ci.yml", nil},
		{"edit a*/b", "={project}/a*/b", []string{"edit ax/b"}},
		{"edit .permhook.jsonc", "!guard", nil},
		{"read src/.env", "={project}/src/.env", []string{"read src/.env.live"}},
		{"read ~/other/a.txt", "{home}/other/*", []string{"read ~/another/a.txt"}},
		{"read ~/a.txt", "={home}/*", []string{"read ~/.ssh/key"}},
		{"read /a.txt", "=/*", []string{"read /etc/passwd"}},
		{"webfetch https://u@Example.com:443/a?b", "https://example.com/*", []string{"webfetch https://example.com.test/"}},
		{"webfetch https://*/", "!no site", nil},
		{"websearch *", "=*", []string{"websearch other"}},
		{"github_list *", "*", []string{"github_delete *"}},
		{"github_* *", "!no rule can match only", nil},
		{"execute *", "!any code", nil},
	} {
		t.Run(c.call, func(t *testing.T) { c.check(scene.New(t)) })
	}
}

// A grantCase is a call, the rules that approving it always saves, and other calls that must still ask.
type grantCase struct {
	call, want string
	others     []string
}

func (c grantCase) check(s *scene.Scene) {
	need.GitToJudge(s, c.call)
	if c.call == "edit a*/b" || c.call == "read /a.txt" {
		need.Unix(s, "no file has this path")
	}
	ask := raise(s, c.call)
	if why, onceOnly := strings.CutPrefix(c.want, "!"); onceOnly {
		if ask.Always != nil || !strings.Contains(ask.OnceOnly, why) {
			s.Errorf("would save %q (%s), want %s", describe(ask.Always), ask.OnceOnly, c.want)
		}
		return
	}
	if got := describe(ask.Always); got != s.Fill(c.want) {
		s.Fatalf("would save %q (%s), want %s", got, ask.OnceOnly, c.want)
	}
	saved, err := s.Options.Store.ApproveFor(ask, state.Duration{})
	s.Check(err)
	if d := s.Judge(request(s, c.call)); d.Effect.Restricts() {
		s.Errorf("once saved: %s", d.Reason())
	}
	for _, other := range c.others {
		if d := s.Judge(request(s, other)); d.Effect != rules.Ask {
			s.Errorf("%s: %s, want ask", other, d.Effect)
		}
	}
	for _, finding := range lint.Approvals(saved, s.Home) {
		s.Error(finding)
	}
}

// raise makes a call under rules that ask about nearly everything.
func raise(s *scene.Scene, call string) *state.Ask {
	s.Write("scratch/a.go", "")
	s.SwitchTo("topic")
	s.Write("~/.config/permhook/config.jsonc", `{"permissions": [
		{"action": "*", "resource": "*", "effect": "ask"},
		{"action": "edit", "resource": "scratch/*", "effect": "pass"},
		{"action": "read", "resource": "*", "effect": "pass"},
		{"action": "read", "resource": "*.env*", "effect": "ask"}]}`)
	s.Write(s.Options.Machine.ManagedDir()+"/config.jsonc",
		`{"permissions": [{"action": "shell", "resource": "terraform *", "effect": "ask"}]}`)
	session.Serve(s.Options, &hook.Call{
		Host: hook.Claude, StartDir: s.Project, Dir: s.Project, Agent: "build", Requests: []hook.Request{request(s, call)},
	})
	return s.Options.Store.Pending()[0]
}

func describe(grants []state.Grant) string {
	var texts []string
	for _, grant := range grants {
		if grant.Exact {
			grant.Resource = "=" + grant.Resource
		}
		texts = append(texts, grant.Resource)
	}
	return strings.Join(texts, ", ")
}

func TestApprovalWithoutLimitsLeavesOutDestructiveForms(t *testing.T) {
	need.Program(t, "git")
	s := scene.New(t)
	s.Write("~/.config/permhook/config.jsonc", `{"permissions": [{"action": "shell", "resource": "*", "effect": "ask"}]}`)
	_, err := s.Options.Store.Save(s.Project, []state.Grant{
		{Action: "shell", Resource: "git push *"}, {Action: "shell", Resource: "git stash *"},
		{Action: "shell", Resource: "git push -f origin topic", Exact: true},
		{Action: "shell", Resource: "terraform apply *"}, {Action: "shell", Resource: "find *"},
	})
	s.Check(err)
	for line, want := range map[string]rules.Effect{
		"git push origin topic": rules.Allow, "git push origin main": rules.Ask, "git push -f origin topic": rules.Allow,
		"git push -f origin main": rules.Ask, "git stash drop": rules.Ask,
		"terraform apply -auto-approve": rules.Allow, "terraform apply -destroy": rules.Ask,
		"find . -name a": rules.Allow, "find . -name '*.pyc' -delete": rules.Ask,
	} {
		if got := s.Judge(request(s, "shell "+line)).Effect; got != want {
			t.Errorf("%s: %s, want %s", line, got, want)
		}
	}
}

func TestApprovalIsBoundToTheFilesOfItsOwnCommand(t *testing.T) {
	// want has the files of each rule, in order.
	for _, c := range []struct{ line, want string }{
		{"npm test && git push", "[package.json] []"},
		{"psql -f a.sql; psql -f b.sql", "[a.sql] [b.sql]"},
		{"psql -f a.sql; psql -h db -f a.sql", "[a.sql] [a.sql]"},
		{"npm run seed && npm test", "[package.json a.sql] [package.json]"},
		{"git push; timeout 5 npm run seed", "[] [package.json a.sql]"},
		{"git push; sudo psql -f a.sql", "[] [a.sql] [a.sql]"},
		{"git push; sh -c 'npm test'", "[] [package.json]"},
		{"git push; cd src && psql -f ../a.sql", "[] [../a.sql]"},
		{"npm test | wc -l", "[package.json] [package.json]"},
	} {
		t.Run(c.line, func(t *testing.T) {
			need.GitToJudge(t, c.line)
			s := scene.New(t)
			s.Write("package.json", `{"scripts": {"test": "jest", "seed": "psql -f a.sql"}}`)
			s.Write("a.sql", "select 1")
			s.Write("b.sql", "select 2")
			s.Write("src/a.go", "")
			ask := raise(s, "shell "+c.line)
			if got := describeFiles(ask.Always); got != c.want {
				t.Errorf("%q are bound to %s (%s), want %s", describe(ask.Always), got, ask.OnceOnly, c.want)
			}
		})
	}
}

func describeFiles(grants []state.Grant) string {
	var texts []string
	for _, grant := range grants {
		var names []string
		for _, file := range grant.Limits.Files {
			names = append(names, file.Name)
		}
		texts = append(texts, "["+strings.Join(names, " ")+"]")
	}
	return strings.Join(texts, " ")
}
