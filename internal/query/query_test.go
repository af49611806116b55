package query

import (
	"strings"
	"testing"
	"unicode"

	"permhook/internal/risk"
)

// A row gives a text and the words for what it destroys, if anything.
type row struct{ text, does string }

var sqlRows = []row{
	{"DROP TABLE orders", "drops the table orders"},
	{"\uFEFFdrop\r\n table if exists public.\"orders\" cascade;", "drops the table orders"},
	{"select 1; drop/**/database `shop`", "drops the database shop"},
	{"drop schema \x00", "drops a schema"},
	{"drop table \"a\x1b[2J\"", "drops a table"},
	{"drop owned by app", "drops everything that a role owns"},
	{"drop type mood cascade", "drops the type and everything that depends on it"},
	{"begin;\ntruncate only orders;", "empties the table orders"},
	{"\\c shop\nTRUNCATE TABLE orders", "empties the table orders"},
	{".headers on\ndelete from orders", "deletes every row of orders"},
	{"DELETE orders", "deletes every row of orders"},
	{"delete from orders where 1 = 1", "deletes every row of orders"},
	{"delete from orders -- where id = 1", "deletes every row of orders"},
	{"delete from \x00", "deletes every row of a table"},
	{"with gone as (delete from a returning *) select * from gone where id = 1", "deletes every row of a"},
	{"delete from a\nselect * from b where c = 1", "deletes every row of a"},
	{"update a set b = (select c from d where e = 1)", "updates every row of a"},
	{"update a set b = 'where', c = \x00", "updates every row of a"},
	{"alter table a drop column if exists b", "drops the column b"},
	{"alter table a add c int, drop b", "drops the column b"},
	{"USE shop\nGO\nIF OBJECT_ID('a') IS NOT NULL DROP TABLE [a]", "drops the table a"},
	{"explain analyze delete from a", "deletes every row of a"},
	{"do $x$ begin truncate a; end $x$", "empties the table a"},
	{"/*!40000 DROP DATABASE shop */", "drops the database shop"},
	{`select 'a\'; drop table b`, "drops the table b"},
	{`select 'it\'s'; drop table b`, "drops the table b"},
	{"select 1; # it's late\ndrop table b", "drops the table b"},
	{"select array['a]']; drop table b", "drops the table b"},
	{"do $$ begin execute format('truncate %I', t); end $$", "empties a table"},
	{"do $$ begin q := 'drop table ' || t; execute q; end $$", "drops a table"},
	{"do 'begin raise notice ''x''; drop table a; end'", "drops the table a"},
	{"exec sp_executesql N'delete from a'", "deletes every row of a"},
	{"prepare s from 'drop table a'", "drops the table a"},
	{"select 'drop table ' || name from t\n\\gexec", "drops a table"},
	{"explain (format json, costs, analyze) delete from a", "deletes every row of a"},
	{"delete from a where ((1=1) and true)", "deletes every row of a"},
	{"delete from a where id = 1 or 'x' = 'x'", "deletes every row of a"},
	{"drop tables a, b", "drops tables"},
	{"create or replace database app", "replaces the database app"},
	{"copy t from stdin;\r\nO'Brien\r\n\\.\r\ndrop table a;", "drops the table a"},
	{"\\copy t from stdin\nO'Brien\n\\.\ndrop table a;", "drops the table a"},

	{"copy t from stdin;\ndrop table a\n\\.\n", ""},
	{"do $$ begin execute 'delete from ' || t || ' where id = 1'; end $$", ""},
	{"do $$ begin raise notice 'drop table a'; end $$", ""},
	{"execute add_note('drop table a')", ""},
	{"delete from a where (1=1) and id in (1)", ""},
	{"delete from a where (a) = (b)", ""},
	{"", ""},
	{"select * from log where kind = 'it''s; drop table a'", ""},
	{`select "drop table", [truncate a], t.delete from t`, ""},
	{"-- drop table a\n/* truncate a; */ # x\n# drop table a\nselect 1", ""},
	{"select $$; drop table a$$, $q$ truncate a $q$", ""},
	{"\\echo drop table a", ""},
	{"delete from a where id in (1, 2)", ""},
	{"delete from a where (b or c)", ""},
	{"delete from a \x00", ""},
	{"update a set b = (select c from d for update) where 1 = 1 and e", ""},
	{"insert into a values (1) on conflict (id) do update set b = 1", ""},
	{"insert into a values (1) on duplicate key update b = 1", ""},
	{"merge into a using b on c when matched then update set d = 1 when not matched then delete", ""},
	{"create table a (b int references c on delete cascade on update set null)", ""},
	{"create trigger t after delete on a begin update b set n = n - 1; end", ""},
	{"grant delete, truncate on a to b", ""},
	{"explain delete from a", ""},
	{"select truncate(1.5, 0); pragma journal_mode = truncate; pragma journal_mode = delete", ""},
	{"drop index i; drop view v; drop function f; drop temporary table t", ""},
	{"alter table a drop constraint c, alter b drop not null", ""},
	{"update statistics a", ""},
}

var redisRows = []row{
	{"FLUSHALL async", "deletes every key of every database"},
	{"select 1\r\n\r\nflushdb\r\n", "deletes every key of the database"},
	{`eval "redis.call('FLUSHDB')" 0`, "deletes every key of the database"},
	{"get flushall", ""},
}

var mongoRows = []row{
	{"db.getSiblingDB('a').dropDatabase ()", "drops the database"},
	{"db.runCommand({ dropDatabase: 1 })", "drops the database"},
	{`db["a"].drop()`, "drops a collection"},
	{"db.a.deleteMany( { } )", "deletes every document of a collection"},
	{"db.a.updateMany({}, {$set: {b: 1}})", "updates every document of a collection"},
	{"db.a.deleteMany({b: 1}); db.a.dropIndex('b')", ""},
	{"print('db.a.drop()') // db.dropDatabase()", ""},
}

func check(t *testing.T, read func(string) risk.Found, rows []row) {
	t.Helper()
	for _, r := range rows {
		found := read(r.text)
		_, words := found.Tell(risk.All)
		if words.Does != r.does || found.Has(risk.DataDestroy) != (r.does != "") {
			t.Errorf("%q: got %q, want %q", r.text, words.Does, r.does)
		}
	}
}

func TestSQL(t *testing.T)   { check(t, SQL, sqlRows) }
func TestRedis(t *testing.T) { check(t, Redis, redisRows) }
func TestMongo(t *testing.T) { check(t, Mongo, mongoRows) }

func FuzzReaders(f *testing.F) {
	for _, rows := range [][]row{sqlRows, redisRows, mongoRows} {
		for _, r := range rows {
			f.Add(r.text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, found := range []risk.Found{SQL(text), Redis(text), Mongo(text)} {
			if _, words := found.Tell(risk.All); strings.ContainsFunc(words.Does, unicode.IsControl) {
				t.Errorf("the words %q are not fit for a terminal", words.Does)
			}
		}
		if !SQL("drop table a;" + text).Has(risk.DataDestroy) {
			t.Error("later text hides a DROP")
		}
		quoted := "'" + strings.NewReplacer("'", "''", `\`, `\\`).Replace(text) + "'"
		if SQL("select "+quoted).Set != 0 {
			t.Error("a string has a risk")
		}
	})
}

func BenchmarkSQL(b *testing.B) {
	text := strings.Repeat("update orders set note = 'a' where id = 1;\n", 1000)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		SQL(text)
	}
}
