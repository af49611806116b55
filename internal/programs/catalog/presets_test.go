package catalog

import (
	"strings"
	"testing"

	"permhook/internal/effects"
)

var presetCases = []struct{ preset, lines string }{
	{effects.ReadOnlyName, `cat --frob ……
		echo -e …
		printf %s …
		command -v ……
		date -u +%s
		sort -t, -k2nr a
		sed -nE '/a[/]b/,+3{s|w|e|gI;p};$!N;:x;bx' a
		sed '1a w x' a
		awk -F, '$1>2 && /a|b/ {n+=$2/3} END{printf("%d>\n", n>1)}' a
		awk '{filesystem=$1} /x/ {if ($2>1) print}' a
		find …/src -name … -newermt 2020 -exec cat {} +
		xargs grep x
		tar tzvf a.tgz
		tar -tyf a --include *.go
		diff -A patience a b
		unzip -l a.zip
		gzip -dc a.gz
		gofmt -l .
		git -C d --no-pager log --oneline -5 --author … main..HEAD -- ……
		git -c color.ui=never diff --stat
		git ls-tree ……
		git branch -avv
		git branch --contains a
		git tag -l v*
		git config --global user.name
		git config --get-regexp a b
		git remote -v
		git stash list
		git clean -nd
		git apply --check p
		gh pr view 1 -R a/b --json title
		gh api repos/a/… --paginate -q .
		gh api -X GET search/issues -f q=a
		gh api graphql -f query={viewer{login}} -F n=…
		gh search prs --review-requested @me --draft
		gh repo view github.com/a/b
		yq --front-matter=extract .title a.md
		kubectl logs --all-pods deploy/a
		docker compose -f c.yml logs --tail 5
		kubectl -n a get pods -o yaml
		jq '{env: .env, a: "env", b: env.HOME}' a
		awk 'BEGIN{print ENVIRON["HOME"]}'
		ugrep -rn x .
		node --version
		npm pkg get version
		npm version
		pip list --outdated
		pip index versions requests
		pipx list
		git reflog list
		git worktree prune -n
		tokei src
		git log --remerge-diff`},
	{effects.DevName, `go test -race -run A ./... -frob
		go build -ldflags '-s -w -X a.b=c' -o x ./cmd/x
		go run ./cmd/x --frob
		gofmt -w .
		golangci-lint run --fix
		cargo +nightly clippy --all-targets -- -D warnings
		npm test -- --frob
		npm run test:unit
		pnpm -r build
		yarn eslint .
		npx tsc --noEmit
		uv run python -m pytest -k a
		python3 -m pytest
		ruff format
		pnpm exec biome check
		npx --no-install biome check
		pytest -o addopts= -o log_cli=true
		uv pip list
		cargo --version
		rustc -V
		make -j 4 lint test V=1
		mise run fmt
		gradlew :app:assembleDebug
		rtk git status
		node --check a.js
		node --import tsx --test --test-reporter=dot a.ts
		python manage.py test app --keepdb
		uvx ruff check
		go vet -composites=false ./...
		typos
		ast-grep -p a src
		taplo fmt --check
		rtk test bun run test
		make help
		npm run fix
		npm view @a/b@1 version
		npm install --help
		pnpm --version
		pnpm run -F a build
		pnpm outdated -r
		yarn workspace a test
		yarn run jest -t a
		bun lint
		bun pm ls
		bun run scripts/test-all.ts
		npx tsx scripts/check.ts
		nx test app
		nx run a:lint
		nx affected -t lint,test
		uv sync --locked --group dev
		uv lock --check
		uv run -m pytest
		uv run coverage run -m pytest
		uv run scripts/verify-links.py --strict
		python3 -u scripts/check.py
		bash scripts/lint.sh
		poetry show --tree
		hatch run lint:check
		tox run -e py312
		cargo nextest run -E a --no-capture
		cargo fetch
		cargo publish --help
		rustc -vV
		rustup toolchain list
		mise tasks info a
		source .venv/bin/activate`},
	{effects.GitLocalName, `git add -A
		git commit -am …
		git branch a main
		git switch -c a
		git checkout -b a origin/a
		git stash -u
		git stash pop
		git fetch origin a:a
		git reset -q src/
		rtk git commit -m a
		git merge --no-ff a`},
	{effects.FileEditsName, `mkdir -p a/b
		touch a b
		cp -r a b
		cp -t d a b
		mv -f a b
		rm -f a b
		rmdir a
		mktemp -d
		tee -a a
		sed -i '' s/a/b/ a
		sed -i.bak -e 1d a
		sed --in-pl p a`},
	{"", `frob
		mkdir -m 777 a
		cp -s a b
		cp -al a b
		cp -P a b
		cp -b a b
		mv -S /x a b
		mv --exchange a b
		mv --frob a b
		rm -r a
		rm a --rec
		rm …
		ln -s a b
		install a b
		chmod +x a
		tee /dev/sda
		sed -i 'w b' a
		sed -i 1e a
		sed -i -f s a
		env
		printenv
		printf -v a b
		printf %n PATH
		date 0101
		date --se=now
		hostname a
		sort -uo a a
		sort --compress-program=x
		sort …
		sort -k -oa
		uniq a b
		uniq ……
		xxd -pc a b
		tree -Lo 1 a
		file -C
		rg -z a
		rg …
		fd a -tf --frob
		fd -e -- -x rm
		find . -delete
		find . -frob
		find …
		find . -name ……
		find . -exec echo … -delete -name ;
		sed p a …
		sed -f s a
		sed s/a/…/ a
		sed s/a/b/ge a
		sed 's/[/]/a/;w x' a
		sed -e 'a x' -e 'w y' a
		sed 'b x;w y' a
		awk '{print > "x"}'
		awk '{print $1,⏎$2 > "x"}'
		awk '{"x" | getline}'
		awk '{getline a < "x"}'
		awk '{a = b / 2; system("x"); a = b / 2}'
		awk '{if (a) /"/; system("x") } #"'
		awk '/[/"]/ {system("x")} #"'
		awk 'BEGIN{ARGV[1]="x"} 1' a
		awk '@load "x"'
		awk -f s
		awk 1 /inet/tcp/0/example.com/80
		yq -i . a
		tar -tf host:a
		tar -tf a --to-command=x
		tar -txf a
		unzip a.zip -l
		xz -t -d a.xz
		git -c core.pager=x log
		git -c a.b=c log
		git --git-dir=d log
		git -C …… status
		git log --frob
		git log …
		git diff --outp=x
		git diff --ext-diff
		git grep -Ox a
		git reflog expire
		git reflog ex…
		git branch -D a
		git branch --list -d a
		git branch -f a b
		git tag -d a
		git config a.b c
		git config a.b --get
		git config --get --unset a.b
		git symbolic-ref HEAD a
		git remote add a b
		git ls-remote ext::x
		git clean -n --no-dry-run -f
		git apply --check --apply p
		git stash drop
		git stash frob
		git commit -n
		git switch -f a
		git checkout a
		git checkout -b a -- b
		git fetch --upload-pack=x
		git fetch origin +a:a
		git merge --abort
		git push
		gh api a -f b=c
		gh api -XPOST a
		gh api -X … a
		gh api a --input f
		gh api https://example.com/a
		gh api a -H 'X-HTTP-Method-Override: DELETE'
		gh api graphql -f 'query=mutation{a}'
		gh api graphql -f query=…
		gh api graphql -F query=@f
		gh pr view --web
		gh search prs --draft -w
		gh repo view example.com/a/b
		kubectl get pods -o jsonpath-file=f
		kubectl config view -o …
		gh auth token
		gh auth status -t
		docker -H a ps
		docker compose config
		kubectl get secret a -o yaml
		kubectl get pods --kubeconfig k
		kubectl cluster-info dump
		go env -w A=b
		go test -exec x
		go build -ldflags=-extld=x
		go run example.com/a@latest
		cargo build --config a=b
		npm install
		npm run deploy
		npm run build:prod
		npm test --script-shell=x
		yarn
		pnpm /tmp/test
		npx cowsay
		npx biome check
		npx tsgo
		npx prettier@2 -c .
		pylint --eval=x a
		pytest -o addopts=--basetemp=src
		pytest --pdb
		pytest @args
		mocha --import=data:text/javascript,x
		npm test -- --import data:text/javascript,x
		just test 'a; b'
		go doc example.com/a@latest
		grep --filter=*:x a
		grep ---c a
		ugrep --pager a
		ug a
		jq -f p a
		jq … a
		npx cat a
		npx -p a tsc
		uv run python -c 1
		uv run rm a
		python -m http.server
		python -m make test
		make install
		make test CC=x
		make -f /tmp/m test
		mise run test ::: a
		mvn a:b:test
		git reset :/a/
		git STATUS
		git worktree prune
		node --test --import data:text/javascript,a
		node --test --test-reporter=./a.js
		node --test -e a
		node --check -r ./a.js b.js
		python manage.py test --settings=a
		python manage.py shell
		uvx cat a
		uvx unittest
		uvx --from a ruff check
		uvx ruff@1 check
		pipx run ruff check
		typos -w
		ast-grep -p a -r b -U
		ast-grep new
		rtk env
		rtk git push
		rtk git -C d commit -m a
		rtk git commit -n
		rtk git stash
		rtk test pytest ';a'
		rtk proxy rm a
		npm run fix-accounts
		npm run test:teardown
		npm version patch
		npm view a/b
		npm view git+https://example.com/a
		npm view ./a
		npm view …
		npm audit fix
		npm frob --help
		npm install a --help
		pnpm audit --fix
		pnpm vitest --eval=x
		yarn run prettier --plugin x a
		yarn workspace a add b
		yarn workspace a deploy
		bun ci
		bun deploy
		bun test.tsx
		bun run test.ts
		bun run --preload a test
		bun --preload a test
		nx deploy test
		nx run test:deploy
		nx run-many -t test deploy
		nx generate a
		nx release
		uv sync -U
		uv sync --active
		uv lock --index-url https://example.com
		uv version 2
		uv run -m http.server
		uv run test.py
		coverage run ls
		pdm run mypy --install-types
		hatch run deploy
		hatch test -- --basetemp src
		tox -e release
		tox run -x a=b
		python test.py
		python scripts/notify.py
		python scripts/check.py --prod
		python scripts/check.py …
		python scripts/../../test.py
		python /tmp/scripts/test.py
		python -i scripts/check.py
		node -r a scripts/test.js
		bash scripts/test-deploy.sh
		cargo update
		cargo install a
		rustup toolchain install a
		mise run -t a@1 test
		source a.sh`},
}

