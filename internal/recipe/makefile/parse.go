package makefile

import (
	"slices"
	"strings"

	"permhook/internal/recipe"
)

// A parser reads one file, or the text of one $(eval).
type parser struct {
	*reader
	// name is the file's path. It is empty for text that is not in a file, whose lines keep the present position.
	name    string
	private bool
	in      *scope
	lines   []string
	next    int
	// rule is the one that further recipe lines belong to, or nil.
	rule       *rule
	conditions []condition
}

// A condition is an open ifeq or ifdef.
type condition struct {
	// skips is set while its lines are skipped, and settled once no later branch can be taken.
	skips, settled bool
}

func (r *reader) parse(file recipe.File, name string, in *scope) {
	outer := r.at
	p := &parser{reader: r, name: name, private: file.Private, in: in, lines: strings.Split(file.Text, "\n")}
	for p.next < len(p.lines) && r.Spend(0) {
		if name != "" {
			r.at = recipe.Position{File: name, Line: p.next + 1}
		}
		p.line(p.nextLine())
	}
	r.at = outer
}

// nextLine returns a line with those that continue it.
func (p *parser) nextLine() string {
	start := p.next
	for p.next < len(p.lines)-1 && endsInEscape(p.lines[p.next]) {
		p.next++
	}
	p.next++
	return strings.Join(p.lines[start:p.next], "\n")
}

func (p *parser) skipping() bool {
	return len(p.conditions) > 0 && p.conditions[len(p.conditions)-1].skips
}

func (p *parser) recipePrefix() string {
	if v := p.globals.variables[".RECIPEPREFIX"]; v != nil && v.text != "" {
		return v.text[:1]
	}
	return "\t"
}

func (p *parser) line(raw string) {
	if text, isRecipe := strings.CutPrefix(raw, p.recipePrefix()); isRecipe && p.rule != nil {
		if !p.skipping() {
			text = strings.ReplaceAll(text, "\n"+p.recipePrefix(), "\n")
			p.rule.recipe = append(p.rule.recipe, recipeLine{p.at, text})
		}
		return
	}
	line := strings.TrimLeft(withoutComment(joinLines(raw)), " \t")
	a, assigns := parseAssignment(line)
	word, rest := cutWord(new(assignment).takeModifiers(line))
	switch {
	case word == "":
	case p.private:
		p.privateLine(a, assigns)
	case word == "define" && !assigns:
		p.define(line, rest)
	case !assigns && p.conditional(word, rest), p.skipping():
	case assigns:
		p.rule = nil
		p.assignFor(p.globals, p.in, a, fromFile)
	default:
		p.rule = nil
		if !p.directive(cutWord(line)) {
			p.ruleLine(raw)
		}
	}
}

// privateLine takes only the name of a variable from a file whose text must stay out of the plan.
func (p *parser) privateLine(a assignment, assigns bool) {
	if !assigns || a.operator == "!=" || strings.Contains(a.text, "$(") || !recipe.IsName(a.name) {
		p.Miss(p.name + " is private, and holds more than plain variables")
		return
	}
	a.text = recipe.Variable(a.name)
	p.assign(p.globals, a, fromFile)
}

// define reads a variable of several lines.
func (p *parser) define(line, header string) {
	var body []string
	for depth := 1; p.next < len(p.lines); {
		text := p.nextLine()
		switch word, _ := cutWord(withoutComment(text)); {
		case strings.HasPrefix(text, p.recipePrefix()):
		case word == "define":
			depth++
		case word == "endef":
			depth--
		}
		if depth == 0 {
			break
		}
		body = append(body, joinLines(text))
	}
	if p.skipping() {
		return
	}
	a, ok := parseAssignment(header)
	if !ok {
		a = assignment{name: header, operator: "="}
	}
	a.takeModifiers(line)
	a.text, p.rule = strings.Join(body, "\n"), nil
	p.assignFor(p.globals, p.in, a, fromFile)
}

