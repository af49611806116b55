package bash

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"permhook/internal/effects"
	"permhook/internal/follow"
	"permhook/internal/names"
)

// origins returns where a value's unknown text may have come from.
func (v *value) origins() follow.Origins {
	if v.from == 0 && !effects.Known(v.text) {
		return follow.FromAnywhere
	}
	return v.from
}

// originsOfWords returns the origins of words whose substitutions have been followed. Any of them may be nil.
func (w *walker) originsOfWords(s *state, words ...*syntax.Word) follow.Origins {
	var all follow.Origins
	for _, word := range words {
		if word == nil {
			continue
		}
		from := w.originsOfParts(word.Parts, s)
		written := w.written(word)
		if from == follow.FromAnywhere && strings.Contains(written, "TMPDIR") && w.isNamedInTMPDIR(written, s) {
			from = follow.FromMktemp
		}
		mayLeave := from.Has(follow.FromMktemp) && strings.Contains(written, "..")
		if mayLeave || hasOthersHome(written) {
			from |= follow.FromAnywhere
		}
		all |= from
	}
	return all
}

// hasOthersHome reports whether a word starts with a tilde that is not known to be the user's home.
func hasOthersHome(written string) bool {
	return strings.HasPrefix(written, "~") && !strings.HasPrefix(written+"/", "~/")
}

func (w *walker) originsOfParts(parts []syntax.WordPart, s *state) follow.Origins {
	var from follow.Origins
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
			from |= follow.FromAnywhere
		}
	}
	return from
}

// originsOfOutput returns the origins of what the commands of a substitution printed when they were last followed.
func (w *walker) originsOfOutput(list []*syntax.Stmt) follow.Origins {
	if len(list) == 0 {
		return 0
	}
	return w.substituted[list[0]].Origins()
}

// searchAmong returns the search whose results are all that words add to their literal text, as in rm $(find …).
func (w *walker) searchAmong(words []*syntax.Word) *follow.Command {
	var search *follow.Command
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
		if search = w.substituted[subst.Stmts[0]].Search; search == nil {
			return nil
		}
	}
	return search
}

func (w *walker) originsOfParameter(p *syntax.ParamExp, s *state) follow.Origins {
	if p.Param == nil || p.Length {
		return follow.FromAnywhere
	}
	name := p.Param.Value
	if p.Excl { // ${!name} gives the variable that name names
		name = s.get(name).text
	}
	from := w.originsOfVariable(name, s)
	if p.Slice != nil || p.Repl != nil || p.Index != nil || p.Excl {
		from = from.Changed()
	}
	if p.Exp == nil {
		return from
	}
	operand := w.originsOfWords(s, p.Exp.Word)
	switch p.Exp.Op {
	case syntax.AlternateUnset, syntax.AlternateUnsetOrNull: // ${TOKEN:+set} only tests it
		return operand.Changed()
	case syntax.ErrorUnset, syntax.ErrorUnsetOrNull:
		return from
	default:
		return (from | operand).Changed()
	}
}

func (w *walker) originsOfVariable(name string, s *state) follow.Origins {
	if name == "_" && w.Holes != 0 { // a script's holes are parsed as ${_}, and came from the command that runs it
		return w.Holes
	}
	v := s.get(name)
	from := v.origins()
	switch {
	case name == "PPID":
		from |= follow.FromParentID
	case !effects.Known(v.text) && names.IsSecretName(name):
		from |= follow.FromSecret
	case v.array, strings.Contains(v.text, ".."):
		from |= follow.FromAnywhere
	}
	if !effects.Known(v.text) {
		from |= w.OriginsOfLoaded(name)
	}
	return from
}

// originsOfAssignment returns the origins of the value that an assignment leaves in its variable.
func (w *walker) originsOfAssignment(a *syntax.Assign, s *state) follow.Origins {
	from := w.originsOfWords(s, a.Value)
	if a.Append || a.Index != nil || a.Array != nil {
		return (from | s.get(a.Name.Value).origins()).Changed()
	}
	return from
}

// isNamedInTMPDIR reports whether a word is written as a name in the temporary directory, as "$TMPDIR/cache" is.
func (w *walker) isNamedInTMPDIR(written string, s *state) bool {
	variable, name, _ := strings.Cut(strings.ReplaceAll(written, `"`, ""), "}/")
	if rest, ok := strings.CutPrefix(variable, "$TMPDIR/"); ok {
		variable, name = "${TMPDIR", rest
	}
	isSet := variable == "${TMPDIR" && w.Getenv("TMPDIR") != "" || variable == "${TMPDIR:-/tmp"
	isPlain := name != "" && !strings.ContainsAny(name[:1], "*?[./") && !strings.ContainsAny(name, "$`{")
	return isSet && isPlain && !s.has("TMPDIR")
}
