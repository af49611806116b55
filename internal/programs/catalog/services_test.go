package catalog

import (
	"strings"
	"testing"

	"permhook/internal/effects"
	"permhook/internal/risk"
)

// serviceCases group commands by all that the table says of them: their risks, "secret" if they print one, and their
// preset.
var serviceCases = []struct{ want, lines string }{
	{"data.destroy", `
		psql -h db -U app -Atc 'drop table a' shop
		psql --frob -c 'select 1' --command='truncate a'
		mysql -uroot -psecret -e 'delete from a' shop
		sqlite3 -batch a.db 'update a set b = 1'
		duckdb :memory: -c 'attach a; drop table a.b'
		duckdb a.db -c 'drop schema s'
		clickhouse client --query 'truncate table a'
		sqlcmd -S db -Q 'drop database shop'
		cqlsh db -e 'drop keyspace shop'
		mongosh shop --eval db.dropDatabase()
		redis-cli -h cache -n 2 flushdb
		valkey-cli --frob a FLUSHALL
		redis-cli --cluster call cache:6379 flushall
		dropdb --if-exists shop
		gcloud spanner databases execute-sql shop --sql 'delete from a where true'
		gcloud sql instances restore-backup shop
		heroku data:pg:psql -c 'truncate a'
		netlify db reset
		wrangler vectorize delete-vectors a
		pass rm -r work
		mysqladmin -u root -f drop shop
		pg_restore -cd shop a.dump
		bq --location eu rm -rf shop
		bq query --nouse_legacy_sql 'drop table a.b'
		turso db shell shop 'drop table a'
		wrangler d1 execute shop --remote --command 'drop table a'
		heroku pg:psql -a shop -c 'truncate a'
		heroku pg:reset DATABASE_URL
		aws athena start-query-execution --query-string 'drop table a'
		prisma --schema a.prisma migrate reset
		prisma db push --force-reset
		drizzle-kit push --force
		rails db:create db:schema:load
		rails db:migrate VERSION=0
		manage.py flush --noinput
		manage.py migrate shop zero
		alembic -c a.ini downgrade base
		flask --app shop db downgrade base
		knex migrate:rollback --all
		sequelize-cli db:migrate:undo:all
		typeorm -d a.ts schema:drop
		artisan migrate:fresh --seed
		console doctrine:database:drop --force
		flyway -url=jdbc:a clean
		liquibase drop-all
		goose -dir db postgres a reset
		migrate -path db -database a down
		sqlx database reset -y
		dbmate drop
		atlas schema clean -u a
		dotnet-ef database update 0
		supabase db reset
		docker compose -f a.yml down --remove-orphans -v
		docker-compose down --volumes
		podman volume remove a
		nerdctl system prune -af --volumes
		docker container rm -fv a
		gsutil -m rm -r gs://a
		rclone purge a:b
		fly volumes destroy a
		wrangler r2 bucket delete a
		firebase firestore:delete --all-collections`},
	{"data.migrate", `
		prisma migrate deploy
		supabase db push
		wrangler d1 migrations apply shop --remote`},
	{"infra.destroy, data.destroy", `
		aws s3 rm --recursive s3://a
		aws s3 --frob ls rb s3://a
		aws s3 sync . s3://a --delete
		aws --profile a rds delete-db-instance --db-instance-identifier a
		gcloud beta sql instances delete a
		gcloud storage rm -r gs://a
		az storage message clear -q a
		az storage blob delete-batch -s a
		kubectl delete pvc a`},
	{"infra.destroy", `
		tofu -chdir=a apply --destroy
		terraform state rm a.b
		terragrunt run-all destroy
		terragrunt run --all -- destroy
		pulumi -s a destroy -y
		cdk destroy --all
		sls remove
		oc -n a delete pod b
		kubectl delete pod a --dry-run=none
		kubectl delete pod a --dry-run --dry-run=false
		helm del a
		flux uninstall
		argocd app delete a
		eksctl delete cluster a
		docker stack down a
		aws ec2 terminate-instances --instance-ids a
		aws ec2 terminate-instances --dry-run --no-dry-run
		gcloud compute instances delete list
		gcloud logging logs delete a
		aws lightsail release-static-ip --static-ip-name a
		aws codeartifact dispose-package-versions --package a
		gcloud apigee apis undeploy --api a
		az group delete -n a
		az search service delete -n a
		az rest --method delete --url a
		gh cache delete --all
		gh api repos/a/b --method=delete
		gh api graphql -f 'query=mutation { deleteIssue(input: $a) { b } }'
		glab repo delete a
		vercel env rm A
		heroku apps:destroy a
		doctl compute droplet delete a`},
	{"infra.change", `
		terraform apply a.plan
		pulumi up
		sam deploy
		ansible-playbook -i hosts site.yml
		ansible all -m service -a name=a
		kubectl apply -f a.yaml
		kubectl rollout restart deploy/a
		helm upgrade -i a ./a
		argocd app sync a
		aws cloudformation deploy --stack-name a
		gcloud run deploy a
		az webapp up
		vercel
		vercel --prod
		netlify deploy --prod
		fly deploy
		railway up
		wrangler pages deploy dist
		firebase deploy --only hosting`},
	{"publish", `
		podman push a
		docker buildx build --push .
		docker build -o type=registry .
		docker compose push
		helm push a.tgz oci://example.com
		gh release new v1
		gh release edit v1 --draft=false`},
	{"git.push-main", "gh pr merge 1 --squash --admin"},
	{"git.discard", "gh pr checkout 1 -f"},
	{"files.delete", `
		rsync -a --del a/ host:b
		aws s3 sync s3://a . --delete`},
	{"secret", `
		docker inspect a
		docker container inspect -f '{{json .Config}}' a
		docker inspect -f '{{range .Config.Env}}{{println .}}{{end}}' a
		docker inspect -f '{{index . "Config"}}' a
		docker inspect -f '{{$a:=.}}{{$a}}' a
		docker compose config
		kubectl get cm,secrets -A -ojson
		kubectl get secret/a --template {{.data}}
		kubectl describe secret a
		kubectl config view --raw
		gcloud redis instances get-auth-string a
		glab token create a
		az ad sp credential reset --id a
		az containerapp secret show -n a --secret-name b
		heroku authorizations:create
		cryptsetup luksDump --dump-volume-key /dev/a
		terraform output -raw db_password
		terraform state pull
		terraform output -json
		pulumi stack output --show-secrets
		aws ecr get-login-password
		aws ssm get-parameter --name a --with-decrypt
		gcloud auth print-access-token
		gcloud secrets versions access latest --secret a
		az storage account keys list -n a
		az webapp config appsettings list
		gh auth token
		gh auth status -t
		gh pr list --json title --jq env
		heroku config -a shop
		railway variables`},
	{effects.ReadOnlyName, `
		docker inspect -f '{{.State.Status}} {{index .Config.Labels "a"}}' a
		docker image inspect a
		docker compose config -q
		docker compose down --help
		kubectl get secrets
		kubectl get pod secret-store -o yaml
		kubectl wait --for=condition=Ready pod/a
		kubectl delete -h
		helm status a
		helm show values a/b
		terraform destroy -help
		gh repo view git@github.com:a/b
		gh secret list -R a/b
		gh pr --help`},
	{effects.DevName, `
		terraform state list
		terraform output
		kubectl kustomize ../overlays/a
		helm template a ./a -f values.yaml
		curl -fsS -m 5 -H 'Accept: text/plain' localhost:3000/a?b=c
		curl -s -o /dev/null -w %{http_code} http://[::1]:3000
		curl -I -X HEAD https://127.0.0.1/`},
	{effects.CloudReadName, `
		aws --region eu-west-1 ec2 describe-instances --filters Name=a,Values=b
		aws s3 ls s3://a --recursive
		aws sqs get-queue-attributes --queue-url https://sqs.eu-west-1.amazonaws.com/1/a
		aws s3 rm help
		gcloud --project a compute disks describe delete --zone b
		gcloud run services list
		az container logs -n a
		az network nsg rule list -g a --nsg-name b`},
	{"", `
		psql -c 'delete from a where b = 1'
		sqlite3 :memory: 'create table a(b); delete from a'
		redis-cli get flushall
		pg_restore --clean -f a.sql a.dump
		bq query --dry_run 'drop table a.b'
		prisma migrate dev
		rails db:drop RAILS_ENV=test
		alembic downgrade -1
		goose create reset sql
		migrate -path db down 1
		docker compose down
		docker rm -f a
		docker system prune --filter until=24h
		docker run -v a:/b --rm c rm -v d
		docker compose --dry-run down -v
		docker inspect -f … a
		docker frob --help
		docker compose -f oci://example.com/a ps
		aws frob help
		terraform plan -destroy
		terragrunt run-all plan
		ansible-playbook --check site.yml
		kubectl apply --dry-run=client -f a.yaml
		kubectl describe -f http://example.com/a
		kubectl get … -o yaml
		kubectl config view --minify -o jsonpath={..namespace}
		kubectl config view
		gcloud docker -- run list
		az webapp auth show -n a
		az monitor app-insights component show -a a -g b
		sfdisk --no-act /dev/a
		heroku accounts:remove a
		helm upgrade a ./a --dry-run
		kubectl kustomize example.com/a/b
		helm status a -o json
		helm show chart oci://example.com/a
		helm template a -f https://example.com/a
		vercel dev
		wrangler deploy --dry-run
		rsync -an --delete a/ b
		gh pr merge 1 --squash
		gh pr merge 1 --admin=false
		gh repo view git@example.com:a/b
		gh pr list -R example.com:a/b
		gh pr list -R …
		gh pr view ssh://example.com/a/b/pull/1
		gh api h…
		gh frob --help
		aws s3 rm s3://a --dryrun
		aws s3 cp a s3://a
		aws s3 ls --endp http:example.com
		aws s3 ls --debug
		aws s3 --frob cp ls
		aws s3 ls ……
		aws ec2 describe-instances --filters file://a
		aws sqs list-queue-tags --queue-url https://sqs.example.com#.amazonaws.com/
		aws lambda list-functions
		aws s3api get-object --bucket a --key b c
		gcloud compute instances frob list
		gcloud run services describe a
		gcloud run services list --format json
		gcloud projects list --log-http
		az vm list --query @a
		az acr run list
		az acr repository list -n example.com
		az storage blob list --blob-endpoint example.com
		az containerapp show -n a
		curl localhost example.com
		curl http://localhost:1@example.com/
		curl http://localhost.example.com/
		curl 'http://localhost\@example.com/'
		curl localhost:…
		curl dict://localhost:6379/flushall
		curl -L localhost
		curl -x example.com localhost
		curl --resolve localhost:80:192.0.2.1 localhost
		curl --unix-socket a localhost
		curl -K a localhost
		curl -d a localhost
		curl -X POST localhost
		curl -H 'X-HTTP-Method-Override: DELETE' localhost
		curl -H @a localhost
		curl -w %output{a} localhost
		curl -o a localhost`},
}

