package catalog

import (
	"slices"
	"strings"
	"testing"

	"permhook/internal/effects"
)

// In launchCases, want holds each reading of what is launched, separated by "; ".
var launchCases = []struct{ line, want string }{
	{"npx -y prisma@6 migrate reset", "prisma migrate reset"},
	{"npx @biomejs/biome@latest check", "biome check"},
	{"npx netlify-cli deploy", "netlify deploy"},
	{"npx firebase-tools deploy", "firebase deploy"},
	{"npx -p a redis-cli flushall", "redis-cli flushall"},
	{"npx --frob a b c", "a b c; b c"},
	{"npx …… a b", "…… a b; a b"},
	{"npm exec -- a -f", "a -f"},
	{"npm exec a -w api b", "a b; a -w api b"},
	{"pnpm --filter api exec a b", "a b"},
	{"pnpm --frob x exec a", "x exec a; a"},
	{"pnpm exec -c 'a | b'", "a | b"},
	{"pnpm dlx a@1 b", "a b"},
	{"yarn prisma db push", "prisma db push"},
	{"yarn run prisma db push", "prisma db push"},
	{"yarn workspace api prisma", "yarn prisma"},
	{"yarn export", ""},
	{"pnpm run prisma", ""},
	{"bunx a", "a"},
	{"bun x a", "a"},
	{"bun prisma a", "prisma a"},
	{"deno run -A npm:prisma@6 a", "prisma a"},
	{"corepack pnpm@9 publish", "pnpm publish"},
	{"uv run --with x --frob a --frob2 b c", "a --frob2 b c; b c; c"},
	{"uv --frob x run a", "a"},
	{"uv run -m a b", "python -m a b"},
	{"uv run a.py", "python a.py"},
	{"uvx ruff==1 format", "ruff format"},
	{"pipx run --spec x a[b] c", "a c"},
	{"poetry run a --help", "a --help"},
	{"hatch run lint:a", "a"},
	{"conda run -n e a", "a"},
	{"python3 -um alembic downgrade", "alembic downgrade"},
	{"python3 src/manage.py flush", "manage.py flush"},
	{"php artisan migrate", "artisan migrate"},
	{"coverage run -m pytest", "python -m pytest"},
	{"bundle exec rails c", "rails c"},
	{"go run example.com/tool/v2@latest a", "tool a"},
	{"go tool a b", "a b"},
	{"mise exec node@22 -- a -b", "a -b"},
	{"direnv exec . a -b", "a -b"},
	{"op run --env-file .env -- a -b", "a -b"},
	{"doppler run -c prod --command 'a && b'", "a && b"},
	{"dotenv -e .env -- a -b", "a -b"},
	{"dotenv run a", "a"},
	{"cross-env A=1 a B=2", "a B=2"},
	{"aws-vault exec prod -d 1h -- a -b", "a -b"},
	{"chamber exec s t -- a", "a"},
	{"sops exec-env f 'a b'", "a b"},
	{"nix develop .#ci -c a -b", "a -b"},
	{"nix run nixpkgs#a -- -b", "a -b"},
	{"nix-shell -p x --run 'a b'", "a b"},
	{"tmux new -ds s 'a; b'", "a; b"},
	{"tmux new -d a b ; neww c", "a b; tmux neww c"},
	{"tmux send-keys -t s C-c 'a b' Enter", "a b"},
	{"screen -dmS s a -b", "a -b"},
	{`screen -S s -X stuff 'a b^M'`, "a b\n"},
	{"screen -r s", ""},
	{"rtk git push", "git push"},
	{"rtk proxy a b", "a b"},
	{"rtk read f", "cat f"},
}

func TestLaunched(t *testing.T) {
	for _, c := range launchCases {
		var got []string
		for _, r := range describeLine(c.line).Runs {
			switch {
			case r.Scope != effects.Launched:
				t.Errorf("%s: %+v needs a rule of its own", c.line, r)
			case r.Script != nil:
				got = append(got, r.Script.Text)
			default:
				got = append(got, showWords(r.Words...))
			}
		}
		if strings.Join(got, "; ") != c.want {
			t.Errorf("%s\n got %q\nwant %q", c.line, got, c.want)
		}
	}
}

func TestTooManyReadingsAreUnknown(t *testing.T) {
	use := describeLine("uv run" + strings.Repeat(" --frob x", 40) + " a")
	if !slices.ContainsFunc(use.Runs, func(r effects.Run) bool { return r.Unknown != "" }) {
		t.Error("the command behind the options was lost")
	}
}
