package bash

import (
	"mvdan.cc/sh/v3/syntax"

	"permhook/internal/disk"
	"permhook/internal/effects"
)

// "[ -f .env ] || cp .env.example .env" overwrites nothing, since the copy runs only if the file is missing.

// afterTest returns the outcome of test or [ with some arguments.
func afterTest(args []Word, s state) outcome {
	negated := len(args) > 0 && args[0].Text == "!"
	if negated {
		args = args[1:]
	}
	if len(args) == 3 && args[2].Text == "]" {
		args = args[:2]
	}
	if len(args) != 2 || args[0].Text != "-f" && args[0].Text != "-e" {
		return either(s)
	}
	return afterLookingFor(args[1].Text, negated, s)
}

// everyFile stands for the missing file in a state that is as good as never reached, and so contradicts no test.
const everyFile = Hole

// afterFailedEcho notes that echo does not fail, for "[ -f .env ] && echo exists || cp .env.example .env".
func afterFailedEcho(s state) state {
	if s.missingFile == "" {
		s.edit().missingFile = everyFile
	}
	return s
}

// afterTestClause returns the outcome of [[ expression ]].
func afterTestClause(expression syntax.TestExpr, s state) outcome {
	test, ok := expression.(*syntax.UnaryTest)
	negated := ok && test.Op == syntax.TsNot
	if negated {
		test, ok = test.X.(*syntax.UnaryTest)
	}
	if !ok || test.Op != syntax.TsRegFile && test.Op != syntax.TsExists {
		return either(s)
	}
	if word, ok := test.X.(*syntax.Word); ok && word.Lit() != "" {
		return afterLookingFor(word.Lit(), negated, s)
	}
	return either(s)
}

func afterLookingFor(name string, negated bool, s state) outcome {
	if !effects.KnownPath(s.dir(), name) {
		return either(s)
	}
	missing := s
	missing.edit().missingFile = disk.Absolute(s.dir(), name)
	if negated {
		return outcome{ok: missing, failed: s}
	}
	return outcome{ok: s, failed: missing}
}

// markAbsent marks the line's files from an index on, if a state says that they are missing.
func (w *walker) markAbsent(first int, s state) {
	if s.missingFile == "" || s.missingFile == everyFile {
		return
	}
	w.MarkMissing(first, s.missingFile)
}
