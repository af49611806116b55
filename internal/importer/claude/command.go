package claude

import (
	"cmp"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/importer/draft"
	"permhook/internal/lint"
	"permhook/internal/pattern"
	"permhook/internal/programs/catalog"
	"permhook/internal/wordlist"
	"permhook/rules"
)

// allowedOnlyExactly lists the programs that Claude Code allows only by a rule with no wildcard. They run another
// command, which Claude Code does not look into.
const allowedOnlyExactly = "watch setsid ionice flock"

// command converts Bash(pattern).
func (im *importer) command(r *rule) {
	text := strings.TrimSpace(r.specifier)
	prefix, isPrefix := strings.CutSuffix(text, ":*")
	prefix = strings.TrimSpace(prefix)
	if isPrefix {
		text = prefix + " *"
	}
	pieces := splitAtStars(text)
	program, _, _ := strings.Cut(text, " ")
	hasStar := len(pieces) > 1
	operator := lint.Operator(text, r.Effect)
	switch {
	case prefix == "":
		im.Note(r.Source, draft.Dead, "it names no command", "write "+r.tool+" for every command")
	case strings.Contains(text, "\u00a0"):
		fix := "write " + strings.ReplaceAll(r.Text, "\u00a0", " ")
		im.Note(r.Source, draft.Dead, "it holds a no-break space, which a command will not", fix)
	case r.isAllow() && isPrefix && len(pieces) > 2:
		im.Note(r.Source, draft.Dead, "before a final :*, Claude Code takes a * literally", "write "+r.tool+"("+text+")")
	case r.isAllow() && hasStar && wordlist.Among(program, allowedOnlyExactly):
		message := "Claude Code allows " + program + " only by a rule with no *"
		im.Note(r.Source, draft.Dead, message, "write the whole command")
	case operator != "":
		const fix = "write a rule for each command, and Edit(path) for a file that is written"
		im.Note(r.Source, draft.Skipped, "permhook judges each command by itself, without "+operator, fix)
	case !r.isAllow():
		im.restrictCommand(r, pieces)
	case len(pieces) > draft.MaxAnyText && draft.HasWildcard(strings.Join(pieces, "")):
		im.Note(r.Source, draft.Skipped, "it mixes too many wildcards with a literal * or ?", "write a shorter rule")
	case !hasStar && program == "find":
		im.allowCommand(r, pieces).Stage = draft.ExactAllows
	default:
		im.allowCommand(r, pieces)
	}
}

// powerShellCommand converts PowerShell(pattern). A rule for a cmdlet means the same in permhook, since no other shell
// has one. Claude Code resolves aliases, so an alias becomes the cmdlet's name.
func (im *importer) powerShellCommand(r *rule) {
	text := strings.TrimSpace(r.specifier)
	if prefix, isPrefix := strings.CutSuffix(text, ":*"); isPrefix {
		text = strings.TrimSpace(prefix) + " *"
	}
	name, arguments, _ := strings.Cut(text, " ")
	cmdlet := cmp.Or(catalog.CmdletName(name, true), name)
	if pattern.IsCmdletName(cmdlet) {
		im.command(&rule{r.Source, r.file, r.tool, effects.WithArgs(cmdlet, arguments)})
	}
	isAlsoProgram := cmdlet != name && catalog.CmdletName(name, false) == "" // as rm is on Linux
	if !pattern.IsCmdletName(cmdlet) || isAlsoProgram && !r.isAllow() {
		im.commandOfOtherTool(r)
	}
}

// commandOfOtherTool converts a rule for a program that a tool other than Bash runs.
func (im *importer) commandOfOtherTool(r *rule) {
	if r.isAllow() {
		im.Note(r.Source, draft.Skipped, "a shell allow would cover Bash too", keepInClaude)
		return
	}
	im.Note(r.Source, draft.Changed, "it now holds for every tool that runs a command", unlessTooMuch)
	im.command(r)
}

func (im *importer) restrictCommand(r *rule, pieces []string) {
	for i := range pieces {
		pieces[i] = draft.Loosely(pieces[i])
	}
	im.Add(r.Source, rules.Shell, strings.Join(pieces, "*"))
}

// splitAtStars returns the literal pieces around a pattern's wildcards. Where there is one, \* is a literal star.
func splitAtStars(text string) []string {
	const literal = rules.Unknown
	pieces := strings.Split(strings.ReplaceAll(text, `\*`, literal), "*")
	if len(pieces) == 1 {
		return []string{text}
	}
	for i := range pieces {
		pieces[i] = strings.ReplaceAll(pieces[i], literal, "*")
	}
	return pieces
}

// allowCommand adds an allow that matches no more than in Claude Code, where "?" is literal and a final " *" is
// optional only if it is the one wildcard.
func (im *importer) allowCommand(r *rule, pieces []string) *draft.Entry {
	text := strings.Join(pieces, "*")
	openEnded := len(pieces) > 1 && pieces[len(pieces)-1] == "" && strings.HasSuffix(text, " *")
	if !draft.HasWildcard(strings.Join(pieces, "")) {
		if openEnded && len(pieces) > 2 {
			text += "*"
		}
		return im.Add(r.Source, rules.Shell, text)
	}
	for i := range pieces {
		pieces[i] = draft.Escape(pieces[i])
	}
	globs := []string{strings.Join(pieces, draft.AnyText)}
	if openEnded && len(pieces) == 2 {
		globs = append(globs, strings.TrimSuffix(pieces[0], " "))
	}
	return im.AddGlobs(r.Source, rules.Shell, globs...)
}

// holdBackShell takes out of the shell's allows what Claude Code would still prompt for.
func (im *importer) holdBackShell() {
	if !im.AllowsSomeCommands() {
		return
	}
	if slices.ContainsFunc(im.Entries, mayAllowFind) {
		im.Bound(draft.HeldBack, rules.Pass, rules.Shell, "find *-delete*", "find *-exec*", "find *-ok*")
	}
	if !im.editsFree && !im.Allows(rules.Edit, "*", "./**") {
		im.Bound(draft.Redirects, rules.Ask, rules.Shell, "* > *").Reason = draft.RedirectReason
	}
}

func mayAllowFind(e *draft.Entry) bool {
	if e.Action != rules.Shell || e.Effect != rules.Allow {
		return false
	}
	head, _, hasStar := strings.Cut(strings.Replace(e.Patterns[0], "{*", "*", 1), "*")
	return hasStar && (strings.HasPrefix(head, "find ") || rules.Match(head+"*", "find"))
}
