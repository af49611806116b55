package shell

import "mvdan.cc/sh/v3/syntax"

// A loop gathers the states in which break and continue leave its body.
type loop struct {
	outer  *loop
	jumped state
}

// jump follows break or continue, taking either for both, to any level.
func (w *walker) jump(s state) outcome {
	for l := w.loop; l != nil; l = l.outer {
		l.jumped = l.jumped.or(s)
	}
	if w.loop == nil {
		return either(s)
	}
	return either(s.unreached())
}

// round follows a loop's body once, and returns the state after it.
func (w *walker) round(body func() state) state {
	defer w.restore(w.scope)
	w.loop = &loop{outer: w.loop}
	s := body()
	return s.or(w.loop.jumped)
}

// repeat follows a body that runs any number of times, until another round would show nothing new.
func (w *walker) repeat(s state, body func(state) state) outcome {
	const maxRounds = 2 * maxDirs
	for rounds := 0; ; rounds++ {
		final := w.spent() || rounds == maxRounds
		if final {
			s = s.blurred()
		}
		next := s.or(w.round(func() state { return body(s) }))
		if final || next.equal(s) {
			return either(next)
		}
		s = next
	}
}

func (w *walker) whileClause(cmd *syntax.WhileClause, s state) outcome {
	return w.repeat(s, func(s state) state {
		cond := w.stmts(cmd.Cond, s)
		if cmd.Until {
			cond.ok, cond.failed = cond.failed, cond.ok
		}
		return w.stmts(cmd.Do, cond.ok).after().or(cond.failed)
	})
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
	w.unparsed("the line holds a loop that permhook does not know")
	return either(s)
}

func (w *walker) forWords(cmd *syntax.ForClause, loop *syntax.WordIter, s state) outcome {
	items := []Word{{Text: Hole, Split: true}}
	numbers := len(loop.Items) > 0
	if loop.InPos.IsValid() {
		items = items[:0]
		for _, word := range loop.Items {
			f := w.expandWord(word, &s)
			items, numbers = append(items, f.words...), numbers && f.numeric
		}
	}
	body := func(s state, item value) state {
		w.assign(&s, loop.Name.Value, item, Hole)
		return w.stmts(cmd.Do, s).after()
	}
	anyItem := func(s state) state { return body(s, value{text: Hole, numeric: numbers && !cmd.Select}) }
	if len(items) == 0 {
		w.round(func() state { return anyItem(s.unreached()) })
	}
	var left state
	for _, item := range items {
		if item.Split || w.spent() || cmd.Select {
			s = w.repeat(s, anyItem).after()
		} else {
			s = w.round(func() state {
				after := body(s, value{text: item.Text, numeric: numbers && !known(item.Text)})
				left = left.or(w.loop.jumped)
				return after
			})
		}
		if w.spent() {
			s = w.repeat(s, anyItem).after()
			break
		}
	}
	return either(s.or(left))
}