func TestServices(t *testing.T) { checkOutcomes(t, serviceCases) }

func TestCommandsElsewhere(t *testing.T) {
	for _, c := range []struct{ line, want string }{
		{"ssh -tt -p 22 host -o A=b -- rm -rf a", "rm -rf a"},
		{"ssh -o 'RemoteCommand rm a' -N host", "rm a"},
		{"ssh host", "standard input"},
		{"ssh -N -L 1:a:2 host", ""},
		{"docker exec -itu root -e A=b web rm -rf a", "A=b rm -rf a"},
		{"docker run --rm --entrypoint sh image -c a", "sh -c a"},
		{"docker compose run --name b web rm a", "rm a"},
		{"docker run image", ""},
		{"kubectl exec web -n a -c b -- rm -rf c", "rm -rf c"},
		{"kubectl run a --image b -- rm c", "rm c"},
		{"heroku run -a shop 'rails db:drop'", "rails db:drop"},
		{"incus exec a -- rm b", "rm b"},
		{"aws ecs execute-command --task=a --command 'rm b'", "rm b"},
		{"fly ssh console -C 'rm a'", "rm a"},
		{"gcloud compute ssh a --command 'rm b'", "rm b"},
		{"gcloud compute ssh a", "standard input"},
		{"ansible all -m shell -a 'rm a'", "rm a"},
		{"autossh -M 0 -p 22 host rm a", "rm a"},
		{"tailscale ssh me@host rm -r a", "rm -r a"},
		{"tailscale status", ""},
		{"adb -s b shell -t rm -r a", "rm -r a"},
		{"adb shell", "standard input"},
		{"ddev exec -s db rm -r a", "rm -r a"},
		{"ddev artisan migrate:fresh --seed", "php artisan migrate:fresh --seed"},
		{"kamal app exec -i --reuse 'rails db:drop' -d production", "rails db:drop"},
	} {
		var got []string
		for _, run := range describeLine(c.line).Runs {
			switch {
			case run.Scope != effects.Remote:
				t.Errorf("%s: %+v runs here", c.line, run)
			case run.Stdin:
				got = append(got, "standard input")
			case run.Script != nil:
				got = append(got, run.Script.Text)
			default:
				got = append(got, strings.Join(append(run.Env, effects.Texts(run.Words)...), " "))
			}
		}
		if strings.Join(got, "; ") != c.want {
			t.Errorf("%s: got %q, want %q", c.line, got, c.want)
		}
	}
}

