package engine

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"permhook/internal/credential"
	"permhook/internal/effects"
	"permhook/internal/loss"
	"permhook/internal/system"
	"permhook/rules"
)

// A teller puts one check into words.
type teller struct {
	*Check
	home, root string
	loss       *loss.Loss
	masker     credential.Masker
	// brief is set for all but a reason's first check, and again if the one before has the same command.
	brief, again bool
}

func (t teller) tellError() string {
	if t.Resource == "" {
		return sentences(t.masker.Mask(t.Note))
	}
	return sentences(t.quote(t.Resource) + " cannot be judged: " + t.masker.Mask(t.Note))
}

func (t teller) tellBriefly() string {
	if wayBack := t.wayBack(); strings.HasPrefix(wayBack, "No copy") && !t.again {
		return sentences("Also, "+t.cause()+" ("+t.risk.String()+")", wayBack)
	}
	if t.risk != 0 {
		return "Also, " + t.cause() + " (" + t.risk.String() + ")."
	}
	return "Also, " + t.cause() + "."
}

// cause says what the call would do, and why that is restricted.
func (t teller) cause() string {
	if why := t.why(); why != "" {
		return t.happening() + ": " + why
	}
	return t.happening()
}

// sentences joins the texts that are not empty, each with a full stop.
func sentences(texts ...string) string {
	texts = slices.DeleteFunc(texts, func(text string) bool { return text == "" })
	return strings.Join(texts, ". ") + "."
}

// happening says what the call would do.
func (t teller) happening() string {
	switch {
	case t.risk != 0:
		return t.command() + " " + t.does()
	case t.Action == rules.Shell && t.Uncertain && t.Unknown:
		return t.command() + " is only partly known, and may be a command that you restrict"
	case t.Action == rules.Shell:
		return t.command() + " " + t.verdict()
	case t.file != "":
		return t.actor() + " " + t.fileHappening()
	case t.Action == rules.WebFetch:
		return t.actor() + " would fetch " + t.quote(t.Resource)
	case t.Resource == "*":
		return "The tool " + t.quote(t.Action) + " " + t.verdict()
	}
	return t.Action + " " + t.quote(t.Resource) + " " + t.verdict()
}

func (t teller) verdict() string {
	if t.Effect == rules.Deny {
		return "is denied"
	}
	return "needs approval"
}

// command names the check's command, and the one in the line that runs it if that is another.
func (t teller) command() string {
	switch {
	case t.Command == nil:
		return t.quote(t.Resource)
	case t.again:
		return "it"
	}
	if t.Command.Unknown != "" && t.Command.Written == nil {
		if t.Command.Parent == nil {
			return "The line"
		}
		return t.quote(t.asTyped(t.Command.Parent))
	}
	own, outer := t.asTyped(t.Command), t.asTyped(t.Command.LineCommand())
	saysLittle := t.Command.Written == nil && !effects.Known(own) || strings.HasSuffix(own, "(…)") // `rm {}`, `print(…)`
	if saysLittle && t.Command.Parent != nil {
		return t.quote(t.asTyped(t.Command.Parent)) + t.fileAndLine()
	}
	if strings.HasSuffix(outer, own) || t.brief {
		return t.quote(own) + t.fileAndLine()
	}
	return t.quote(own) + t.fileAndLine() + ", run by " + t.quoteAtMost(outer, briefQuote) + ","
}

// fileAndLine names the file and line of the check's command, as in " (Makefile:12)". It is empty if there is none.
func (t teller) fileAndLine() string {
	if t.Command == nil {
		return ""
	}
	at := t.Command.Position()
	if at.File == "" {
		return ""
	}
	return " (" + t.fileName(at.File) + ":" + strconv.Itoa(at.Line) + ")"
}

// asTyped gives a command as it stands in the line, or with its values if it has variables that are known. Variables
// in front of it are cut short, so that they leave room for it.
func (t teller) asTyped(c *effects.Command) string {
	if isTextWithheld(c) {
		return operationOf(c)
	}
	text, variables := strings.Join(c.Written, " "), c.Taint()
	isLiteral := strings.Join(c.Unquoted, " ") == effects.Join(c.Words)
	if c.Written == nil || strings.ContainsAny(text, "$`") && !isLiteral {
		if len(c.Words) == 0 {
			return c.Shown()
		}
		text = strings.TrimPrefix(withNativePaths(c).Shown(), variables)
	}
	if variables = t.masker.Mask(variables); len(variables) > briefQuote && text != "" {
		name, _, _ := strings.Cut(variables, "=")
		variables = name[:min(len(name), briefQuote/2)] + "=… "
	}
	return variables + text
}

func (t teller) actor() string {
	switch {
	case t.Command != nil:
		return t.command()
	case t.brief:
		return "the call"
	}
	return "This call"
}

