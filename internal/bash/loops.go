package bash

import (
	"mvdan.cc/sh/v3/syntax"

	"permhook/internal/effects"
)

// A loop gathers the states in which break and continue leave its body.
type loop struct {
	outer  *loop
	jumped state
	exit
	// mayEnd is set if a script may break out of it.
	mayEnd bool
}

// leaveLoop follows break or continue, taking either for both, to any level.
func (w *walker) leaveLoop(s state) {
	for l := w.loop; l != nil; l = l.outer {
		l.jumped = l.jumped.or(s)
	}
	if w.call != nil && w.mayBe(zsh) && w.loop == nil {
		w.Unknown("in zsh a function can leave its caller's loop")
	}
}

// round follows a loop's body once, and returns the state after it.
func (w *walker) round(body func() state) state {
	defer w.restore(w.enter())
	w.loop = &loop{outer: w.loop}
	s := body()
	return s.or(w.loop.jumped)
}

// repeat follows a body that runs any number of times, until another round would show nothing new.
func (w *walker) repeat(s state, body func(state) state) outcome {
	const maxRounds = 2 * maxDirs
	for rounds := 1; ; rounds++ {
		if rounds == maxRounds {
			s = s.blurred()
		}
		version := w.DiskVersion()
		next := s.or(w.doubtIf(true, func() outcome { return either(w.round(func() state { return body(s) })) }).ok)
		settled := next.equal(s) && w.DiskVersion() == version
		if settled || rounds == maxRounds || !w.MayRepeat() {
			return either(next)
		}
		s = next
	}
}

func (w *walker) whileClause(cmd *syntax.WhileClause, s state) outcome {
	if w.InScript() && !s.dead {
		var ended bool
		if s, ended = w.sureRounds(cmd, s); ended {
			return either(s)
		}
		w.inOptionLoop = readsOptions(cmd, s)
	}
	return w.repeat(s, func(s state) state {
		cond := w.loopCondition(cmd, s)
		return w.stmts(cmd.Do, cond.ok).after().or(cond.failed)
	})
}

// loopCondition follows the condition of while or until. It succeeds if the body runs.
func (w *walker) loopCondition(cmd *syntax.WhileClause, s state) outcome {
	cond := w.stmts(cmd.Cond, s)
	if cmd.Until {
		cond.ok, cond.failed = cond.failed, cond.ok
	}
	return cond
}

func (w *walker) forClause(cmd *syntax.ForClause, s state) outcome {
	switch loop := cmd.Loop.(type) {
	case *syntax.WordIter:
		return w.inEachDir(s, func(s state) outcome { return w.forWords(cmd, loop, s) })
	case *syntax.CStyleLoop:
		w.arithmetic(loop.Init, &s)
		return w.repeat(s, func(s state) state {
			w.arithmetic(loop.Cond, &s)
			after := w.stmts(cmd.Do, s).after().or(w.loop.jumped)
			w.arithmetic(loop.Post, &after)
			return after.or(s)
		})
	}
	w.Unparsed("the line holds a loop that permhook does not know")
	return either(s)
}

// A wordLoop is a for loop over words, as it is being followed.
type wordLoop struct {
	*walker
	cmd      *syntax.ForClause
	variable string
	// numbers is set if every word is a number.
	numbers bool
	// left gathers the states in which the loop may be left before its last word.
	left state
	// mayEnd is set once a script may have broken out of it.
	mayEnd bool
}

// forWords follows a round for each known word, while there is time for that.
func (w *walker) forWords(cmd *syntax.ForClause, iter *syntax.WordIter, s state) outcome {
	l := wordLoop{walker: w, cmd: cmd, variable: iter.Name.Value}
	var items []Word
	w.globbingLast(&s, func() { items, l.numbers = w.loopWords(iter, &s) })
	w.NoteAssignment(l.variable, w.originsOfWords(&s, iter.Items...))
	if len(items) == 0 {
		w.round(func() state { return l.body(s.unreached(), Hole) })
	}
	for i, item := range items {
		if i > 0 && !w.MayRepeat() {
			break
		}
		if cmd.Select || w.HalfSpent() {
			s = l.anyRounds(s) // which covers all the words that are left
			break
		}
		s = l.roundsFor(item, s)
	}
	return either(s.or(l.left))
}

// roundsFor follows the rounds that one word gives.
func (l *wordLoop) roundsFor(item Word, s state) state {
	if item.Split && !effects.Known(item.Text) {
		return l.anyRounds(s)
	}
	next := l.round(func() state {
		after := l.doubtIf(l.mayEnd || mayBeAbsent(item), func() outcome { return either(l.body(s, item.Text)) }).ok
		l.left, l.mayEnd = l.left.or(l.loop.jumped), l.mayEnd || l.loop.mayEnd
		return after
	})
	if mayBeAbsent(item) {
		return next.or(s)
	}
	return next
}

// anyRounds follows any number of rounds, with unknown words.
func (l *wordLoop) anyRounds(s state) state {
	s = l.repeat(s, func(s state) state { return l.body(s, Hole) }).after()
	l.left = l.left.or(s)
	return s
}

func (l *wordLoop) body(s state, word string) state {
	numeric := l.numbers && !l.cmd.Select && !effects.Known(word)
	l.assign(&s, l.variable, value{text: word, numeric: numeric}, Hole)
	return l.stmts(l.cmd.Do, s).after()
}

// loopWords returns what a for loop runs over, and whether that is all numbers.
func (w *walker) loopWords(loop *syntax.WordIter, s *state) (items []Word, numbers bool) {
	if !loop.InPos.IsValid() {
		params := s.get("@").items
		w.Spend(len(params))
		if params == nil || w.Spent() {
			return []Word{anyWords}, false
		}
		for _, text := range params {
			items = append(items, Word{Text: text})
		}
		return items, false
	}
	numbers = true
	for _, word := range loop.Items {
		e := w.expandWord(word, s)
		items, numbers = append(items, e.words...), numbers && e.numeric
	}
	return items, numbers
}
