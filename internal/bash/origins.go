package bash

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"permhook/internal/effects"
	"permhook/internal/programs/catalog"
)

// origins is a set of the places that unknown text may have come from. Known text has none.
type origins uint8

const (
	fromAnywhere origins = 1 << iota // none of those below
	fromMktemp                       // it is a new path in a temporary directory
	fromDownload
	fromSetUp // it is a tool's usual code for eval
	fromSecret
	fromSearch // it is the paths that a search has found
)

// sticky holds the origins that text keeps when it is cut or changed.
const sticky = fromDownload | fromSecret

func (o origins) has(some origins) bool { return o&some != 0 }

// changed returns the origins of text that is made from text of these origins.
func (o origins) changed() origins { return o&sticky | fromAnywhere }

// originOf returns the origin of what the table says that a command prints.
func originOf(output effects.Output) origins {
	switch output {
	case effects.TempPath:
		return fromMktemp
	case effects.Download:
		return fromDownload
	case effects.ShellSetUp:
		return fromSetUp
	case effects.Secret, effects.Environment:
		return fromSecret
	default:
		return fromAnywhere
	}
}

// origins returns where a value's unknown text may have come from.
func (v *value) origins() origins {
	if v.from == 0 && !known(v.text) {
		return fromAnywhere
	}
	return v.from
}

// mayHaveOrigins reports whether a word has a part that the line does not show.
func mayHaveOrigins(word Word) bool {
	return !known(word.Text) || strings.Contains(word.Text, substitutedFile)
}

// originsOfWords returns the origins of words whose substitutions have been followed. Any of them may be nil.
func (w *walker) originsOfWords(s *state, words ...*syntax.Word) origins {
	var all origins
	for _, word := range words {
		if word == nil {
			continue
		}
		from := w.originsOfParts(word.Parts, s)
		written := w.written(word)
		if from == fromAnywhere && strings.Contains(written, "TMPDIR") && w.isNamedInTMPDIR(written, s) {
			from = fromMktemp
		}
		mayLeave := from.has(fromMktemp) && strings.Contains(written, "..")
		if mayLeave || hasOthersHome(written) {
			from |= fromAnywhere
		}
		all |= from
	}
	return all
}

// hasOthersHome reports whether a word starts with a tilde that is not known to be the user's home.
func hasOthersHome(written string) bool {
	return strings.HasPrefix(written, "~") && !strings.HasPrefix(written+"/", "~/")
}

func (w *walker) originsOfParts(parts []syntax.WordPart, s *state) origins {
	var from origins
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit, *syntax.SglQuoted:
		case *syntax.DblQuoted:
			from |= w.originsOfParts(part.Parts, s)
		case *syntax.ParamExp:
			from |= w.originsOfParameter(part, s)
		case *syntax.CmdSubst:
			from |= w.originsOfOutput(part.Stmts)
		case *syntax.ProcSubst:
			from |= w.originsOfOutput(part.Stmts)
		default:
			from |= fromAnywhere
		}
	}
	return from
}

// originsOfOutput returns the origins of what the commands of a substitution printed when they were last followed.
func (w *walker) originsOfOutput(list []*syntax.Stmt) origins {
	if len(list) == 0 {
		return 0
	}
	return w.substituted[list[0]].origins()
}

// searchAmong returns the search whose results are all that words add to their literal text, as in rm $(find …).
func (w *walker) searchAmong(words []*syntax.Word) *command {
	var search *command
	for _, word := range words {
		if word.Lit() != "" {
			continue
		}
		subst, ok := word.Parts[0].(*syntax.CmdSubst)
		if search != nil || !ok || len(word.Parts) > 1 {
			return nil
		}
		if len(subst.Stmts) == 0 || w.substituted[subst.Stmts[0]] == nil {
			return nil
		}
		if search = w.substituted[subst.Stmts[0]].search; search == nil {
			return nil
		}
	}
	return search
}

func (w *walker) originsOfParameter(p *syntax.ParamExp, s *state) origins {
	if p.Param == nil || p.Length {
		return fromAnywhere
	}
	name := p.Param.Value
	if p.Excl { // ${!name} gives the variable that name names
		name = s.get(name).text
	}
	from := w.originsOfVariable(name, s)
	if p.Slice != nil || p.Repl != nil || p.Index != nil || p.Excl {
		from = from.changed()
	}
	if p.Exp == nil {
		return from
	}
	operand := w.originsOfWords(s, p.Exp.Word)
	switch p.Exp.Op {
	case syntax.AlternateUnset, syntax.AlternateUnsetOrNull: // ${TOKEN:+set} only tests it
		return operand.changed()
	case syntax.ErrorUnset, syntax.ErrorUnsetOrNull:
		return from
	default:
		return (from | operand).changed()
	}
}

func (w *walker) originsOfVariable(name string, s *state) origins {
	if name == "_" && w.holes != 0 { // a script's holes are parsed as ${_}, and came from the command that runs it
		return w.holes
	}
	v := s.get(name)
	switch {
	case !known(v.text) && catalog.IsSecretName(name):
		return v.origins() | fromSecret
	case v.array, strings.Contains(v.text, ".."):
		return v.origins() | fromAnywhere
	}
	return v.origins()
}

// originsOfAssignment returns the origins of the value that an assignment leaves in its variable.
func (w *walker) originsOfAssignment(a *syntax.Assign, s *state) origins {
	from := w.originsOfWords(s, a.Value)
	if a.Append || a.Index != nil || a.Array != nil {
		return (from | s.get(a.Name.Value).origins()).changed()
	}
	return from
}
