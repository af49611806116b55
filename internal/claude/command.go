package claude

import (
	"slices"
	"strings"

	"permhook/internal/lint"
	"permhook/rules"
)

// maxStars keeps a command's glob within the limit on brace alternatives.
const maxStars = 7

// command converts Bash(pattern).
func (im *importer) command(r *rule) {
	text := strings.TrimSpace(r.specifier)
	prefix, isPrefix := strings.CutSuffix(text, ":*")
	if isPrefix {
		text = strings.TrimSpace(prefix) + " *"
	}
	pieces := splitAtStars(text)
	program, _, _ := strings.Cut(text, " ")
	isAllow, wild := r.effect == rules.Allow, len(pieces) > 1
	switch {
	case strings.TrimSpace(prefix) == "":
		im.note(r, Dead, "it names no command", "write "+r.tool+" for every command")
	case strings.Contains(text, "\u00a0"):
		im.note(r, Dead, "it holds a no-break space, which a command will not", "write "+strings.ReplaceAll(r.text, "\u00a0", " "))
	case isAllow && isPrefix && len(pieces) > 2:
		im.note(r, Dead, "before a final :*, Claude Code takes a * literally", "write Bash("+text+")")
	case isAllow && wild && slices.Contains([]string{"watch", "setsid", "ionice", "flock"}, program):
		im.note(r, Dead, "Claude Code allows "+program+" only by a rule with no *", "write the whole command")
	case lint.Operator(text, r.effect) != "":
		im.note(r, Skipped, "permhook judges each command by itself, without "+lint.Operator(text, r.effect), "write a rule for each command, and Edit(path) for a file that is written")
	case !isAllow:
		for i := range pieces {
			pieces[i] = strings.ReplaceAll(pieces[i], "*", "?")
		}
		im.add(r, "shell", strings.Join(pieces, "*"))
	case len(pieces) > maxStars && strings.ContainsAny(strings.Join(pieces, ""), "*?"):
		im.note(r, Skipped, "it mixes too many wildcards with a literal * or ?", "write a shorter rule")
	default:
		if e := im.allowCommand(r, pieces); !wild && program == "find" {
			e.stage = exactAllows
		}
	}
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
func (im *importer) allowCommand(r *rule, pieces []string) *entry {
	text := strings.Join(pieces, "*")
	openEnded := len(pieces) > 1 && pieces[len(pieces)-1] == "" && strings.HasSuffix(text, " *")
	if !strings.ContainsAny(strings.Join(pieces, ""), "*?") {
		if openEnded && len(pieces) > 2 {
			text += "*"
		}
		return im.add(r, "shell", text)
	}
	for i := range pieces {
		pieces[i] = escape(pieces[i])
	}
	globs := []string{strings.Join(pieces, "{*,*/**/*}")} // a glob's own star stops at a slash
	if openEnded && len(pieces) == 2 {
		globs = append(globs, strings.TrimSuffix(pieces[0], " "))
	}
	return im.addGlobs(r, "shell", globs...)
}

// holdBackShell takes out of the shell's allows what Claude Code would still prompt for.
func (im *importer) holdBackShell() {
	if !im.allows("shell") || im.allows("shell", "*") {
		return
	}
	if slices.ContainsFunc(im.entries, mayAllowFind) {
		im.bound(heldBack, rules.Pass, "shell", "find *-delete*", "find *-exec*", "find *-ok*")
	}
	if !im.editsFree && !im.allows("edit", "*", "./**") {
		im.bound(redirects, rules.Ask, "shell", "* > *").reason = "a rule for a command does not cover writing a file with it"
	}
}

func mayAllowFind(e *entry) bool {
	if e.action != "shell" || e.effect != rules.Allow {
		return false
	}
	head, _, wild := strings.Cut(strings.Replace(e.patterns[0], "{*", "*", 1), "*")
	return wild && (strings.HasPrefix(head, "find ") || rules.Match(head+"*", "find"))
}
