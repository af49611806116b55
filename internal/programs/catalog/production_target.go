package catalog

import (
	"slices"
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/effects"
	"permhook/internal/names"
	"permhook/internal/programs"
	"permhook/internal/programs/trait"
	"permhook/internal/wordlist"
)

const (
	// aimingOptions name a remote target in most programs that have them. [programs.More.Targets] adds others.
	aimingOptions = `--context --kube-context --target --host --hostname --hosts --server --cluster --dsn --uri
		--database-url --db-url --connection-string`
	// clientOptions do so in the clients of databases.
	clientOptions = "-h -u -S --url --connection"
	// databaseSchemes start the address of a database.
	databaseSchemes = `postgres mysql mariadb mongodb redis sqlserver mssql clickhouse cockroachdb libsql jdbc: amqp`
	// databaseWords mark a variable as a database's, and addressWords as an address.
	databaseWords = "db database pg postgres postgresql mysql mongo mongodb redis dsn dbstring"
	addressWords  = "url uri host dsn dbstring addr address server conn connection string"

	clientVariables = "PGHOST PGSERVICE MYSQL_HOST"
	dockerVariables = "DOCKER_HOST DOCKER_CONTEXT CONTAINER_HOST CONTAINER_CONNECTION"
)

// Targets returns the names of the remote things that a command is aimed at: hosts, contexts, the addresses of
// databases, and the variables that stand for those. A name holds no password.
func Targets(c *effects.Command) []string {
	if len(c.Words) == 0 || c.Use.Program == "" {
		return nil
	}
	entry := EntryOf(&c.Use)
	var targets []string
	for _, text := range slices.Concat(targetArguments(c, entry), targetVariables(c, entry), addressVariables(c, entry)) {
		if text != "" && !names.IsLoopback(text) && !wordlist.HasPrefix(text, "/ . ~ sqlite file: unix:") {
			targets = append(targets, targetNames(text)...)
		}
	}
	return targets
}

// CurrentContextOf returns the selector of the Docker context for a command that works in the current one, or nil.
// If the command makes another context current, it returns that name too.
func CurrentContextOf(c *effects.Command) (selector *programs.Selector, picked string) {
	use := &c.Use
	isDocker := wordlist.Among(use.Program, "docker docker-compose")
	if !isDocker || len(use.Operands) == 0 || use.HasOption("--context --host") {
		return nil, ""
	}
	for name := range strings.FieldsSeq(dockerVariables) {
		if c.Getenv != nil && c.Getenv(name) != "" {
			return nil, ""
		}
	}
	if !wordlist.Among(use.Operands[0].Text, "context login logout") {
		return &dockerContext, ""
	}
	if len(use.Operands) == 3 && use.Operands[1].Text == "use" {
		return &dockerContext, use.Operands[2].Text
	}
	return nil, ""
}

// targetNames returns the host of an address and the name of its database, or else the text itself.
func targetNames(text string) []string {
	_, rest, isAddress := strings.Cut(text, "://")
	if !isAddress {
		return []string{text[strings.LastIndexByte(text, '@')+1:]}
	}
	_, database, _ := strings.Cut(rest[strings.LastIndexByte(rest, '@')+1:], "/")
	database, _, _ = strings.Cut(database, "?")
	return []string{names.Host(text), database}
}

// targetArguments returns the arguments that name a target.
func targetArguments(c *effects.Command, entry *program) []string {
	use, options := &c.Use, aimingOptions+" "+entry.Extra().Targets
	switch {
	case isClient(use):
		options += " " + clientOptions
	case entry.Extra().Cluster != nil:
		options += " --namespace"
	case slices.Contains(entry.Extra().Selectors, &dockerContext):
		options = "--context --host" // its --target is a stage of a build
	}
	var texts []string
	if !use.Presets.Has(effects.Dev) {
		texts = optionValues(use.Options, c.Words, options)
	}
	if isClient(use) && slices.ContainsFunc(optionValues(use.Options, c.Words, "-h --host"), isAnotherMachine) {
		texts = append(texts, optionValues(use.Options, c.Words, "--dbname --database")...)
		if takesDatabaseName(entry) && len(use.Operands) > 0 {
			texts = append(texts, use.Operands[0].Text)
		}
	}
	for _, word := range c.Words[1:] {
		texts = append(texts, databaseAddress(word.Text, isClient(use)))
	}
	return append(texts, remoteHost(use, entry), targetOperand(use))
}

// targetOperand returns the operand that names a group of machines or a hosted database, or "".
func targetOperand(use *effects.Use) string {
	switch operands := use.Operands; {
	case use.Program == "ansible" && startsRemotely(use) && len(operands) > 0:
		return operands[0].Text
	case use.Program == "wrangler" && isClient(use) && use.HasOption("--remote") && len(operands) > 2:
		return operands[2].Text // d1 execute NAME
	}
	return ""
}

// takesDatabaseName reports whether a program is a client of PostgreSQL or MySQL.
func takesDatabaseName(entry *program) bool {
	return entry.Extra().Login == &postgresLogin || entry.Extra().Login == &mysqlLogin
}

func isAnotherMachine(host string) bool {
	return !names.IsLoopback(host) && !strings.HasPrefix(host, "/")
}

