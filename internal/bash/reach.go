package bash

import (
	"permhook/internal/effects"
)

// reachOf returns the reach of the commands that a program starts in a scope.
func reachOf(scope effects.Scope) effects.Reach {
	switch scope {
	case effects.Launched:
		return effects.Inside
	case effects.Remote:
		return effects.Elsewhere
	default:
		return effects.InLine
	}
}

// within follows something in a subshell, and gives what it finds a reach, or the present one if that is weaker.
//
// What is not in the line itself only tightens an outcome. So it has an allowance of work apart from the line's,
// and a limit that it meets makes an unknown command, not an error.
func (w *walker) within(reach effects.Reach, follow func()) {
	w.apart(func() {
		leavesLine := w.reach == effects.InLine && reach != effects.InLine
		w.reach = max(w.reach, reach)
		w.remote = w.remote || reach == effects.Elsewhere
		if leavesLine {
			w.onInnerAllowance(follow)
		} else {
			follow()
		}
	})
}

// onInnerAllowance follows something with the work that all the insides of the line's commands share.
func (w *walker) onInnerAllowance(follow func()) {
	if w.err != nil {
		return
	}
	ofLine, strayEdit := w.spending, w.line.StrayEdit
	w.spending = w.spentInside
	follow()
	if err := w.err; err != nil {
		w.err = nil
		w.unknown(err.Error())
	}
	w.spentInside, w.spending = w.spending, ofLine
	w.line.StrayEdit = strayEdit
}

// remoteState returns the state of a shell on another machine, where nothing is known but what its command says.
func remoteState(dir string, dead bool) state {
	if dir == "" || dir[0] != '/' {
		dir = Hole
	}
	return state{facts: &facts{dirs: []string{dir}}, dead: dead}
}