// conditional follows a line such as ifeq or endif, and reports whether it is one.
func (p *parser) conditional(word, rest string) bool {
	last := len(p.conditions) - 1
	switch {
	case slices.Contains([]string{"ifeq", "ifneq", "ifdef", "ifndef"}, word):
		taken := !p.skipping() && p.holds(word, rest)
		p.conditions = append(p.conditions, condition{skips: !taken, settled: taken || p.skipping()})
	case word != "else" && word != "endif":
		return false
	case last < 0:
		p.notUnderstood()
	case word == "endif":
		p.conditions = p.conditions[:last]
	default:
		settled := p.conditions[last].settled
		taken := !settled && (rest == "" || p.holds(cutWord(rest)))
		p.conditions[last] = condition{skips: !taken, settled: settled || taken}
	}
	return true
}

// holds reports whether the test of a conditional is true.
func (p *parser) holds(word, test string) bool {
	if word == "ifdef" || word == "ifndef" {
		name := strings.TrimSpace(p.expand(test, p.in))
		v := p.lookup(name, p.in)
		isSet := v != nil && v.text != ""
		if !recipe.Known(name) || isSet && recipe.Unnamed(v.text) == recipe.Unknown {
			isSet = p.Choose()
		}
		return isSet == (word == "ifdef")
	}
	left, right, ok := cutComparison(test)
	if !ok {
		p.notUnderstood()
	}
	left, right = p.expand(left, p.in), p.expand(right, p.in)
	if !recipe.Known(left + right) {
		return p.Choose()
	}
	return (left == right) == (word == "ifeq")
}

// cutComparison splits (a,b) or "a" "b".
func cutComparison(test string) (left, right string, ok bool) {
	if inner, open := strings.CutPrefix(test, "("); open {
		sides := splitArguments(inner[:max(0, closing(inner, '(', ')'))], '(', ')', 2)
		return strings.TrimRight(sides[0], " \t"), strings.TrimLeft(sides[len(sides)-1], " \t"), len(sides) == 2
	}
	var sides [2]string
	for i := range sides {
		if test == "" || test[0] != '"' && test[0] != '\'' {
			return "", "", false
		}
		sides[i], test, _ = strings.Cut(test[1:], test[:1])
		test = strings.TrimSpace(test)
	}
	return sides[0], sides[1], true
}

// directive follows a line such as include or export, and reports whether it is one.
func (p *parser) directive(word, rest string) bool {
	switch word {
	case "include", "-include", "sinclude":
		p.include(p.expand(rest, p.in))
	case "export", "unexport":
		if rest == "" {
			p.exportsAll = word == "export"
		}
		for _, name := range strings.Fields(p.expand(rest, p.in)) {
			p.exports[name] = word == "export"
		}
	case "undefine":
		name := strings.TrimSpace(p.expand(rest, p.in))
		if v := p.globals.variables[name]; v != nil && v.origin <= fromFile {
			delete(p.globals.variables, name)
		}
	case "vpath":
		p.expand(rest, p.in)
	default:
		return false
	}
	return true
}

func (p *parser) notUnderstood() { p.Miss("a line of " + p.at.File + " is not understood") }

// ruleLine reads "targets: prerequisites ; recipe", or a line that only calls functions.
func (p *parser) ruleLine(raw string) {
	head, command, hasCommand := raw, "", false
	if at := indexOutside(raw, ";#"); at >= 0 && raw[at] == ';' {
		head, command, hasCommand = raw[:at], raw[at+1:], true
	}
	head = withoutComment(joinLines(head))
	if at := indexOutside(head, ":"); at >= 0 {
		if a, ok := parseAssignment(strings.TrimLeft(head[at:], ":")); ok {
			if hasCommand {
				a.text += ";" + joinLines(command)
			}
			p.addTargetVariable(strings.Fields(p.expand(head[:at], p.in)), a, p.in)
			return
		}
	}
	head = p.expand(head, p.in)
	if !hasCommand {
		head, command, hasCommand = strings.Cut(head, ";")
	}
	targets, rest, isRule := strings.Cut(head, ":")
	if !isRule {
		if strings.TrimSpace(head) != "" {
			p.notUnderstood()
		}
		return
	}
	p.rule = p.addRule(targets, rest)
	if hasCommand {
		p.rule.recipe = []recipeLine{{p.at, command}}
	}
}
