package query

import (
	"slices"
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/effects"
	"permhook/internal/wordlist"
)

// OnlyReads reports whether a text is made of statements that look at data and change none. It does not know what a
// database's own functions do, so it is a reason not to ask, and never one to allow.
func OnlyReads(language effects.Language, text string) bool {
	text = strings.TrimPrefix(text, "\uFEFF")
	switch language {
	case effects.SQL:
		sql, ok := withoutClientCommands(text)
		return ok && sqlOnlyReads(scanner{rest: sql})
	case effects.Redis:
		return redisOnlyReads(text)
	case effects.Mongo:
		return mongoOnlyReads(text)
	default:
		return false
	}
}

// withoutClientCommands drops the lines such as \dt, and reports whether all of them only show something.
func withoutClientCommands(text string) (sql string, ok bool) {
	const showing = `\d* \l* \x \z \sf* \sv* \timing \pset \conninfo \echo \q \c \connect \set \t \a`
	var rest strings.Builder
	for line := range strings.Lines(strings.ToLower(text)) {
		words := strings.Fields(line)
		switch {
		case len(words) == 0 || words[0][0] != '\\':
			rest.WriteString(line)
		case words[0] == `\copy` && slices.Contains(words, "to"):
		case !wordlist.Matches("/"+words[0][1:], strings.ReplaceAll(showing, `\`, "/")):
			return "", false
		}
	}
	return rest.String(), !strings.Contains(rest.String(), `\gexec`)
}

func sqlOnlyReads(s scanner) bool {
	const (
		starts   = "SELECT WITH TABLE VALUES EXPLAIN BEGIN START COMMIT ROLLBACK END SET USE ("
		changing = `INSERT UPDATE DELETE MERGE INTO CREATE ALTER DROP TRUNCATE GRANT REVOKE CALL EXEC EXECUTE GLOBAL PERSIST
			setval nextval pg_terminate_backend pg_cancel_backend pg_reload_conf pg_promote dblink_exec
			pg_drop_replication_slot lo_unlink`
	)
	for s.rest != "" {
		next := s.statement()
		isPlan := next.at(0).is("EXPLAIN") && next.runsNothing()
		if len(next) == 0 || isPlan || next.at(0).is("SHOW DESCRIBE DESC") {
			continue
		}
		setsPassword := next.at(0).is("SET") && next.at(1).is("PASSWORD")
		if !next.at(0).is(starts) || setsPassword || slices.ContainsFunc(next, func(t token) bool { return t.is(changing) }) {
			return false
		}
	}
	return true
}

func redisOnlyReads(text string) bool {
	const (
		reading = `get mget getrange strlen exists type ttl pttl keys scan dbsize info ping time monitor select hget hmget
			hgetall hkeys hvals hlen hexists hscan llen lrange lindex scard smembers sismember sscan zcard zcount zrange
			zrevrange zrangebyscore zscore zrank zscan xlen xrange xrevrange xinfo xpending object role lastsave`
		groups = "config client slowlog memory cluster latency"
	)
	for line := range strings.Lines(strings.ToLower(text)) {
		words := strings.Fields(line)
		if len(words) == 0 || wordlist.Among(words[0], reading) {
			continue
		}
		isLook := len(words) > 1 && wordlist.Among(words[1], "get list len usage stats info nodes doctor latest")
		if !isLook || !wordlist.Among(words[0], groups) {
			return false
		}
	}
	return true
}

// mongoOnlyReads reports whether each function that a script calls is one that reads or prints.
func mongoOnlyReads(text string) bool {
	const reading = `find findOne count countDocuments estimatedDocumentCount distinct aggregate sort limit skip project
		pretty toArray explain stats status serverStatus version getCollection getCollectionNames getSiblingDB getIndexes
		forEach map print printjson log stringify ObjectId ISODate Date function`
	if !effects.Known(text) || strings.Contains(text, "$out") || strings.Contains(text, "$merge") {
		return false
	}
	parts := strings.Split(bareJavaScript(text), "(")
	return !slices.ContainsFunc(parts[:len(parts)-1], func(before string) bool {
		before = strings.TrimSpace(before)
		name := before[strings.LastIndexFunc(before, ascii.EndsIdentifier)+1:]
		return strings.HasSuffix(before, "]") || name != "" && !wordlist.Among(name, reading)
	})
}