// optionValues returns the values of some options. One that the table lacks is taken to have the next word as its own.
func optionValues(given []effects.Option, words []effects.Word, options string) []string {
	var values []string
	for _, option := range given {
		if !wordlist.AnyAmong(option.Names, options) {
			continue
		}
		at := slices.IndexFunc(words, func(word effects.Word) bool { return word.Text == option.Names[0] })
		if option.Valued {
			values = append(values, option.Value)
		} else if !option.Known && at > 0 && at+1 < len(words) {
			values = append(values, words[at+1].Text)
		}
	}
	return values
}

// databaseAddress returns the address of a database that is an argument or follows its "=". A client may also be
// given one as "host=NAME dbname=NAME".
func databaseAddress(text string, forClient bool) string {
	if _, value, found := strings.Cut(text, "="); found && wordlist.HasPrefix(value, databaseSchemes) {
		text = value
	}
	if strings.Contains(text, "://") && wordlist.HasPrefix(text, databaseSchemes) {
		return text
	}
	if forClient && wordlist.HasPrefix(text, "host= service= dbname= user= port=") {
		for field := range strings.FieldsSeq(text) {
			if key, value, _ := strings.Cut(field, "="); wordlist.Among(key, "host service") {
				return value
			}
		}
	}
	return ""
}

// remoteHost returns the machine that a command logs in to or copies to, or "".
func remoteHost(use *effects.Use, entry *program) string {
	operands := use.Operands
	if entry.Traits&trait.NamesHost != 0 && len(operands) > 0 {
		return names.Host(operands[0].Text)
	}
	if entry.Traits&trait.CopiesToHost != 0 && len(operands) > 1 && isRemote(operands[len(operands)-1].Word) {
		return names.Host(operands[len(operands)-1].Text)
	}
	at := slices.IndexFunc(operands, func(o effects.Operand) bool { return o.Text == "ssh" })
	if startsRemotely(use) && at >= 0 && at+1 < len(operands) { // as in gcloud compute ssh NAME
		return names.Host(operands[at+1].Text)
	}
	return ""
}

// targetVariables returns the values of the variables that aim a command, and the variables that they were set from.
func targetVariables(c *effects.Command, entry *program) []string {
	use := &c.Use
	var texts []string
	if mayOpenDatabase(use, entry) {
		for _, a := range c.Env {
			if isDatabaseVariable(a.Name) && wordlist.AnyAmong(names.Words(a.Name), addressWords) {
				texts = append(texts, a.Value, variableIn(a.Written))
			}
		}
	}
	for name := range strings.FieldsSeq(aimingVariables(use, entry)) {
		if at := effects.IndexOfAssignment(c.Env, name); at >= 0 {
			texts = append(texts, variableIn(c.Env[at].Written))
		}
		if c.Getenv != nil {
			texts = append(texts, c.Getenv(name))
		}
	}
	return texts
}

// addressVariables returns the names of the variables that a command's words use for an address.
func addressVariables(c *effects.Command, entry *program) []string {
	use := &c.Use
	var texts []string
	for i, written := range c.Written {
		name := variableIn(written)
		isHost := entry.Traits&trait.NamesHost != 0 && i < len(c.Words) && isFirstOperand(use, c.Words[i])
		if isHost || isClient(use) && wordlist.AnyAmong(names.Words(name), addressWords) ||
			mayOpenDatabase(use, entry) && isDatabaseVariable(name) {
			texts = append(texts, name)
		}
	}
	return texts
}

func isFirstOperand(use *effects.Use, word effects.Word) bool {
	return len(use.Operands) > 0 && use.Operands[0].Text == word.Text
}

// aimingVariables returns the variables that pick a program's target, wherever they were set.
func aimingVariables(use *effects.Use, entry *program) string {
	switch {
	case slices.Contains(entry.Extra().Selectors, &dockerContext):
		return dockerVariables
	case takesDatabaseName(entry):
		return clientVariables
	case entry.Traits&trait.Migrates != 0 && use.Presets == 0:
		return "DATABASE_URL"
	}
	return entry.Extra().TargetVariables
}

// variableIn returns the name of the first variable in a word as it is written, unless the word is longer text.
func variableIn(written string) string {
	_, rest, _ := strings.Cut(written, "$")
	if strings.ContainsAny(written, " \n") {
		return ""
	}
	return ascii.LeadingIdentifier(strings.TrimPrefix(rest, "{"))
}

func isDatabaseVariable(name string) bool {
	words := names.Words(name)
	return wordlist.AnyAmong(words, databaseWords) && !wordlist.AnyAmong(words, "password pass user file path dump")
}

// mayOpenDatabase reports whether a command is a client, or runs code that may be one.
func mayOpenDatabase(use *effects.Use, entry *program) bool {
	const runsCode = trait.Migrates | trait.RunsTasks | trait.NamesTask
	return !use.Known || use.Interpreter || entry.Traits&runsCode != 0 || len(use.Code)+len(use.Scripts) > 0 ||
		use.Presets.Has(effects.Dev) || takesDatabaseName(entry)
}

func isClient(use *effects.Use) bool {
	return slices.ContainsFunc(use.Code, func(code effects.Code) bool { return code.Language.IsQuery() })
}

func startsRemotely(use *effects.Use) bool {
	return slices.ContainsFunc(use.Runs, func(run effects.Run) bool { return run.Scope == effects.Remote })
}
