package justfile

import (
	"math"
	"path"
	"runtime"
	"slices"
	"strings"

	"permhook/internal/recipe"
)

// A module is a justfile with the files that it imports.
type module struct {
	// file is its path, and dir the directory that its recipes run in unless a setting says otherwise.
	file, dir string
	settings  map[string][]*expression
	variables map[string]*variable
	// names holds the keys of variables in order.
	names   []string
	tasks   map[string]*task
	first   *task
	aliases map[string]string
	modules map[string]*module
	// children holds the values of modules in order.
	children  []*module
	imported  map[string]bool
	overrides map[string]string
}

// A definition says where a recipe or a variable stands.
type definition struct {
	at recipe.Position
	// depth counts the imports that lead to the file.
	depth int
}

type variable struct {
	definition
	expression *expression
	exported   bool
	// value is set once evaluated is.
	value     string
	evaluated bool
}

// A task is what just calls a recipe.
type task struct {
	definition
	module       *module
	attributes   map[string][]*expression
	parameters   []parameter
	dependencies []dependency
	body         []bodyLine
}

type parameter struct {
	name               string
	variadic, exported bool
	fallback           *expression
}

type dependency struct {
	name string
	args []*expression
	// after is set if it runs after the body.
	after bool
}

// A bodyLine holds a line's text and its interpolations, in order.
type bodyLine struct {
	at    recipe.Position
	parts []*expression
}

// isOn reports whether a setting is given with any value but false.
func (m *module) isOn(setting string) bool {
	values, given := m.settings[setting]
	return given && (len(values) == 0 || values[0].text != "false")
}

func (t *task) has(attribute string) bool {
	_, given := t.attributes[attribute]
	return given
}

// argumentsTaken returns how many of the words after its name a recipe takes.
func (t *task) argumentsTaken(words int) int {
	if slices.ContainsFunc(t.parameters, func(p parameter) bool { return p.variadic }) {
		return words
	}
	return min(words, len(t.parameters))
}

// isEnabled reports whether a recipe is meant for this operating system.
func (t *task) isEnabled() bool {
	systems := []string{"linux", "macos", "unix", "windows", "openbsd", "freebsd", "netbsd", "dragonfly", "android"}
	return t.has(operatingSystem()) || t.has(family()) || !slices.ContainsFunc(systems, t.has)
}

func operatingSystem() string { return strings.Replace(runtime.GOOS, "darwin", "macos", 1) }

func family() string {
	if runtime.GOOS == "windows" {
		return "windows"
	}
	return "unix"
}

// A parser reads one file into a module.
type parser struct {
	scanner
	runner     *runner
	module     *module
	depth      int
	attributes map[string][]*expression
}

func (r *runner) load(file string) *module {
	m := &module{
		file: file, dir: path.Dir(file), settings: map[string][]*expression{}, variables: map[string]*variable{},
		tasks: map[string]*task{}, aliases: map[string]string{}, modules: map[string]*module{}, imported: map[string]bool{},
	}
	r.parse(m, file, 0)
	return m
}

func (r *runner) parse(m *module, name string, depth int) {
	if m.imported[path.Clean(name)] || !r.Enter() {
		return
	}
	defer r.Leave()
	m.imported[path.Clean(name)] = true
	file, _ := r.Open(name) // just fails without it, unless it is optional
	if file.Private {
		r.Miss(name + " is private")
		return
	}
	p := &parser{scanner: scanner{Pass: r.Pass, file: path.Clean(name), rest: file.Text, line: 1}}
	p.runner, p.module, p.depth = r, m, depth
	for p.skip(true); p.rest != "" && r.Spend(0); p.skip(true) {
		if p.item(); p.failed {
			r.Miss("a line of " + name + " is not understood")
			p.failed, p.nesting = false, 0
			p.advance(len(p.restOfLine()))
		}
	}
}

// item reads one list of attributes, setting, assignment, recipe or the like.
func (p *parser) item() {
	if p.take("[") {
		p.attributeList()
		return
	}
	defined := definition{p.position(), p.depth}
	p.take("@")
	word := p.name()
	if p.take(":=") {
		p.assignment(word, defined, false)
	} else if start := p.scanner; !p.statement(word, defined) {
		p.scanner = start
		p.recipe(word, defined)
	}
	p.attributes = nil
}

func (p *parser) attributeList() {
	if p.attributes == nil {
		p.attributes = map[string][]*expression{}
	}
	for more := true; more && !p.failed; more = p.take(",") {
		name := p.name()
		args := p.attributes[name]
		if p.take("(") {
			args = append(args, p.list(")")...)
		} else if p.take(":") {
			args = append(args, p.value())
		}
		p.attributes[name] = args
	}
	p.expect("]")
}

// statement reads what follows a keyword. It reports false if the word is the name of a recipe after all.
func (p *parser) statement(keyword string, defined definition) bool {
	switch keyword {
	case "import":
		return p.importFile()
	case "mod":
		return p.submodule()
	case "set":
		return p.setting()
	case "unexport":
		p.name()
		return p.atEndOfLine()
	case "alias", "export", "eager":
		name := p.name()
		if p.failed || !p.take(":=") {
			return false
		}
		if keyword == "alias" {
			p.module.aliases[name] = p.path()
		} else {
			p.assignment(name, defined, keyword == "export")
		}
		return true
	}
	return false
}