func TestDownloads(t *testing.T) {
	for _, c := range []struct {
		line, urls string
		prints     effects.Output
	}{
		{"curl -H a example.com --url b.example.com -x c.example.com", "c.example.com example.com b.example.com",
			effects.Download},
		{"curl -o a https://{a,b}.example.com/", "https://a.example.com/ https://b.example.com/", effects.AnyOutput},
		{"curl -o a a.example.com b.example.com", "a.example.com b.example.com", effects.Download},
		{"curl -K a", "…", effects.AnyOutput},
		{"wget -qO- example.com/a", "example.com/a", effects.Download},
		{"wget -i a", "…", effects.AnyOutput},
		{"http POST :3000/a b=c", "localhost:3000/a", effects.Download},
		{"https -d example.com/a", "example.com/a", effects.AnyOutput},
	} {
		use := describeLine(c.line)
		if got := showWords(use.URLs...); got != c.urls || use.Prints != c.prints {
			t.Errorf("%s: got %q and the output %d", c.line, got, use.Prints)
		}
	}
}

func TestFilesOfServices(t *testing.T) {
	for _, c := range []struct{ line, want string }{
		{"docker build -o out .", "list .; edit out; edit out/?"},
		{"docker buildx build -o type=tar,dest=a --secret id=b,src=c .", "list .; edit a; read c"},
		{"kubectl create secret generic a --from-file=key=b", "read b/**"},
		{"http example.com a@b c=@d e=f@g", "read b; read d"},
		{"wget example.com/a.sh", "edit ./a.sh"},
	} {
		if got := showEffects(describeLine(c.line)); got != c.want {
			t.Errorf("%s: got %q, want %q", c.line, got, c.want)
		}
	}
	if dir := describeLine("terraform -chdir=infra/prod apply").Dir; dir != "infra/prod" {
		t.Errorf("terraform works in %q", dir)
	}
}

