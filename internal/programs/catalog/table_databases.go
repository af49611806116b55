package catalog

import "permhook/internal/risk"

const (
	dropsDatabase  = "drops the database"
	resetsDatabase = "wipes the database and builds it anew"
	replacesData   = "drops what the database holds before it restores"

	postgresLogin = "-h,--host= -p,--port= -U,--username= -d,--dbname= -w,--no-password -W,--password -V,--version:alone "
	mysqlLogin    = `-h,--host= -P,--port= -u,--user= -p,--password=? -S,--socket= --protocol= -V,--version:alone
		--defaults-file=:read:load --defaults-extra-file=:read:load `
)

// databasePrograms are the clients of databases.
var databasePrograms = []program{
	{
		names: "psql pgcli", operands: "text...", traits: interpreter, hook: sqlClient,
		options: postgresLogin + `-c,--command=:sql -f,--file=:read:sql -o,--output=:edit -L,--log-file=:edit
			-v,--set,--variable= -P,--pset= -F,--field-separator= -R,--record-separator= -T,--table-attr=
			-1,--single-transaction -A,--no-align -t,--tuples-only -q,--quiet -x,--expanded -X,--no-psqlrc -l,--list
			-a,--echo-all -e,--echo-queries -H,--html --csv -b,--echo-errors -E,--echo-hidden -n,--no-readline
			-s,--single-step -S,--single-line -z,--field-separator-zero -0,--record-separator-zero`,
	},
	{
		names: "mysql mariadb mycli mysqlsh", operands: "text...", traits: interpreter, hook: sqlClient,
		options: mysqlLogin + `-e,--execute=:sql --init-command=:sql -D,--database= --tee=:edit -B,--batch -s,--silent
			-N,--skip-column-names -t,--table -E,--vertical -r,--raw -f,--force -v,--verbose --pager=?:shell:launched
			--delimiter= --default-character-set= --connect-timeout=`,
	},
	{
		names: "sqlite3 sqlite duckdb litecli", operands: "may sql...", traits: interpreter | oneDash, hook: sqlite,
		options: `-cmd=:sql -c=:sql -s=:sql -e=:sql -init=:read:sql -f=:read:sql -separator= -newline= -nullvalue= -vfs=
			-readonly -safe -header -noheader -column -csv -json -line -list -table -box -markdown -batch -bail -echo
			-mmap= -interactive -html -stats -version:alone`,
	},
	{
		names: "clickhouse clickhouse-client", operands: "text...", traits: interpreter, hook: sqlInOperands,
		options: "-q,--query=:sql --queries-file=:read:sql -h,--host= --port= -u,--user= -d,--database= -f,--format=",
	},
	{
		names: "sqlcmd", operands: "text...", traits: interpreter, hook: sqlInOperands,
		options: "-Q,--query=:sql -q,--initial-query=:sql -i,--input-file=:read:sql -o=:edit -S= -U= -P= -d= -v= -h= -s=",
	},
	{
		names: "cqlsh cockroach trino presto", operands: "text...", traits: interpreter, hook: sqlClient,
		options: "-e,--execute=:sql -f,--file=:read:sql -k,--keyspace= -u,--username= -p,--password= -d,--database=",
	},
	{
		names: "snowsql snow", operands: "may...", traits: interpreter, hook: sqlClient,
		options: "-q,--query=:sql -f,--filename=:read:sql -c,--connection=",
	},
	{
		names: "usql", operands: "text...", traits: interpreter, hook: sqlClient,
		options: "-c,--command=:sql -f,--file=:read:sql -o,--out=:edit",
	},
	{names: "sqlplus", operands: "may...", traits: interpreter | oneDash, hook: sqlClient},
	{
		names: "mongosh mongo", operands: "text...", traits: interpreter | wholeNames, hook: mongoClient,
		options: `--eval=:mongo -f,--file=:read:mongo --host= --port= -u,--username= -p,--password= --quiet
			--authenticationDatabase= --version:alone`,
	},
	{
		names: redisClients, operands: "text...", hook: redisClient,
		traits: interpreter | inOrder | wholeNames,
		options: `-h= -p= -s= -a,--pass= --user= -u= -n= -r= -i= -t= -d= -c -x -2 -3 --tls --insecure --sni= --cacert=:list
			--cert=:list --key=:list --raw --no-raw --csv --json --scan --pattern= --pipe --no-auth-warning --cluster=
			-D= --cacertdir=:list --pipe-timeout= --quoted-pattern= --rdb=:out --eval=:read -v,--version:alone`,
	},
	{
		names: "dropdb", options: postgresLogin + "-f,--force --if-exists --maintenance-db=", operands: "text",
		hook: func(c *command) { c.applyUsage(usage{risks: risk.DataDestroy, does: dropsDatabase}) },
	},
	{names: "pg_dropcluster", operands: "text...", risks: risk.DataDestroy},
	{names: "mysqladmin mariadb-admin", options: mysqlLogin + "-f,--force", operands: "text...", hook: mysqladmin},
	{
		names: "pg_restore", operands: "read",
		options: postgresLogin + `-c,--clean -C,--create -f,--file=:out -l,--list -F,--format= -j,--jobs= -n,--schema=
			-t,--table= -O,--no-owner -v,--verbose --if-exists -L,--use-list=:read -N,--exclude-schema= -I,--index=
			-P,--function= -S,--superuser= -T,--trigger= --role= --section=`,
		hook: func(c *command) { c.applyUsages([]usage{{"--clean !--file|--list", risk.DataDestroy, replacesData}}) },
	},
	{
		names: "mongorestore mongoimport", options: "--drop --dryRun:rehearses", operands: "may...", traits: wholeNames,
		hook: func(c *command) { c.applyUsages([]usage{{"--drop", risk.DataDestroy, replacesData}}) },
	},
	{
		names: "bq", options: "--dry_run:rehearses --replace", operands: "may...", traits: wholeNames | namesTask,
		hook: bigQuery,
	},
	{names: "turso pscale neonctl neon influx", operands: "may...", traits: wholeNames | namesTask, hook: hostedDatabase},
	{
		names: "etcdctl", operands: "may...", traits: wholeNames | namesTask,
		hook: func(c *command) {
			c.applyUsages([]usage{{"del --prefix|--from-key", risk.DataDestroy, "deletes a whole range of keys"}})
		},
	},
	{
		names: "kafka-topics kafka-topics.sh", operands: "may...", traits: wholeNames,
		hook: func(c *command) { c.applyUsages([]usage{{"--delete", risk.DataDestroy, "deletes a topic's messages"}}) },
	},
}

func bigQuery(c *command) {
	c.applyUsages([]usage{
		{"rm|truncate", risk.DataDestroy, "deletes a BigQuery dataset or table"},
		{"load|query --replace", risk.DataDestroy, "overwrites a BigQuery table"},
	})
	if fits(&c.Use, "query") {
		sqlInOperands(c)
	}
}

func hostedDatabase(c *command) {
	c.applyUsages([]usage{
		{"auth token", risk.SecretPrint, ""},
		{"db tokens create", risk.SecretPrint, ""},
		{"connection-string|cs", risk.SecretPrint, ""},
		{"deploy-request deploy", risk.DataMigrate, ""},
		{"... " + deletingVerbs, risk.DataDestroy, "deletes a hosted database, or a part of one"},
		{"branch|branches reset", risk.DataDestroy, "discards the data of a database's branch"},
	})
	if fits(&c.Use, "... shell") {
		sqlInOperands(c)
	}
}