func TestPresets(t *testing.T) {
	for _, group := range presetCases {
		for line := range strings.Lines(group.lines) {
			if got := presetOf(describeLine(line)); got != group.preset {
				t.Errorf("%s: got %q, want %q", strings.TrimSpace(line), got, group.preset)
			}
		}
	}
}

func TestFurtherPresets(t *testing.T) {
	for _, c := range []struct{ line, also, ifAbsent string }{
		{"gofmt -l .", effects.DevName, ""},
		{"git branch", effects.GitLocalName, ""},
		{"git branch -D", "", ""},
		{"git checkout a", "", effects.GitLocalName},
		{"git checkout -f a", "", ""},
		{"git checkout a b", "", ""},
		{"git checkout *.go", "", ""},
	} {
		if use := describeLine(c.line); (use.Presets&^effects.ReadOnly).String() != c.also ||
			use.PresetsIfAbsent.String() != c.ifAbsent {
			t.Errorf("%s: got %q and %q, want %q and %q", c.line, use.Presets, use.PresetsIfAbsent, c.also, c.ifAbsent)
		}
	}
}

func TestAllowCheckScript(t *testing.T) {
	for line, want := range map[string]string{
		"./scripts/lint.sh --fix": effects.DevName, "scripts/deploy.sh": "", "./test.sh": "", "scripts/test.sh prod": "",
	} {
		var use effects.Use
		AllowCheckScript(&use, splitLine(line))
		if presetOf(use) != want {
			t.Errorf("%s: got %q, want %q", line, presetOf(use), want)
		}
	}
}