func TestKubeContext(t *testing.T) {
	for _, c := range []struct {
		line string
		want effects.KubeContext
	}{
		{"kubectl get pods", effects.KubeContext{Uses: true}},
		{"kubectl --context a apply --context=b --kubeconfig c", effects.KubeContext{Uses: true, Name: "b", Config: "c"}},
		{"helm list --kube-context a", effects.KubeContext{Uses: true, Variable: "HELM_KUBECONTEXT", Name: "a"}},
		{"kubectl exec a -- b --context c", effects.KubeContext{Uses: true}},
		{"kubectl -s example.com get pods", effects.KubeContext{Uses: true, Name: effects.Hole}},
		{"kubectl get pods ……", effects.KubeContext{Uses: true, Name: effects.Hole}},
		{"kubectl config use a", effects.KubeContext{Uses: true, SwitchesTo: "a"}},
		{"kubectx -", effects.KubeContext{Uses: true, SwitchesTo: effects.Hole}},
		{"aws eks update-kubeconfig --name a", effects.KubeContext{SwitchesTo: effects.Hole}},
		{"docker --context a ps", effects.KubeContext{}},
	} {
		use := describeLine(c.line)
		if got := use.Kube; got != c.want {
			t.Errorf("%s: got %+v", c.line, got)
		}
	}
}

func TestReasonsSayWhatIsLost(t *testing.T) {
	for _, c := range []struct{ line, want string }{
		{"psql -c 'drop table orders'", "drops the table orders"},
		{"docker compose down -v", "deletes volumes and the data in them"},
		{"kubectl delete ns shop", "deletes a namespace and everything in it"},
	} {
		if _, words := describeLine(c.line).Risks.Tell(risk.All); words.Does != c.want {
			t.Errorf("%s: got %q", c.line, words.Does)
		}
	}
}