func (p *parser) assignment(name string, defined definition, exported bool) {
	v, old := &variable{definition: defined, expression: p.expression(), exported: exported}, p.module.variables[name]
	if old == nil {
		p.module.names = append(p.module.names, name)
	}
	if old == nil || p.replaces(defined, old.definition) {
		p.module.variables[name] = v
	}
}

// replaces reports whether a definition takes the place of an earlier one.
func (p *parser) replaces(later, earlier definition) bool {
	if later.depth == earlier.depth && later.at.File != earlier.at.File {
		p.Miss("two imports define the same name")
	}
	return later.depth <= earlier.depth
}

func (p *parser) setting() bool {
	name := p.name()
	var values []*expression
	if p.take(":=") {
		if p.take("[") {
			values = p.list("]")
		} else {
			values = append(values, p.expression())
		}
	} else if !p.atEndOfLine() {
		return false
	}
	p.module.settings[name] = values
	return true
}

// fileName reads the path after "import" or "mod NAME".
func (p *parser) fileName() (string, bool) {
	e := p.value()
	if !p.atEndOfLine() {
		return "", false
	}
	name := (&frame{runner: p.runner, module: p.module}).evaluate(e)
	if rest, inHome := strings.CutPrefix(name, "~/"); inHome {
		name = p.Getenv("HOME") + "/" + rest
	}
	return recipe.Join(path.Dir(p.file), name), true
}

func (p *parser) importFile() bool {
	p.take("?")
	name, ok := p.fileName()
	if ok {
		p.runner.parse(p.module, name, p.depth+1)
	}
	return ok
}

func (p *parser) submodule() bool {
	p.take("?")
	name, here := p.name(), path.Dir(p.file)
	place, file := recipe.Join(here, name), ""
	if p.atEndOfLine() {
		file = p.runner.firstExisting(here, name+".just")
	} else if given, ok := p.fileName(); ok {
		place = given
	} else {
		return false
	}
	if file == "" {
		file = p.runner.moduleAt(place)
	}
	child := p.runner.load(file)
	p.module.modules[name], p.module.children = child, append(p.module.children, child)
	return true
}

// moduleAt returns the file of a module whose path may be that of a directory.
func (r *runner) moduleAt(place string) string {
	if file := r.firstExisting(place, "mod.just"); file != "" {
		return file
	}
	if file := r.justfileIn(place); file != "" {
		return file
	}
	return place
}

func (p *parser) recipe(name string, defined definition) {
	t := &task{definition: defined, module: p.module, attributes: p.attributes}
	for !p.failed && !p.take(":") {
		t.parameters = append(t.parameters, p.parameter())
	}
	for after := false; !p.failed && !p.atEndOfLine(); {
		after = p.take("&&") || after
		t.dependencies = append(t.dependencies, p.dependency(after))
	}
	if !p.failed {
		t.body = p.body()
		p.add(name, t)
	}
}

func (p *parser) parameter() parameter {
	given := parameter{variadic: p.take("+") || p.take("*")}
	given.exported = p.take("$")
	if given.name = p.name(); p.take("=") {
		given.fallback = p.value()
	}
	return given
}

func (p *parser) add(name string, t *task) {
	m, old := p.module, p.module.tasks[name]
	if !t.isEnabled() || old != nil && !p.replaces(t.definition, old.definition) {
		return
	}
	m.tasks[name] = t
	if t.has("default") || m.first == nil && p.depth == 0 {
		m.first = t
	} else if old != nil && m.first == old {
		p.Miss("its default recipe is defined twice")
	}
}

func (p *parser) dependency(after bool) dependency {
	if !p.take("(") {
		return dependency{name: p.path(), after: after}
	}
	p.nesting++
	d := dependency{name: p.path(), after: after}
	for !p.failed && !p.take(")") {
		d.args = append(d.args, p.expression())
	}
	p.nesting--
	return d
}

// body reads the indented lines after a recipe's first.
func (p *parser) body() (lines []bodyLine) {
	indent := math.MaxInt
	for !p.failed && p.rest != "" {
		before := p.scanner
		p.advance(1)
		text := p.restOfLine()
		width := len(text) - len(strings.TrimLeft(text, " \t"))
		if width == 0 && text != "" {
			p.scanner = before
			break
		}
		if width < len(text) {
			indent = min(indent, width)
		}
		p.advance(min(indent, width))
		if indent != math.MaxInt {
			lines = append(lines, bodyLine{p.position(), p.interpolated()})
		}
	}
	return lines
}

// interpolated reads the rest of a line, in which {{ and }} enclose expressions.
func (s *scanner) interpolated() (parts []*expression) {
	for !s.failed && s.Spend(0) {
		text, _, more := strings.Cut(s.restOfLine(), "{{")
		parts = append(parts, &expression{text: text})
		s.advance(len(text))
		s.Spend(len(s.restOfLine()))
		switch {
		case !more:
			return parts
		case strings.HasPrefix(s.rest, "{{{{"):
			s.advance(len("{{{{"))
			parts = append(parts, &expression{text: "{{"})
		default:
			s.advance(len("{{"))
			parts = append(parts, s.enclosed("}}"))
		}
	}
	s.failed = true
	return parts
}