func (t teller) fileHappening() string {
	object := t.object()
	if t.Uncertain && t.Unknown {
		return "would " + t.verb() + " a path that is not known beforehand, and you restrict some paths"
	}
	text := "would " + t.verb() + " " + object
	switch {
	case t.searched && t.Command != nil && t.Command.Use.OnlyListsMatches():
		text = "would search " + object
	case t.searched:
		text = "would print lines of " + object
	case t.Possible, t.again && t.Command.Use.Git != nil: // git may pass over it
		text = "may " + t.verb() + " " + object
	}
	if t.fileIs != "" {
		return text + ", which " + t.fileIs
	}
	return text
}

// object names the check's file, or what is known of it.
func (t teller) object() string {
	dir, name := path.Split(withEllipses(t.file))
	switch {
	case dir == "…/" && !strings.Contains(name, "…"):
		return "a file named " + t.quote(name)
	case dir == "" && strings.LastIndex(name, "…") == 0 && name != "…":
		return "a path that ends in " + t.quote(strings.TrimPrefix(name, "…"))
	case name == "…" && dir != "" && !strings.Contains(dir, "…"):
		return "files in " + t.quote(t.shown(path.Clean(dir)))
	}
	return t.quoteEnd(t.file)
}

func (t teller) verb() string {
	switch {
	case t.purpose == effects.Load:
		return "load"
	case t.purpose == effects.Remove && t.access == effects.Edit:
		return "delete"
	case t.access == effects.Edit:
		return "change"
	case t.access == effects.List:
		return "look in"
	}
	return "read"
}

// why gives the check's note and its rule's reason.
func (t teller) why() string {
	var parts []string
	if t.reading != "" {
		parts = append(parts, "the host may give the line to "+t.reading+", which reads it this way")
	}
	if t.Note != "" && t.risk == 0 {
		parts = append(parts, t.masker.Mask(t.Note))
	}
	switch key := t.unknownKey(); {
	case key != "":
		parts = append(parts, "its rule has the unknown key "+strconv.Quote(key)+", which may be meant to narrow it")
	case t.Uncertain && !t.Unknown && t.Rule.Limits != nil:
		parts = append(parts, "permhook cannot tell whether its rule's condition is met")
	case t.Rule == nil && t.By == "":
		parts = append(parts, "no rule matches it")
	case t.Rule != nil && t.Rule.Reason != "":
		parts = append(parts, strings.TrimRight(t.Rule.Reason, ". "))
	}
	return strings.Join(parts, "; ")
}

// instead says what would go through, if something would.
func (t teller) instead() string {
	switch {
	case t.risk != 0:
		return t.words.Instead
	case t.searched && t.Unknown:
		return "A search of only the directories that you need may be allowed"
	case t.searched && t.Command != nil && t.Command.Use.PlainSearch == nil && path.Base(t.file)[0] == '.':
		return "A search that skips that file, as plain `rg` does, would go through"
	case t.searched:
		return "A search that skips that file would go through"
	case t.Uncertain && t.Unknown:
		return "Write it out in full, so that it can be checked"
	case t.fileIs == "" || t.access == effects.Edit:
		return ""
	case t.Effect == rules.Deny:
		return "Ask the user for what you need from it"
	case t.Command != nil && !t.isNamed():
		return "Leaving that file out would go through"
	}
	return ""
}

// source names the rule and its place.
func (t teller) source() string {
	var text string
	switch {
	case t.By == ByGuard:
		text = "the guard"
	case t.Rule == nil:
		return ""
	case t.Rule.Kind() == rules.Preset && t.Rule.Origin.File != "":
		text = "preset " + t.Rule.Origin.Name + " (" + t.position() + ")"
	case t.Policy:
		text = "policy " + t.Rule.String() + " (" + t.position() + ")"
	default:
		text = "rule " + t.Rule.String() + " (" + t.position() + ")"
	}
	if t.risk != 0 && !strings.Contains(text, "shell risk "+t.risk.String()+" ") {
		text = "risk " + t.risk.String() + ", " + text
	}
	switch {
	case t.Effect == rules.Deny && !strings.HasSuffix(t.happening(), t.verdict()):
		return "Denied by " + text
	case t.By == ByGuard && t.Effect == rules.Deny:
		return "No rule overrides the guard"
	case t.By == ByGuard && t.Possible:
		return "The guard asks first"
	case t.By == ByGuard:
		return "The guard asks before any such change"
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

func (t teller) position() string {
	if t.Rule.Origin == nil || t.Rule.Origin.File == "" {
		return t.Rule.Source()
	}
	return t.shown(system.Inner(t.Rule.Origin.File)) + ":" + strconv.Itoa(int(t.Rule.Line))
}
