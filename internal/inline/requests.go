package inline

import (
	"slices"
	"strings"

	"permhook/internal/names"
	"permhook/internal/query"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

// A connection or a client is rarely a value that the reader knows. So what is sent to a database or to a host is
// recognised by the name of the method, and by its arguments.

const (
	sqlMethods = "execute executemany executescript exec_driver_sql execute_batch execute_sql exec exec_params " +
		"async_exec query raw run prepare do sql unsafe none $executeRaw $executeRawUnsafe $queryRaw $queryRawUnsafe " +
		"multi_query statement unprepared " + sqlFunctions
	// sqlFunctions take the connection first, and the statement last.
	sqlFunctions   = "mysqli_query mysqli_multi_query pg_query"
	requestMethods = "delete del post put patch request Request fetch urlopen axios got ky new Delete DELETE"
	// destroyingMethods drop a whole store in the usual clients of databases and clouds.
	destroyingMethods = `drop_all drop_database dropDatabase drop_collection dropCollection flushall flushAll flushdb
		flushDb delete_bucket deleteBucket delete_table deleteTable delete_dataset delete_db_instance delete_db_cluster
		delete_stack terminate_instances`
	// httpClients holds the modules whose delete is a request, whatever its argument.
	httpClients = "requests httpx axios got ky superagent HTTParty Faraday RestClient HTTP Net"
)

// sends notes what a call that is not in the table sends. method is the last name in front of its arguments.
func (r *reader) sends(function value, method string, items []item) {
	if function.kind == namedValue && r.actionOf(function.text) != noAction {
		return
	}
	fullName := ""
	if function.kind == namedValue {
		fullName = function.text
	}
	if wordlist.Among(method, sqlFunctions) {
		items = items[max(0, len(items)-1):]
	}
	var found risk.Found
	if wordlist.Among(method, sqlMethods) && !r.usesOnlyMemory() {
		found = query.SQL(statementIn(items))
	}
	if does := r.requestLoss(fullName, method, leavesOf(items)); does != "" {
		found.AddWorded(risk.GuessDestroy, risk.Words{Does: does})
	}
	if wordlist.Among(method, destroyingMethods) && !r.usesOnlyMemory() {
		found.AddWorded(risk.GuessDestroy, risk.Words{Does: "calls a method whose name says that it destroys"})
	}
	if method == "deleteMany" && hasNoFilter(items) {
		found.AddWorded(risk.DataDestroy, risk.Words{Does: "deletes every record of a table or a collection"})
	}
	if found.Set != 0 {
		r.add(Effect{Call: method + "(…)", Risks: found})
	}
}

// hasNoFilter reports whether a call has no argument, or only an empty object.
func hasNoFilter(items []item) bool {
	return len(items) == 0 || items[0].kind == listValue && len(items[0].items) == 0
}

// usesOnlyMemory reports whether the one database that the code opens is in memory.
func (r *reader) usesOnlyMemory() bool {
	opened := 0
	for opener := range strings.FieldsSeq("connect( create_engine( Database( DatabaseSync( Database.new PDO(") {
		opened += strings.Count(r.Text, opener)
	}
	attaches := strings.Contains(strings.ToLower(r.Text), "attach")
	inMemory := strings.Count(r.Text, ":memory:") + strings.Count(r.Text, "duckdb.connect()")
	return opened > 0 && inMemory >= opened && !attaches
}

// statementIn returns the first argument if that is text, or else the member of it that holds a statement.
func statementIn(items []item) string {
	if len(items) == 0 {
		return ""
	}
	for _, member := range items[0].items {
		if member.key == "text" || member.key == "sql" {
			return member.partialText()
		}
	}
	return items[0].partialText()
}

// leavesOf returns the arguments with the members of their lists and objects, up to a limit.
func leavesOf(items []item) []item {
	leaves := slices.Clone(items)
	for i := 0; i < len(leaves) && len(leaves) < maxEffects; i++ {
		leaves = append(leaves, leaves[i].items...)
	}
	return leaves
}

// requestLoss says what a call destroys, if it is an HTTP DELETE or a destroying GraphQL mutation for another machine.
func (r *reader) requestLoss(fullName, method string, args []item) string {
	if !wordlist.Among(method, requestMethods) {
		return ""
	}
	module, _, _ := strings.Cut(fullName, ".")
	address := addressIn(args)
	isRequest := address != "" || wordlist.Among(module, httpClients) || wordlist.Among(method, "fetch request Request")
	if !isRequest || names.IsLoopback(address) || address == "" && r.namesLoopback() {
		return ""
	}
	deletes := wordlist.Among(strings.ToLower(method), "delete del") || strings.HasSuffix(fullName, ".Delete.new")
	for i, arg := range args {
		if names.DestroyingMutation(arg.partialText()) != "" {
			return "sends a GraphQL mutation that destroys something, to judge by its name"
		}
		isMethod := arg.key == "method" || i == 0 && arg.key == ""
		deletes = deletes || isMethod && strings.EqualFold(arg.text, "DELETE") || arg.key == "DELETE"
	}
	if deletes {
		return "sends an HTTP DELETE"
	}
	return ""
}

// addressIn returns the first argument that starts as a URL does, or "".
func addressIn(args []item) string {
	for _, arg := range args {
		if text := arg.partialText(); strings.HasPrefix(text, "http://") || strings.HasPrefix(text, "https://") {
			return text
		}
	}
	return ""
}

// namesLoopback reports whether the code names this machine, which is then taken for a host that is not known.
func (r *reader) namesLoopback() bool {
	return slices.ContainsFunc(r.tokens, func(t token) bool { return t.kind == stringToken && names.IsLoopback(t.text) })
}

// takesBareStatement reports whether a method that runs SQL is followed by a string with no parentheses, as in Ruby's
// db.execute "…" and JavaScript's sql`…`.
func (r *reader) takesBareStatement() bool {
	return r.peek(0).kind == stringToken && r.peek(-1).isName(sqlMethods)
}
