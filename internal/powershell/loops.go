package powershell

import (
	"slices"
	"strings"

	"permhook/internal/powershell/syntax"
)

// repeat follows what may run any number of times, until another round would find nothing new.
func (w *walker) repeat(round func()) {
	for i := 0; ; i++ {
		before, looks, version := w.state, w.DiskLooks(), w.DiskVersion()
		w.perhaps(round)
		diskMatters := i == 0 && w.DiskLooks() != looks && w.DiskVersion() != version
		if w.state.equal(before) && !diskMatters || !w.MayRepeat() {
			return
		}
		if i == maxRounds+maxDirs {
			w.Unknown("a loop changes too much to follow")
			return
		}
	}
}

// forElements follows a round for each element of a value, while there is time for that.
func (w *walker) forElements(v value, round func(element value)) {
	elements := v.elements()
	if len(elements) == 0 { // its commands are listed all the same
		elements = []value{{many: true}}
	}
	for i, element := range elements {
		switch {
		case v.many || w.HalfSpent():
			rest := listValue(elements[i:]...).single()
			w.repeat(func() { round(rest) })
			return
		case element.many:
			w.repeat(func() { round(listValue(element).single()) })
		case element.kind == kindNull: // the output of a command that wrote nothing gives no round
			w.perhaps(func() { round(element) })
		default:
			round(element)
		}
	}
}

// rounds follows a loop. run calls body for each round, and body follows the statements of one.
func (w *walker) rounds(run func(body func(*syntax.Block))) {
	jumped := new(gathered)
	w.jumped = jumped
	run(func(body *syntax.Block) {
		w.statements(body.Stmts)
		w.state = w.merged(w.state, jumped.state)
	})
	w.state = w.merged(w.state, jumped.state)
	if jumped.state != nil {
		w.state = w.state.without(w.level + 1)
	}
}

func (w *walker) forEach(stmt *syntax.ForEach) {
	list, changes := w.valueOf(stmt.In), w.listChanges
	if list.kind == kindNull {
		list = listValue()
	}
	w.rounds(func(body func(*syntax.Block)) {
		round := func(element value) {
			w.noteSharing(element)
			w.assignVariable(stmt.Var, element)
			body(stmt.Body)
		}
		w.forElements(list, round)
		if w.listChanges != changes && list.kind == kindList { // the loop sees a change to the list
			w.repeat(func() { round(anything()) })
		}
	})
}

// loop follows for and while. The condition and the step may be nil.
func (w *walker) loop(cond syntax.Stmt, block *syntax.Block, step syntax.Stmt) {
	w.valueOf(cond)
	w.rounds(func(body func(*syntax.Block)) {
		w.repeat(func() {
			body(block)
			w.valueOf(step)
			w.valueOf(cond)
		})
	})
}

func (w *walker) while(stmt *syntax.While) {
	if stmt.Do {
		w.rounds(func(body func(*syntax.Block)) { body(stmt.Body) })
	}
	w.loop(stmt.Cond, stmt.Body, nil)
}

func (w *walker) switchStatement(stmt *syntax.Switch) {
	tested := w.valueOf(stmt.Value)
	byRegex := slices.ContainsFunc(stmt.Flags, func(flag string) bool { return strings.EqualFold(flag, "regex") })
	w.rounds(func(body func(*syntax.Block)) {
		w.forElements(tested, func(element value) {
			if byRegex {
				w.noteMatches(element)
			}
			w.withCurrent(element, func() {
				for _, clause := range stmt.Clauses {
					w.perhaps(func() { w.switchPattern(clause.Pattern, element) })
					w.perhaps(func() { body(clause.Body) })
				}
			})
		})
	})
}

func (w *walker) switchPattern(pattern syntax.Expr, element value) {
	if pattern == nil {
		return
	}
	if v := w.eval(pattern); v.kind == kindBlock {
		w.test(listValue(element), v)
	}
}

// withCurrent follows something while $_ has a value.
func (w *walker) withCurrent(element value, run func()) {
	outer := w.variable("_")
	w.noteSharing(element)
	w.store("_", w.level, element)
	var jumpedBefore *state
	if w.jumped != nil {
		jumpedBefore = w.jumped.state
	}
	run()
	if w.jumped != nil && w.jumped.state != jumpedBefore { // break and continue also end it
		w.state, w.jumped.state = w.jumped.state, w.state
		w.store("_", w.level, outer)
		w.state, w.jumped.state = w.jumped.state, w.state
	}
	w.store("_", w.level, outer)
}
