package bash

import (
	"strings"

	"permhook/internal/effects"
	"permhook/internal/wordlist"

	"mvdan.cc/sh/v3/syntax"
)

// Bash can run a command that the syntax tree does not show. Each way in which it can counts as an unknown command.

const (
	notANumber  = "arithmetic on a value that is not known to be a number can run commands"
	subscripted = "a subscript in a variable's name can run commands"
)

// checkText looks for text that the parser and Bash split differently.
func (w *walker) checkText(text string) {
	if strings.Contains(text, "\r") {
		w.Unknown("Bash does not treat a carriage return as a space")
	}
	if strings.Contains(text, "\\\n") &&
		wordlist.ContainsAny(text, "$\\\n", "$(\\\n(", "<\\\n(", "<\\\n<", ">\\\n(", "(\\\n(") {
		w.Unknown("an operator is split over two lines")
	}
}

// checkOperand looks for a substitution that the parser has left as text in ${name:-operand} or a similar form.
func (w *walker) checkOperand(parts []syntax.WordPart) {
	for _, part := range parts {
		var text string
		switch part := part.(type) {
		case *syntax.Lit:
			text = part.Value
		case *syntax.SglQuoted:
			text = singleQuoted(part)
			if strings.ContainsAny(part.Value, `}"`) && w.differsOnQuotedBraces() {
				w.Unknown("shells differ on where an expansion with a quote in it ends")
			}
		}
		if wordlist.ContainsAny(text, "$(", "${", "$[", "`", "<(", ">(") {
			w.Unknown("an expansion's operand holds a substitution")
		}
	}
}

func (w *walker) differsOnQuotedBraces() bool { return w.is(dash) || w.is(zsh) || w.process.oldBash }

// checkHeredoc looks for a line that ends a here-document for only one of the parser and Bash.
func (w *walker) checkHeredoc(r *syntax.Redirect, delimiter string, quoted bool) {
	oddDelimiter := strings.ContainsAny(w.written(r.Word), "$`\n") || strings.Contains(delimiter, `\`)
	if !r.ClosePos.IsValid() || oddDelimiter || w.mayEndElsewhere(r, delimiter, quoted) {
		w.Unknown("it is not clear where a here-document ends")
	}
}

func (w *walker) mayEndElsewhere(r *syntax.Redirect, delimiter string, quoted bool) bool {
	if r.Hdoc == nil {
		return false
	}
	body := strings.TrimRight(w.between(r.Hdoc.Pos(), r.ClosePos), "\t")
	w.Spend(len(body) / priceOfNode)
	if !quoted {
		if strings.HasSuffix(body, "\\\n") {
			return true
		}
		body = strings.ReplaceAll(body, "\\\n", "")
	}
	for line := range strings.SplitSeq(strings.TrimSuffix(body, "\n"), "\n") {
		if r.Op == syntax.DashHdoc {
			line = strings.TrimLeft(line, "\t")
		}
		rest, starts := strings.CutPrefix(line, delimiter)
		closesSubstitution := w.inSubst && strings.Contains(rest, ")")
		if starts && (rest == "" || closesSubstitution) {
			return true
		}
	}
	return false
}

// backquoted returns the script between backquotes. Bash finds the closing one before it looks at any quote.
func (w *walker) backquoted(subst *syntax.CmdSubst, inQuotes bool) string {
	raw := strings.TrimPrefix(w.between(subst.Left, subst.Right), "`")
	for i := 0; i < len(raw); i++ {
		switch raw[i] {
		case '\\':
			i++
		case '`':
			w.Unknown("a quote or a comment spans backquotes")
			return raw
		}
	}
	if inQuotes {
		return unescape(raw, escapedInQuotes)
	}
	return unescape(raw, "$`\\\n")
}

// checkBraces looks for an expansion that only comes about when braces are expanded, as in {$,}x. It reports
// whether the word can be followed.
func (w *walker) checkBraces(parts []syntax.WordPart) bool {
	for i, part := range parts {
		if param, ok := part.(*syntax.ParamExp); ok && holdsOwnBrace(w.written(param)) {
			return false // Bash pairs it with a later one before it expands the rest
		}
		lit, ok := part.(*syntax.Lit)
		if !ok {
			continue
		}
		startsExpansion := strings.HasSuffix(lit.Value, "$") && i < len(parts)-1
		if startsExpansion || lit.Value == "`" || lit.Value == `\` {
			w.Unknown("brace expansion builds another expansion")
			return false
		}
		if i > 0 && lengthensName(parts[i-1], lit.Value) {
			return false
		}
	}
	return true
}

// holdsOwnBrace reports whether text has an opening brace that starts no expansion.
func holdsOwnBrace(text string) bool { return strings.Count(text, "{") > strings.Count(text, "${") }

// lengthensName reports whether text would become part of the name of a $name before it.
func lengthensName(before syntax.WordPart, text string) bool {
	param, ok := before.(*syntax.ParamExp)
	return ok && param.Short && text != "" && syntax.ValidName("_"+text[:1])
}

// checkName looks at a word that a builtin takes for a variable's name, and returns the variable that it names.
func (w *walker) checkName(word string) (name string, ok bool) {
	name, index, indexed := strings.Cut(word, "[")
	if !effects.Known(word) || indexed && strings.Trim(index, "0123456789@*") != "]" {
		w.Unknown(subscripted)
	}
	return name, syntax.ValidName(name)
}

// checkTest looks for test -v NAME, however unknown words may make it up.
func (w *walker) checkTest(args []Word) {
	for i, arg := range args {
		mayTakeName := arg.Text == "-v" || mayBeFlag(arg)
		subscriptMayFollow := i+1 < len(args) && strings.ContainsAny(args[i+1].Text, "["+Hole)
		maySplit := arg.Split && !w.process.numericArguments[&args[i]]
		if maySplit || mayTakeName && subscriptMayFollow {
			w.Unknown("an unknown or unquoted operand of test can name a variable, and " + subscripted)
			return
		}
	}
}
