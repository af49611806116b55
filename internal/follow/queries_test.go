package follow_test

import (
	"path"
	"slices"
	"testing"

	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/follow"
	"permhook/internal/risk"
	"permhook/internal/shells"
	"permhook/internal/system"
	"permhook/internal/testdisk"
)

// walkWithQueries follows a line in a directory that has wipe.sql, which destroys data, and look.sql, which does not.
func walkWithQueries(t *testing.T, text string) *effects.Line {
	t.Helper()
	dir := testdisk.Dir(t)
	for name, sql := range map[string]string{"wipe.sql": "\uFEFFDROP TABLE a;\r\n", "look.sql": "select 1;"} {
		if err := system.WriteFile(path.Join(dir, name), []byte(sql), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	place := follow.Options{Dir: dir, Home: dir, Getenv: func(string) string { return "" }, Disk: new(disk.View)}
	line, err := shells.Walk(text, effects.Bash, shells.Options{Options: place})
	if err != nil {
		t.Fatal(err)
	}
	return line
}

func TestDataRisks(t *testing.T) {
	for want, lines := range map[risk.Set][]string{
		risk.DataDestroy: {
			"psql <<E\ntruncate $TABLE;\nE",
			"mysql <<< 'drop database a'",
			"echo 'delete from a' | sqlite3 a.db",
			`echo -e "begin;\ndrop table $A" | psql`,
			`printf 'select 1\nflushall\n' | redis-cli`,
			"psql -f wipe.sql",
			"psql -c '\\i wipe.sql'",
			"mysql shop < wipe.sql",
			"cat look.sql wipe.sql | psql",
			"cat wipe.sql | tee log | psql",
			`echo "$(cat wipe.sql)" | psql`,
			"cat <(echo drop table a) | psql",
			"cp wipe.sql new.sql; psql -f new.sql",
			"{ psql; } < wipe.sql",
			"psql -f - < wipe.sql",
			`echo 'select 1;\ndrop table a' | psql`,
			"cat > new.sql <<E\ndrop table a;\nE\npsql -f ./new.sql",
			"docker exec -i db psql < wipe.sql",
			"cat wipe.sql | docker compose exec -T db psql",
			"kubectl exec -i db -- psql <<E\ndrop table a;\nE",
			"ssh host <<E\ndropdb shop\nE",
			"ssh host psql <<E\ndrop table a;\nE",
			"wrangler d1 execute shop --file wipe.sql",
			"python manage.py flush",
			"bundle exec rake db:drop",
			"mix ecto.reset",
		},
		risk.DataMigrate | risk.ProdChange: {"DATABASE_URL=postgres://db-prod/shop alembic upgrade head"},
		risk.DataMigrate: {
			"RAILS_ENV=production bin/rails db:migrate",
			"rails db:seed RAILS_ENV=production",
			"export RAILS_ENV=production; bundle exec rake db:migrate",
			"RAILS_ENV=production rails db:create db:migrate",
			"MIX_ENV=prod mix ecto.migrate",
			"NODE_ENV=production npm run migrate",
			"NODE_ENV=production npx knex migrate:latest",
			"NODE_ENV=production node scripts/migrate.js",
			"NODE_ENV=production ./migrate.sh",
			"python manage.py migrate --settings=shop.settings.production",
			"php artisan migrate --env=production",
			"docker exec -e RAILS_ENV=production web rails db:migrate",
			"make migrate-prod",
			"pnpm db:migrate:prod",
		},
		0: {
			"psql -f look.sql",
			`for i in {1..9999}; do echo "insert into a values ($i);"; done | psql`,
			"psql -f missing.sql",
			"cat wipe.sql; psql -l",
			"cat wipe.sql | wc -l",
			"docker exec db psql -f wipe.sql",
			"RAILS_ENV=test rails db:drop",
			"rails db:migrate",
			"RAILS_ENV=production rails db:migrate:status",
			"RAILS_ENV=production rails assets:precompile",
			"rails generate migration AddProd",
			"NODE_ENV=production npm run build",
			"DATABASE_URL=postgres://db/products alembic upgrade head",
			"git commit -m migrate-prod",
			"cat migrations/prod.sql",
			"python -m pytest tests/test_migrate_prod.py",
		},
	} {
		for _, text := range lines {
			var got risk.Set
			for _, c := range walkWithQueries(t, text).Commands {
				got |= c.Risks.Set
			}
			if got != want {
				t.Errorf("%q: got %q, want %q", text, got, want)
			}
		}
	}
}

func TestOpenedSaysWhichCommandReadsAFile(t *testing.T) {
	var got []string
	for _, file := range walkWithQueries(t, "psql -f look.sql; ls; cat look.sql | mysql").Opened {
		got = append(got, file.By.Words[0].Text+" "+path.Base(file.Path)+" "+file.Text)
	}
	if want := []string{"psql look.sql select 1;", "mysql look.sql select 1;"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
