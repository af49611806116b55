package syntax

import "strings"

func (p *parser) hash() *Hash {
	hash, start := &Hash{}, p.pos
	p.pos += len("@{")
	seen := map[string]bool{}
	for p.skipLines(); !p.accept("}"); p.skipSeparators() {
		entry := p.hashEntry()
		if key, constant := constantKey(entry.Key); constant {
			if seen[key] {
				p.failAt(entry.Start, "the hash table has this key twice")
			}
			seen[key] = true
		}
		hash.Entries = append(hash.Entries, entry)
		if p.skipSpace(); !p.atStatementEnd() {
			p.unexpected()
		}
	}
	hash.Span = p.spanFrom(start)
	return hash
}

func (p *parser) hashEntry() *HashEntry {
	var key Expr
	if isNameStart(p.peek()) {
		key = p.name()
	} else {
		outer := p.noComma
		p.noComma = true
		key = p.unary()
		p.noComma = outer
	}
	if !p.acceptAfterSpace("=") {
		p.fail("expected =")
	}
	p.skipLines()
	value := p.statement()
	return &HashEntry{between(key, value), key, value}
}

// constantKey returns the form in which a literal key is compared with others.
func constantKey(key Expr) (text string, constant bool) {
	switch key := key.(type) {
	case *String:
		return strings.ToUpper(key.Value), true
	case *Number:
		return key.Text, true
	}
	return "", false
}

// name reads the unquoted name of a key or a member.
func (p *parser) name() *String {
	start := p.pos
	p.pos = p.endOfRun(start, isNamePart)
	return p.bareFrom(start)
}
