package catalog

import (
	"permhook/internal/programs/trait"
	"permhook/internal/risk"
)

const (
	dropsDatabase  = "drops the database"
	resetsDatabase = "wipes and rebuilds the database"
	replacesData   = "drops what the database holds before it restores"

	postgresConnection = `-h,--host= -p,--port= -U,--username= -d,--dbname= -w,--no-password -W,--password
		-V,--version:alone `
	mysqlConnection = `-h,--host= -P,--port= -u,--user= -p,--password=?:credential -S,--socket=
			--protocol= -V,--version:alone
		--defaults-file=:read:load --defaults-extra-file=:read:load `
)

// databasePrograms are the clients of databases.
var databasePrograms = []program{
	{
		Names: "psql pgcli", Operands: "text...", Traits: trait.Interpreter, Hook: sqlClient,
		Options: postgresConnection + `-c,--command=:sql -f,--file=:read:sql -o,--output=:edit -L,--log-file=:edit
			-v,--set,--variable= -P,--pset= -F,--field-separator= -R,--record-separator= -T,--table-attr=
			-1,--single-transaction -A,--no-align -t,--tuples-only -q,--quiet -x,--expanded -X,--no-psqlrc -l,--list
			-a,--echo-all -e,--echo-queries -H,--html --csv -b,--echo-errors -E,--echo-hidden -n,--no-readline
			-s,--single-step -S,--single-line -z,--field-separator-zero -0,--record-separator-zero`,
		More: &more{Login: &postgresLogin},
	},
	{
		Names: "mysql mariadb mycli mysqlsh", Operands: "text...", Traits: trait.Interpreter, Hook: sqlClient,
		Options: mysqlConnection + `-e,--execute=:sql --init-command=:sql -D,--database= --tee=:edit -B,--batch -s,--silent
			-N,--skip-column-names -t,--table -E,--vertical -r,--raw -f,--force -v,--verbose --pager=?:shell:launched
			--delimiter= --default-character-set= --connect-timeout=`,
		More: &more{Login: &mysqlLogin},
	},
	{
		Names: "sqlite3 sqlite duckdb litecli",
		Options: `-cmd=:sql -c=:sql -s=:sql -e=:sql -init=:read:sql -f=:read:sql -separator= -newline= -nullvalue= -vfs=
			-readonly -safe -header -noheader -column -csv -json -line -list -table -box -markdown -batch -bail -echo
			-mmap= -interactive -html -stats -version:alone`,
		Operands: "may sql...", Traits: trait.Interpreter | trait.OneDash, Hook: sqlite,
	},
	{
		Names: "clickhouse clickhouse-client", Operands: "text...", Traits: trait.Interpreter, Hook: sqlInOperands,
		Options: "-q,--query=:sql --queries-file=:read:sql -h,--host= --port= -u,--user= -d,--database= -f,--format=",
	},
	{
		Names: "sqlcmd", Operands: "text...", Traits: trait.Interpreter, Hook: sqlInOperands,
		Options: `-Q,--query=:sql -q,--initial-query=:sql -i,--input-file=:read:sql -o=:edit -S= -U= -d= -v= -h= -s=
			-P=:credential -z=:credential -Z=:credential`,
		Usages: []usage{{"delete|uninstall|drop|remove", risk.DataDestroy, "deletes a server's container and its databases"}},
	},
	{
		Names: "cqlsh cockroach trino presto", Operands: "text...", Traits: trait.Interpreter, Hook: sqlClient,
		Options: `-e,--execute=:sql -f,--file=:read:sql -k,--keyspace= -u,--username=
			-p,--password=:credential -d,--database=`,
	},
	{
		Names: "snowsql snow", Operands: "may...", Traits: trait.Interpreter, Hook: sqlClient,
		Options: "-q,--query=:sql -f,--filename=:read:sql -c,--connection=",
		Usages:  []usage{{"* drop", risk.DataDestroy, "drops an object in the warehouse"}},
	},
	{
		Names: "usql", Operands: "text...", Traits: trait.Interpreter, Hook: sqlClient,
		Options: "-c,--command=:sql -f,--file=:read:sql -o,--out=:edit",
	},
	{Names: "sqlplus", Operands: "may...", Traits: trait.Interpreter | trait.OneDash, Hook: sqlClient},
	{
		Names: "mongosh mongo", Operands: "text...", Traits: trait.Interpreter | trait.WholeNames, Hook: mongoClient,
		Options: `--eval=:mongo -f,--file=:read:mongo --host= --port= -u,--username= -p,--password=:credential --quiet
			--authenticationDatabase= --version:alone`,
	},
	{
		Names: "redis-cli valkey-cli keydb-cli", Operands: "text...", Hook: redisClient,
		Traits: trait.Interpreter | trait.InOrder | trait.WholeNames,
		Options: `-h= -p= -s= -a,--pass=:credential --user= -u= -n= -r= -i= -t= -d= -c -x -2 -3 --tls
			--insecure --sni= --cacert=:list
			--cert=:list --key=:list --raw --no-raw --csv --json --scan --pattern= --pipe --no-auth-warning --cluster=
			-D= --cacertdir=:list --pipe-timeout= --quoted-pattern= --rdb=:out --eval=:read -v,--version:alone`,
	},
	{
		Names: "dropdb", Options: postgresConnection + "-f,--force --if-exists --maintenance-db=", Operands: "text",
		Usages: []usage{{"", risk.DataDestroy, dropsDatabase}},
	},
	{Names: "pg_dropcluster", Operands: "text...", Risks: risk.DataDestroy},
	{
		Names: "mysqladmin mariadb-admin", Options: mysqlConnection + "-f,--force", Operands: "text...",
		Hook: mysqladmin, HookRisks: risk.DataDestroy,
	},
	{
		Names: "pg_restore", Operands: "read",
		Options: postgresConnection + `-c,--clean -C,--create -f,--file=:out -l,--list -F,--format= -j,--jobs= -n,--schema=
			-t,--table= -O,--no-owner -v,--verbose --if-exists -L,--use-list=:read -N,--exclude-schema= -I,--index=
			-P,--function= -S,--superuser= -T,--trigger= --role= --section=`,
		Usages: []usage{{"--clean !--file|--list", risk.DataDestroy, replacesData}},
		More:   &more{Login: &postgresLogin},
	},
	{
		Names: "mongorestore mongoimport", Options: "--drop --dryRun:rehearses -p,--password=:credential",
		Operands: "may...", Traits: trait.WholeNames,
		Usages: []usage{{"--drop", risk.DataDestroy, replacesData}},
	},
	{
		Names: "bq", Options: "--dry_run:rehearses --replace", Operands: "may...", Traits: trait.WholeNames | trait.NamesTask,
		Usages: bigQueryUsages, Hook: bigQuery,
		More: &more{
			Selectors: gcloudSelectors,
			Login:     &gcloudLogin,
		},
	},
	{
		Names: "turso pscale neonctl neon influx", Operands: "may...", Traits: trait.WholeNames | trait.NamesTask,
		Usages: hostedDatabaseUsages, Hook: hostedDatabase,
	},
	{
		Names: "restic", Options: "-r,--repo= -n,--dry-run:rehearses -h,--help", Operands: "may...",
		Traits: trait.WholeNames | trait.NamesTask,
		Usages: []usage{{"forget", risk.DataDestroy, "removes snapshots from a backup"}},
	},
	{
		Names: "etcdctl", Operands: "may...", Traits: trait.WholeNames | trait.NamesTask,
		Usages: []usage{{"del --prefix|--from-key", risk.DataDestroy, "deletes a whole range of keys"}},
	},
	{
		Names: "kafka-topics kafka-topics.sh", Operands: "may...", Traits: trait.WholeNames,
		Usages: []usage{{"--delete", risk.DataDestroy, "deletes a topic's messages"}},
	},
}

var bigQueryUsages = []usage{
	{"rm|truncate", risk.DataDestroy, "deletes a BigQuery dataset or table"},
	{"load|query --replace", risk.DataDestroy, "overwrites a BigQuery table"},
}

func bigQuery(c *command) {
	if c.Fits("query") {
		sqlInOperands(c)
	}
}

var hostedDatabaseUsages = []usage{
	{"auth token", risk.SecretPrint, ""},
	{"db tokens create", risk.SecretPrint, ""},
	{"connection-string|cs", risk.SecretPrint, ""},
	{"deploy-request deploy", risk.DataMigrate, ""},
	{"... " + deletingVerbs, risk.DataDestroy, "deletes a hosted database, or a part of one"},
	{"branch|branches reset", risk.DataDestroy, "discards the data of a database's branch"},
}

func hostedDatabase(c *command) {
	if c.Fits("... shell") {
		sqlInOperands(c)
	}
}
